"""What does not change in a fight: each unit's sheet, with its attacks, spells and features as powers."""

from quintain.envs.authoring import (
    BATTLE_UNITS,
    Array,
    BattleSetup,
    Record,
    array,
    derived,
    long,
    per_unit,
    thing_ref,
)
from quintain.envs.games.fifth_edition.house_rules import HouseRules
from quintain.envs.games.fifth_edition.vocabulary import Ability

FEET_A_SQUARE = 5
HIGHEST_SLOT = 3
MOST_POWERS = 48  # on one sheet
MOST_ATTACKS = 12  # of those, which come first
MOST_ROUTINES = 16
MOST_DC = 40


class Dice(Record):
    count: int
    sides: int
    bonus: int
    kind: int  # of Damage


class Infliction(Record):
    """What a power puts into an effect."""

    conditions: int = long()
    ends: int
    rounds: int
    timer: int
    save: int
    dc: int


class Power(Record):
    """An attack, a spell or a feature. It may roll to hit, then allow a save, and then has its effects."""

    tags: int = long()
    cures: int = long()  # conditions
    effect: Infliction
    verb: int
    attack: int = thing_ref("attack", "Its place in the scenario's list, if it is one.")
    spell: int = thing_ref("spell", "The same.")
    feature: int = thing_ref("feature", "The same.")
    thing: int = derived("Whichever of those it has.", lambda power: max(power.attack, power.spell, power.feature))
    cost: int
    level: int  # the lowest slot that casts it
    uses_slot: bool
    pool: int = thing_ref("resource", "What it spends, if anything.")
    recharge: int  # the lowest face of a d6 that brings that back, or 0
    special: int
    amount: int  # what a special needs, such as the AC of a parry

    whom: int
    targets: int
    range: int  # at most
    normal_range: int
    is_melee: bool
    kinds: int  # of creature that it affects
    largest: int  # Size that its conditions and pushes affect
    holds: int  # how many it can grapple at once. With that many it can be used only on them. 0 is no limit
    shape: int
    from_self: bool  # its area starts at the user
    size: int
    moments: int  # at which its area acts, if that lasts
    lasts: int  # rounds, for an area or a floating weapon

    rolls_to_hit: bool
    to_hit: int
    hit: Dice
    extra: Dice
    charge: int  # the power that adds to a hit after a charge, or NOTHING
    grants: int  # the attack that it allows as a bonus action, or NOTHING

    dc: int  # 0 if there is no save
    damage: Dice
    healing: Dice
    push: int
    more_dice: int  # for each higher slot
    more_bonus: int
    more_targets: int
    sway: float  # for bots: what its conditions are worth, in rounds of the target's own attacks


class Routine(Record):
    """One way to take the Multiattack action."""

    counts: Array[int] = array(MOST_ATTACKS)


class Sheet(Record):
    traits: int = long()
    unaffected_by: int = long()  # conditions
    brave_against: int = long()  # conditions, against which its saves have advantage
    species: int = long()  # a hash of a monster's name
    size: int
    kind: int
    group: int  # the first unit that is the same monster on the same side
    is_character: bool
    is_surprised: bool
    is_witless: bool  # its Intelligence is 4 or less
    challenge: int  # in eighths
    initiative: int  # if the scenario fixes it, or else 0
    ac: int
    mage_armor_ac: int
    speed: int
    fly: int
    swim: int
    blindsight: int
    modifiers: Array[int] = array(len(Ability))
    saves: Array[int] = array(len(Ability))
    athletics: int
    acrobatics: int
    stealth: int
    perception: int
    medicine: int

    # Each of these has a bit for each kind of damage. The first of a pair holds against magic too.
    resists: int
    resists_mundane: int
    immune: int
    immune_mundane: int
    vulnerable: int
    absorbs: int
    stops_regeneration: int

    attacks: int  # in one Attack action, if it has no routines
    critical_on: int
    rage_damage: int
    sneak_attack: int  # this and the next two are d6s
    martial_advantage: int
    surprise_attack: int
    heated_body: Dice
    barbed_hide: Dice
    death_burst: int  # its power, or NOTHING
    bite: int  # the same, for a rampage
    regeneration: int
    relentless: int  # the most damage that can leave it with 1 hit point, once
    hit_die: int  # a character's
    arcane_recovery: int  # levels of slots

    # For bots.
    threat: float  # its damage in a round, against middling armor
    reach: int  # of its melee attacks
    range: int  # the furthest that it can harm with no disadvantage
    keeps_distance: bool
    has_reactions: bool  # besides opportunity attacks

    attack_count: int
    power_count: int
    routine_count: int
    routines: Array[Routine] = array(MOST_ROUTINES)
    powers: Array[Power] = array(MOST_POWERS)


class Setup(BattleSetup):
    house_rules: HouseRules
    sheets: Array[Sheet] = per_unit(most=BATTLE_UNITS)
