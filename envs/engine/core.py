"""The part of the state and of the setup that every game has."""

from quintain.envs.engine.fields import (
    BATTLE_UNITS,
    LONG_HIGH,
    MAX_UNITS,
    NOBODY,
    Array,
    Names,
    Record,
    added,
    array,
    derived,
    flag,
    long,
    number,
    one_of,
    per_unit,
    unit_ref,
    unstored,
)

SIDES = ("red", "blue")
MAX_SPAN = 64  # a map's columns, and its rows
MAX_TILES = 32  # kinds
MAX_ROUNDS = 1000
MAX_VERBS = 96
MAX_DICE = 7  # that one action can name
MAX_FACES = 12  # in one roll
MAX_BONUSES = 12  # on one roll or event
MAX_CHOICES = 2048
MOST_THINGS = 63  # that a verb can pick from, so that a set of them is never negative
MAX_FACTS = 64
MAX_SUPPLIED = 256
MAX_POSITION_BYTES = 32_000
MAX_VARIANTS = 256
MAX_WATCHED = 1024
LOG_LENGTH = 512
TURN_STEP_LIMIT = 300
DIRECTION_COUNT = 8
DEEDS_RECALLED = 7
ROLL_ENTRY = -1  # the kind of a log entry that records dice


class Outcome(Names):
    """How a fight stands."""

    RED = "Red has won."
    BLUE = "Blue has won."
    DRAW = "The fight is drawn."
    ONGOING = "The fight goes on."


class Aim(Names):
    """What an action is aimed at."""

    NONE = "nothing"
    DIRECTION = "a direction"
    FOE = "a foe"
    ALLY = "an ally"
    THING = "one of a list"


class Space(Record):
    """One square of the map."""

    x: int = number("Column, from the left.", 0, MAX_SPAN - 1)
    y: int = number("Row, from the top.", 0, MAX_SPAN - 1)
    at: "Space" = derived("Itself, so that a space can stand wherever a unit does.", lambda space: space)


class Choice(Record):
    """One legal answer to the pending decision."""

    verb: int
    target: int  # a unit, a direction or a thing, as the verb's aim says
    dice: int
    action: int  # its number in the action table


class Ranking(Record):
    """The units that one unit can name, nearest first. It is its own first ally."""

    foe_count: int
    ally_count: int
    foes: Array[int] = per_unit(most=BATTLE_UNITS)
    allies: Array[int] = per_unit(most=BATTLE_UNITS)
    slot: Array[int] = per_unit(most=BATTLE_UNITS)  # each unit's place in its list
    remoteness: Array[int] = per_unit(most=BATTLE_UNITS)


class LogEntry(Record):
    kind: int
    unit: int
    target: int
    amount: int  # for a roll, its reason
    against: int  # for a roll, the dice's sides
    count: int
    faces: Array[int] = array(MAX_FACES)
    hidden_from: int  # a side, or NOBODY
    bonus_count: int
    bonuses: Array[int] = array(MAX_BONUSES)  # twice the name's number, and 1 more for a part of the number to beat
    bonus_amounts: Array[int] = array(MAX_BONUSES)


class SuppliedDice(Record):
    """Faces that the caller rolled, to be used in place of the generator's."""

    faces: Array[int] = array(MAX_SUPPLIED)
    count: int
    used: int
    short: bool
    bad_face: bool
    wanted: LogEntry  # the first roll that the faces could not serve
    active: bool
    sample: int  # if it is over 0 there are no faces, and the dice are those of that sample: see dice.take_sampled


class Paths(Record):
    """A search for paths. Each of the first five has a number for each row, with a bit for each space."""

    blocked: Array[int] = array(MAX_SPAN, long())  # what the next search must go round, besides walls and units
    passable: Array[int] = array(MAX_SPAN, long())
    slow: Array[int] = array(MAX_SPAN, long())  # these count twice
    reached: Array[int] = array(MAX_SPAN, long())
    waiting: Array[int] = array(MAX_SPAN, long())
    steps: Array[int] = array(DIRECTION_COUNT + 1)  # to the goal, from each neighbour of the start and from HERE
    slant: Array[int] = array(DIRECTION_COUNT + 1)  # the squared straight distance, to choose between equal paths
    has_blocks: bool


class Memory(Record):
    """What tactics recall of a fight. Steps and passes are left out."""

    deeds: Array[int] = per_unit(long("Its latest verbs, from 1: a byte each, the latest lowest."), most=BATTLE_UNITS)
    deed_round: Array[int] = per_unit(most=BATTLE_UNITS)  # of the latest
    quarry: Array[int] = array(len(SIDES))  # the foe that each side last aimed at, counted from 1


