"""Triumvene, put together."""

from pathlib import Path

from quintain.envs.engine.entry import Rules
from quintain.envs.games.triumvene import appraisal, facts, faults, features, goals, planes, preparing, tokens
from quintain.envs.games.triumvene.forms import ChainForm
from quintain.envs.games.triumvene.generator import generate
from quintain.envs.games.triumvene.house_rules import HouseRules
from quintain.envs.games.triumvene.rules.legal import legal
from quintain.envs.games.triumvene.rules.play import apply
from quintain.envs.games.triumvene.rules.turns import start
from quintain.envs.games.triumvene.state import Setup, State
from quintain.envs.games.triumvene.survey import TILES
from quintain.envs.games.triumvene.tables import BUILDS, MANIPULATIONS, WEAPONS
from quintain.envs.games.triumvene.vocabulary import Event, Roll, Verb
from quintain.envs.spec.actions import TableSize
from quintain.envs.spec.game import Game

SPARE_SLOTS = 3  # for a scenario's own weapons, and for its Manipulations

GAME = Game(
    name="triumvene",
    title="Triumvene",
    credit="Triumvene is by Peter Watson-Wailes (triumvene.com). This implementation is unofficial.",
    version=1,
    folder=Path(__file__).parent,
    default_scenario="skirmish",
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
        vigour=goals.vigour,
        routes=goals.routes,
        progress=goals.progress,
        check=faults.check,
        resample=appraisal.resample,
    ),
    verbs=Verb,
    events=Event,
    rolls=Roll,
    faults=faults.Fault,
    house_rules=HouseRules,
    presets={"as-written": {}, "patched": {"smoke": "disadvantage"}},
    portable=TableSize(
        foes=features.FOES,
        allies=features.ALLIES,
        dice=0,
        things={"weapon": len(WEAPONS) + SPARE_SLOTS, "manipulation": len(MANIPULATIONS) + SPARE_SLOTS},
        diagonals=False,
    ),
    form=ChainForm,
    prepare=preparing.prepare,
    options=preparing.options,
    tables=preparing.tables,
    companions=lambda unit: (),
    scene=tokens.scene,
    untouched="gave no ground and lost no Luck",
    builds={name: {"build": name} for name, build in BUILDS.items() if "attack" in build},
    loadouts=[
        [{"attack": attack, "defence": 4 - attack} for attack in (1, 2, 3)],
        [{"weapons": [name, "dagger"]} for name in WEAPONS if name != "dagger"],
    ],
    exploits=("fog",),
    starts_matter=True,
    deadly=True,
    tiles=TILES,
    generate=generate,
)
