"""Reactions to a spell or a hit, and the smite that can follow a hit."""

from quintain.envs.authoring import NOBODY, has, note, offer, rule
from quintain.envs.games.fifth_edition.rules.deeds import announce
from quintain.envs.games.fifth_edition.rules.economy import can_pay, may_cast, pay
from quintain.envs.games.fifth_edition.rules.effects import end_effects
from quintain.envs.games.fifth_edition.rules.hiding import reveal
from quintain.envs.games.fifth_edition.rules.outcomes import impose
from quintain.envs.games.fifth_edition.rules.status import can_react, has_trait, is_within, perceives
from quintain.envs.games.fifth_edition.sheets import HIGHEST_SLOT, Power, Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Ending, Event, Special, Stage, Tag, Trait, Verb


@rule
def offer_levels(state: State, unit: Unit, power: Power) -> None:
    """Once for each level of slot. One that adds nothing is offered only if it is the lowest that is left."""
    if not power.uses_slot:
        offer(state, power.verb, power.thing, 0)
        return
    for level in range(power.level, HIGHEST_SLOT + 1):
        if unit.slots[level - 1]:
            offer(state, power.verb, power.thing, level)
            if not (power.more_dice or power.more_bonus or power.more_targets):
                return


@rule
def answers(state: State, setup: Setup, unit: Unit, power: Power) -> bool:
    """The reaction would make a difference to the deed."""
    deed = state.deed
    user, coming = state.units[deed.user], setup.sheets[deed.user].powers[deed.power]
    if state.stage == Stage.COUNTERING:
        is_foe = power.special == Special.COUNTER and unit.side != user.side
        return is_foe and is_within(state, setup, unit, user, power.range) and perceives(setup, unit, user)
    would_miss = not deed.natural and deed.total < deed.ac + power.amount
    if power.special == Special.SHIELD:
        return not has(unit.conditions, Condition.SHIELDED) and (would_miss or has(coming.tags, Tag.MISSILE))
    is_seen = coming.rolls_to_hit != 0 and perceives(setup, unit, user)
    return is_seen and (
        power.special == Special.HALVE or (power.special == Special.PARRY and coming.is_melee != 0 and would_miss)
    )


@rule
def offer_reactions(state: State, setup: Setup, unit: Unit) -> None:
    sheet = setup.sheets[unit.id]
    for slot in range(sheet.attack_count, sheet.power_count if sheet.has_reactions and can_react(unit) else 0):
        power = sheet.powers[slot]
        is_ready = power.special >= Special.SHIELD and can_pay(state, setup, unit, slot)
        if (
            is_ready
            and (power.verb != Verb.CAST or may_cast(state, unit, power))
            and answers(state, setup, unit, power)
        ):
            offer_levels(state, unit, power)


@rule
def react(state: State, setup: Setup, unit: Unit, slot: int, level: int) -> None:
    deed, power = state.deed, setup.sheets[unit.id].powers[slot]
    pay(state, setup, unit, slot, level, False)
    announce(state, unit, power)
    impose(state, setup, unit, slot, unit)
    if power.verb == Verb.CAST:
        reveal(state, unit)
        end_effects(state, unit, Ending.CASTING, NOBODY)
    if power.special == Special.COUNTER:
        end_effects(state, state.units[deed.user], Ending.CASTING, NOBODY)
        note(state, Event.COUNTERED, deed.user, NOBODY, 0, 0)
        state.stage = Stage.FINISHING
    elif power.special == Special.HALVE or not setup.sheets[deed.user].powers[deed.power].rolls_to_hit:
        deed.halved, state.stage = power.special == Special.HALVE, Stage.SMITING
    else:
        note(state, Event.MISS, deed.user, unit.id, deed.total, deed.ac + power.amount)
        state.stage = Stage.TARGETING


@rule
def offer_smites(state: State, setup: Setup, unit: Unit) -> None:
    power = setup.sheets[unit.id].powers[state.deed.power]
    if has_trait(setup, unit, Trait.DIVINE_SMITE) and power.is_melee and has(power.tags, Tag.WEAPON):
        for level in range(1, HIGHEST_SLOT + 1):
            if unit.slots[level - 1]:
                offer(state, Verb.SMITE, 0, level)


@rule
def smite(state: State, unit: Unit, level: int) -> None:
    unit.slots[level - 1] -= 1
    state.deed.smite = level
    note(state, Event.SMITE, unit.id, NOBODY, level, 0)
