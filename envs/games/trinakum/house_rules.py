"""Trinakum's settings. Each default is the rule as written or, where that is silent, our ruling."""

from quintain.envs.authoring import Names, Record, added, flag, number, one_of


class Refill(Names):
    START_OF_TURN = "Reactions use dice held back from one's own turn."
    END_OF_TURN = "Reactions use the next turn's dice."


class ChargeCounts(Names):
    UNBROKEN_RUN = "The steps since the last other action."
    LAST_ACTION = "The last step."
    WHOLE_TURN = "Every step of the turn."


class RunningBlow(Names):
    EVERY_SPRINT = "It always hits."
    ONCE_A_TURN = "It always hits, once a turn."
    ROLL_TO_HIT = "The SPRINT's total must match Defenses."


class HouseRules(Record):
    move_dice: int = number("Dice that a MOVE costs.", 0, 3)
    base_defenses: int = number("A character's Defenses before level and gear.", 1, 40, default=8, ours=True)
    defenses_per_level: int = number("Defenses gained with each level.", 0, 5, default=1, ours=True)
    base_wounds: int = number("A character's Maximum Wounds before level.", 0, 99, default=6, ours=True)
    wounds_per_level: int = number("Maximum Wounds gained with each level.", 0, 10, default=1, ours=True)
    wounds_until_level: int = added(number("The last level that brings those Wounds.", 1, 9, default=9, ours=True))
    refill: int = one_of(Refill, "When spent dice return to the pool.")
    unarmed_attack: bool = flag("Every character has fists: a melee weapon of one die.", ours=True)
    stowed_weapons_attack: bool = flag("Stowed weapons can be used as if in hand.", ours=True)
    standing_takes_move: bool = flag("A prone unit must use a MOVE to stand before it can step.", ours=True)
    excess_wounds_cost_life: bool = flag("Each Wound past the maximum costs 10 LIFE.")
    downed_refill: bool = flag("A Downed unit's pool refills as usual.")
    recover_spends_die: bool = flag("RECOVER uses up the die that it rolls.")
    fight_to_the_death: bool = flag("A side with a Downed unit has not lost yet.", ours=True)
    pick_up_freely: bool = added(flag("Any number of items can be picked up in a turn, and not only one."))
    evade_outlasts_downed: bool = added(flag("A unit that is Downed has its EVADE again when it gets up."))
    lull_rounds: int = added(
        number("Once a side has not attacked for this many rounds, not advancing costs a Wound. 0 is never.", 0, 99)
    )
    hide_dice: int = number("Dice that HIDE costs.", 0, 3, default=1)
    hide_least_distance: int = number("HIDE needs the foe at least this many spaces away. 1 is adjacent.", 1, 64)
    hide_after_attack: bool = flag("HIDE is allowed in a turn with an attack.", default=True)
    hide_rounds: int = number("HIDE ends as the hider's turn starts this many rounds later. 0 is never.", 0, 99)
    hide_is_targeting: bool = flag("Nobody can HIDE from a foe that is hiding from them.")
    hide_holds_die: bool = flag("The dice paid for a HIDE stay out of the pool while it lasts.")
    guard_self: bool = flag("A unit can GUARD itself.", default=True)
    bonus_die: int = number("What a die adds to EVADE, GUARD, MENACE, Feint, Taunt or a reaction. 0 rolls it.", 0, 6)
    bonuses_add_attribute: bool = flag(
        "EVADE, GUARD, MENACE, Feint, Taunt and reactions add an attribute.", default=True
    )
    bonuses_expire: bool = flag("EVADE, GUARD, MENACE, Feint and Taunt end as their user's next turn starts.")
    bonuses_stack: bool = flag("MENACEs add up, as do Feints and Taunts. If not, the highest counts.", default=True)
    flourish_is_a_move: bool = flag("Flourish counts for Dueling combinations and Coup de grace.", default=True)
    coup_de_grace_moves: int = added(number("Moves needed for each Wound that Coup de grace adds.", 1, 9))
    charge_counts: int = one_of(ChargeCounts, "Which steps add Wounds to a Charge.")
    most_charge: int = number("The most Wounds that a Charge adds. 0 is no limit.", 0, 9)
    running_blow: int = one_of(RunningBlow, "When a Running blow wounds.")
    brut_wounds: int = number("Added to a Brut's Maximum Wounds.", -6, 20)
    duelere_wounds: int = number("Added to a Duelere's Maximum Wounds.", -6, 20)
    scirmishere_wounds: int = number("Added to a Scirmishere's Maximum Wounds.", -6, 20)
    brut_wounds_at_9: int = added(number("Further Maximum Wounds that a Brut gains at level 9.", 0, 20))
    scirmishere_wounds_at_5: int = added(number("Further Maximum Wounds that a Scirmishere gains at level 5.", 0, 20))

    caster_wisdom: int = number("Draft: the WISDOM of Druwit, Wylde, Wicce and Vates.", 0, 9, default=3, ours=True)
    spell_reach: int = number("Draft: how many spaces a spell reaches.", 1, 8, default=3, ours=True)
    sturdy_wounds: int = number("Draft: extra Maximum Wounds of a Druwit.", 0, 20, default=2, ours=True)
    hood_sense: int = number("Draft: a Hood's SENSE.", 0, 9, default=2, ours=True)
    hood_speed: int = number("Draft: a Hood's SPEED.", 0, 9, default=1, ours=True)
    hood_regains: int = number("Draft: dice that a Hood regains as an enemy's turn starts.", 0, 3, default=1)
    summon_dice: int = number("Draft: dice that summon or obstruct costs.", 1, 3, default=2, ours=True)
    creature_dice: int = number("Draft: a summoned creature's pool.", 1, 3, ours=True)
    creature_wounds: int = number("Draft: its Maximum Wounds.", 1, 20, ours=True)
    creature_defenses: int = number("Draft: its Defenses.", 1, 40, default=9, ours=True)
    creature_strength: int = number("Draft: its STRENGTH, on top of its summoner's level.", 0, 9, default=3, ours=True)
    heal_wounds: int = number("Draft: Wounds that heal removes for each die.", 1, 9, ours=True)
    heal_life: int = number("Draft: LIFE that heal costs for each die.", 0, 99, default=5, ours=True)
    bless_bonus: int = number("Draft: what bless adds for each die.", 1, 5, ours=True)
    brew_dice: int = number("Draft: dice that a potion costs to brew.", 1, 3, default=2, ours=True)
    drink_dice: int = number("Draft: dice that a potion costs to drink.", 0, 3, default=1, ours=True)
    potion_wounds: int = number("Draft: Wounds that a potion removes.", 1, 20, default=2, ours=True)
    most_potions: int = number("Draft: how many potions a unit can carry.", 1, 9, default=3, ours=True)
    largest_pool: int = number("Draft: how large a pool can grow with given dice.", 3, 6, default=6, ours=True)
    share_level: int = number("Draft: the level at which a Poete learns share.", 1, 9, default=5, ours=True)
    shared_dice: int = number("Draft: how many dice the shared pool holds.", 1, 6, default=3, ours=True)
    freeze_dice: int = number("Draft: dice that freeze costs.", 1, 3, ours=True)
    reroll_dice: int = number("Draft: dice that a Prophete's reroll costs.", 1, 3, ours=True)
    fate_level: int = number("Draft: the level at which a Prophete may doom or favour.", 1, 9, default=9, ours=True)
    fate_dice: int = number("Draft: dice that doom or favour costs.", 1, 3, default=3)
    doom_face: int = number("Draft: the face that doom sets.", 1, 6, ours=True)
    favour_face: int = number("Draft: the face that favour sets.", 1, 6, default=5, ours=True)
