"""Steam Thieves' names: actions, positions, effects and events."""

from quintain.envs.authoring import Action, Aim, Names

CREW, OPERATOR = 0, 1


def consequence(meaning: str, *, always: bool = False) -> Action:
    return Action(f"The Operator: {meaning}", basic=True, attack=True, passes=always)


class Verb(Names):
    """The Operator's consequences run from HARM to CLOSE_OPPORTUNITY."""

    END = Action("Do nothing this turn.", basic=True, passes=True)
    ATTEMPT = Action("Work at the obstacle with an action.", Aim.THING, "action", basic=True, attack=True)
    SET_UP_EFFECT = Action(
        "Roll so that each other thief's next attempt has more effect.", Aim.THING, "action", link="with"
    )
    SET_UP_POSITION = Action("The same, for a better position.", Aim.THING, "action", link="with")

    TRADE_FOR_EFFECT = Action("Take a worse position for more effect.")
    TRADE_FOR_POSITION = Action("Take less effect for a better position.")
    PUSH_DIE = Action("Take 2 stress for a die. Not with a bargain.")
    PUSH_EFFECT = Action("Take 2 stress for more effect.")
    PUSH_ON = Action("Take 2 stress to act while incapacitated.")
    BARGAIN = Action("Take a Devil's Bargain: a die, for ticks of danger whatever the roll.")
    ASSIST = Action("An ally takes 1 stress to give a die.", Aim.ALLY, link="by")
    LEAD = Action("An ally rolls too. The best roll counts, and the leader takes 1 stress for each 1-3.", Aim.ALLY)
    ROLL = Action("Roll.", basic=True, passes=True)

    PRESS_ON = Action("Controlled: take the cost of a 4/5, or after a 1-3 try again at risky.", basic=True, passes=True)
    WITHDRAW = Action("Controlled: back out.", basic=True)

    HARM = consequence("harm of level 1, 2 or 3, by position.")
    COMPLICATE = consequence("1, 2 or 3 ticks of danger, by position.", always=True)
    REDUCE_EFFECT = consequence("a success has one level less effect.")
    WORSEN_POSITION = consequence("the crew's next roll is from a worse position than this one.")
    CLOSE_OPPORTUNITY = consequence("after a failure, that action cannot be tried on this obstacle again.")

    ACCEPT = Action("Take the consequence.", basic=True, passes=True)
    RESIST = Action("Reduce the consequence, for 6 stress less the highest die.", basic=True)
    USE_ARMOUR = Action("Reduce harm by marking a box of armour, in place of the roll.", basic=True)
    PROTECT = Action("An ally faces the consequence instead.", Aim.ALLY, link="by")

    ASSESS = Action(
        "The Operator: set the position and the effect.",
        Aim.THING,
        "pair",
        basic=True,
        attack=True,
        passes=True,
        only_with="operator_chooses",
    )


class Skill(Names):
    """The rated actions, three to an attribute. The choice of these nine is ours."""

    STUDY = "Insight"
    SURVEY = "Insight"
    TINKER = "Insight"
    FINESSE = "Prowess"
    PROWL = "Prowess"
    SKIRMISH = "Prowess"
    COMMAND = "Resolve"
    CONSORT = "Resolve"
    SWAY = "Resolve"


class Attribute(Names):
    INSIGHT = "Resists complications."
    PROWESS = "Resists harm."
    RESOLVE = "Resists the rest."
    NONE = "An empty slot for harm."


class Position(Names):
    """Each is one less than the size of its consequences."""

    CONTROLLED = "controlled"
    RISKY = "risky"
    DESPERATE = "desperate"


class Effect(Names):
    """Each is the number of its ticks."""

    ZERO = "zero"
    LIMITED = "limited"
    STANDARD = "standard"
    GREAT = "great"
    EXTREME = "extreme"


class Pair(Names):
    """The nine that the Operator can set."""

    CONTROLLED_LIMITED = "controlled and limited"
    CONTROLLED_STANDARD = "controlled and standard"
    CONTROLLED_GREAT = "controlled and great"
    RISKY_LIMITED = "risky and limited"
    RISKY_STANDARD = "risky and standard"
    RISKY_GREAT = "risky and great"
    DESPERATE_LIMITED = "desperate and limited"
    DESPERATE_STANDARD = "desperate and standard"
    DESPERATE_GREAT = "desperate and great"


class Result(Names):
    BAD = "1-3"
    PARTIAL = "4/5"
    CLEAN = "6"
    CRITICAL = "Two or more sixes"


class Purpose(Names):
    PROGRESS = "Ticks on the obstacle's clock."
    EFFECT = "More effect for the others."
    POSITION = "A better position for the others."


class Phase(Names):
    CHOOSING = "The thief picks an action."
    ASSESSING = "The Operator sets position and effect."
    PREPARING = "The thief trades, gathers dice and rolls."
    WAVERING = "The thief, in a controlled position, backs out or presses on."
    JUDGING = "The Operator picks the consequence."
    ANSWERING = "A thief takes or resists it."


class Consequence(Names):
    HARM = "Harm."
    COMPLICATION = "Danger."
    REDUCED_EFFECT = "Less effect."
    WORSE_POSITION = "A worse position."
    LOST_OPPORTUNITY = "A closed approach."


class Roll(Names):
    ACTION = "for the action"
    RESISTANCE = "to resist"


class Bonus(Names):
    RATING = "to the pool from the rating"
    HARM = "to the pool from level 2 harm"
    ASSIST = "to the pool from an assist"
    PUSH = "to the pool from pushing"
    BARGAIN = "to the pool from a Devil's Bargain"


class Event(Names):
    ATTEMPT = "{unit} tries to {action}."
    SET_UP = "{unit} tries to {action}, to set up the others."
    POSITION = "The position is {position}."
    EFFECT = "The effect is {effect}."
    PUSH = "{unit} pushes."
    BARGAIN = "{unit} takes a Devil's Bargain."
    ASSIST = "{target} assists {unit}."
    JOIN = "{target} joins {unit}'s group action."
    RESULT = "The result is {result}."
    WITHDRAW = "{unit} backs out."
    THREAT = "The Operator picks the consequence: {consequence}, of severity {against}."
    PROTECT = "{target} steps in for {unit}."
    ARMOUR = "{unit} marks armour."
    RESIST = "{unit} resists, at a cost of {amount} stress."
    SHRUG = "{unit} resists with a critical, which clears 1 stress."
    STRESS = "{unit} has {amount} stress."
    TRAUMA = "{unit} suffers trauma, and is out of the job."
    HARM = "{unit} takes level {amount} harm."
    DEATH = "{unit} is dead."
    DANGER = "Danger stands at {amount} of {against}."
    CORNERED = "The crew's next action starts from {position}, or worse."
    CLOSED = "The crew cannot {action} its way past this obstacle now."
    READY = "{unit} has set up the others."
    TICKS = "The obstacle's clock stands at {amount} of {against}."
    OVERCOME = "The crew is past {obstacles}."
