"""All that a homebrew feature can say. "You" are its user, and "the target" is whoever it is about."""

from dataclasses import dataclass

from quintain.envs.authoring import Names


class Trigger(Names):
    """Each is set to how a feature's description begins."""

    PASSIVE = "Always"
    ACTION = "As an action"
    TURN_START = "As your turn starts"
    AFTER_MOVING = "After you step with a MOVE or a SPRINT"
    BEFORE_ROLL = "Before you roll an attack"
    HIT = "When your attack hits"
    MISS = "When your attack misses"
    TARGETED = "When an attack is aimed at you"
    WAS_HIT = "After an attack hits you"
    WAS_MISSED = "After an attack misses you"


ON_OWN_TURN = (Trigger.ACTION, Trigger.TURN_START, Trigger.AFTER_MOVING)
NEVER_CHOSEN = (Trigger.PASSIVE, Trigger.WAS_HIT, Trigger.WAS_MISSED)
IN_AN_ATTACK = tuple(trigger for trigger in Trigger if trigger >= Trigger.BEFORE_ROLL)


class Aimed(Names):
    SELF = "yourself"
    FOE = "a foe"
    ALLY = "yourself or an ally"
    EVERY_FOE = "every foe"
    EVERY_ALLY = "yourself and every ally"


class Needs(Names):
    NOTHING = ""
    TARGET = "a target"
    ATTACK = "an attack"
    ROLL = "an attack that has been rolled"
    DICE = "dice to be spent on it"


@dataclass(frozen=True)
class Known:
    words: str
    needs: Needs = Needs.NOTHING
    is_flag: bool = False


def flag(words: str, needs: Needs = Needs.NOTHING) -> Known:
    return Known(words, needs, is_flag=True)


class Fact(Names):
    """The attributes come first, in their own order, and the kinds of attack in that of `Manner`."""

    SPEED = Known("your SPEED")
    STRENGTH = Known("your STRENGTH")
    SENSE = Known("your SENSE")
    CUNNING = Known("your CUNNING")
    WISDOM = Known("your WISDOM")
    STRIKE = flag("the attack is a STRIKE", Needs.ATTACK)
    SHOOT = flag("the attack is a SHOOT", Needs.ATTACK)
    CAST = flag("the attack is a CAST", Needs.ATTACK)
    COUNTER = flag("the attack is a Counter", Needs.ATTACK)
    HEAVY = flag("the attack's weapon is heavy", Needs.ATTACK)
    POLEARM = flag("the attack's weapon is a polearm", Needs.ATTACK)
    ATTACK_DICE = Known("the number of dice in the attack", Needs.ATTACK)
    CRITICAL = flag("the attack roll is a Critical or a Brutal", Needs.ROLL)
    DICE_SPENT = Known("the number of dice spent", Needs.DICE)
    ROLL = Known("a roll of the dice spent", Needs.DICE)
    D6 = Known("a roll of a die that costs nothing")
    LEVEL = Known("your level")
    ROUND = Known("the round")
    DICE_LEFT = Known("the number of dice that you have left")
    WOUNDS_TAKEN = Known("the Wounds that you have taken")
    WOUNDS_LEFT = Known("the Wounds that you have left")
    LIFE = Known("your LIFE")
    RUN = Known("the spaces that you have moved since your last other action")
    STEPS = Known("the spaces that you have moved this turn")
    FREE_HANDS = Known("the number of your free hands")
    FOES_ADJACENT = Known("the number of standing foes next to you")
    ALLIES_ADJACENT = Known("the number of standing allies next to you")
    OWN_TURN = flag("it is your turn")
    ATTACKED = flag("you have attacked earlier in this turn")
    PRONE = flag("you are prone")
    DISTANCE = Known("the distance to the target", Needs.TARGET)
    HIDDEN = flag("you are hidden from the target", Needs.TARGET)
    TARGET_WOUNDS_TAKEN = Known("the Wounds that the target has taken", Needs.TARGET)
    TARGET_WOUNDS_LEFT = Known("the Wounds that the target has left", Needs.TARGET)
    TARGET_DICE = Known("the number of the target's dice", Needs.TARGET)
    TARGET_PRONE = flag("the target is prone", Needs.TARGET)
    TARGET_DOWNED = flag("the target is Downed", Needs.TARGET)
    TARGET_HEXED = flag("the target is hexed", Needs.TARGET)
    TARGET_AVENGED = flag("the target will be avenged", Needs.TARGET)
    TARGET_ARMED = flag("the target holds a weapon", Needs.TARGET)
    TARGET_ENVENOMED = flag("the target's weapon is poisoned", Needs.TARGET)


class Bears(Names):
    """Whom or what an effect changes."""

    ATTACK = "the attack"
    FOE = "a foe"
    FRIEND = "the ally that it is aimed at, or else you"
    USER = "you"


@dataclass(frozen=True)
class Does:
    words: str  # with {n} for the amount, and {whom}
    bears: Bears
    triggers: tuple[Trigger, ...] = tuple(Trigger)[1:]
    is_flag: bool = False


class Effect(Names):
    """They take place in this order."""

    ATTACK_BONUS = Does("add {n} to the attack roll", Bears.ATTACK, (Trigger.PASSIVE, Trigger.BEFORE_ROLL))
    EXTRA_WOUNDS = Does(
        "add {n} to the Wounds of a hit", Bears.ATTACK, (Trigger.PASSIVE, Trigger.BEFORE_ROLL, Trigger.HIT)
    )
    DEFENSES = Does("add {n} to your Defenses", Bears.ATTACK, (Trigger.PASSIVE, Trigger.TARGETED))
    WOUND = Does("deal {whom} Wounds equal to {n}", Bears.FOE)
    HEX = Does("take {n} off the rolls of {whom} until your next turn", Bears.FOE)
    SMASH = Does("take {n} off the Defenses of {whom} for the rest of the fight", Bears.FOE)
    MENACE = Does("add {n} to the next attack on {whom}", Bears.FOE)
    DRAIN_DICE = Does("make {whom} lose dice equal to {n}", Bears.FOE)
    PUSH = Does("push {whom} straight back by spaces equal to {n}", Bears.FOE)
    TRIP = Does("knock {whom} prone", Bears.FOE, is_flag=True)
    CHALLENGE = Does("make {whom} attack nobody but you until your next turn", Bears.FOE, is_flag=True)
    FREE_ATTACK = Does("gain a free attack on {whom}, with dice up to {n}", Bears.FOE)
    HEAL = Does("heal {whom} of Wounds equal to {n}", Bears.FRIEND)
    PROTECT = Does("add {n} to the Defenses of {whom} until your next turn", Bears.FRIEND)
    AVENGE = Does("deal the next creature that wounds {whom} Wounds equal to {n}", Bears.FRIEND)
    POISON = Does("add {n} to the Wounds of the next hit by the weapon of {whom}", Bears.FRIEND)
    REGAIN_DICE = Does("take back dice up to {n}", Bears.USER)
    EXTRA_MOVES = Does("add {n} to your MOVEs, if it is your turn", Bears.USER)
    DUELERE_MOVE = Does("count it as a Duelere Move", Bears.USER, is_flag=True)


def key_of(effect: Effect) -> str:
    return effect.name.lower()


def spelt(fact: Fact) -> str:
    return fact.label.replace("-", " ")
