"""A game for tests, with the parts of the kit that Delve leaves out. Red wins by reaching the exit."""

from quintain.envs.authoring import (
    NOBODY,
    Action,
    Aim,
    Array,
    BaseSetup,
    Battlefield,
    Content,
    GridUnit,
    Mark,
    Mortal,
    Names,
    Outcome,
    Record,
    Space,
    Telling,
    Tile,
    WithGround,
    WithReactions,
    about,
    absent_companion,
    allowance,
    array,
    define_game,
    distance,
    duration,
    flag,
    harm,
    is_foe,
    next_turn,
    number,
    offer,
    offer_each,
    offer_foes,
    offer_steps,
    per_unit,
    put_down,
    roll,
    rule,
    some_of,
    step,
    summon,
    thing_ref,
)


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    DECLINE = Action("Do not react.", basic=True, passes=True)
    MOVE = Action("Step.", Aim.DIRECTION, basic=True, costs="steps")
    JAB = Action("A d4 of damage.", Aim.FOE, basic=True, attack=True, costs="actions")
    HACK = Action("On a d20 of 11, 2d6 of damage.", Aim.FOE, basic=True, attack=True, costs="actions")
    FLAIL = Action("On a d20 of 20, 20 damage.", Aim.FOE, basic=True, attack=True, costs="actions")
    CAST = Action("A spell's damage to every foe.", Aim.THING, "spells", costs="actions")
    COUNTER = Action("Cancel a spell.", costs="reactions")
    CALL = Action("Summon a wolf.", Aim.DIRECTION, costs="actions")
    DROP = Action("Drop a stone.", costs="actions")
    HOWL = Action("End the turn, and daze oneself.")


class Gear(Names):
    STONE = "A stone."


class Knack(Names):
    SWIM = "It does nothing."
    CLIMB = "It does nothing."


class Terrain(Names):
    FLOOR = Tile(".", "floor")
    WALL = Tile("#", "a wall", solid=True)
    MUD = Tile("~", "mud", slow=True)
    HEDGE = Tile("=", "a hedge", solid=True, cover=3)
    CURTAIN = Tile("+", "a curtain", solid=True, door=True)


class Spell(Record):
    damage: int = number("To each foe.", 0, 9)


class Setup(BaseSetup):
    exit: Space = about("Where red must get to.")
    spell_count: int
    spells: Array[Spell] = array(4, about("What can be cast."), counted_by="spell_count")


class Ranger(Mortal, GridUnit):
    level: int = number("Above 1 it can howl.", 1, 9)
    speed: int = number("Steps in a turn.", 0, 9, default=3)
    druid: bool = flag("It can summon and counter.")
    favourite: int = thing_ref("spells", "It does nothing.")
    knacks: int = some_of(Knack, "They do nothing.")
    fallen: bool = flag("It has been down.")
    steps: int = allowance("Steps left.", refill="speed")
    actions: int = allowance("Actions left.")
    reactions: int = allowance("Reactions left.")
    dazed: int = duration("It does nothing.")


class State(WithReactions, WithGround):
    units: Array[Ranger] = per_unit()


@rule
def legal(state, setup):
    unit = state.units[state.actor]
    offer(state, Verb.END)
    offer(state, Verb.DROP)
    if unit.level > 1:
        offer(state, Verb.HOWL)
    offer_steps(state, setup, Verb.MOVE)
    for verb in (Verb.FLAIL, Verb.JAB, Verb.HACK):
        offer_foes(state, setup, verb, 1)
    offer_each(state, Verb.CAST, (1 << setup.spell_count) - 1)
    if absent_companion(state, setup, unit) != NOBODY:
        offer_steps(state, setup, Verb.CALL)


@rule
def reactions(state, setup):
    unit = state.units[state.actor]
    is_magic = state.pending.verb == Verb.CAST or state.pending.verb == Verb.HOWL
    if is_magic and unit.druid and is_foe(unit, state.units[state.pending.unit]):
        offer(state, Verb.COUNTER)


@rule
def apply(state, setup, verb, target, dice):
    unit = state.units[state.actor]
    if verb == Verb.MOVE:
        step(state, setup, unit, target)
        if unit.side == 0 and distance(unit, setup.exit) == 0:
            state.outcome = Outcome.RED
    elif verb == Verb.JAB:
        harm(state.units[target], roll(state, unit.id, 1, 4))
    elif verb == Verb.HACK:
        harm(state.units[target], roll(state, unit.id, 2, 6) if roll(state, unit.id, 1, 20) >= 11 else 0)
    elif verb == Verb.FLAIL:
        harm(state.units[target], 20 * (roll(state, unit.id, 1, 20) == 20))
    elif verb == Verb.CAST:
        for index in range(setup.unit_count):
            if is_foe(unit, state.units[index]):
                harm(state.units[index], setup.spells[target].damage)
    elif verb == Verb.COUNTER:
        state.pending.cancelled = True
    elif verb == Verb.CALL:
        summon(state, setup, unit, target)
    elif verb == Verb.DROP:
        if state.ground_count < 8:
            put_down(state, unit.at, Gear.STONE)
    else:
        unit.dazed += 5 * (verb == Verb.HOWL)
        next_turn(state, setup)


@rule
def goal(state, setup, unit_id):
    return setup.exit


@rule
def infer(state, setup, given):
    for index in range(setup.unit_count):
        if not given.units[index].fallen:
            state.units[index].fallen = state.units[index].down


GAME = define_game(
    "wilds",
    state=State,
    setup=Setup,
    verbs=Verb,
    legal=legal,
    apply=apply,
    reactions=(Verb.DECLINE, reactions),
    lists={"gear": Gear},
    infer=infer,
    plain="best attack\nmove toward goal",
    builds={"wolf": {"hp": 4}, "ogre": {"hp": 60, "favourite": "bolt"}},
    battlefield=Battlefield(terrain=Terrain, goal=goal),
    content=Content(
        tables={"spells": {"spark": {"damage": 1}, "bolt": {"damage": 3}}},
        companions=lambda unit: ["wolf"] * unit.druid,
        tiers=[{"level": 1}, {"level": 5}],
    ),
    telling=Telling(marks=lambda state, setup: [Mark((setup.exit.x, setup.exit.y), "the exit", goal=True)]),
)
