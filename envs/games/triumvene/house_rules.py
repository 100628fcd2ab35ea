"""Triumvene's settings. Each default is the rule as written or, where that is silent, our ruling."""

from quintain.envs.authoring import Names, Record, flag, number, one_of
from quintain.envs.games.triumvene.vocabulary import Hit

MOST_LUCK = 12
MOST_HURTS = 9
MOST_MOVEMENT = 24


class Smoke(Names):
    ADVANTAGE = "As printed."
    DISADVANTAGE = "As was probably meant."


class StealthChecks(Names):
    TURN = "One a turn."
    LOOKOUT = "One a turn for each lookout."
    TILE = "One for each space entered in sight."


class HouseRules(Record):
    threshold: int = number("What an Attack or Defence check must reach.", 2, 16, default=9, ours=True)
    both_players: bool = flag(
        "Blue's units are player characters too: an Attack check, then a Defence check.", ours=True
    )
    movement: int = number("Points of movement in a turn.", 1, MOST_MOVEMENT, default=6)
    luck: int = number("Each player character's Luck.", 0, MOST_LUCK, default=3, ours=True)
    opposition_luck: int = number("The Luck of each of the opposition.", 0, MOST_LUCK, ours=True)
    luck_refills: bool = flag("Luck returns between encounters.", ours=True)
    ammunition_refills: bool = flag("Ammunition and uses of Manipulations return between encounters.", ours=True)
    injuries_heal: bool = flag("Those still standing are healed between encounters.", ours=True)
    hurts_to_cripple: int = number("How many hurts cripple.", 1, MOST_HURTS, default=2, ours=True)
    hurts_to_incapacitate: int = number("How many hurts incapacitate.", 1, MOST_HURTS, default=3, ours=True)
    effect_injury: int = one_of(
        Hit, "What Acid, Burning, Frozen, a Hurl's landing and a shock each do.", default=Hit.HURTS, ours=True
    )
    smoke: int = one_of(Smoke, "What Smoke gives to checks made in it or through it.")
    combat_is_fitness: bool = flag(
        "Attack and Defence checks count as Fitness checks, for Stunned and Crippling Blow.", default=True, ours=True
    )
    hampered_foes_give_advantage: bool = flag(
        "A player rolls with advantage against a Stunned or crippled foe who makes no rolls.", ours=True
    )
    stealth_checks: int = one_of(StealthChecks, "How often a sneak in a lookout's sight must check.")
    stab_needs_check: bool = flag("The unseen stab takes an Attack check.")
    stab_needs_facing: bool = flag("The unseen stab must come from the space behind the foe.")
    hurler_picks: bool = flag("Whoever causes a Hurl picks its direction, and not the opposition as GM.")
