"""Steam Thieves, put together."""

from quintain.envs.authoring import Bots, Forecasting, Resource, Telling, define_game
from quintain.envs.games.steam_thieves import appraisal, faults, telling
from quintain.envs.games.steam_thieves.generator import generate, practice
from quintain.envs.games.steam_thieves.legal import legal
from quintain.envs.games.steam_thieves.play import apply
from quintain.envs.games.steam_thieves.state import Setup, State
from quintain.envs.games.steam_thieves.turns import start
from quintain.envs.games.steam_thieves.vocabulary import (
    Bonus,
    Consequence,
    Effect,
    Event,
    Pair,
    Position,
    Result,
    Roll,
    Skill,
    Verb,
)

GAME = define_game(
    "steam-thieves",
    credit=(
        "Steam Thieves is by Three Nine Press. Its dice rules are from the Blades in the Dark SRD, by John Harper and "
        "One Seven Design, under CC BY 3.0. This implementation is unofficial."
    ),
    default_scenario="airship",
    presets={"patched": {"stress_track": 5}},
    state=State,
    setup=Setup,
    verbs=Verb,
    start=start,
    legal=legal,
    apply=apply,
    facts=(appraisal.Facts, appraisal.facts),
    worth=appraisal.worth,
    vigour=appraisal.vigour,
    progress=appraisal.progress,
    check=(faults.Fault, faults.check),
    vet=faults.vet,
    events=Event,
    rolls=Roll,
    lists={
        "action": Skill,
        "position": Position,
        "effect": Effect,
        "pair": Pair,
        "result": Result,
        "consequence": Consequence,
    },
    status=telling.status,
    captions=telling.captions,
    telling=Telling(bonuses=Bonus),
    builds={
        "engineer": {"ratings": {"tinker": 2, "study": 2, "survey": 1, "finesse": 1, "consort": 1}},
        "burglar": {"ratings": {"prowl": 2, "finesse": 2, "survey": 1, "skirmish": 1, "sway": 1}, "armour": 1},
        "charmer": {"ratings": {"sway": 2, "consort": 2, "command": 1, "study": 1, "prowl": 1}},
        "bruiser": {"ratings": {"skirmish": 2, "command": 2, "prowl": 1, "survey": 1, "tinker": 1}, "armour": 2},
    },
    exploits=("assist", "lead"),
    generate=generate,
    same_aims=False,
    foes=1,
    allies=4,
    bots=Bots(fair_at_times=("assist", "lead"), practice=practice),
    forecasting=Forecasting(
        harm="",
        resources=[Resource("stress", counts_up=True), Resource("armour")],
        lasting=["stress", "lesser_harm", "moderate_harm", "severe_harm"],
    ),
    checks="never",
)
