"""Trinakum, put together."""

from quintain.envs.authoring import Battlefield, Bots, Content, Forecasting, Reader, Resource, Telling, define_game
from quintain.envs.games.trinakum import appraisal, arranging, encounter, facts, faults, features, planes, tokens
from quintain.envs.games.trinakum.armoury import KITS
from quintain.envs.games.trinakum.generator import generate, practice
from quintain.envs.games.trinakum.inference import infer, origin
from quintain.envs.games.trinakum.roles.duelere import DUELERE
from quintain.envs.games.trinakum.roles.roster import ARCHETYPES
from quintain.envs.games.trinakum.rules.dying import is_dead, recover_after_a_fight
from quintain.envs.games.trinakum.rules.legal import legal
from quintain.envs.games.trinakum.rules.play import apply
from quintain.envs.games.trinakum.rules.turns import start
from quintain.envs.games.trinakum.state import POOL, Setup, State
from quintain.envs.games.trinakum.vocabulary import Attribute, Bonus, Event, Feature, Roll, Verb

PATCHED_V1 = {
    "hide_least_distance": 6,
    "hide_rounds": 1,
    "bonus_die": 1,
    "bonuses_add_attribute": False,
    "running_blow": "roll-to-hit",
    "most_charge": 1,
    "brut_wounds": -2,
    "duelere_wounds": 3,
    "scirmishere_wounds": -1,
}
PATCHED = PATCHED_V1 | {
    "lull_rounds": 3,
    "coup_de_grace_moves": 3,
    "wounds_until_level": 5,
    "brut_wounds_at_9": 6,
    "scirmishere_wounds_at_5": 2,
}

GAME = define_game(
    "trinakum",
    credit="Trinakum is by Three Nine Press. This implementation is unofficial.",
    presets={"patched": PATCHED, "patched-v1": PATCHED_V1},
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
    infer=infer,
    events=Event,
    rolls=Roll,
    lists={"attribute": Attribute},
    most_dice=POOL,
    foes=features.FOES,
    allies=features.ALLIES,
    battlefield=Battlefield(routes=appraisal.routes, remoteness=appraisal.remoteness, origin=origin),
    reader=Reader(
        form=encounter.EncounterForm,
        prepare=encounter.prepare,
        slots={"gear": features.GEAR_SLOTS, "feature": features.BREW_SLOTS, "face": len(encounter.FACES)},
        tables=encounter.tables,
        options=encounter.options,
        arrange=arranging.arrange,
        roster=arranging.roster,
        numbers=("defenses", "max_wounds"),
    ),
    content=Content(
        companions=encounter.companions,
        tiers=[{"level": level} for level in (1, 5, 9)],
        meanings={each.label: each.about for each in Feature if each.label not in Verb.labels()},
    ),
    builds={name: {"role": name} for name in ("kempe", "wachere", "hood")}
    | {name: {"archetype": name} for name, (_, archetype) in ARCHETYPES.items() if archetype.has_rules},
    loadouts=[
        [{"gear": gear} for gear in KITS],
        [{"moves": [move.label]} for move in DUELERE.moves],
        [{"attributes": [attribute]} for attribute in Attribute.labels()],
    ],
    exploits=("hide", "guard", "evade", "running-blow"),
    generate=generate,
    telling=Telling(bonuses=Bonus, scene=tokens.scene, untouched="took no Wound at all"),
    bots=Bots(
        pointless=("prone", "drop", "stow"),
        out_vigour=0.999,  # no Wounds left, whatever its LIFE
        fair_at_times=("guard", "evade"),
        practice=practice,
    ),
    forecasting=Forecasting(
        harm="Wounds",
        blow=Event.WOUND,
        dead=is_dead,
        resources=[Resource("life", "LIFE"), Resource("spells.potions"), Resource("uses", "{}", counts_up=True)],
        lasting=["wounds", "life", "spells.potions"],
        recover=recover_after_a_fight,
    ),
    checks="never",
)
