"""What changes in a fight, and what does not. Distances are in five-foot squares."""

from quintain.envs.authoring import (
    MAX_ROUNDS,
    MAX_UNITS,
    MOST_CARRIED,
    MOST_GEAR,
    Array,
    BaseSetup,
    GridUnit,
    Names,
    Record,
    WithGround,
    about,
    array,
    derived,
    flag,
    long,
    number,
    one_of,
    per_unit,
    thing_ref,
    unit_ref,
)
from quintain.envs.games.northern_realm.house_rules import HouseRules
from quintain.envs.games.northern_realm.vocabulary import Attribute, Health, Phase, Stage

D6 = 6
FEET_A_SQUARE = 5
ROUNDS_A_MINUTE = 12
HANDS = 2
MOST_LIFE = 999
MOST_LOSS = 20
MOST_POINTS = 99
MOST_SPELL_DICE = 3
MOST_SPELLS = 32
MOST_INJURIES = 32
INJURY_TOTALS = 19  # 3d6 reaches 18


class Reach(Names):
    TOUCH = "The caster must touch the target."
    RANGED = "One target in range."
    AREA = "Everybody near a target in range."


class Weapon(Record):
    damage: int  # the sides of its die
    reach: int
    hands: int
    ranged: bool
    small: bool
    blunt: bool
    fire: bool


class Spell(Record):
    kind: int = one_of(Reach, "Whom it reaches.")
    reach: int
    radius: int
    cost: int
    resisted_by: int = one_of(Attribute, "What the resistance check adds.")
    damage_dice: int
    partial_percent: int
    drains: Array[int] = array(len(Attribute))
    partial_drains: Array[int] = array(len(Attribute))
    fire: bool
    injures: bool
    materials: bool


class Injury(Record):
    drains: Array[int] = array(len(Attribute))
    slows: int
    hands: int
    knocks_out: bool


class Sheet(Record):
    attributes: Array[int] = array(len(Attribute))
    life: int
    speed: int
    armour_class: int
    heavy_armour: bool
    unaware: bool
    spells: int = long("A bit for each spell that it knows.")
    may_take: int = long("A bit for each weapon that is not banned to it.")


class Setup(BaseSetup):
    house_rules: HouseRules
    surprise: bool
    spell_count: int
    injury_table: Array[int] = array(2 * INJURY_TOTALS)  # by total, and then again for fire
    weapons: Array[Weapon] = array(MOST_GEAR)
    spells: Array[Spell] = array(MOST_SPELLS)
    injuries: Array[Injury] = array(MOST_INJURIES)
    sheets: Array[Sheet] = per_unit()


class Hold(Record):
    foe: int = unit_ref("Whom it is grappling.")
    initiator: bool = flag("It began the grapple.")
    checks: int = number("Grapple checks so far.", 0, MAX_ROUNDS)
    pinned: bool = flag("It is pinned.")
    choked: int = number("Chokehold checks that it has lost in a row.", 0, 9)
    mouth_covered: bool = flag("It cannot cast.")
    materials_out: bool = flag("It has its spell materials to hand.")


class Pending(Record):
    """What lands when the last of those acting at the same time is done."""

    damage: int = number("Life to lose.", 0, MOST_LIFE)
    wounds: int = number("Wounds to gain.", 0, MOST_LIFE)
    injury: int = thing_ref("injury", "An injury to suffer.")
    sleep: int = number("Rounds to lie unconscious.", 0, 20 * ROUNDS_A_MINUTE)


