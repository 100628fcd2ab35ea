"""Triumvene's names: actions, tiles, objectives and events."""

from quintain.envs.authoring import Action, Aim, Names, Tile

STRAIGHT = (0, 2, 4, 6)  # north, east, south and west: nothing moves diagonally
PARTY, OPPOSITION = 0, 1


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    MOVE = Action("Step one space, or straight through allies to the space beyond.", Aim.DIRECTION, basic=True)
    SNEAK = Action("Step stealthily, at double cost. A turn's steps are all stealthy or all open.", Aim.DIRECTION)
    WIELD = Action("Free, once a turn: take another of your weapons in hand.", Aim.THING, "weapon", basic=True)
    ATTACK = Action("Action: attack with the weapon in hand.", Aim.FOE, basic=True, attack=True)
    STAB = Action("Action, while hidden: kill an adjacent foe who is no player character, with no roll.", Aim.FOE)
    MANIPULATE = Action("Action: use a Manipulation.", Aim.THING, "manipulation")
    AIM = Action("Choose a foe as the Manipulation's target.", Aim.FOE, basic=True, passes=True, link="at")
    AID = Action("Choose yourself or an ally as the Manipulation's target.", Aim.ALLY, basic=True, passes=True)
    OPEN = Action("Action: open a door.", Aim.DIRECTION, basic=True)
    CLOSE = Action("Action: close a door.", Aim.DIRECTION)
    TAKE = Action("Action: take the item, from this space or the next.", basic=True)
    FREE = Action("Action: free the adjacent captive whom the party came for.", basic=True)
    LIFT = Action("Action: carry a fallen ally from this space or the next.")
    SPEND_LUCK = Action("Spend one Luck to avoid the injury.", basic=True)
    SUFFER = Action("Keep the Luck, and take the injury.", basic=True, passes=True)
    HURL = Action("As the GM, choose which way a Hurl goes.", Aim.DIRECTION, basic=True, passes=True)


class Terrain(Names):
    """Those from DOOR on block movement and sight, and those from STURDY_COVER on block every attack too."""

    FLOOR = Tile(".", "floor")
    CHALLENGING = Tile("^", "Challenging", "#c9b48a", slow=True)
    WATER = Tile("~", "Water", "#8fbfe0", slow=True)
    SUPERHEATED = Tile("h", "Superheated", "#ee8f5a")
    ACIDIC = Tile("a", "Acidic", "#b5d15c")
    SUPERCOOLED = Tile("c", "Supercooled", "#d3f3f5")
    SMOKE = Tile("s", "Smoke", "#c3bfc9")
    OPEN_DOOR = Tile("_", "an open door", "#e6c9a0")
    DOOR = Tile("+", "a closed door", "#9a6330", solid=True, slow=True, door=True)
    WEAK_COVER = Tile("=", "weak cover", "#b39572", solid=True)
    STURDY_COVER = Tile("o", "sturdy cover", "#7d766c", solid=True)
    WALL = Tile("#", "a wall", "#57514a", solid=True)


class Facing(Names):
    N = "north"
    E = "east"
    S = "south"
    W = "west"


class Hit(Names):
    """What a hit does, mildest first."""

    NOTHING = "no injury"
    HURTS = "a hurt"
    CRIPPLES = "a crippling injury"
    INCAPACITATES = "an incapacitating injury"
    KILLS = "a killing blow"


class Effect(Names):
    KNOCK_BACK = "Knocked 1d12 feet directly away."
    HURL = "Thrown 1d12 feet along and 1d12 up, and injured on landing. Either 12 stuns."
    STUNNED = "Fitness checks at disadvantage until the end of its next turn."
    ACID = "An injury at the end of each of two turns."
    BURNING = "The same, until it enters Water."
    FROZEN = "The same as Acid."
    WEBBED = "It cannot move in its next turn."
    ELECTROCUTED = "An injury, and on 9 or more on a d12, double movement costs for three turns."
    CRIPPLING_BLOW = "Fitness checks at disadvantage until it is healed."


