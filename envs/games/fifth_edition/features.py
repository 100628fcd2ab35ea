"""A position as numbers, from one unit's point of view."""

from quintain.envs.authoring import (
    NOBODY,
    NOTHING,
    Array,
    Record,
    Surroundings,
    about,
    array,
    describe_surroundings,
    free_directions,
    has,
    has_line,
    ranking_of,
    rule,
    scaled,
)
from quintain.envs.games.fifth_edition.appraisal import mean
from quintain.envs.games.fifth_edition.routes import measure
from quintain.envs.games.fifth_edition.rules.speed import movement_left, speed_of
from quintain.envs.games.fifth_edition.rules.status import INCAPACITATING, apart, armor_class, bits, can_react
from quintain.envs.games.fifth_edition.rules.zones import HARMFUL, hazards_at
from quintain.envs.games.fifth_edition.sheets import HIGHEST_SLOT, Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Ability, Condition, Done, Shape, Stage, Whom

FOES, ALLIES = 4, 4
DECIDING_STAGES = int(Stage.PAUSING)
HAMPERED = bits(Condition.BLINDED, Condition.POISONED, Condition.FRIGHTENED, Condition.BANED, Condition.MOCKED)
EXPOSED = bits(Condition.DISTRACTED, Condition.GLIMMERING, Condition.OUTLINED, Condition.RECKLESS, Condition.MARKED)
ELUSIVE = bits(Condition.DODGING, Condition.BLURRED, Condition.INVISIBLE, Condition.MIRRORED)
BOOSTED = bits(Condition.BLESSED, Condition.HASTED, Condition.FAVORED, Condition.CONSECRATED, Condition.RAGING)
DISABLED = INCAPACITATING | bits(Condition.TURNED, Condition.SURPRISED, Condition.LETHARGIC)


class Figure(Record):
    present: float = about("1 if the slot is filled.")
    east: float = about("Squares east of the viewer, over 12.")
    south: float = about("Squares south of it, over 12.")
    near: float = about("1 over its distance.")
    in_line: float = about("No wall or door is between the two.")
    in_reach: float = about("The viewer's melee attacks reach it.")
    threatening: float = about("Its melee attacks reach the viewer.")
    closing_gap: float = about("How far its speed and reach exceed its distance, over 6.")
    size: float = about("The squares that it fills each way, over 4.")
    height: float = about("Squares above the ground, over 4.")
    health: float = about("Its share of its hit points.")
    hit_points: float = about("Its hit points, over 60.")
    ac: float = about("Its AC, less 10, over 12.")
    dexterity_save: float = about("Over 8.")
    wisdom_save: float = about("Over 8.")
    athletics: float = about("The better of its Athletics and Acrobatics, over 8.")
    threat: float = about("Its damage in a round, over 30.")
    speed: float = about("In squares, over 12.")
    range: float = about("The furthest that it can harm at will, in squares, over 24.")
    ranged: float = about("It fights at range.")
    character: float = about("It is no monster.")
    slots: float = about("Its spell slots, over 9.")
    soon: float = about("1 over 1 plus the turns until its own.")
    reaction: float = about("It can react.")
    concentrating: float = about("It is concentrating on a spell.")
    down: float = about("It is at 0 hit points.")
    failures: float = about("Its failed death saves, over 3.")
    disabled: float = about("It cannot act.")
    prone: float = about("It is prone.")
    grappled: float = about("It is grappled.")
    restrained: float = about("It is restrained.")
    hampered: float = about("Its attacks are made worse.")
    exposed: float = about("Attacks on it are made better.")
    elusive: float = about("Attacks on it are made worse.")
    boosted: float = about("Its attacks are made better.")
    endangered: float = about("It is in a harmful area.")
    hidden: float = about("It is hidden.")
    acting: float = about("It is its turn.")
    targeted: float = about("The deed that is under way has been aimed at it.")


class Features(Record):
    stage: Array[float] = array(DECIDING_STAGES, about("What is being decided, in the order of the stages."))
    round: float = about("The share of the rounds that has begun.")
    side: float = about("0 for red and 1 for blue.")
    actions: float = about("On the viewer's turn: its actions left, over 2.")
    attacks_made: float = about("Attacks made in the Attack action that is under way, over 3.")
    bonus_action: float = about("It has its bonus action.")
    steps_left: float = about("Squares that it may still move, over 12.")
    disengaged: float = about("It has disengaged.")
    slots: Array[float] = array(HIGHEST_SLOT, about("Its spell slots of each level, over 4."))
    deed_level: float = about("The level of the spell that is under way, over 3.")
    deed_damage: float = about("The mean damage of the deed that is under way, over 30.")
    deed_area: float = about("The size of its area, over 6.")
    deed_helps: float = about("It is for allies.")
    hidden_foes: float = about("How many foes are hidden, over 4.")
    allies: Array[Figure] = array(ALLIES, about("The viewer, then its nearest allies."))
    foes: Array[Figure] = array(FOES, about("The nearest foes that are not hidden."))
    around: Surroundings = about("The next squares.")


