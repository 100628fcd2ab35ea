"""Fifth edition's settings. Each default is the rule as written or, where that is left to the table, our ruling."""

from quintain.envs.authoring import Record, flag, number


class HouseRules(Record):
    ceiling: int = number("How many feet above the ground a flier can go.", 0, 120, default=15, ours=True)
    creatures_give_cover: bool = flag("A creature in the way gives half cover.", default=True)
    group_initiative: bool = flag("Monsters of one kind on a side share a roll for initiative.", default=True)
    monsters_make_death_saves: bool = flag("A monster at 0 hit points is dying, as a character is.", ours=True)
    peeking_steps: int = number(
        "The steps that a hidden unit can take in plain view on its turn before it is seen.",
        0,
        24,
        default=1,
        ours=True,
    )
    search_range: int = number("Within how many feet a search can find a hidden foe.", 5, 640, default=60, ours=True)
    bonus_potions: bool = flag("Drinking or giving a potion takes a bonus action.")
    death_failures_linger: bool = flag("Failed death saves are kept when a unit is healed.")
    falling_is_a_failure: bool = flag("Dropping to 0 hit points counts as a failed death save.")
    shooting_costs_movement: bool = flag("A unit that has attacked or cast at range cannot move again in that turn.")