class Scratchpad(Record):
    """Working space. Nothing here is part of the position. What every step touches comes last, next to it."""

    log: Array[LogEntry] = array(LOG_LENGTH)
    before: Array[int] = array(MAX_WATCHED)  # a copy of the units, to narrate what changes
    onlooker: Ranking
    menu: Array[Choice] = array(MAX_CHOICES)
    supplied: SuppliedDice
    memory: Memory
    ranking: Ranking
    facts: Array[int] = array(MAX_FACTS)
    paths: Paths
    onlooking: bool  # an observation is being made for a unit that is not deciding
    faces: Array[int] = array(MAX_FACES)  # of the latest roll
    latest_round: int
    round_steps: int  # decisions since that began
    choices: int
    logged: int
    recording: bool
    answer: float
    variant: int  # which of a set of scenarios it is playing
    setup: int = long("The address of its setup in this process.")
    agent_generator: int = long("The generator that agents draw on, so that their choices use up no dice.")


class Core(Record):
    """A game's state extends this, and its last field is `units`."""

    scratchpad: Scratchpad = unstored()
    generator: int = number("The dice to come.", 0, LONG_HIGH)
    outcome: int = one_of(Outcome, "How the fight stands.", default=Outcome.ONGOING)
    round: int = number("The round being played.", 1, MAX_ROUNDS)
    actor: int = unit_ref("Who decides next.")
    turn_steps: int = number("Decisions since a turn began.", 0, 2 * TURN_STEP_LIMIT)
    cut_offs: int = number("Turns that had to be cut off.", 0, MAX_ROUNDS * MAX_UNITS)


class CoreUnit(Record):
    """A game's unit extends this."""

    id: int = unstored(number("Its place in `units`.", NOBODY, BATTLE_UNITS - 1))
    side: int = unstored(number("0 for red and 1 for blue.", 0, 1))


class Board(Record):
    tiles: Array[int] = array(MAX_SPAN * MAX_SPAN)  # row by row, each as its place in the game's terrain
    cover: Array[int] = array(MAX_TILES)  # that each kind of tile gives
    width: int
    height: int
    has_walls: bool
    has_slow: bool
    has_corners: bool  # somewhere two walls meet at a corner, and close it
    diagonals: bool  # a step can be diagonal
    open_corners: bool = added(flag("Steps, strikes and shots pass between two walls that meet at a corner."))
    fallen_block: bool = added(flag("A unit that is down fills its space, so that nobody can step over it."))
    open: Array[int] = array(MAX_SPAN, long("For each row, a bit for each space that a path can enter."))
    clear: Array[int] = array(MAX_SPAN, long("The same for those that sight passes through."))
    slow: Array[int] = array(MAX_SPAN, long("The same for those that take two steps to enter."))


class VerbEntry(Record):
    aim: int
    passes: bool
    attack: bool
    steps: bool
    banned: Array[bool] = array(len(SIDES))


class RowLayout(Record):
    """Where a game keeps what kernels read: its map, its units' places, and the parts of `entities`."""

    figure: int  # how many features describe one unit. 0 if the features have no `allies` and `foes`
    allies_at: int  # in the features
    ally_slots: int
    foes_at: int
    foe_slots: int
    place_at: int = long("In the state, the first unit's space. 0 if there is no map.")
    unit_bytes: int
    things: int  # of one list, that a network has weights for
    battle_map_at: int = long("In the setup. 0 if the game has none, and then the next two mean nothing.")
    doors_at: int = long("In the state.")
    span_at: int = long("In the state, the first unit's span.")


class CoreSetup(Record):
    """A game's setup extends this. Rules only read it."""

    action_numbers: Array[int] = array(MAX_VERBS * BATTLE_UNITS * (MAX_DICE + 1))  # see menu.action_key
    opening: Array[int] = array(MAX_POSITION_BYTES // 2)  # the position before the first roll
    banned_things: Array[int] = array(len(SIDES) * MAX_VERBS, long())  # by side and verb, a bit for each target
    entry: int = long("The address of the game's compiled rules in this process.")
    ranges: int = long("For a checked game, the address of its `Ranges.limits`.")
    variants: Array[int] = array(MAX_VARIANTS, long("For a set of scenarios, the address of each one's setup."))
    state_bytes: int = long("The size of the game's state.")
    rows: RowLayout
    variant_count: int
    position_bytes: int
    action_count: int
    portable_actions: int
    feature_count: int
    unit_count: int
    rounds: int
    has_bans: bool
    sides: Array[int] = per_unit(most=BATTLE_UNITS)
    verbs: Array[VerbEntry] = array(MAX_VERBS)
    board: Board
