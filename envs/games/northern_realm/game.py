"""Northern Realm, put together."""

from pathlib import Path

from quintain.envs.engine.entry import Rules
from quintain.envs.games.northern_realm import appraisal, encounter, facts, faults, features, planes, tokens
from quintain.envs.games.northern_realm.generator import generate
from quintain.envs.games.northern_realm.house_rules import HouseRules
from quintain.envs.games.northern_realm.rules.legal import legal
from quintain.envs.games.northern_realm.rules.play import apply
from quintain.envs.games.northern_realm.rules.sequence import start
from quintain.envs.games.northern_realm.state import MOST_SPELL_DICE, Setup, State
from quintain.envs.games.northern_realm.tables import BUILDS, INJURIES, WEAPONS
from quintain.envs.games.northern_realm.vocabulary import Event, Roll, Verb
from quintain.envs.spec.actions import TableSize
from quintain.envs.spec.game import Game

PATCHED = {
    "parry_loses_turn": True,
    "parry_sides": 4,
    "feint_halves_damage": True,
    "boost_penalty": 1,
    "most_wound_penalty": 1,
    "ties_roll_off": True,
}

GAME = Game(
    name="northern-realm",
    title="Northern Realm",
    credit="Northern Realm is from The Northern Realm blog. This implementation is unofficial.",
    version=1,
    folder=Path(__file__).parent,
    default_scenario="duel",
    rules=Rules(
        state=State,
        setup=Setup,
        fact_record=facts.Facts,
        feature_record=features.Features,
        plane_names=planes.Plane,
        start=start,
        legal=legal,
        apply=apply,
        remoteness=appraisal.remoteness,
        facts=facts.facts,
        features=features.features,
        planes=planes.planes,
        worth=appraisal.worth,
        vigour=appraisal.vigour,
        routes=appraisal.routes,
        progress=appraisal.progress,
        check=faults.check,
        resample=appraisal.resample,
    ),
    verbs=Verb,
    events=Event,
    rolls=Roll,
    faults=faults.Fault,
    house_rules=HouseRules,
    presets={"as-written": {}, "patched": PATCHED, "layer-1": {"layer": 1}, "layer-2": {"layer": 2}},
    portable=TableSize(
        foes=features.FOES,
        allies=features.ALLIES,
        dice=MOST_SPELL_DICE,
        things={"gear": features.WEAPON_SLOTS, "spell": features.SPELL_SLOTS, "injury": len(INJURIES)},
    ),
    form=encounter.EncounterForm,
    prepare=encounter.prepare,
    options=encounter.options,
    tables=encounter.tables,
    companions=lambda unit: (),
    scene=tokens.scene,
    untouched="lost no Life at all",
    builds={name: {"build": name} for name in BUILDS},
    loadouts=[[{"weapons": [name, "dagger"]} for name in WEAPONS if name != "dagger"]],
    exploits=("parry", "feint"),
    deadline=10,
    generate=generate,
)
