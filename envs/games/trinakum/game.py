"""Trinakum, put together."""

from pathlib import Path

from quintain.envs.engine.entry import Rules
from quintain.envs.games.trinakum import appraisal, encounter, facts, faults, features, planes, tokens
from quintain.envs.games.trinakum.armoury import KITS
from quintain.envs.games.trinakum.generator import generate
from quintain.envs.games.trinakum.house_rules import HouseRules
from quintain.envs.games.trinakum.inference import infer, origin
from quintain.envs.games.trinakum.roles.duelere import DUELERE
from quintain.envs.games.trinakum.roles.roster import ARCHETYPES
from quintain.envs.games.trinakum.rules.legal import legal
from quintain.envs.games.trinakum.rules.play import apply
from quintain.envs.games.trinakum.rules.turns import start
from quintain.envs.games.trinakum.state import POOL, Setup, State
from quintain.envs.games.trinakum.vocabulary import Attribute, Event, Feature, Roll, Verb
from quintain.envs.spec.actions import TableSize
from quintain.envs.spec.game import Game

PATCHED = {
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

GAME = Game(
    name="trinakum",
    title="Trinakum",
    credit="Trinakum is by Three Nine Press. This implementation is unofficial.",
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
    presets={"as-written": {}, "patched": PATCHED},
    portable=TableSize(
        foes=features.FOES,
        allies=features.ALLIES,
        dice=POOL,
        things={
            "gear": features.GEAR_SLOTS,
            "feature": features.BREW_SLOTS,
            "attribute": len(Attribute),
            "face": len(encounter.FACES),
        },
    ),
    form=encounter.EncounterForm,
    prepare=encounter.prepare,
    options=encounter.options,
    tables=encounter.tables,
    companions=encounter.companions,
    scene=tokens.scene,
    untouched="took no Wound at all",
    builds={name: {"role": name} for name in ("kempe", "wachere", "hood")}
    | {name: {"archetype": name} for name, (_, archetype) in ARCHETYPES.items() if archetype.has_rules},
    loadouts=[
        [{"gear": gear} for gear in KITS],
        [{"moves": [move.label]} for move in DUELERE.moves],
        [{"attributes": [attribute]} for attribute in Attribute.labels()],
    ],
    tiers=[{"level": level} for level in (1, 5, 9)],
    meanings={each.label: each.about for each in Feature if each.label not in Verb.labels()},
    out_vigour=0.999,  # no Wounds left, whatever its LIFE
    exploits=("hide", "guard", "evade", "running-blow"),
    fidgets=("prone", "drop", "stow"),
    infer=infer,
    origin=origin,
    generate=generate,
)
