"""Wounds, being Downed, RECOVER and LIFE."""

from quintain.envs.authoring import NOBODY, is_underfoot, make_room, note, note_bonus, roll, rule
from quintain.envs.games.trinakum.rules.defenses import end_guard
from quintain.envs.games.trinakum.rules.gear import let_fall
from quintain.envs.games.trinakum.rules.pool import SIDES_OF_A_DIE, pay
from quintain.envs.games.trinakum.rules.reach import block_obstacles
from quintain.envs.games.trinakum.state import Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Bonus, Event, Health, Roll

LIFE_WHEN_DOWNED = 10
LIFE_PER_WOUND = 10
RECOVERS_ON = 4


@rule
def wounds_left(setup: Setup, unit: Unit) -> int:
    return setup.sheets[unit.id].max_wounds - unit.wounds


@rule
def life_cost(setup: Setup, target: Unit, wounds: int) -> int:
    """Being Downed costs 10 LIFE, and so does each Wound on one who is Downed already."""
    if target.health == Health.DOWNED:
        return LIFE_PER_WOUND * wounds
    excess = wounds - wounds_left(setup, target)
    if excess < 0:
        return 0
    return LIFE_WHEN_DOWNED + (LIFE_PER_WOUND * excess if setup.house_rules.excess_wounds_cost_life else 0)


@rule
def would_kill(setup: Setup, target: Unit, wounds: int) -> bool:
    return setup.sheets[target.id].summoner == NOBODY and life_cost(setup, target, wounds) >= target.life


@rule
def suffer(state: State, setup: Setup, source: Unit, target: Unit, wounds: int) -> None:
    """Wounds end a GUARD. At Maximum Wounds a unit is Downed, and at 0 LIFE it is dead."""
    lost = min(life_cost(setup, target, wounds), target.life)
    end_guard(target)
    if target.health == Health.UP:
        target.wounds += min(wounds, wounds_left(setup, target))
        note(state, Event.WOUND, source.id, target.id, wounds, wounds_left(setup, target))
        if wounds_left(setup, target) > 0:
            return
        if setup.sheets[target.id].summoner != NOBODY:
            target.health = Health.ABSENT
            note(state, Event.VANISHED, source.id, target.id)
            return
        note(state, Event.DOWNED, source.id, target.id)
        fall(state, setup, target, Health.DOWNED)
    target.life -= lost
    note(state, Event.LIFE_LOST, source.id, target.id, lost, target.life)
    if target.life == 0:
        target.health = Health.DEAD
        note(state, Event.DEAD, source.id, target.id)


@rule
def fall(state: State, setup: Setup, unit: Unit, health: int) -> None:
    """It falls prone and drops all that it holds. Its GUARD and its EVADE end."""
    unit.health, unit.prone = health, True
    unit.evade *= setup.house_rules.evade_outlasts_downed
    end_guard(unit)
    while unit.held_count:
        let_fall(state, unit, unit.held[0])


@rule
def knock_out(state: State, setup: Setup, attacker: Unit, target: Unit) -> None:
    """A non-lethal blow that would have killed leaves the target unconscious."""
    note(state, Event.KNOCKED_OUT, attacker.id, target.id)
    fall(state, setup, target, Health.UNCONSCIOUS)


@rule
def can_recover(state: State, unit: Unit) -> bool:
    """Once, as a Downed unit's turn starts, if its pool holds a die."""
    return state.turn.may_recover and unit.health == Health.DOWNED and unit.dice + unit.spells.given_dice > 0


@rule
def recover(state: State, setup: Setup, unit: Unit) -> None:
    """On 4, 5 or 6 it loses a Wound and is no longer Downed."""
    state.turn.may_recover = False
    if setup.house_rules.recover_spends_die:
        pay(state, unit, 1)
    total = roll(state, unit.id, 1, SIDES_OF_A_DIE, Roll.RECOVER) + note_bonus(state, Bonus.HEX, -unit.spells.hex)
    if total >= RECOVERS_ON:
        unit.wounds -= 1
        note(state, Event.RECOVERED, unit.id)
        come_round(state, setup, unit)
    else:
        note(state, Event.STILL_DOWNED, unit.id)


def recover_after_a_fight(state: State, setup: Setup, unit: Unit, fresh: Unit, rest: str) -> None:
    """Ours: one who is Downed or unconscious has time to make its RECOVER check."""
    unit.wounds = min(unit.wounds, setup.sheets[unit.id].max_wounds - 1)


@rule
def is_dead(state: State, setup: Setup, index: int) -> bool:
    return state.units[index].health == Health.DEAD


@rule
def mend(state: State, setup: Setup, source: Unit, target: Unit, wounds: int) -> None:
    """With fewer than its Maximum Wounds, a unit is no longer Downed."""
    healed = min(wounds, target.wounds)
    target.wounds -= healed
    note(state, Event.HEALED, source.id, target.id, healed)
    come_round(state, setup, target)


@rule
def come_round(state: State, setup: Setup, unit: Unit) -> None:
    """If somebody stands over it, it crawls to the nearest free space."""
    underfoot = is_underfoot(state, setup, unit)
    unit.health = Health.UP
    if underfoot:
        block_obstacles(state, setup)
        make_room(state, setup, unit)
        note(state, Event.CRAWLED, unit.id, NOBODY, unit.at.x, unit.at.y)
