"""Northern Realm's names: actions, decisions and events."""

from quintain.envs.authoring import Action, Aim, Names


def hold(meaning: str, aim: Aim = Aim.NONE, *, things: str = "", part_of: str = "") -> Action:
    return Action(f"Grapple action: {meaning}", aim, things, part_of=part_of)


class Verb(Names):
    """The Immediate Actions run from BOOST to DRAW."""

    END = Action("End the turn.", basic=True, passes=True)
    DECLINE = Action("Keep the Immediate Action, or do nothing with a won grapple check.", basic=True, passes=True)
    MOVE = Action("Movement: step five feet.", Aim.DIRECTION, basic=True)
    STAND = Action("Movement: stand up.", basic=True)
    RUN = Action("Action: gain a second Movement.", basic=True)
    ATTACK = Action("Action: roll to exceed a foe's AC with the weapon in hand.", Aim.FOE, basic=True, attack=True)
    CAST = Action(
        "Action or grapple action: cast, for a point a die.", Aim.THING, "spell", dice=True, basic=True, attack=True
    )
    AIM = Action("Choose the spell's target.", Aim.FOE, basic=True, attack=True, passes=True, link="at")
    READY = Action("Action or grapple action: draw one of your own weapons.", Aim.THING, "gear", basic=True)
    PICK_UP = Action("Action: take up a weapon from this space or the next.", Aim.THING, "gear", basic=True)
    GRAPPLE = Action("Action: touch a foe, then make an opposed Strength check.", Aim.FOE, basic=True, attack=True)
    INJURE = Action("Action or grapple action: injure a helpless foe as you please.", Aim.FOE)
    INFLICT = Action("Choose the injury.", Aim.THING, "injury", basic=True, passes=True)

    BOOST = Action("Your one Immediate Action a round: add a d6 to Initiative for this round.")
    FREE_ATTACK = Action("Your one Immediate Action a round: attack a foe who tries to touch you.", attack=True)
    COUNTER = Action(
        "Your one Immediate Action a round: stop a spell by beating its casting roll, for a point a die.", dice=True
    )
    QUICKEN = Action("Your one Immediate Action a round: cast a spell.", Aim.THING, "spell", dice=True, attack=True)
    FEINT = Action(
        "Your one Immediate Action a round: take a d6 off a foe's AC for your next attack this round.",
        Aim.FOE,
        link="at",
    )
    PARRY = Action("Your one Immediate Action a round: add a d6 to AC against this attack.")
    DRAW = Action("Your one Immediate Action a round: draw one of your own weapons.", Aim.THING, "gear")

    STRUGGLE = Action("Make the round's grapple check. The engine plays it.", basic=True, passes=True)
    CRUSH = Action("Grapple action: deal damage equal to Strength.", basic=True, attack=True)
    STAB = Action("Grapple action: deal a small weapon's damage, with no attack roll.", basic=True, attack=True)
    ESCAPE = hold("end the grapple and step out of reach.", Aim.DIRECTION)
    BREAK_FREE = hold("escape when there is nowhere to step.", part_of="escape")
    STEAL = hold("draw one of the foe's sheathed weapons.", Aim.THING, things="gear")
    WREST = hold("take the weapon from the foe's hand.")
    DISARM = hold("make the foe drop its weapon.")
    COVER_MOUTH = hold("stop the foe casting until it wins a check.")
    MATERIALS = hold("get out the materials that some spells need.")
    RUN_OVER = hold("after moving, knock the foe prone and pass through.")
    SHOVE = hold("push the foe back. It falls unless it passes a Dexterity check.")
    THROW = hold("send the foe a foot for each point of Strength.", Aim.DIRECTION)
    TRIP = hold("the foe falls unless it passes a Dexterity check.")
    PIN = hold("from the second check on, leave the foe able only to break the pin.")
    CHOKE = hold("on a pinned foe. Three in a row knock it out.")
    BREAK_PIN = Action("Grapple action: end a pin and any chokehold. The grapple goes on.", basic=True)


class Attribute(Names):
    STRENGTH = "Strength"
    DEXTERITY = "Dexterity"
    INTUITION = "Intuition"


