"""What a tactic's conditions can ask about. "The foe" is the nearest that is standing."""

from quintain.envs.authoring import NOTHING, Record, about, has, has_line, ranking_of, rule
from quintain.envs.games.fifth_edition.rules.economy import attack_goes_on
from quintain.envs.games.fifth_edition.rules.movement import is_sharing, may_be_provoked
from quintain.envs.games.fifth_edition.rules.speed import movement_left, speed_of
from quintain.envs.games.fifth_edition.rules.status import apart
from quintain.envs.games.fifth_edition.sheets import HIGHEST_SLOT, Setup
from quintain.envs.games.fifth_edition.state import State
from quintain.envs.games.fifth_edition.vocabulary import Condition

TOO_CLOSE = 3  # squares


class Facts(Record):
    foe_in_reach: bool = about("a foe is within reach of your melee attacks")
    foe_in_range: bool = about("a foe is where you can attack it at no disadvantage for range")
    threatened: bool = about("a foe could make an opportunity attack on you")
    distance: int = about("the distance to the foe in squares")
    closing: bool = about("you are not yet where you fight from")
    crowded: bool = about("you fight at range, and a foe is within 15 feet")
    can_act: bool = about("you have an action or an attack left")
    bonus_action: bool = about("you have your bonus action")
    steps_left: int = about("the number of squares that you may still move")
    health: int = about("your hit points, in tenths of your maximum")
    ally_down: bool = about("an ally is at 0 hit points")
    concentrating: bool = about("you are concentrating on a spell")
    slots: int = about("the number of your spell slots")
    hidden: bool = about("you are hidden")
    restrained: bool = about("you are restrained")
    height: int = about("your height above the ground in squares")
    foes: int = about("the number of foes that you know to be standing")


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    unit, ranking, turn = state.units[state.actor], ranking_of(state), state.turn
    sheet, is_own_turn = setup.sheets[unit.id], turn.unit == unit.id
    for place in range(ranking.foe_count):
        foe = state.units[ranking.foes[place]]
        if not foe.down:
            gap = apart(unit, foe)
            known.distance, known.foes = min(known.distance, gap) if known.foes else gap, known.foes + 1
            if gap <= max(sheet.range, setup.sheets[foe.id].reach, TOO_CLOSE) and has_line(state, setup, unit, foe):
                known.foe_in_reach |= gap <= max(sheet.reach, 1 - unit.shares_space)
                known.foe_in_range |= gap <= sheet.range
                known.crowded |= sheet.keeps_distance != 0 and gap <= TOO_CLOSE
                known.threatened |= is_own_turn and may_be_provoked(state, setup, foe)
    if is_own_turn:
        known.can_act = turn.actions > 0 or turn.hasted_action != 0 or attack_goes_on(turn, sheet, 0)
        known.bonus_action = turn.bonus_action
        known.steps_left = max(0, movement_left(state, setup, speed_of(state, setup, unit)))
        is_placed = known.foe_in_range != 0 if sheet.keeps_distance else known.foe_in_reach != 0
        known.closing = not is_placed or is_sharing(state, setup, unit)
    for place in range(1, ranking.ally_count):
        known.ally_down |= state.units[ranking.allies[place]].hp == 0
    for level in range(HIGHEST_SLOT):
        known.slots += unit.slots[level]
    known.health, known.height = 10 * unit.hp // max(1, unit.max_hp), unit.height
    known.concentrating, known.hidden = unit.concentration != NOTHING, unit.hidden
    known.restrained = has(unit.conditions, Condition.RESTRAINED)
