"""Casting, countering and resisting. The source prints no spell and no casting roll, so the numbers are ours."""

from quintain.envs.authoring import NOBODY, can_see, distance, in_range, note, offer, roll, rule
from quintain.envs.games.northern_realm.house_rules import DETAIL_LAYER
from quintain.envs.games.northern_realm.rules.bonuses import roll_with
from quintain.envs.games.northern_realm.rules.harm import begin_maiming, drain, harm, roll_injury
from quintain.envs.games.northern_realm.rules.status import (
    can_react,
    initiative,
    is_foe_within,
    is_grappling,
    is_helpless,
)
from quintain.envs.games.northern_realm.state import (
    D6,
    FEET_A_SQUARE,
    MOST_SPELL_DICE,
    Reach,
    Setup,
    Spell,
    State,
    Unit,
)
from quintain.envs.games.northern_realm.vocabulary import Attribute, Event, Roll, Verb


@rule
def can_aim(setup: Setup, caster: Unit, spell: Spell, target: Unit) -> bool:
    """From inside a grapple, a touch reaches only the foe who is held."""
    held_back = is_grappling(caster) and spell.kind == Reach.TOUCH and caster.hold.foe != target.id
    return is_foe_within(setup, caster, target, spell.reach) and not held_back


@rule
def has_target(state: State, setup: Setup, caster: Unit, spell: Spell) -> bool:
    for index in range(setup.unit_count):
        if can_aim(setup, caster, spell, state.units[index]):
            return True
    return False


@rule
def offer_spells(state: State, setup: Setup, caster: Unit, verb: int) -> None:
    """In a grapple, a spell that needs materials waits until they are out."""
    for number in range(setup.spell_count if caster.points else 0):
        spell = setup.spells[number]
        lacking = spell.materials and is_grappling(caster) and not caster.hold.materials_out
        if (setup.sheets[caster.id].spells >> number) & 1 and not lacking and has_target(state, setup, caster, spell):
            for dice in range(spell.cost, min(caster.points, MOST_SPELL_DICE) + 1):
                offer(state, verb, number, dice)


@rule
def offer_targets(state: State, setup: Setup, caster: Unit) -> None:
    for index in range(setup.unit_count):
        if can_aim(setup, caster, setup.spells[state.casting.spell], state.units[index]):
            offer(state, Verb.AIM, index)


@rule
def begin_spell(state: State, caster: Unit, spell: int, dice: int) -> None:
    casting = state.casting
    casting.caster, casting.spell, casting.dice, casting.target, casting.cursor = caster.id, spell, dice, NOBODY, 0


@rule
def casting_roll(state: State, setup: Setup, unit: Unit, dice: int, reason: int) -> int:
    """A d6 for each point spent, and Intuition."""
    unit.points = max(0, unit.points - dice)
    return roll_with(state, setup, unit, dice, Attribute.INTUITION, reason)


@rule
def aim(state: State, setup: Setup, caster: Unit, target: Unit) -> None:
    casting = state.casting
    casting.target, casting.total = target.id, casting_roll(state, setup, caster, casting.dice, Roll.CAST)
    note(state, Event.CAST, caster.id, target.id, casting.spell, casting.total)


@rule
def can_counter(setup: Setup, unit: Unit, caster: Unit) -> bool:
    reach = (setup.house_rules.counter_range + FEET_A_SQUARE - 1) // FEET_A_SQUARE
    able = unit.side != caster.side and unit.points > 0 and can_react(setup, unit)
    return able and in_range(setup, unit.at, caster.at, reach)


@rule
def counter(state: State, setup: Setup, unit: Unit, dice: int) -> None:
    """A higher casting roll stops the spell, partial effect and all."""
    casting = state.casting
    total = casting_roll(state, setup, unit, dice, Roll.COUNTER)
    event = Event.COUNTERED if total > casting.total else Event.NOT_COUNTERED
    note(state, event, unit.id, casting.caster, total, casting.total)
    if total > casting.total:
        casting.caster = NOBODY


@rule
def is_caught(setup: Setup, spell: Spell, centre: Unit, unit: Unit) -> bool:
    """An area spell spares nobody, not even its caster."""
    return not unit.out and distance(centre.at, unit.at) <= spell.radius and can_see(setup, centre.at, unit.at)


@rule
def land_spell(state: State, setup: Setup) -> None:
    casting = state.casting
    caster, centre, spell = state.units[casting.caster], state.units[casting.target], setup.spells[casting.spell]
    casting.caster = NOBODY
    damage = roll(state, caster.id, spell.damage_dice, D6, Roll.DAMAGE) if spell.damage_dice else 0
    for index in range(setup.unit_count):
        if is_caught(setup, spell, centre, state.units[index]):
            resist(state, setup, caster, state.units[index], spell, damage)


@rule
def resist(state: State, setup: Setup, caster: Unit, unit: Unit, spell: Spell, damage: int) -> None:
    """A d6 and an attribute that match the casting roll leave only the partial effect."""
    total = roll_with(state, setup, unit, 1, spell.resisted_by, Roll.RESIST)
    resisted, before = total >= state.casting.total, initiative(setup, unit)
    note(state, Event.RESISTED if resisted else Event.SUCCUMBED, unit.id, caster.id, total, state.casting.total)
    drain(unit, spell.partial_drains if resisted else spell.drains)
    if initiative(setup, unit) != before:
        note(state, Event.DRAINED, unit.id, NOBODY, initiative(setup, unit))
    if damage:
        harm(state, setup, caster, unit, damage * spell.partial_percent // 100 if resisted else damage)
    if spell.injures and not resisted and not unit.out and setup.house_rules.layer >= DETAIL_LAYER:
        if unit.id == state.casting.target and is_helpless(setup, unit):
            begin_maiming(state, caster, unit, spell.fire)
        else:
            roll_injury(state, setup, unit, spell.fire)
