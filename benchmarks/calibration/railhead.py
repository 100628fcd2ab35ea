"""Railhead: a gunfight with pools of d6s, cover and ammunition. Every number is ours."""

from quintain.envs.authoring import (
    NOBODY,
    Action,
    Aim,
    Array,
    BaseSetup,
    Battlefield,
    GridUnit,
    Initiative,
    Mortal,
    Names,
    Record,
    Tile,
    WithReactions,
    about,
    allowance,
    cover,
    define_game,
    distance,
    duration,
    face,
    flag,
    harm,
    has,
    in_range,
    is_ally,
    is_foe,
    next_turn,
    number,
    offer,
    offer_foes,
    offer_steps,
    per_unit,
    roll,
    rule,
    some_of,
    step,
    tile_at,
    unit_ref,
)

ACTION_BEATS = 2  # what most actions cost, of the four beats in a turn
MOST_BEATS = 24


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    DECLINE = Action("Hold your fire.", basic=True, passes=True)
    MOVE = Action("A beat: step one space.", Aim.DIRECTION, basic=True, costs="beats")
    FIRE = Action("Two beats: roll your pool. Each die of 4 or more is a wound.", Aim.FOE, basic=True, attack=True)
    RELOAD = Action("Two beats: fill your gun.", basic=True)
    WATCH = Action("Two beats: be ready to snap until your next turn.")
    SNAP = Action("On watch, fire at a foe who is about to move.", Aim.FOE, basic=True, attack=True, part_of="watch")
    DUCK = Action("Two beats: dice against you need more until you move, fire or start a turn.")
    FAN = Action("Two beats: empty your gun at a foe within 2 spaces. Dice need 1 more.", Aim.FOE)
    GOAD = Action("Two beats: in its next turn, the foe must fire at you if it can.", Aim.FOE)
    ORDER = Action("Two beats: give another more beats in its next turn.", Aim.ALLY)
    FLUSH = Action("A beat: startle a foe in range, which ends its duck and its watch.", Aim.FOE)
    CLIMB = Action("Two beats: go up the ladder on your space. You have cover from guns until you move.")
    SWIG = Action("Free: take wounds to gain beats.")


class Knack(Names):
    FAN = "It can fan."
    GOAD = "It can goad."
    ORDER = "It can give orders."
    FLUSH = "It can flush."
    SWIG = "It has a flask."


class Terrain(Names):
    STREET = Tile(".", "the street")
    WALL = Tile("#", "a wall", "#57514a", solid=True)
    BARRELS = Tile("o", "barrels", "#b39572", solid=True, cover=1)
    MUD = Tile("~", "mud", "#8c7a5b", slow=True)
    LADDER = Tile("+", "a ladder", "#c9b48a")


class HouseRules(Record):
    duck_bonus: int = number("What a duck adds to the face that a die needs.", 0, 2, default=1)
    fan_dice: int = number("Dice for each round that is fanned.", 1, 6, default=1)
    goad_spread: int = number("A goad also binds foes this near to its target.", 0, 12)
    order_beats: int = number("Beats that an order gives.", 1, 8, default=1)
    snap_interrupts: bool = flag("A snap can also answer a shot, and spoils it if it wounds.")
    flush_shots: int = number("Free shots that each ally on watch takes at a flushed foe.", 0, 3)
    roofs_out_of_reach: bool = flag("A weapon with a range of 1 cannot reach a unit that has climbed.")
    swig_wounds: int = number("Wounds that a swig costs.", 1, 4, default=2)
    swig_beats: int = number("Beats that a swig gives.", 1, 6, default=2)
    most_swigs: int = number("Swigs in a turn.", 1, 9, default=1)


class Setup(BaseSetup):
    house_rules: HouseRules


class Hand(Initiative, Mortal, GridUnit):
    hp: int = number("Wounds that it can still take.", 0, 30, default=10)
    pool: int = number("Dice in an attack.", 1, 8, default=3)
    reach: int = number("Its weapon's range.", 1, 9, default=4)
    hide: int = number("Wounds taken off each attack on it.", 0, 2)
    capacity: int = number("Rounds in its full gun. 0 is a weapon that needs none.", 0, 6, default=6)
    spent: int = number("Rounds fired since it reloaded.", 0, 6)
    pace: int = number("Beats in a turn.", 1, 8, default=4)
    knacks: int = some_of(Knack, "What its trade has taught it.")
    beats: int = allowance("Beats left.", MOST_BEATS, refill="pace")
    ordered: int = number("Beats added to its next turn.", 0, 16)
    swigs: int = number("Swigs in this turn.", 0, 9)
    aloft: bool = flag("It has climbed.")
    goaded_by: int = unit_ref("Whom it must fire at.")
    watching: int = duration("It can snap.", 1, at_start=True)
    ducking: int = duration("It is harder to wound.", 1, at_start=True)


