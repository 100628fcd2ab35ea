"""A job, its crew and its settings. Each default is the SRD's rule or, where that is silent, our ruling."""

from quintain.envs.authoring import (
    Array,
    BaseSetup,
    BaseState,
    BaseUnit,
    Names,
    Record,
    about,
    added,
    array,
    flag,
    number,
    one_of,
    per_unit,
    some_of,
    unit_ref,
)
from quintain.envs.games.steam_thieves.vocabulary import (
    Attribute,
    Consequence,
    Effect,
    Phase,
    Position,
    Purpose,
    Result,
    Skill,
)

MOST_STRESS, MOST_SEGMENTS, MOST_OBSTACLES = 12, 8, 8
SKILL_COUNT = len(Skill)


class FixedPosition(Names):
    JUDGED = "The Operator judges it from the scenario."
    CONTROLLED = "Always controlled."
    RISKY = "Always risky."
    DESPERATE = "Always desperate."


class FixedEffect(Names):
    JUDGED = "The Operator judges it from the scenario."
    LIMITED = "Always limited."
    STANDARD = "Always standard."
    GREAT = "Always great."


class HouseRules(Record):
    stress_track: int = number("Boxes of stress. Marking the last takes a thief out.", 1, MOST_STRESS, default=9)
    extreme_ticks: int = number("Ticks for extreme effect, or a great critical.", 3, 8, default=4, ours=True)
    bargain_price: int = number("Ticks of danger that a Devil's Bargain costs.", 0, 8, default=1, ours=True)
    unlimited_trading: bool = flag("Position and effect can be traded by more than one step.")
    resisting_cancels: bool = flag("Resisting cancels a consequence. If not, it lowers the severity by one.")
    retry_freely: bool = flag("Backing out of a controlled position leaves that approach open.")
    position: int = one_of(FixedPosition, "The position that every action is assessed at.")
    effect: int = one_of(FixedEffect, "The effect that every action is assessed at.")
    operator_chooses: bool = added(
        flag("The Operator picks one of the nine pairs for each action, whatever the obstacle says.")
    )


class Obstacle(Record):
    clock: int = number("Its segments: 4, 6 or 8.", 4, MOST_SEGMENTS)
    tier: int = number("Above the crew's, the position is a step worse. Below it, a step better.", 0, 6, default=1)
    safe: int = some_of(Skill, "Actions that fit it well, for a better position.")
    dangerous: int = some_of(Skill, "Actions that fit it badly, for a worse position.")
    potent: int = some_of(Skill, "Actions with potency against it, for more effect.")
    weak: int = some_of(Skill, "Actions that it is proof against, for less effect.")
    quality: int = number("1 if the crew's tools are better than it is, and -1 if worse.", -1, 1)
    scale: int = number("1 if the crew has the advantage of scale, and -1 if the obstacle has.", -1, 1)


class Setup(BaseSetup):
    house_rules: HouseRules
    tier: int = number("The crew's tier.", 0, 6, default=1)
    danger: int = number("The danger clock's segments: 4, 6 or 8.", 4, MOST_SEGMENTS, default=8)
    trading: bool = flag("The fiction allows trading position for effect.", default=True)
    obstacle_count: int
    obstacles: Array[Obstacle] = array(MOST_OBSTACLES, about("In the order met."), counted_by="obstacle_count")


class Thief(BaseUnit):
    """The Operator is one of these too, and uses none of the fields."""

    ratings: Array[int] = array(SKILL_COUNT, number("Dice in each action.", 0, 4), keyed_by="action")
    grit: int = number("Extra dice on resistance rolls, from special abilities.", 0, 3)
    armour: int = number("Boxes of armour left: 1, or 2 for heavy armour.", 0, 2)
    stress: int = number("Stress marked.", 0, MOST_STRESS)
    lesser_harm: Array[int] = array(2, one_of(Attribute, "What each level 1 harm hampers.", default=Attribute.NONE))
    moderate_harm: Array[int] = array(2, one_of(Attribute, "What each level 2 harm hampers.", default=Attribute.NONE))
    severe_harm: bool = flag("It has level 3 harm, and needs help or a push to act.")
    set_up_effect: bool = flag("Its next attempt on this obstacle has more effect.")
    set_up_position: bool = flag("Its next attempt on this obstacle has a better position.")
    in_group: bool = flag("It rolls in the group action in progress.")
    xp: int = number("Experience from desperate rolls.", 0, 99)


class Attempt(Record):
    """The action in progress."""

    phase: int = one_of(Phase, "How far it has got.")
    thief: int = unit_ref("Whose turn it is.")
    skill: int = one_of(Skill, "The action.")
    purpose: int = one_of(Purpose, "What a success gives.")
    position: int = one_of(Position, "The position.")
    effect: int = one_of(Effect, "The effect.")
    traded: int = number("Steps of position given for effect.", -2, 2)
    helper: int = unit_ref("Who assists.")
    pushed_die: bool = flag("The thief has pushed for a die.")
    pushed_effect: bool = flag("For effect.")
    pushed_on: bool = flag("To act while incapacitated.")
    bargained: bool = flag("The thief has taken a Devil's Bargain, and not yet paid.")
    retrying: bool = flag("It is going on at risky, so its position is settled.")
    result: int = one_of(Result, "The roll.")
    consequence: int = one_of(Consequence, "What the Operator has picked.")
    severity: int = number("Its size.", 0, 3)
    victim: int = unit_ref("Who faces it.")


class State(BaseState):
    obstacle: int = number("How many obstacles are behind the crew.", 0, MOST_OBSTACLES)
    ticks: int = number("Ticks on the present obstacle's clock.", 0, MOST_SEGMENTS)
    danger: int = number("Ticks on the danger clock.", 0, MOST_SEGMENTS)
    closed: int = some_of(Skill, "Actions that cannot be tried on this obstacle again.")
    cornered: int = one_of(Position, "The best position that the next roll can have.")
    attempt: Attempt = about("The action in progress.")
    units: Array[Thief] = per_unit()