class Targets(Names):
    FOE = "a foe"
    ALLY = "the user or an ally"
    ANYONE = "anybody"


class Health(Names):
    UP = "on its feet"
    INCAPACITATED = "incapacitated"
    DEAD = "dead"


class Whereabouts(Names):
    """Those up to BOUND are on the map."""

    PRESENT = "present"
    BOUND = "a captive"
    WAITING = "yet to arrive"
    LEFT_BEHIND = "left behind"
    CARRIED = "carried"
    RECOVERED = "recovered by the party"
    CAPTURED = "captured, and revives next day"


class Gait(Names):
    STILL = "It has not stepped."
    OPEN = "It moves openly."
    STEALTHY = "It sneaks."


class Stage(Names):
    UNDER_WAY = "The unit may move and act."
    DONE = "It has acted, or ended its turn."
    ENDED = "What happens at the end of its turn has happened."


class Objective(Names):
    DEFEAT_ALL = "Defeat them all"
    REACH = "Reach the goal"
    RETRIEVE = "Retrieve the item"
    RESCUE = "Rescue {person}"
    PROTECT = "Protect {person}"


class Filling(Names):
    """What happens when a timer fills, besides the arrival of any units that wait for it."""

    END = "The encounter is over."
    ALARM = "The opposition is alerted."
    NOTHING = "Nothing more."


class Roll(Names):
    ATTACK = "to attack"
    DEFENCE = "to defend"
    STEALTH = "to stay hidden"
    KNOCK_BACK = "for the feet of Knock-Back"
    HURL = "for the feet along and up"
    NARRATIVE = "for the shock"


class Bonus(Names):
    ATTACK = "Attack"
    DEFENCE = "Defence"
    ADVANTAGE = "dropped with advantage"
    DISADVANTAGE = "dropped with disadvantage"


class Event(Names):
    ENCOUNTER = "The encounter '{encounter}' begins."
    TURN = "{unit}'s turn."
    MOVE = "{unit} moves to column {amount}, row {against}."
    SNEAK = "{unit} sneaks to column {amount}, row {against}."
    PATROL = "{unit} patrols to column {amount}, row {against}."
    BUMP = "{unit} runs into {target}."
    HIDE = "{unit} slips out of sight."
    REVEAL = "{unit} is revealed at column {amount}, row {against}."
    ALARM = "The opposition is alerted."
    CHECK = "{unit}'s check comes to {amount}, and needs {against}."
    WIELD = "{unit} takes the {weapon} in hand."
    ATTACK = "{unit} attacks {target} with the {weapon}."
    STAB = "{unit} stabs {target}, unseen."
    MANIPULATE = "{unit} uses {manipulation} on {target}."
    MISS = "{unit} misses."
    DEFEND = "{unit} avoids it."
    HIT = "{unit} is hit."
    LUCK = "{unit} spends Luck, and has {amount} left."
    HURT = "{unit} has {amount} hurt{s}."
    CRIPPLED = "{unit} is crippled."
    INCAPACITATED = "{unit} is incapacitated."
    KILLED = "{unit} is killed."
    HEALED = "{unit} is healed."
    PUSHED = "{unit} is thrown to column {amount}, row {against}."
    EFFECT = "{unit} suffers the effect: {effect}."
    LINGERS = "{unit} still suffers the effect: {effect}."
    SPASM = "{unit}'s muscles spasm."
    DOUSED = "The water stops {unit} Burning."
    DOOR_OPENS = "The door at column {amount}, row {against} opens."
    DOOR_CLOSES = "The door at column {amount}, row {against} closes."
    TAKE = "{unit} takes the item."
    DROP = "{unit} drops the item."
    FREED = "{unit} is freed."
    LIFT = "{unit} lifts {target}."
    ARRIVE = "{unit} arrives at column {amount}, row {against}."
    TICK = "The timer '{timer}' has {against} to go."
    SUCCESS = "The party succeeds in '{encounter}'."
    FAILURE = "The party fails in '{encounter}'."
    RECOVERED = "{unit}'s body is recovered."
    CAPTURED = "{unit} is captured, and revives next day."