@rule
def features(state: State, setup: Setup, viewer_id: int, out: Features) -> None:
    viewer, ranking, turn, deed = state.units[viewer_id], ranking_of(state), state.turn, state.deed
    out.stage[min(state.stage, DECIDING_STAGES - 1)], out.round, out.side = (
        1.0,
        scaled(state.round, setup.rounds),
        viewer.side,
    )
    if turn.unit == viewer_id:
        out.actions, out.attacks_made = scaled(turn.actions + turn.hasted_action, 2), scaled(turn.attacks, 3)
        out.bonus_action, out.disengaged = turn.bonus_action, has(turn.done, Done.DISENGAGE)
        out.steps_left = scaled(max(0, movement_left(state, setup, speed_of(state, setup, viewer))), 12)
    for level in range(HIGHEST_SLOT):
        out.slots[level] = scaled(viewer.slots[level], 4)
    if deed.user != NOBODY and not (state.units[deed.user].hidden and state.units[deed.user].side != viewer.side):
        power = setup.sheets[deed.user].powers[deed.power]
        out.deed_level, out.deed_helps = scaled(deed.level, 3), power.whom != Whom.FOE
        out.deed_damage = scaled(int(mean(power.hit, power.hit.count) + mean(power.damage, power.damage.count)), 30)
        out.deed_area = scaled(power.size * (power.shape != Shape.NONE), 6)
    hidden = 0
    for index in range(setup.unit_count):
        hidden += state.units[index].hidden != 0 and state.units[index].side != viewer.side
    out.hidden_foes = scaled(hidden, 4)
    for slot in range(min(ranking.ally_count, ALLIES) + min(ranking.foe_count, FOES)):
        foe = slot - min(ranking.ally_count, ALLIES)
        unit = state.units[ranking.foes[foe] if foe >= 0 else ranking.allies[slot]]
        describe(state, setup, viewer, unit, out.foes[foe] if foe >= 0 else out.allies[slot])
    measure(state, setup, viewer, NOBODY)
    describe_surroundings(state, setup, viewer, free_directions(state, setup, viewer), out.around)


@rule
def describe(state: State, setup: Setup, viewer: Unit, unit: Unit, out: Figure) -> None:
    sheet, gap, under = setup.sheets[unit.id], apart(viewer, unit), unit.status
    is_in_line, speed = has_line(state, setup, viewer, unit), speed_of(state, setup, unit)
    out.present, out.near, out.in_line = 1.0, 1 / max(1, gap), is_in_line
    out.east, out.south = scaled(unit.at.x - viewer.at.x, 12), scaled(unit.at.y - viewer.at.y, 12)
    out.in_reach, out.threatening = (
        is_in_line and gap <= setup.sheets[viewer.id].reach,
        is_in_line and gap <= sheet.reach,
    )
    out.closing_gap, out.size, out.height = (
        scaled(speed + sheet.reach - gap, 6),
        scaled(unit.span, 4),
        scaled(unit.height, 4),
    )
    out.health, out.hit_points = scaled(unit.hp, max(1, unit.max_hp)), scaled(unit.hp + unit.temporary_hp, 60)
    out.ac, out.athletics = scaled(armor_class(setup, unit) - 10, 12), scaled(max(sheet.athletics, sheet.acrobatics), 8)
    out.dexterity_save, out.wisdom_save = (
        scaled(sheet.saves[Ability.DEXTERITY], 8),
        scaled(sheet.saves[Ability.WISDOM], 8),
    )
    out.threat, out.speed, out.range = min(1.0, sheet.threat / 30), scaled(speed, 12), scaled(sheet.range, 24)
    out.ranged, out.character = sheet.keeps_distance, sheet.is_character
    out.slots = scaled(unit.slots[0] + unit.slots[1] + unit.slots[2], 9)
    out.soon = 1 / (1 + (unit.order - state.units[state.turn.unit].order) % setup.unit_count)
    out.reaction, out.concentrating = can_react(unit), unit.concentration != NOTHING
    out.down, out.failures, out.disabled = unit.hp == 0, scaled(unit.failures, 3), under & DISABLED != 0
    out.prone, out.grappled = has(under, Condition.PRONE), has(under, Condition.GRAPPLED)
    out.restrained, out.hampered, out.exposed = (
        has(under, Condition.RESTRAINED),
        under & HAMPERED != 0,
        under & EXPOSED != 0,
    )
    out.elusive, out.boosted, out.hidden = under & ELUSIVE != 0, under & BOOSTED != 0, unit.hidden
    out.endangered = hazards_at(state, setup, unit, unit.at.x, unit.at.y) & HARMFUL != 0
    out.acting, out.targeted = state.turn.unit == unit.id, state.deed.user != NOBODY and state.deed.target == unit.id
