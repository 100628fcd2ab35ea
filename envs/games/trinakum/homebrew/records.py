"""A homebrew feature as the rules read it."""

from quintain.envs.authoring import Array, Record, array

MOST_BREWS = 32  # in a scenario, with the drafts
MOST_TERMS = MOST_CONDITIONS = MOST_EFFECTS = 4
MOST_FREE_DICE = 3
NEVER = -1  # as a limit, which any count of uses has reached


class Term(Record):
    fact: int
    times: int
    over: int


class Amount(Record):
    constant: int
    term_count: int
    terms: Array[Term] = array(MOST_TERMS)


class Requirement(Record):
    amount: Amount
    least: int
    most: int
    outside: bool  # the amount must lie outside those bounds, and not within


class Deed(Record):
    effect: int
    amount: Amount


class Brew(Record):
    trigger: int
    aimed: int
    reach: int
    chosen: bool  # its user decides whether to use it
    spell: bool
    least_dice: int
    most_dice: int
    rolls: bool  # the dice spent on it
    life: Amount
    limit: int  # of uses. 0 is no limit, and NEVER allows none
    per_turn: bool  # and not per fight
    contested: bool
    to_hit: Amount
    harms: bool
    helps: bool
    wounds: bool
    condition_count: int
    conditions: Array[Requirement] = array(MOST_CONDITIONS)
    deed_count: int
    deeds: Array[Deed] = array(MOST_EFFECTS)
