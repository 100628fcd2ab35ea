"""A game with no grid that compiles in seconds: each side hauls or rests, and the first to 20 wins."""

from pathlib import Path

from quintain.envs.engine.core import Core, CoreSetup, CoreUnit, Outcome
from quintain.envs.engine.dice import roll
from quintain.envs.engine.entry import SOUND, Rules
from quintain.envs.engine.fields import Array, Names, Record, about, number, per_unit
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.menu import offer
from quintain.envs.spec.actions import Action, TableSize
from quintain.envs.spec.game import Game, Prepared
from quintain.envs.spec.scenario_form import ScenarioForm
from quintain.envs.spec.scene import Scene, Token

from .numbers import haul


class Verb(Names):
    REST = Action("Do nothing.", basic=True, passes=True)
    HAUL = Action("Gain a die.", basic=True, attack=True)


class Reason(Names):
    HAUL = "to haul"


class HouseRules(Record):
    goal: int = number("What wins.", 1, 500, default=20)
    stray: int = number("An index, to plant a bad one.", 0, 999)
    slips: int = number("1 if a haul does nothing, and does not end the turn.", 0, 1)


class Unit(CoreUnit):
    gained: int = number("Its total.", 0, 99)


class State(Core):
    units: Array[Unit] = per_unit()


class Setup(CoreSetup):
    house_rules: HouseRules


class Facts(Record):
    gained: int = about("your total")


class Features(Record):
    gained: float = about("The viewer's total.")


@rule
def start(state, setup):
    state.actor = 0


@rule
def legal(state, setup):
    offer(state, Verb.REST, 0, 0)
    offer(state, Verb.HAUL, 0, 0)


@rule
def apply(state, setup, verb, target, dice):
    unit = state.units[state.actor + setup.house_rules.stray]
    if verb == Verb.HAUL and setup.house_rules.slips:
        return
    state.turn_steps = 0
    if verb == Verb.HAUL:
        unit.gained += haul(roll(state, unit.id, 1, 6, Reason.HAUL))
    if unit.gained >= setup.house_rules.goal:
        state.outcome = unit.side
    elif state.actor == 1 and state.round == setup.rounds:
        state.outcome = Outcome.DRAW
    else:
        state.round += state.actor
        state.actor = 1 - state.actor


@rule
def facts(state, setup, known):
    known.gained = state.units[state.actor].gained


@rule
def features(state, setup, ranking, out):
    out.gained = progress(state, setup, ranking.allies[0])


@rule
def progress(state, setup, side):
    return min(1.0, state.units[side].gained / setup.house_rules.goal)


GAME = Game(
    name=__package__,
    title="Toy",
    credit="",
    version=1,
    folder=Path(__file__).parent,
    default_scenario="pull",
    rules=Rules(
        State,
        Setup,
        Facts,
        Features,
        plane_names=Names,
        start=start,
        legal=legal,
        apply=apply,
        remoteness=rule(lambda state, setup, viewer, other: 1),
        facts=facts,
        features=features,
        planes=rule(lambda state, setup, ranking, out: None),
        worth=rule(lambda state, setup, verb, target, dice: 1.0),
        vigour=progress,
        routes=rule(lambda state, setup, target: None),
        progress=progress,
        check=rule(lambda state, setup: SOUND),
        resample=rule(lambda state, setup, side: None),
    ),
    verbs=Verb,
    events=Names,
    rolls=Reason,
    faults=Names,
    house_rules=HouseRules,
    presets={"as-written": {}},
    portable=TableSize(1, 1, 0, {}),
    form=ScenarioForm,
    prepare=lambda draft: Prepared({}, 0),
    options=lambda form: [],
    companions=lambda form: [],
    scene=lambda state, setup, scenario: Scene(tuple(Token(unit, None, 1.0, False, "hauling") for unit in (0, 1))),
    untouched="gave no ground",
    has_grid=False,
)