class Unit(GridUnit):
    out: bool = derived("It has no Life left.", lambda unit: unit.health == Health.OUT)
    down: bool = derived("It is unconscious.", lambda unit: unit.health == Health.UNCONSCIOUS)
    hidden: bool = derived("Never: nothing is secret, not even a spent Immediate Action.", lambda unit: False)
    health: int = one_of(Health, "Whether it can act.")
    life: int = number("Life left.", 0, MOST_LIFE)
    wounds: int = number("Each is -1 to AC and to attack.", 0, MOST_LIFE)
    points: int = number("Spell points left.", 0, MOST_POINTS)
    wielded: int = thing_ref("gear", "The weapon in its hand.")
    sheathed_count: int
    sheathed: Array[int] = array(MOST_CARRIED, thing_ref("gear", "Its other weapons."), counted_by="sheathed_count")
    immediate: bool = flag("It has its Immediate Action.", default=True)
    boost: int = number("Added to its Initiative this round.", 0, D6)
    acted: bool = flag("It has had or lost this round's turn.")
    due: bool = flag("It is among those acting at the same time, and has yet to.")
    loses_turn: bool = flag("A grapple or a parry has used its next turn.")
    flat_footed: bool = flag("It was surprised, and has not acted.")
    prone: bool = flag("It is prone.")
    feint_on: int = unit_ref("Whom it has feinted at.")
    feint: int = number("What that takes off the AC.", 0, 20)
    wakes_in: int = number("Rounds until it comes round.", 0, 20 * ROUNDS_A_MINUTE)
    drained: Array[int] = array(len(Attribute), number("Lost from its attributes.", 0, MOST_LOSS), keyed_by="attribute")
    slowed: int = number("Squares lost from its speed.", 0, MOST_LOSS)
    hands_lost: int = number("Hands that it cannot use.", 0, HANDS)
    hold: Hold = about("Its grapple.")
    pending: Pending = about("Harm that has yet to land.")
    injuries: Array[bool] = array(MOST_INJURIES, flag("Its injuries."), keyed_by="injury")


class Turn(Record):
    unit: int = unit_ref("Whose turn it is, or was last.")
    over: bool = flag("It can do no more.")
    action_used: bool = flag("It has taken its Action.")
    steps_left: int = number("Squares that it may still move.", 0, 99)
    moved: bool = flag("It has stepped.")


class Attack(Record):
    attacker: int = unit_ref("Who is attacking, if anybody.")
    target: int = unit_ref("Whom.")
    answered: bool = flag("The target has decided whether to parry.")
    parry: int = number("What that adds to its AC.", 0, 20)


class Touch(Record):
    toucher: int = unit_ref("Who is reaching for somebody, if anybody.")
    target: int = unit_ref("For whom.")
    answered: bool = flag("The target has decided whether to make a free attack.")
    stopped: bool = flag("That has stopped the touch.")


class Casting(Record):
    caster: int = unit_ref("Who is casting, if anybody.")
    spell: int = thing_ref("spell", "What.")
    dice: int = number("Points spent.", 0, MOST_SPELL_DICE)
    target: int = unit_ref("At whom, once that is chosen.")
    total: int = number("The casting roll.", -99, 99)
    cursor: int = number("How many have had their chance to counter.", 0, MAX_UNITS)


class Check(Record):
    winner: int = unit_ref("Who has won a grapple check and has yet to use it.")
    total: int = number("Its total.", -99, 99)


class Maiming(Record):
    chooser: int = unit_ref("Who is choosing an injury, if anybody.")
    victim: int = unit_ref("For whom.")
    fire: bool = flag("It is from fire.")


class State(WithGround):
    phase: int = one_of(Phase, "What the actor is deciding.")
    stage: int = one_of(Stage, "How far the round has got.")
    cursor: int = number("How many have had their say in that stage.", 0, MAX_UNITS)
    first_asked: int = number("With the round, this sets who is asked first.", 0, MAX_UNITS - 1)
    simultaneous: bool = flag("Several are acting at the same time, so harm waits.")
    turn: Turn = about("The turn in progress.")
    attack: Attack = about("The attack in progress.")
    touch: Touch = about("The touch in progress. It is the spell's, if one is being cast.")
    casting: Casting = about("The spell in progress.")
    check: Check = about("The grapple check just won.")
    maiming: Maiming = about("The injury being chosen.")
    units: Array[Unit] = per_unit()