class Health(Names):
    UP = "up"
    UNCONSCIOUS = "unconscious"
    OUT = "out of the fight"


class Stage(Names):
    """Of a round."""

    BOOSTS = "Its start, when Initiative may be boosted."
    BETWEEN = "The next turn is about to be picked."
    TURN = "A turn."
    AFTER = "A turn has ended, and the other side may use Immediate Actions."


class Phase(Names):
    """The decision that is pending."""

    TURN = "What to do on one's turn."
    BOOST = "Whether to boost Initiative."
    INTERLUDE = "Whether to draw or quicken after an enemy's turn."
    ATTACKED = "Whether to parry."
    TOUCHED = "Whether to make a free attack."
    AIMING = "A spell's target."
    COUNTER = "Whether to counter a spell."
    GRAPPLE = "What to do with a won grapple check."
    INJURY = "Which injury to inflict."


class Roll(Names):
    ORDER = "for the order among equals"
    BOOST = "to boost Initiative"
    ATTACK = "to attack"
    DAMAGE = "for damage"
    PARRY = "to parry"
    FEINT = "to feint"
    CAST = "to cast"
    COUNTER = "to counter"
    RESIST = "to resist"
    GRAPPLE = "to grapple"
    BALANCE = "to keep its feet"
    INJURY = "on the injury table"
    MINUTES = "for minutes unconscious"


class Bonus(Names):
    """The first three are in the order of `Attribute`."""

    STRENGTH = "Strength"
    DEXTERITY = "Dexterity"
    INTUITION = "Intuition"
    WOUNDS = "wounds"
    BOOST = "boosted Initiative"
    PRONE = "prone"
    ARMOUR_CLASS = "AC"
    EXPOSED = "Flat-Footed, prone or distracted"
    FEINT = "feint"
    PARRY = "parry"


class Event(Names):
    ROUND = "Round {amount} begins."
    TURN = "{unit}'s turn, at Initiative {amount}."
    TURN_LOST = "{unit} has no turn: the grapple has used it."
    BOOST = "{unit} raises its Initiative to {amount}."
    MOVE = "{unit} moves to column {amount}, row {against}."
    RUN = "{unit} runs."
    STAND = "{unit} stands up."
    PRONE = "{unit} falls prone."
    WIELD = "{unit} takes the {gear} in hand."
    DROP = "{unit} drops the {gear}."
    ATTACK = "{unit} attacks {target}."
    FEINT = "{unit} feints: -{amount} to {target}'s AC."
    HIT = "{unit} hits {target}: {amount} against AC {against}."
    MISS = "{unit} misses {target}: {amount} against AC {against}."
    CRITICAL = "A critical hit for {unit}."
    DAMAGE = "{unit} deals {target} {amount} damage."
    WOUND = "{unit} is down to {against} Life, with {amount} wound{s}."
    INJURY = "{unit} is injured: {injury}."
    UNCONSCIOUS = "{unit} is unconscious for {amount} rounds."
    WAKES = "{unit} comes round."
    OUT = "{unit} is out of the fight."
    TOUCH = "{unit} reaches for {target}."
    STOPPED = "{target} keeps {unit} off."
    CAST = "{unit} casts {spell} at {target}, with a roll of {against}."
    COUNTERED = "{unit} counters {target}'s spell: {amount} against {against}."
    NOT_COUNTERED = "{unit} fails to counter {target}'s spell: {amount} against {against}."
    RESISTED = "{unit} resists, and takes the partial effect: {amount} against {against}."
    SUCCUMBED = "{unit} fails to resist: {amount} against {against}."
    DRAINED = "{unit}'s Initiative falls to {amount}."
    CHECK = "{unit} grapples with {target}: {amount} against {against}."
    RELEASED = "{unit} and {target} are no longer grappling."
    MOUTH_COVERED = "{unit} covers {target}'s mouth."
    MATERIALS = "{unit} gets out its materials."
    PINNED = "{unit} pins {target}."
    CHOKED = "{unit} chokes {target}: {amount} of {against}."
    PIN_BROKEN = "{unit} breaks the pin."
    CRAWLS = "{unit} crawls out to column {amount}, row {against}."
