"""Northern Realm, put together."""

from quintain.envs.authoring import Battlefield, Bots, Forecasting, Reader, Resource, Telling, define_game
from quintain.envs.games.northern_realm import appraisal, encounter, facts, faults, features, planes, tokens
from quintain.envs.games.northern_realm.generator import generate, practice
from quintain.envs.games.northern_realm.rules.legal import legal
from quintain.envs.games.northern_realm.rules.play import apply
from quintain.envs.games.northern_realm.rules.sequence import start
from quintain.envs.games.northern_realm.state import MOST_SPELL_DICE, Setup, State
from quintain.envs.games.northern_realm.tables import BUILDS, INJURIES, WEAPONS
from quintain.envs.games.northern_realm.vocabulary import Attribute, Bonus, Event, Roll, Verb

PATCHED = {
    "parry_loses_turn": True,
    "parry_sides": 4,
    "feint_halves_damage": True,
    "boost_penalty": 1,
    "most_wound_penalty": 1,
    "ties_roll_off": True,
}

GAME = define_game(
    "northern-realm",
    credit="Northern Realm is from The Northern Realm blog. This implementation is unofficial.",
    presets={"patched": PATCHED, "layer-1": {"layer": 1}, "layer-2": {"layer": 2}},
    state=State,
    setup=Setup,
    verbs=Verb,
    start=start,
    legal=legal,
    apply=apply,
    facts=(facts.Facts, facts.facts),
    features=(features.Features, features.features),
    planes=(planes.Plane, planes.planes),
    worth=appraisal.worth,
    vigour=appraisal.vigour,
    progress=appraisal.progress,
    check=(faults.Fault, faults.check),
    infer=faults.infer,
    events=Event,
    rolls=Roll,
    lists={"attribute": Attribute},
    most_dice=MOST_SPELL_DICE,
    foes=features.FOES,
    allies=features.ALLIES,
    battlefield=Battlefield(goal=appraisal.goal),
    reader=Reader(
        form=encounter.EncounterForm,
        prepare=encounter.prepare,
        slots={"gear": features.WEAPON_SLOTS, "spell": features.SPELL_SLOTS, "injury": len(INJURIES)},
        tables=encounter.tables,
        options=encounter.options,
        arrange=encounter.arrange,
        roster=encounter.roster,
        numbers=("strength", "dexterity", "intuition", "life"),
    ),
    builds={name: {"build": name} for name in BUILDS},
    loadouts=[[{"weapons": [name, "dagger"]} for name in WEAPONS if name != "dagger"]],
    exploits=("parry", "feint"),
    generate=generate,
    telling=Telling(bonuses=Bonus, scene=tokens.scene, untouched="lost no Life at all"),
    bots=Bots(deadline=10, fair_at_times=("parry", "feint"), practice=practice),
    forecasting=Forecasting(
        harm="Life",
        blow=Event.DAMAGE,
        resources=[Resource("points", "spell points")],
        lasting=["life", "wounds", "points", "injuries", "drained", "slowed", "hands_lost"],
    ),
    checks="never",
)