class State(WithReactions):
    units: Array[Hand] = per_unit()


class Facts(Record):
    foe_in_range: bool = about("you have a foe in range")
    threatened: bool = about("a foe has you in range")
    empty: bool = about("your gun is empty")
    watching: bool = about("you are on watch")
    aloft: bool = about("you have climbed")
    ahead: bool = about("your side can take more wounds than theirs")
    distance: int = number("the distance to the nearest foe", 0, 12)
    beats: int = number("the number of your beats", 0, MOST_BEATS)
    rounds_loaded: int = number("the number of rounds in your gun", 0, 6)
    hp: int = number("the number of wounds that you can still take", 0, 30)


@rule
def is_loaded(unit: Hand) -> bool:
    return unit.capacity == 0 or unit.spent < unit.capacity


@rule
def can_hit(setup: Setup, unit: Hand, foe: Hand) -> bool:
    too_high = setup.house_rules.roofs_out_of_reach and foe.aloft and unit.reach == 1
    return is_foe(unit, foe) and not too_high and in_range(setup, unit, foe, unit.reach)


@rule
def legal(state: State, setup: Setup) -> None:
    unit, rules = state.units[state.actor], setup.house_rules
    offer(state, Verb.END)
    offer_steps(state, setup, Verb.MOVE)
    if has(unit.knacks, Knack.SWIG) and unit.hp > rules.swig_wounds and unit.swigs < rules.most_swigs:
        offer(state, Verb.SWIG)
    if has(unit.knacks, Knack.FLUSH) and unit.beats:
        offer_foes(state, setup, Verb.FLUSH, unit.reach)
    if unit.beats < ACTION_BEATS:
        return
    if unit.spent:
        offer(state, Verb.RELOAD)
    if not unit.ducking:
        offer(state, Verb.DUCK)
    if unit.capacity and is_loaded(unit) and not unit.watching:
        offer(state, Verb.WATCH)
    if not unit.aloft and tile_at(setup, unit.at.x, unit.at.y) == Terrain.LADDER:
        offer(state, Verb.CLIMB)
    if has(unit.knacks, Knack.GOAD):
        offer_foes(state, setup, Verb.GOAD, 6)
    bound = unit.goaded_by != NOBODY and can_hit(setup, unit, state.units[unit.goaded_by])
    for index in range(setup.unit_count):
        other = state.units[index]
        if is_loaded(unit) and can_hit(setup, unit, other) and (not bound or index == unit.goaded_by):
            offer(state, Verb.FIRE, index)
            if has(unit.knacks, Knack.FAN) and unit.capacity and distance(unit, other) <= 2:
                offer(state, Verb.FAN, index)
        if has(unit.knacks, Knack.ORDER) and index != unit.id and is_ally(unit, other):
            offer(state, Verb.ORDER, index)


@rule
def reactions(state: State, setup: Setup) -> None:
    unit, foe, verb = state.units[state.actor], state.units[state.pending.unit], state.pending.verb
    provoked = verb == Verb.MOVE or (verb == Verb.FIRE and setup.house_rules.snap_interrupts)
    if provoked and unit.watching and is_loaded(unit) and can_hit(setup, unit, foe):
        offer(state, Verb.SNAP, foe.id)


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit, rules = state.units[state.actor], setup.house_rules
    if verb == Verb.END:
        unit.goaded_by, unit.swigs = NOBODY, 0
        next_turn(state, setup)
        following = state.units[state.actor]
        following.beats, following.ordered = min(MOST_BEATS, following.beats + following.ordered), 0
    elif verb == Verb.MOVE:
        unit.aloft, unit.ducking = False, 0
        step(state, setup, unit, target)
    elif verb == Verb.SNAP:
        unit.watching = 0
        wounds = shoot(state, setup, unit, state.units[target], False)
        state.pending.cancelled = wounds > 0 and state.pending.verb == Verb.FIRE
    elif verb == Verb.SWIG:
        harm(unit, rules.swig_wounds)
        unit.beats, unit.swigs = min(MOST_BEATS, unit.beats + rules.swig_beats), unit.swigs + 1
    elif verb == Verb.FLUSH:
        unit.beats -= 1
        flush(state, setup, state.units[target])
    else:
        unit.beats -= ACTION_BEATS
        take_action(state, setup, unit, verb, target)


