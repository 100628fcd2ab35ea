"""What changes in a fight."""

from quintain.envs.authoring import (
    BATTLE_UNITS,
    MAX_ROUNDS,
    NOTHING,
    Array,
    BattleState,
    BattleUnit,
    Record,
    Square,
    about,
    added,
    array,
    derived,
    flag,
    long,
    number,
    one_of,
    per_unit,
    some_of,
    unit_ref,
)
from quintain.envs.games.fifth_edition.sheets import HIGHEST_SLOT, MOST_ATTACKS, MOST_DC, MOST_POWERS
from quintain.envs.games.fifth_edition.vocabulary import Ability, Condition, Done, Ending, Stage, Timer

MOST_HP = 999
MOST_EFFECTS = 8
MOST_ZONES = 12
MOST_RESOURCES = 40
MOST_TARGETS = 20
HIGHEST = 24  # squares above the ground
UP, DOWN = 8, 9  # after the eight directions
SENSELESS = 1 << Condition.UNCONSCIOUS


class Effect(Record):
    """Conditions that last for a time."""

    conditions: int = some_of(Condition, "What it gives.")
    ends: int = some_of(Ending, "What ends it early.")
    source: int = unit_ref("Who caused it.")
    power: int = number("Its place on the source's sheet, or -1.", NOTHING, MOST_POWERS - 1, default=NOTHING)
    rounds: int = number("How many it has left. With 0 it has no limit.", 0, MAX_ROUNDS)
    timer: int = one_of(Timer, "When it loses a round.")
    save: int = one_of(Ability, "The save that ends it, if one does.")
    dc: int = number("For that save, or to escape. A grapple with 0 is escaped by a contest.", 0, MOST_DC)


class FloatingWeapon(Record):
    rounds: int = number("How many it has left. With 0 there is none.", 0, MAX_ROUNDS)
    level: int = number("The slot that made it.", 0, HIGHEST_SLOT)
    at: Square = about("Where it is.")


class Unit(BattleUnit):
    hp: int = number("Hit points.", 0, MOST_HP)
    max_hp: int = number("Its hit point maximum.", 0, MOST_HP)
    temporary_hp: int = number("Temporary hit points.", 0, MOST_HP)
    height: int = number("Squares above the ground.", 0, HIGHEST)
    order: int = number("Its place in the order of turns, from 0.", 0, BATTLE_UNITS - 1)
    reaction: bool = flag("It has its reaction.", default=True)
    successes: int = number("Death saves made.", 0, 2)
    failures: int = number("Death saves failed.", 0, 3)
    stable: bool = flag("It is at 0 hit points, and not dying.")
    rallying: bool = flag("It is at 0 hit points, and may yet regenerate.")
    scorched: bool = flag("It will not regenerate at its next turn.")
    relented: bool = flag("It has used Relentless.")
    bursting: bool = flag("It has died, and is about to burst.")
    enraged: bool = flag("It has attacked or been hurt since its last turn, which keeps a rage going.")
    images: int = number("Its mirror images.", 0, 3)
    concentration: int = number(
        "The place on its sheet of the spell that it concentrates on, or -1.", NOTHING, MOST_POWERS - 1, default=NOTHING
    )
    stealth: int = number("While it is hidden, the total of its Stealth check.", -20, 60)
    last_seen: Square = about("While it is hidden, where its foes last knew it to be.")
    weapon: FloatingWeapon = about("Its spiritual weapon.")
    slots: Array[int] = array(HIGHEST_SLOT, number("Spell slots left, from level 1.", 0, 9))
    hit_dice: int = added(number("Hit Dice left, for a short rest.", 0, 20))
    recovered: bool = added(flag("It has used Arcane Recovery today."))
    conditions: int = some_of(Condition, "What it is under. One that has no effect of its own lasts for good.")
    effect_count: int
    effects: Array[Effect] = array(MOST_EFFECTS, counted_by="effect_count")
    uses: Array[int] = array(MOST_RESOURCES, number("What it has left.", 0, MOST_HP), keyed_by="resource")
    status: int = derived("Its conditions.", lambda unit: unit.conditions | (SENSELESS if unit.hp == 0 else 0))
    down: bool = derived("It has no hit points, and will not regenerate.", lambda unit: unit.hp + unit.rallying == 0)


