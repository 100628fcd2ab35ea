"""A position as a flat list of numbers, from one unit's point of view. It is the same length in every scenario."""

from quintain.envs.authoring import (
    NOBODY,
    NOTHING,
    Array,
    Record,
    Surroundings,
    about,
    array,
    describe_surroundings,
    distance,
    free_directions,
    measure_paths,
    nearby_gear,
    ranking_of,
    rule,
    scaled,
)
from quintain.envs.games.northern_realm.appraisal import life_left, progress
from quintain.envs.games.northern_realm.rules.attacks import has_free_attack
from quintain.envs.games.northern_realm.rules.status import (
    armour_class,
    attack_bonus,
    attribute,
    has_immediate,
    initiative,
    is_grappling,
    speed,
    weapon_reach,
)
from quintain.envs.games.northern_realm.rules.weapons import sheathed_by
from quintain.envs.games.northern_realm.state import Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Attribute, Health, Phase

FOES, ALLIES, WEAPON_SLOTS, SPELL_SLOTS = 3, 3, 8, 6


class Seen(Record):
    present: float = about("1 if there is such a unit, and -1 if it is unconscious.")
    east: float = about("Its column less the viewer's, over 8.")
    south: float = about("Its row less the viewer's, over 8.")
    distance: float = about("Squares away, over 12.")
    adjacent: float = about("It is next to the viewer.")
    health: float = about("The share of its Life that it has left, once pending harm lands.")
    life: float = about("That Life, over 24.")
    wounds: float = about("Its wounds, pending ones included, over 6.")
    armour_class: float = about("Its AC, over 12.")
    bonus: float = about("Its attack bonus, over 6.")
    strength: float = about("Over 6.")
    dexterity: float = about("Over 6.")
    initiative: float = about("Over 12.")
    speed: float = about("In squares, over 12.")
    points: float = about("Its spell points, over 12.")
    damage: float = about("The sides of its weapon's die, over 12.")
    reach: float = about("That weapon's reach, over 12.")
    immediate: float = about("It has its Immediate Action.")
    free_attack: float = about("It could make a free attack.")
    acted: float = about("It has had this round's turn.")
    prone: float = about("It is prone.")
    grappling: float = about("1 if it began a grapple, and -1 if it is held in one.")
    partner: float = about("It is grappling the viewer.")
    pinned: float = about("It is pinned.")
    choked: float = about("The share of a chokehold that it has suffered.")
    feinted: float = about("The viewer's feint on it, over 6.")
    role: float = about("1 if it makes the attack, touch or spell in progress, and -1 if it is the target.")


class Known(Record):
    known: float = about("The viewer knows it.")
    reach: float = about("In squares, over 12.")
    radius: float = about("In squares, over 4.")
    damage: float = about("In d6s, over 4.")
    casting: float = about("It is being cast.")


class Features(Record):
    allies: Array[Seen] = array(ALLIES, about("The viewer, then its nearest allies."))
    foes: Array[Seen] = array(FOES, about("The nearest foes."))
    weapons: Array[float] = array(
        WEAPON_SLOTS, about("Each kind: 1 in hand, 0.5 sheathed, -1 only on the ground nearby.")
    )
    spells: Array[Known] = array(SPELL_SLOTS, about("Each spell."))
    phase: Array[float] = array(len(Phase), about("The kind of decision that is pending."))
    ground: Surroundings = about("What is around the viewer.")
    path: float = about("Steps to the nearest foe, over 16.")
    round: float = about("The share of the rounds that has begun.")
    progress: float = about("How near its side is to winning.")
    peril: float = about("How near the other side is.")
    own_turn: float = about("It is the viewer's turn.")
    action_used: float = about("This turn's Action is taken.")
    moved: float = about("This turn's unit has stepped.")
    steps_left: float = about("The squares that it may still move, over 12.")
    simultaneous: float = about("Several are acting at the same time.")
    casting_roll: float = about("Of the spell in progress, over 20.")
    grapple_total: float = about("Of the check just won, over 12.")


@rule
def part_in_business(state: State, unit: Unit) -> int:
    doer, target = state.casting.caster, state.casting.target
    if state.attack.attacker != NOBODY:
        doer, target = state.attack.attacker, state.attack.target
    elif state.touch.toucher != NOBODY:
        doer, target = state.touch.toucher, state.touch.target
    return 1 if doer == unit.id else -1 if doer != NOBODY and target == unit.id else 0