@rule
def take_action(state: State, setup: Setup, unit: Hand, verb: int, target: int) -> None:
    if verb == Verb.RELOAD:
        unit.spent = 0
    elif verb == Verb.WATCH:
        unit.watching = 1
    elif verb == Verb.DUCK:
        unit.ducking = 1
    elif verb == Verb.CLIMB:
        unit.aloft = True
    elif verb == Verb.ORDER:
        state.units[target].ordered = min(16, state.units[target].ordered + setup.house_rules.order_beats)
    elif verb == Verb.GOAD:
        for index in range(setup.unit_count):
            foe = state.units[index]
            if is_foe(unit, foe) and distance(foe, state.units[target]) <= setup.house_rules.goad_spread:
                foe.goaded_by = unit.id
    else:
        shoot(state, setup, unit, state.units[target], verb == Verb.FAN)


@rule
def flush(state: State, setup: Setup, foe: Hand) -> None:
    foe.ducking, foe.watching = 0, 0
    for _ in range(setup.house_rules.flush_shots):
        for index in range(setup.unit_count):
            watcher = state.units[index]
            if watcher.watching and not watcher.out and is_loaded(watcher) and can_hit(setup, watcher, foe):
                shoot(state, setup, watcher, foe, False)
                watcher.spent -= 1


@rule
def face_needed(state: State, setup: Setup, unit: Hand, foe: Hand) -> int:
    sheltered = cover(state, setup, unit, foe) > 0 or (foe.aloft and unit.reach > 1)
    return min(6, 4 + sheltered + foe.ducking * setup.house_rules.duck_bonus)


@rule
def shoot(state: State, setup: Setup, unit: Hand, foe: Hand, fanned: bool) -> int:
    rounds = unit.capacity - unit.spent if fanned else 1
    pool = setup.house_rules.fan_dice if fanned else unit.pool
    needed, wounds = min(6, face_needed(state, setup, unit, foe) + fanned), -foe.hide
    for _ in range(rounds):
        roll(state, unit.id, pool, 6)
        for die in range(pool):
            wounds += face(state, die) >= needed
    unit.spent, unit.ducking = min(unit.capacity, unit.spent + rounds), 0
    foe.out = harm(foe, max(0, wounds))
    return max(0, wounds)


@rule
def worth(state: State, setup: Setup, verb: int, target: int, dice: int) -> float:
    if verb != Verb.FIRE and verb != Verb.SNAP:
        return 0.0
    unit, foe = state.units[state.actor], state.units[target]
    chance = (7 - face_needed(state, setup, unit, foe)) / 6
    wounds = unit.pool * chance - foe.hide * (1 - (1 - chance) ** unit.pool)
    # Of two like targets, the one that is nearer to falling is worth more.
    return max(0.01, wounds) * (1 + 2 / (1 + foe.hp))


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    unit, lead = state.units[state.actor], 0
    known.empty, known.watching, known.aloft = not is_loaded(unit), unit.watching > 0, unit.aloft
    known.beats, known.rounds_loaded, known.hp, known.distance = unit.beats, unit.capacity - unit.spent, unit.hp, 12
    for index in range(setup.unit_count):
        other = state.units[index]
        lead += other.hp if other.side == unit.side else -other.hp
        if is_foe(unit, other):
            known.foe_in_range |= can_hit(setup, unit, other)
            known.threatened |= can_hit(setup, other, unit)
            known.distance = min(known.distance, distance(unit, other))
    known.ahead = lead > 0


BUILDS: dict[str, dict[str, object]] = {
    "marshal": {"hp": 12, "pool": 2, "knacks": ["order"]},
    "rifleman": {"hp": 10, "pool": 4, "reach": 7, "capacity": 5},
    "bruiser": {"hp": 11, "hide": 1, "reach": 3, "capacity": 2, "knacks": ["goad"]},
    "tracker": {"hp": 10, "pool": 2, "reach": 6, "pace": 5, "knacks": ["flush"]},
    "gunhand": {"hp": 16, "knacks": ["fan", "swig"]},
    "cutthroat": {"hp": 11, "reach": 1, "capacity": 0, "pace": 5},
}
PLAIN = """
best attack
if empty: reload
if not foe in range: move toward nearest foe
"""

GAME = define_game(
    "railhead",
    state=State,
    setup=Setup,
    verbs=Verb,
    legal=legal,
    apply=apply,
    reactions=(Verb.DECLINE, reactions),
    worth=worth,
    facts=(Facts, facts),
    plain=PLAIN,
    builds=BUILDS,
    battlefield=Battlefield(terrain=Terrain),
)
