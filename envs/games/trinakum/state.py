"""What changes in a fight, and what does not."""

from quintain.envs.authoring import (
    MAX_ROUNDS,
    MAX_UNITS,
    MOST_CARRIED,
    MOST_GEAR,
    NO_PATH,
    SIDES,
    Array,
    BaseSetup,
    GridUnit,
    Names,
    Record,
    Space,
    WithGround,
    about,
    added,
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
from quintain.envs.games.trinakum.homebrew.records import MOST_BREWS, MOST_FREE_DICE, Brew
from quintain.envs.games.trinakum.homebrew.words import Trigger
from quintain.envs.games.trinakum.house_rules import HouseRules
from quintain.envs.games.trinakum.vocabulary import Attribute, Feature, Health, Kind, Phase

POOL = 3
FULL_LIFE = 100
MOST_DICE = 6
MOST_BONUS = 99
MOST_WOUNDS = 999
MOST_POTIONS = 9
HANDS = 2
MOST_TARGETS = 3
MOST_MOVES = MOST_USES = 20


class Manner(Names):
    """Of an attack."""

    STRIKE = "STRIKE"
    SHOOT = "SHOOT"
    CAST = "an attack CAST"
    COUNTER = "a Counter"


class Gear(Record):
    id: int = thing_ref("gear", "Its place in the scenario's list, if it is no natural weapon.")
    kind: int = one_of(Kind, "The attack that it is for.")
    least_dice: int
    most_dice: int
    reach: int
    wounds: int
    hands: int
    defenses: int
    heavy: bool
    polearm: bool
    brews: int = long("A bit for each homebrew feature that it gives.")


class Sheet(Record):
    level: int
    pool: int
    defenses: int  # with armour, but without what is held
    max_wounds: int
    attributes: Array[int] = array(len(Attribute))
    proficient: Array[bool] = array(len(Kind))
    natural: Gear  # claws or fists. Its kind is NONE if it has none
    summoner: int = unit_ref("Whose creature it is.")
    creature: int = unit_ref("The unit that it can summon.")
    knows_spells: bool
    may_take: int = long("A bit for each kind of gear that it may pick up.")
    brews: int = long("A bit for each of its homebrew features.")
    banned_brews: int = long("And for each that is banned to it.")
    features: Array[bool] = array(len(Feature))


class Setup(BaseSetup):
    house_rules: HouseRules
    fixed_order: bool
    has_gifts: bool  # somebody can give or share dice
    has_brews: bool  # somebody has a homebrew feature, or could pick one up
    gear_count: int
    brew_count: int
    orders: Array[int] = array(len(SIDES) * MAX_UNITS)  # the order of turns if red starts, then if blue does
    gear: Array[Gear] = array(MOST_GEAR)
    no_weapon: Gear
    sheets: Array[Sheet] = per_unit()
    brews_at: Array[int] = array(len(Trigger), long("A bit for each homebrew feature with that trigger."))
    brews: Array[Brew] = array(MOST_BREWS)


class Spells(Record):
    """What spells and homebrew have laid on a unit, or keep for it."""

    protection: int = number("Added to its Defenses.", 0, MOST_BONUS)
    protected_by: int = unit_ref("Whose next turn ends that.")
    hex: int = number("Taken off its rolls.", 0, MOST_BONUS)
    hexed_by: int = unit_ref("Whose next turn ends that.")
    challenged_by: int = unit_ref("The only unit that it may attack.")
    avenged_by: int = unit_ref("Who will wound the next to wound it.")
    vengeance: int = number("With how many Wounds.", 0, MOST_BONUS)
    blessings: Array[int] = array(
        len(Attribute), number("Added to its attributes.", 0, MOST_BONUS), keyed_by="attribute"
    )
    lasting: Array[int] = array(
        len(Attribute), number("The part that it gave itself this turn.", 0, MOST_BONUS), keyed_by="attribute"
    )
    potions: int = number("Potions carried.", 0, MOST_POTIONS)
    poisoned: int = thing_ref("gear", "Its poisoned weapon.")
    poison: int = number("The Wounds that the poison adds.", 0, MOST_BONUS)
    given_dice: int = number("Dice that it was given, and that do not come back.", 0, MOST_DICE)
    frozen_face: int = number("The face that it keeps, or 0.", 0, 6)
    has_obstacle: bool = flag("Its obstacle stands.")
    obstacle: Space = about("Where.")


class Unit(GridUnit):
    out: bool = derived("It is dead, unconscious or not summoned.", lambda unit: unit.health > Health.DOWNED)
    down: bool = derived("It is Downed.", lambda unit: unit.health == Health.DOWNED)
    hidden: bool = derived("Never: HIDE stops targeting, not seeing.", lambda unit: False)
    health: int = one_of(Health, "Whether it can act.")
    wounds: int = number("Wounds taken.", 0, MOST_WOUNDS)
    life: int = number("LIFE left.", 0, FULL_LIFE, default=FULL_LIFE)
    dice: int = number("Its own dice in the pool.", 0, MOST_DICE)
    prone: bool = flag("It is prone.")
    held_count: int
    held: Array[int] = array(HANDS, thing_ref("gear", "What is in its hands."), counted_by="held_count")
    stowed_count: int
    stowed: Array[int] = array(MOST_CARRIED, thing_ref("gear", "What else it carries."), counted_by="stowed_count")
    evade: int = number("What its EVADE adds to its Defenses.", 0, MOST_BONUS)
    ward: int = unit_ref("Whom it guards.")
    guard: int = number("What that adds to the ward's Defenses.", 0, MOST_BONUS)
    smashed: int = number("Defenses lost to Armour smasher.", 0, MOST_BONUS)
    moves_completed: int = number("Duelere Moves in the current turn, whoever's it is.", 0, MOST_BONUS)
    combinations: int = number("Dueling combinations in the current turn.", 0, 2)
    may_combine: bool = flag("It has just completed a Duelere Move.")
    may_counter: int = unit_ref("Whose STRIKE on it has just failed.")
    may_ambush: bool = flag("An enemy's turn is starting, and it has yet to decide whether to attack.")
    free_attack_on: int = unit_ref("Whom a feature lets it attack at no cost.")
    free_dice: int = number("With how many dice at most.", 0, MOST_FREE_DICE)
    attack_round: int = added(number("With `lull_rounds`, the last round in which its side attacked.", 0, MAX_ROUNDS))
    spells: Spells = about("The effects of spells and homebrew.")
    uses: Array[int] = array(MOST_BREWS, number("Of each limited homebrew feature.", 0, MOST_USES), keyed_by="feature")
    hiding_from: Array[int] = per_unit(number("The round in which it hid from each unit.", 0, MAX_ROUNDS))
    menacing: Array[int] = per_unit(number("Its MENACE on each unit.", 0, MOST_BONUS))
    feinting: Array[int] = per_unit(number("Its Feint on each unit.", 0, MOST_BONUS))
    taunting: Array[int] = per_unit(number("Its Taunt on each unit.", 0, MOST_BONUS))


class Handled(Names):
    UNTOUCHED = "Neither dropped nor picked up."
    DROPPED = "Dropped."
    PICKED_UP = "Picked up."


class Turn(Record):
    unit: int = unit_ref("Whose turn it is.")
    moves: int = number("MOVEs taken.", 0, MOST_MOVES)
    extra_moves: int = number("MOVEs that homebrew has added.", 0, MOST_MOVES)
    attacked: bool = flag("It has attacked.")
    must_step: bool = flag("It has just evaded.")
    may_recover: bool = flag("It began the turn Downed, and has not tried to RECOVER.")
    just_moved: bool = flag("Its last action was MOVE or SPRINT.")
    run: int = number("Steps since its last other action.", 0, MOST_BONUS)
    last_step: int = number("Spaces that its last MOVE or SPRINT covered.", 0, 1)
    steps: int = number("Steps in the turn.", 0, MOST_BONUS)
    came_from: Space = about("Where its last step began.")
    sprint_total: int = number("Its last SPRINT's total.", -MOST_BONUS, 999)
    sprint_multiplier: int = number("2 if that was a Critical, and 3 if a Brutal.", 1, 3)
    running_blow_dealt: bool = flag("It has dealt a Running blow.")
    spell_target: int = unit_ref("Whom it is blessing or sending. Itself, for its obstacle.")
    spell_amount: int = number("The blessing's size, or how many more spaces it may send.", 0, MOST_BONUS)
    chance: int = one_of(Trigger, "The moment at which it has yet to choose a feature. Passive if there is none.")
    feature: int = thing_ref("feature", "The feature that is waiting for its target.")
    feature_dice: int = number("The dice to be spent on it.", 0, MOST_DICE)
    picked_up: bool = added(flag("It has picked up its one item."))
    steps_to_better: int = added(number("In a lull, how many steps from a foe it began the turn.", 0, NO_PATH))
    changed_posture: bool = flag("It has stood or dropped prone since its last action.")
    handled: Array[int] = array(MOST_GEAR, one_of(Handled, "Its free actions since its last action."), keyed_by="gear")


class Target(Record):
    unit: int = unit_ref("Who is attacked.")
    reaction: int = number("What its reaction adds to its Defenses.", 0, MOST_BONUS)
    hit: bool = flag("The roll has hit it.")
    extra_wounds: int = number("What homebrew adds to that hit.", -MOST_BONUS, MOST_BONUS)


class Attack(Record):
    """The attack in progress."""

    attacker: int = unit_ref("Who attacks.")
    manner: int = one_of(Manner, "How.")
    dice: int = number("Dice committed.", 0, MOST_DICE)
    bonus: int = number("Added to the roll, but for MENACE.", -999, 999)
    wounds: int = number("What a hit deals before a Critical or Brutal.", 0, MOST_WOUNDS)
    gear: int = thing_ref("gear", "The weapon, if there is homebrew and it is no natural one.")
    run: int = number("For homebrew, the steps that led up to it.", 0, MOST_BONUS)
    again: bool = flag("For homebrew, that it is not the turn's first attack.")
    from_hiding: bool = flag("For homebrew, that the attacker was hiding from its first target.")
    reach: int = number("The weapon's reach.", 0, 64)
    heavy: bool = flag("The weapon is heavy.")
    poisoned: bool = flag("The weapon is poisoned.")
    multiplies: bool = flag("Critical and Brutal still apply.")
    face_count: int
    faces: Array[int] = array(MOST_DICE, number("The roll.", 1, 6), counted_by="face_count")
    target_count: int
    targets: Array[Target] = array(MOST_TARGETS, counted_by="target_count")
    cursor: int = number("How many have had their say in this step of the attack.", 0, MAX_UNITS)


class State(WithGround):
    phase: int = one_of(Phase, "What the actor is deciding.")
    first_side: int = number("0 if red took the first turn, and 1 if blue did.", 0, 1)
    shared_dice: Array[int] = array(len(SIDES), number("Each side's shared pool.", 0, MOST_DICE))
    turn: Turn = about("The turn in progress.")
    attack: Attack = about("The attack in progress.")
    units: Array[Unit] = per_unit()