@rule
def describe(state: State, setup: Setup, viewer: Unit, unit: Unit, seen: Seen) -> None:
    away = distance(unit.at, viewer.at)
    seen.present = 1.0 if unit.health == Health.UP else -1.0
    seen.east, seen.south = scaled(unit.at.x - viewer.at.x, 8), scaled(unit.at.y - viewer.at.y, 8)
    seen.distance, seen.adjacent = scaled(away, 12), away == 1
    seen.health, seen.life = scaled(life_left(unit), setup.sheets[unit.id].life), scaled(life_left(unit), 24)
    seen.wounds = scaled(unit.wounds + unit.pending.wounds, 6)
    seen.armour_class, seen.bonus = scaled(armour_class(state, setup, unit), 12), scaled(attack_bonus(setup, unit), 6)
    seen.strength = scaled(attribute(setup, unit, Attribute.STRENGTH), 6)
    seen.dexterity = scaled(attribute(setup, unit, Attribute.DEXTERITY), 6)
    seen.initiative, seen.speed = scaled(initiative(setup, unit), 12), scaled(speed(setup, unit), 12)
    seen.points, seen.reach = scaled(unit.points, 12), scaled(weapon_reach(setup, unit), 12)
    seen.damage = 0.0 if unit.wielded == NOTHING else scaled(setup.weapons[unit.wielded].damage, 12)
    seen.immediate, seen.free_attack = has_immediate(unit), has_free_attack(state, setup, unit)
    seen.acted, seen.prone, seen.pinned = unit.acted, unit.prone, unit.hold.pinned
    seen.grappling, seen.partner = is_grappling(unit) * (2 * unit.hold.initiator - 1), unit.hold.foe == viewer.id
    seen.choked = scaled(unit.hold.choked, setup.house_rules.choke_checks)
    seen.feinted, seen.role = scaled(viewer.feint * (viewer.feint_on == unit.id), 6), part_in_business(state, unit)


@rule
def describe_kit(state: State, setup: Setup, viewer: Unit, out: Features) -> None:
    sheathed, nearby = sheathed_by(viewer), nearby_gear(state, setup, viewer.at)
    for kind in range(WEAPON_SLOTS):
        otherwise = 0.5 if (sheathed >> kind) & 1 else -((nearby >> kind) & 1)
        out.weapons[kind] = 1.0 if viewer.wielded == kind else otherwise
    for number in range(min(setup.spell_count, SPELL_SLOTS)):
        spell, slot = setup.spells[number], out.spells[number]
        known = (setup.sheets[viewer.id].spells >> number) & 1 == 1
        casting = state.casting.caster != NOBODY and state.casting.spell == number
        if known or casting:
            slot.known, slot.casting, slot.reach = known, casting, scaled(spell.reach, 12)
            slot.radius, slot.damage = scaled(spell.radius, 4), scaled(spell.damage_dice, 4)


@rule
def features(state: State, setup: Setup, viewer_id: int, out: Features) -> None:
    ranking = ranking_of(state)
    viewer, turn, casting = state.units[viewer_id], state.turn, state.casting
    for slot in range(min(ranking.ally_count, ALLIES)):
        describe(state, setup, viewer, state.units[ranking.allies[slot]], out.allies[slot])
    for slot in range(min(ranking.foe_count, FOES)):
        describe(state, setup, viewer, state.units[ranking.foes[slot]], out.foes[slot])
    describe_kit(state, setup, viewer, out)
    steps = measure_paths(state, setup, viewer, state.units[ranking.foes[0] if ranking.foe_count else viewer_id])
    describe_surroundings(state, setup, viewer, free_directions(state, setup, viewer), out.ground)
    out.phase[state.phase] = 1.0
    out.path, out.round = scaled(steps, 16), scaled(state.round, setup.rounds)
    out.progress, out.peril = progress(state, setup, viewer.side), progress(state, setup, 1 - viewer.side)
    out.own_turn, out.action_used, out.moved = turn.unit == viewer.id and not turn.over, turn.action_used, turn.moved
    out.steps_left, out.simultaneous = scaled(turn.steps_left, 12), state.simultaneous
    out.casting_roll = scaled(casting.total * (casting.caster != NOBODY and casting.target != NOBODY), 20)
    out.grapple_total = scaled(state.check.total * (state.check.winner != NOBODY), 12)
