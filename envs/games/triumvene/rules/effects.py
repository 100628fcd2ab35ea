"""What weapons and surroundings do besides injure."""

from quintain.envs.authoring import NOBODY, Space, face, roll, rule
from quintain.envs.games.triumvene.rules.checks import D12
from quintain.envs.games.triumvene.rules.harm import cripple, threaten
from quintain.envs.games.triumvene.rules.movement import away_from, douse, push
from quintain.envs.games.triumvene.rules.status import mention, tell
from quintain.envs.games.triumvene.rules.stealth import reveal
from quintain.envs.games.triumvene.rules.terrain import is_hazard, terrain_at
from quintain.envs.games.triumvene.state import Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import OPPOSITION, Effect, Event, Roll, Terrain

FEET_A_SPACE = 5  # ours
LINGERING_TURNS, SPASM_TURNS, SPASM_ROLL = 2, 3, 9


@rule
def afflict(state: State, setup: Setup, unit: Unit, effect: int, source: Space) -> None:
    """Applying an effect again starts its count afresh."""
    tell(state, Event.EFFECT, unit, NOBODY, effect, 0)
    this_turn = state.turn.unit == unit.id  # "next turn" is the target's next, so this one does not count
    if effect == Effect.KNOCK_BACK:
        feet = roll(state, unit.id, 1, D12, Roll.KNOCK_BACK)
        push(state, setup, unit, away_from(source, unit.at), feet // FEET_A_SPACE)
    elif effect == Effect.HURL:
        unit.hurl_due = True
    elif effect == Effect.STUNNED:
        unit.stunned = 1 + this_turn
    elif effect == Effect.ACID:
        unit.acid = LINGERING_TURNS
    elif effect == Effect.BURNING:
        unit.burning = LINGERING_TURNS
        douse(state, setup, unit)
    elif effect == Effect.FROZEN:
        unit.frozen = LINGERING_TURNS
    elif effect == Effect.WEBBED:
        unit.webbed = 1 + this_turn
    elif effect == Effect.ELECTROCUTED:
        threaten(setup, unit)
        if roll(state, unit.id, 1, D12, Roll.NARRATIVE) >= SPASM_ROLL:
            unit.spasm = SPASM_TURNS + this_turn
            mention(state, Event.SPASM, unit)
    else:
        cripple(state, unit)


@rule
def hurl_chooser(state: State, setup: Setup, unit: Unit) -> int:
    """The GM picks the direction, so one of the opposition decides wherever one is involved."""
    rules = setup.house_rules
    return unit.id if unit.side == OPPOSITION and not (rules.hurler_picks or rules.both_players) else state.turn.unit


@rule
def hurl(state: State, setup: Setup, unit: Unit, direction: int) -> None:
    """The height changes nothing, except that a 12 on either die stuns."""
    unit.hurl_due = False
    roll(state, unit.id, 2, D12, Roll.HURL)
    along, up = face(state, 0), face(state, 1)
    push(state, setup, unit, direction, along // FEET_A_SPACE)
    threaten(setup, unit)
    if along == D12 or up == D12:
        afflict(state, setup, unit, Effect.STUNNED, unit.at)


@rule
def linger(state: State, setup: Setup, unit: Unit, effect: int, turns: int) -> int:
    """An injury, or Luck, at the end of each of the unit's turns. Returns the turns left."""
    if turns:
        tell(state, Event.LINGERS, unit, NOBODY, effect, 0)
        threaten(setup, unit)
    return max(turns - 1, 0)


@rule
def run_effects(state: State, setup: Setup, unit: Unit) -> None:
    """At the end of the unit's own turn: first what it already suffers, then what it stands on."""
    unit.acid = linger(state, setup, unit, Effect.ACID, unit.acid)
    unit.burning = linger(state, setup, unit, Effect.BURNING, unit.burning)
    unit.frozen = linger(state, setup, unit, Effect.FROZEN, unit.frozen)
    tile = terrain_at(state, setup, unit.at.x, unit.at.y)
    if is_hazard(tile):
        reveal(state, unit)
        afflict(state, setup, unit, Effect.FROZEN if tile == Terrain.SUPERCOOLED else Effect.BURNING, unit.at)
