"""Delve: a party fights through a dungeon, with a d20 against armour class. Every number is ours."""

from quintain.envs.authoring import (
    Action,
    Aim,
    Array,
    BaseSetup,
    Battlefield,
    Content,
    GridUnit,
    Initiative,
    Mortal,
    Names,
    Record,
    Tile,
    WithReactions,
    about,
    allowance,
    array,
    beside,
    cover,
    define_game,
    duration,
    flag,
    foes_beside,
    harm,
    heal,
    in_range,
    is_ally,
    is_foe,
    next_turn,
    number,
    offer,
    offer_allies,
    offer_foes,
    offer_steps,
    per_unit,
    roll,
    rule,
    step,
    thing_ref,
    touches,
)


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    DECLINE = Action("Let a chance to react go by.", basic=True, passes=True)
    MOVE = Action("Step one space.", Aim.DIRECTION, basic=True, costs="steps")
    ATTACK = Action("A d20 and bonus against armour class.", Aim.FOE, basic=True, attack=True, costs="actions")
    HEAL = Action("Use a prayer to give 2d4 hit points, and revive.", Aim.ALLY, basic=True, costs="actions")
    BASH = Action("On a d20 and bonus of 18, the foe loses its next turn.", Aim.FOE, costs="actions")
    DODGE = Action("+4 to armour class until your next turn.", costs="actions")
    SWIPE = Action("Attack a foe as it steps away from you.", Aim.FOE, basic=True, attack=True, costs="reactions")


class Terrain(Names):
    FLOOR = Tile(".", "floor")
    WALL = Tile("#", "a wall", "#57514a", solid=True)
    RUBBLE = Tile("^", "rubble", "#c9b48a", slow=True, cover=1)
    CRATES = Tile("=", "crates", "#b39572", solid=True, cover=2)


class Weapon(Record):
    damage: int = number("The sides of its die.", 1, 12)
    reach: int = number("In spaces.", 1, 12)


class HouseRules(Record):
    cover_bonus: int = number("Armour class for each point of cover.", 0, 5, default=2)


class Setup(BaseSetup):
    house_rules: HouseRules
    weapon_count: int
    weapons: Array[Weapon] = array(8, about("What units can fight with."), counted_by="weapon_count")


class Hero(Initiative, Mortal, GridUnit):
    hp: int = number("Hit points.", 0, 60, default=12)
    armour: int = number("Armour class.", 5, 25, default=13)
    bonus: int = number("Added to its d20s.", 0, 10, default=4)
    speed: int = number("Steps in a turn.", 1, 8, default=5)
    prayers: int = number("How many more times it can heal.", 0, 5)
    monster: bool = flag("It dies at 0 hit points. Others are only down.")
    weapon: int = thing_ref("weapons", "What it fights with.")
    steps: int = allowance("Steps left.", 8, refill="speed")
    actions: int = allowance("Actions left.")
    reactions: int = allowance("Reactions left.")
    stunned: int = duration("It can neither act nor react.", 1)
    dodging: int = duration("It has +4 to armour class.", 1, at_start=True)


class State(WithReactions):
    units: Array[Hero] = per_unit()


class Facts(Record):
    foe_in_reach: bool = about("a foe is in reach of your weapon")
    engaged: bool = about("a foe is next to you")
    ally_down: bool = about("an ally is down")
    prayers: int = number("the number of your prayers", 0, 5)
    hp: int = number("your hit points", 0, 60)


@rule
def legal(state: State, setup: Setup) -> None:
    unit = state.units[state.actor]
    offer(state, Verb.END)
    if not unit.stunned:
        offer_steps(state, setup, Verb.MOVE)
        offer_foes(state, setup, Verb.ATTACK, setup.weapons[unit.weapon].reach)
        offer_foes(state, setup, Verb.BASH, 1)
        offer(state, Verb.DODGE)
        if unit.prayers:
            offer_allies(state, setup, Verb.HEAL, 4)


@rule
def reactions(state: State, setup: Setup) -> None:
    """A unit with a melee weapon can swipe at a foe who is about to step out of its reach."""
    unit, mover = state.units[state.actor], state.units[state.pending.unit]
    ready = setup.weapons[unit.weapon].reach == 1 and not unit.stunned
    if state.pending.verb == Verb.MOVE and ready and is_foe(unit, mover) and touches(setup, unit, mover):
        x, y = beside(mover, state.pending.target)
        if abs(x - unit.at.x) > 1 or abs(y - unit.at.y) > 1:
            offer(state, Verb.SWIPE, mover.id)


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit = state.units[state.actor]
    if verb == Verb.MOVE:
        step(state, setup, unit, target)
    elif verb == Verb.ATTACK or verb == Verb.SWIPE:
        attack(state, setup, unit, state.units[target])
    elif verb == Verb.HEAL:
        unit.prayers -= 1
        heal(state.units[target], roll(state, unit.id, 2, 4))
    elif verb == Verb.BASH:
        if roll(state, unit.id, 1, 20) + unit.bonus >= 18:
            state.units[target].stunned = 1
    elif verb == Verb.DODGE:
        unit.dodging = 1
    else:
        next_turn(state, setup)


@rule
def attack(state: State, setup: Setup, unit: Hero, foe: Hero) -> None:
    needed = foe.armour + 4 * foe.dodging + setup.house_rules.cover_bonus * cover(state, setup, unit, foe)
    if roll(state, unit.id, 1, 20) + unit.bonus >= needed:
        foe.out = harm(foe, roll(state, unit.id, 1, setup.weapons[unit.weapon].damage) + 2) and foe.monster


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    unit = state.units[state.actor]
    known.engaged, known.prayers, known.hp = foes_beside(state, setup, unit) > 0, unit.prayers, unit.hp
    for index in range(setup.unit_count):
        other = state.units[index]
        known.foe_in_reach |= is_foe(unit, other) and in_range(setup, unit, other, setup.weapons[unit.weapon].reach)
        known.ally_down |= is_ally(unit, other) and other.down


WEAPONS = {
    "fists": {"damage": 2, "reach": 1},
    "sword": {"damage": 8, "reach": 1},
    "mace": {"damage": 6, "reach": 1},
    "bow": {"damage": 6, "reach": 8},
}
BUILDS = {
    "knight": {"hp": 20, "armour": 16, "speed": 4, "weapon": "sword"},
    "cleric": {"hp": 16, "armour": 14, "weapon": "mace", "prayers": 2},
    "archer": {"hp": 14, "bonus": 6, "initiative_bonus": 3, "weapon": "bow"},
    "goblin": {"hp": 8, "armour": 12, "bonus": 3, "initiative_bonus": 2, "weapon": "mace", "monster": True},
}
PLAIN = """
if ally down: heal best
best attack
if not foe in reach: move toward nearest foe
"""

GAME = define_game(
    "delve",
    state=State,
    setup=Setup,
    verbs=Verb,
    legal=legal,
    apply=apply,
    reactions=(Verb.DECLINE, reactions),
    facts=(Facts, facts),
    plain=PLAIN,
    builds=BUILDS,
    content=Content(tables={"weapons": WEAPONS}),
    battlefield=Battlefield(terrain=Terrain),
    default_scenario="storeroom",
)