class Turn(Record):
    unit: int = unit_ref("Whose turn it is.")
    actions: int = number("Actions left.", 0, 9)
    hasted_action: bool = flag("It has the action that haste gives.")
    bonus_action: bool = flag("It has its bonus action.")
    moved: int = number("Squares of movement spent.", 0, 2000)
    dashes: int = number("How often it has dashed.", 0, 20)
    rush: int = number("Squares of movement that must take it toward a foe.", 0, 200)
    attacks: int = number("Attacks made in the Attack action that is under way.", 0, 20)
    made: Array[int] = array(MOST_ATTACKS, number("How many of those were with each attack on its sheet.", 0, 20))
    granted: int = number("A bit for each attack that it can make as a bonus action.", 0, (1 << MOST_ATTACKS) - 1)
    granted_against: int = unit_ref("The only target for that, if there is just one.")
    done: int = some_of(Done, "What it has done.")
    began_at: Square = about("Where it began, which measures a charge.")
    last_free: Square = about("The last place that it had to itself.")
    exposed: int = number("Steps that it has taken in plain view, while hidden.", 0, 25)


class Step(Record):
    waiting: bool = flag("A step waits for opportunity attacks.")
    direction: int = number("From 0 for north, clockwise to 7, then 8 for up and 9 for down.", 0, DOWN)
    asked: int = number("How many units have had their chance.", 0, BATTLE_UNITS)


class Deed(Record):
    """The attack, spell or feature that is under way."""

    struck: int = long("A bit for each unit that it has been aimed at.")
    barred: int = long("A bit for each whose sanctuary has turned it away.")
    user: int = unit_ref("Whose it is.")
    power: int = number("Its place on that unit's sheet.", 0, MOST_POWERS - 1)
    level: int = number("The slot's level.", 0, HIGHEST_SLOT)
    left: int = number("Targets still to be chosen.", 0, MOST_TARGETS)
    target: int = unit_ref("The latest.")
    only: int = unit_ref("The only target that it may have, if there is just one.")
    repeat: bool = flag("It moves or swings a spell that is there already.")
    shift: int = number("Which way its area is shifted, or 8 for none.", 0, 8)
    asked: int = number("How many units have had their chance to counter it.", 0, BATTLE_UNITS)
    total: int = number("The attack roll.", -40, 80)
    ac: int = number("What that had to reach.", 0, 80)
    natural: bool = flag("The die hits whatever the AC.")
    critical: bool = flag("The hit is critical.")
    advantage: int = number("1 if the roll had advantage, and -1 if it had disadvantage.", -1, 1)
    halved: bool = flag("Its damage will be halved.")
    smite: int = number("The level of the slot that smites.", 0, HIGHEST_SLOT)


class Zone(Record):
    """An area that lasts."""

    touched: int = long("A bit for each unit that has entered it in this turn.")
    source: int = unit_ref("Who made it.")
    power: int = number("Its place on that unit's sheet.", 0, MOST_POWERS - 1)
    level: int = number("The slot's level.", 0, HIGHEST_SLOT)
    rounds: int = number("How many it has left.", 0, MAX_ROUNDS)
    at: Square = about("Its centre.")


class State(BattleState):
    stage: int = one_of(Stage, "What is being decided.")
    turn: Turn = about("The turn that is under way.")
    step: Step = about("The step that is waiting.")
    deed: Deed = about("The attack, spell or feature that is under way.")
    zone_count: int
    zones: Array[Zone] = array(MOST_ZONES, counted_by="zone_count")
    units: Array[Unit] = per_unit(most=BATTLE_UNITS)
