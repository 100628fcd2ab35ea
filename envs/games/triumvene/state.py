"""A position in Triumvene, and the setup that never changes."""

from quintain.envs.authoring import (
    MAX_ROUNDS,
    MAX_SPAN,
    Array,
    BaseSetup,
    BaseState,
    GridUnit,
    Record,
    Space,
    about,
    array,
    derived,
    duration,
    flag,
    long,
    number,
    one_of,
    per_unit,
    thing_ref,
    unit_ref,
)
from quintain.envs.games.triumvene.house_rules import MOST_HURTS, MOST_LUCK, MOST_MOVEMENT, HouseRules
from quintain.envs.games.triumvene.vocabulary import Facing, Gait, Health, Hit, Stage, Terrain, Whereabouts

WEAPON_SLOTS, MANIPULATION_SLOTS = 3, 2
KIT_SLOTS = WEAPON_SLOTS + MANIPULATION_SLOTS
MOST_POWERS = 32  # weapons, and Manipulations
MOST_USES = 99
MOST_RECHARGE = 9
MOST_ENCOUNTERS, MOST_TIMERS, MOST_WAYPOINTS = 8, 3, 8
MOST_DOORS, MOST_REMADE = 32, 96  # the second counts spaces that Manipulations have changed
WIN, LOSE = -1, -2  # in place of a next encounter
SPACES = MAX_SPAN * MAX_SPAN


class Unit(GridUnit):
    out: bool = derived(
        "It has fallen, or is off the map.",
        lambda unit: unit.health != Health.UP or unit.whereabouts > Whereabouts.BOUND,
    )
    facing: int = one_of(Facing, "The way that it last stepped.")
    whereabouts: int = one_of(Whereabouts, "Whether it is on the map.")
    health: int = one_of(Health, "Whether it is still in the fight.")
    carrier: int = unit_ref("Who carries its body.")
    luck: int = number("Luck left.", 0, MOST_LUCK)
    hurts: int = number("Hurts taken.", 0, MOST_HURTS)
    crippled: bool = flag("Its Fitness checks are at disadvantage until it is healed.")
    stunned: int = duration("Ends of its turns until it is no longer Stunned.", 2)
    webbed: int = duration("The same for Webbed.", 2)
    spasm: int = duration("The same for doubled movement costs.", 4)
    acid: int = number("Injuries to come from Acid.", 0, 2)
    burning: int = number("The same for Burning.", 0, 2)
    frozen: int = number("The same for Frozen.", 0, 2)
    hit_due: int = one_of(Hit, "A weapon's injury, which Luck may still cancel.")
    effects_due: int = number("Injuries from effects, which Luck may still cancel.", 0, 3)
    hurl_due: bool = flag("It is about to be hurled.")
    wielded: int = number("Which of its weapons is in hand, from 0.", 0, WEAPON_SLOTS - 1)
    used: Array[int] = array(KIT_SLOTS, number("Uses spent: three weapons, then two Manipulations.", 0, MOST_USES))
    recharging: Array[int] = array(KIT_SLOTS, duration("Ends of its turns until each is ready.", MOST_RECHARGE + 1))
    stealthy: bool = flag("It is keeping out of view, and not merely out of sight.")
    was_seen: bool = flag("The other side has known where it was.")
    last_seen: Space = about("Where that was, or else where it started.")
    turns_hidden: int = number("Turns that it has begun since.", 0, MAX_ROUNDS)
    has_looked: bool = flag("It has had its look at whoever sneaks in this turn.")
    waypoint: int = number("The place on its patrol that it is making for, from 0.", 0, MOST_WAYPOINTS - 1)


class Turn(Record):
    unit: int = unit_ref("Whose turn it is.")
    stage: int = one_of(Stage, "How far it has got.")
    points: int = number("Movement left.", 0, MOST_MOVEMENT)
    gait: int = one_of(Gait, "How it has moved.")
    switched: bool = flag("It has changed weapons.")
    checked: bool = flag("It has made a stealth check.")
    manipulation: int = thing_ref("manipulation", "The Manipulation that awaits its target.")


class Change(Record):
    at: Space = about("Where.")
    tile: int = one_of(Terrain, "What is there now.")


class State(BaseState):
    encounter: int = thing_ref("encounter", "The encounter being played.")
    ticks: Array[int] = array(MOST_TIMERS, number("How far each of its timers has filled.", 0, MAX_ROUNDS))
    alerted: bool = flag("The opposition has left its posts, and is searching.")
    bearer: int = unit_ref("Who has the item.")
    item_at: Space = about("Where the item lies, if nobody has it.")
    turn: Turn = about("The turn in progress.")
    change_count: int
    changes: Array[Change] = array(MOST_DOORS + MOST_REMADE, counted_by="change_count")
    units: Array[Unit] = per_unit()


class Power(Record):
    """A weapon or a Manipulation."""

    range: int
    hit: int
    effects: int  # a bit for each
    blast: int
    punch_through: int
    piercing: bool
    stabs: bool
    uses: int  # 0 for no limit
    recharge: int
    targets: int
    heals: bool
    leaves: int  # a Terrain, or NOTHING


class Sheet(Record):
    rolls: bool  # a player makes checks for it
    ward: bool  # with the party, but no player character
    lookout: bool
    conspicuous: bool
    attack: int
    defence: int
    luck: int
    kit: Array[int] = array(KIT_SLOTS)  # places in `powers`, or NOTHING
    joins_encounter: int
    joins_timer: int  # NOTHING if it arrives as the encounter begins
    waypoint_count: int
    waypoints: Array[Space] = array(MOST_WAYPOINTS)


class Timer(Record):
    turns: int
    from_alarm: bool
    filling: int
    name: int  # its place in the scenario's list


class Encounter(Record):
    objective: int
    person: int
    item: Space
    has_goal: bool
    goal: Space
    within: int
    everyone: bool
    timer_count: int
    timers: Array[Timer] = array(MOST_TIMERS)
    on_success: int
    on_failure: int
    moves_party: bool
    start: Space
    alerted: bool
    share_before: float  # of the way through the chain
    share: float
    journey: int  # points of movement from the party's start to the end of the job
    to_goal: Array[int] = array(SPACES)  # points of movement from each space
    to_prize: Array[int] = array(SPACES)  # the same, to where the item or the captive starts


class Setup(BaseSetup):
    house_rules: HouseRules
    order: Array[int] = per_unit()  # the party, then the opposition
    place_in_order: Array[int] = per_unit()
    sheets: Array[Sheet] = per_unit()
    powers: Array[Power] = array(2 * MOST_POWERS)  # weapons, and from MOST_POWERS on Manipulations
    hazards: Array[int] = array(MAX_SPAN, long("For each row, a bit for each space that it hurts to stop on."))
    furnished: Array[int] = array(MAX_SPAN, long("The same for each that is anything but floor."))
    solids_meet: bool = flag("Somewhere on the map as drawn, two solid spaces meet at a corner.")
    encounters: Array[Encounter] = array(MOST_ENCOUNTERS)
