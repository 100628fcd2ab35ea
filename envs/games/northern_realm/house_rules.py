"""Northern Realm's settings. Each default is the rule as written or, where that is silent, our ruling."""

from quintain.envs.authoring import Names, Record, flag, number, one_of

TACTICS_LAYER, DETAIL_LAYER = 2, 3


class Returns(Names):
    START_OF_ROUND = "For everybody at once."
    START_OF_TURN = "For each as its own turn starts."


class Stops(Names):
    ON_A_HIT = "The free attack must hit."
    ALWAYS = "Making it is enough."
    NEVER = "The touch goes on unless the toucher falls."


class HouseRules(Record):
    layer: int = number(
        "1 is time and order, with only the boost. 2 adds the other Immediate Actions and grappling. "
        "3 adds gear details and injuries.",
        1,
        3,
        default=3,
    )
    attack_dice: int = number("How many dice an attack rolls.", 1, 4, ours=True)
    attack_sides: int = number("Their sides.", 2, 20, default=6, ours=True)
    critical_multiplier: int = number("What a critical hit multiplies damage by.", 1, 4, default=2, ours=True)
    natural_always_hits: bool = flag("The highest natural roll hits any AC.", ours=True)
    immediate_returns: int = one_of(Returns, "When a spent Immediate Action comes back.")
    condition_penalty: int = number(
        "AC lost when Flat-Footed, distracted or prone, and attack lost when prone.", 0, 5, ours=True
    )
    free_attack_stops: int = one_of(Stops, "When a free attack stops a touch.")
    parry_sides: int = number("The sides of a parry's die.", 1, 20, default=6, ours=True)
    feint_sides: int = number("The sides of a feint's die.", 1, 20, default=6, ours=True)
    parry_loses_turn: bool = flag("Whoever parries loses its next turn.")
    feint_halves_damage: bool = flag("An attack that follows a feint deals half damage, rounded down.")
    ties_roll_off: bool = flag("Those tied in Initiative act one after another, in a random order.")
    boost_penalty: int = number("What a boost takes off the booster's attacks in that round.", 0, 5)
    most_wound_penalty: int = number("The most that wounds take off attacks and AC. -1 is no limit.", -1, 9, default=-1)
    counter_range: int = number("From how many feet a spell can be countered.", 5, 320, default=60, ours=True)
    first_check_winner_acts: bool = flag("A target that wins the first grapple check is in the grapple, and acts.")
    first_tie_holds: bool = flag("A tied first check starts the grapple, with no action.")
    only_initiator_acts: bool = flag("Only the initiator gets a grapple action for winning a check.")
    always_loses_turn: bool = flag("A grapple action costs the target its next turn, even if that is next round.")
    pin_second_round_only: bool = flag("A pin needs exactly the second check, and no later one.")
    choke_checks: int = number(
        "Wins in a row that a chokehold needs, counting the one that starts it.", 1, 9, default=3
    )
    tie_pauses_choke: bool = flag("A tie keeps a chokehold's count. If not, it resets it.")
    pinned_is_helpless: bool = flag("The pinned can be injured at will, as the unconscious can.")
