"""Triumvene, put together."""

from quintain.envs.authoring import Battlefield, Bots, Forecasting, Reader, Resource, Telling, define_game
from quintain.envs.games.triumvene import (
    appraisal,
    arranging,
    facts,
    faults,
    features,
    goals,
    planes,
    preparing,
    tokens,
)
from quintain.envs.games.triumvene.forms import ChainForm
from quintain.envs.games.triumvene.generator import generate, practice
from quintain.envs.games.triumvene.rules.chain import rest
from quintain.envs.games.triumvene.rules.harm import has_fallen, is_dead
from quintain.envs.games.triumvene.rules.legal import legal
from quintain.envs.games.triumvene.rules.play import apply
from quintain.envs.games.triumvene.rules.turns import start
from quintain.envs.games.triumvene.state import Setup, State
from quintain.envs.games.triumvene.tables import BUILDS, MANIPULATIONS, WEAPONS
from quintain.envs.games.triumvene.vocabulary import Bonus, Effect, Event, Roll, Terrain, Verb

SPARE_SLOTS = 3  # for a scenario's own weapons, and for its Manipulations

GAME = define_game(
    "triumvene",
    credit="Triumvene is by Peter Watson-Wailes (triumvene.com). This implementation is unofficial.",
    default_scenario="skirmish",
    presets={"patched": {"smoke": "disadvantage"}},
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
    vigour=goals.vigour,
    progress=goals.progress,
    check=(faults.Fault, faults.check),
    infer=faults.infer,
    events=Event,
    rolls=Roll,
    lists={"effect": Effect},
    foes=features.FOES,
    allies=features.ALLIES,
    battlefield=Battlefield(
        terrain=Terrain,
        diagonals=False,
        routes=goals.routes,
        remoteness=appraisal.remoteness,
        scatter=appraisal.scatter,
        starts_matter=True,
    ),
    reader=Reader(
        form=ChainForm,
        prepare=preparing.prepare,
        slots={"weapon": len(WEAPONS) + SPARE_SLOTS, "manipulation": len(MANIPULATIONS) + SPARE_SLOTS},
        tables=preparing.tables,
        options=preparing.options,
        arrange=arranging.arrange,
        roster=arranging.roster,
        numbers=("attack", "defence"),
    ),
    builds={name: {"build": name} for name, build in BUILDS.items() if "attack" in build},
    loadouts=[
        [{"attack": attack, "defence": 4 - attack} for attack in (1, 2, 3)],
        [{"weapons": [name, "dagger"]} for name in WEAPONS if name != "dagger"],
    ],
    exploits=("fog",),
    deadly=True,
    generate=generate,
    telling=Telling(bonuses=Bonus, scene=tokens.scene, untouched="gave no ground and lost no Luck"),
    bots=Bots(practice=practice),
    forecasting=Forecasting(
        harm="Luck and health",
        down=has_fallen,
        dead=is_dead,
        resources=[Resource("luck", "Luck"), Resource("used", "limited uses", counts_up=True)],
        lasting=["health", "luck", "hurts", "crippled", "used"],
        recover=lambda state, setup, unit, fresh, kind: rest(state, setup, unit),
    ),
    checks="never",
)
