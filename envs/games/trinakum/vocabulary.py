"""Trinakum's names: actions, features, decisions and events."""

from dataclasses import replace

from quintain.envs.authoring import Action, Aim, Names


def attack(meaning: str, *, basic: bool = False) -> Action:
    return Action(meaning, Aim.FOE, dice=True, attack=True, basic=basic)


def with_gear(meaning: str, *, basic: bool = False, part_of: str = "") -> Action:
    return Action(meaning, Aim.THING, "gear", basic=basic, part_of=part_of)


def spell(meaning: str, aim: Aim = Aim.NONE, *, dice: bool = False, link: str = "") -> Action:
    return Action(f"Draft spell: {meaning}", aim, dice=dice, part_of="cast", link=link)


class Verb(Names):
    """What anybody can do comes first, up to RECOVER."""

    END = Action("End the turn.", basic=True, passes=True)
    DECLINE = Action("Pass up a reaction or a choice. After a hit, deal its Wounds.", basic=True, passes=True)
    MOVE = Action("Step one space, once a turn.", Aim.DIRECTION, basic=True)
    SPRINT = Action("Step one space and roll. 9 returns a die, and 12 two.", Aim.DIRECTION, dice=True, basic=True)
    STRIKE = attack("Attack with a melee weapon and STRENGTH.", basic=True)
    SHOOT = attack("Attack with a ranged weapon and SENSE.", basic=True)
    CAST = attack("Attack with a caster weapon and WISDOM.", basic=True)
    EVADE = Action("Add dice and SPEED to Defenses, then MOVE or SPRINT.", dice=True)
    MENACE = Action("Add dice and SENSE to the next attack on a foe in range.", Aim.FOE, dice=True)
    GUARD = Action("Add dice and STRENGTH to the Defenses of oneself or an ally in reach.", Aim.ALLY, dice=True)
    HIDE = Action("Pay a die. The foe cannot target you until you move, evade or attack.", Aim.FOE, link="from")
    READY = with_gear("Use the MOVE to take a stowed item in hand.", basic=True, part_of="move")
    STOW = with_gear("Use the MOVE to put a held item away.", basic=True, part_of="move")
    PICK_UP = with_gear("Free: pick up an item from this space or the next.", basic=True)
    DROP = with_gear("Free: drop a held item.")
    PRONE = Action("Free: drop prone.")
    STAND = Action("Free: stand up.", basic=True)
    RECOVER = Action("When Downed, roll a die from the pool: 4 or more gets up.", basic=True)
    KNOCK_OUT = Action("Make a killing blow non-lethal.")

    POWER_BLOCK = Action("Brut: add dice and STRENGTH to Defenses against this STRIKE.", dice=True)
    ARMOUR_SMASHER = Action("Brut: lower the target's Defenses in place of Wounds.")
    CRUSHING_MISS = Action("Brut: reroll a 1, and forgo Critical and Brutal.", attack=True)
    SWEEPING_BLOW = Action("Brut: add a target to this heavy STRIKE.", Aim.FOE, attack=True, link="at")

    PARRY = Action("Duelere: add dice and CUNNING to Defenses against this STRIKE.", dice=True)
    COUNTER = attack("Duelere: answer a failed STRIKE, with STRENGTH and CUNNING.")
    FEINT = Action("Duelere: take dice and CUNNING off a foe's Defenses for your next STRIKE.", Aim.FOE, dice=True)
    TAUNT = Action("Duelere: take dice and CUNNING off a foe's next attack.", Aim.FOE, dice=True)
    TRIP = Action("Duelere: knock the target prone in place of Wounds.")
    DISARM = with_gear("Duelere: make the target drop a weapon in place of Wounds.")
    COMBINE = Action("Duelere: take back a die, to use at once on a STRIKE or another Move.", attack=True)

    QUICK_REFLEXES = Action("Scirmishere: add dice and SPEED to Defenses against this STRIKE or SHOOT.", dice=True)
    RUNNING_BLOW = Action("Scirmishere: wound a foe after a SPRINT.", Aim.FOE, attack=True, link="at")

    SNIPE = attack("Draft, Hood: attack a foe as its turn starts, adding level to the roll.")
    DEATH_BLOW = replace(attack("Draft, Hood: the same, adding level to the Wounds."), link="at")
    SUMMON = spell("call a creature to the next space.", Aim.DIRECTION)
    OBSTRUCT = spell("raise an obstacle on the next space.", Aim.DIRECTION)
    SEND = Action("Draft: place what was just summoned one space further.", Aim.DIRECTION)
    HEAL = spell("remove a Wound for each die, paying in LIFE.", Aim.ALLY, dice=True)
    BLESS = spell("raise an ally's attribute until its next turn ends.", Aim.ALLY, dice=True)
    RAISE = Action("Draft: choose the attribute to bless.", Aim.THING, "attribute", passes=True)
    BREW = spell("give an ally a potion.", Aim.ALLY, link="for")
    DRINK = Action("Draft: drink a potion to remove Wounds.")
    GIVE = spell("hand dice to an ally.", Aim.ALLY, dice=True, link="to")
    SHARE = spell("put dice in a pool that every ally draws on.", dice=True)
    FREEZE = spell("roll a die and keep its face.")
    REPLACE = Action("Draft, Prophete: swap the frozen face for this face of an attack roll.", Aim.THING, "face")
    REROLL = Action("Draft, Prophete: pay to reroll this face of an attack roll.", Aim.THING, "face")
    DOOM = Action("Draft, Prophete: pay to set every die of an attack roll low.")
    FAVOUR = Action("Draft, Prophete: pay to set every die of an attack roll high.")
    USE = Action("Use a homebrew feature or spell.", Aim.THING, "feature", dice=True, attack=True, stands_in=True)
    AIM = Action("Choose the foe for that feature.", Aim.FOE, basic=True, attack=True, passes=True, link="at")
    AID = Action("Choose the ally for that feature.", Aim.ALLY, basic=True, passes=True)


class Feature(Names):
    KEMPE_LEVEL = "Adds level to STRIKE rolls."
    WACHERE_LEVEL = "Adds level to SHOOT rolls."
    CASTER_LEVEL = "Draft: adds level to attack CAST rolls."
    POWERFUL_STRIKES = "A STRIKE that hits deals a Wound for each die rolled."
    EFFORTLESS_STRENGTH = "May swing a heavy weapon with one die fewer, and another with one more."
    IMPROVED_DEFENSES = "+1 Defenses while holding a heavy weapon."
    POWER_BLOCK = "May block a STRIKE."
    ARMOUR_SMASHER = "May trade a STRIKE's Wounds for a lasting cut in Defenses."
    CRUSHING_MISS = "May reroll a 1 on a STRIKE."
    SWEEPING_BLOW = "A heavy STRIKE may take two or three targets."
    PARRY = "Move: may parry a STRIKE."
    COUNTER = "Move: may answer a failed STRIKE."
    FEINT = "Move: may lower a foe's Defenses for the next STRIKE."
    FLOURISH = "Move: adds CUNNING to STRIKE rolls."
    TAUNT = "Move: may lower a foe's next attack."
    TRIP = "Move: may knock prone in place of Wounds."
    DISARM = "Move: may disarm in place of Wounds."
    DUELING_COMBINATIONS = "After a Move, may take back a die and use it at once: once a turn, and twice from level 7."
    COUP_DE_GRACE = "A STRIKE that hits deals one more Wound for each Move completed earlier in the turn."
    POLEARM_MASTER = "Adds SPEED to polearm STRIKEs, and may use a polearm with one hand and one die."
    CHARGE = "A STRIKE straight after moving deals one more Wound for each space moved."
    QUICK_REFLEXES = "May dodge a STRIKE or SHOOT."
    USEFUL_REACH = "With a polearm, GUARD and MENACE may use SPEED."
    RUNNING_BLOW = "After a SPRINT, may wound a foe in range of either end of it."
    EFFORTLESS_SPEED = "Two MOVEs a turn."
    DOUBLE_JAB = "A polearm STRIKE that hits deals two Wounds."
    AMBUSH = "Draft: regains a die as each enemy's turn starts, and may then snipe or deal a death-blow."
    SUMMONING = "Draft: knows summon and obstruct."
    HEALING = "Draft: knows heal, bless and brew."
    GIVE = "Draft: knows give."
    SHARE = "Draft: knows share."
    PROPHECY = "Draft: knows freeze, and may replace or reroll a die of an attack roll."
    FATE = "Draft: may doom or favour an attack roll."


class Attribute(Names):
    SPEED = "SPEED"
    STRENGTH = "STRENGTH"
    SENSE = "SENSE"
    CUNNING = "CUNNING"
    WISDOM = "WISDOM"


class Kind(Names):
    """Of gear."""

    NONE = "no weapon"
    MELEE = "for STRIKE"
    RANGED = "for SHOOT"
    CASTER = "for CAST"


class Health(Names):
    UP = "up"
    DOWNED = "Downed"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"
    ABSENT = "not summoned"


class Phase(Names):
    """The decision that is pending. The last five are the steps of an attack, in order."""

    TURN = "An action on one's own turn."
    AMBUSH = "Whether a Hood attacks the enemy whose turn is starting."
    OPENING = "Whether to Counter, or to take back a die."
    COMBINATION = "What to use the die on that was taken back."
    RUNNING_BLOW = "Whom to wound after a SPRINT."
    BLESSING = "Which attribute to raise."
    SENDING = "Where what was summoned goes."
    CHANCE = "Whether to use a homebrew feature as one's turn starts, or after moving."
    CHOOSING = "Whom a homebrew feature is for."
    FREE_ATTACK = "Whether to make a free attack."
    AIMING = "Whether the attack takes another target, or a feature."
    TARGETED = "Whether the target reacts."
    ROLLED = "Whether the attacker rerolls."
    FORESEEN = "Whether a Prophete changes the roll."
    HIT = "What the hit or the miss does."


class Roll(Names):
    """STRIKE, SHOOT and CAST are in the order of `Manner`."""

    FIRST_TURN = "for the first turn: 1 is red and 2 is blue"
    SPRINT = "to SPRINT"
    STRIKE = "to STRIKE"
    SHOOT = "to SHOOT"
    CAST = "to CAST"
    EVADE = "to EVADE"
    MENACE = "to MENACE"
    GUARD = "to GUARD"
    RECOVER = "to RECOVER"
    POWER_BLOCK = "for a Power block"
    PARRY = "to Parry"
    COUNTER = "to Counter"
    FEINT = "to Feint"
    TAUNT = "to Taunt"
    QUICK_REFLEXES = "for Quick reflexes"
    REROLL = "as a reroll"
    SPELL = "for a spell"
    FEATURE = "for a feature"


class Bonus(Names):
    """The first five are in the order of `Attribute`."""

    SPEED = "SPEED"
    STRENGTH = "STRENGTH"
    SENSE = "SENSE"
    CUNNING = "CUNNING"
    WISDOM = "WISDOM"
    LEVEL = "level"
    FLOURISH = "Flourish"
    HEX = "hex"
    TAUNT = "Taunt"
    POLEARM_MASTER = "Polearm master"
    FEATURES = "other features less any Taunt"
    MENACE = "MENACE"
    DOWNED = "while Downed"
    DEFENSES = "Defenses"
    EVADE = "EVADE"
    GUARD = "GUARD"
    PROTECTION = "protect"
    REACTION = "reaction"
    FEINT = "Feint"


class Event(Names):
    TURN = "Round {amount}: {unit}'s turn."
    MOVE = "{unit} moves to column {amount}, row {against}."
    SPRINT = "{unit} sprints to column {amount}, row {against}."
    REFUND = "{unit} takes back {amount} of the dice."
    EVADE = "{unit} evades: +{amount} Defenses."
    MENACE = "{unit} menaces {target}: +{amount} to the next attack."
    GUARD = "{unit} guards {target}: +{amount} Defenses."
    HIDE = "{unit} hides from {target}."
    REVEALED = "{unit} is no longer hidden from {target}."
    READY = "{unit} takes the {gear} in hand."
    STOW = "{unit} stows the {gear}."
    PICK_UP = "{unit} picks up the {gear}."
    DROP = "{unit} drops the {gear}."
    PRONE = "{unit} falls prone."
    STAND = "{unit} stands up."
    ATTACK = "{unit} attacks {target}."
    REACTION = "{unit} has +{amount} Defenses against this attack."
    HIT = "{unit} hits {target}: {amount} against Defenses {against}."
    MISS = "{unit} misses {target}: {amount} against Defenses {against}."
    FUMBLE = "{unit} fumbles the attack on {target}."
    CRITICAL = "A Critical for {unit}: doubled."
    BRUTAL = "A Brutal for {unit}: tripled."
    WOUND = "{target} takes {amount} Wound{s}, with {against} left."
    DOWNED = "{target} is Downed."
    LIFE_LOST = "{target} loses {amount} LIFE, with {against} left."
    DEAD = "{target} is dead."
    KNOCKED_OUT = "{unit} knocks {target} out."
    RECOVERED = "{unit} recovers."
    STILL_DOWNED = "{unit} stays Downed."
    SMASHED = "{unit} smashes {target}'s armour: -{amount} Defenses."
    FEINT = "{unit} feints at {target}: -{amount} Defenses against the next STRIKE."
    TAUNT = "{unit} taunts {target}: -{amount} to its next attack."
    RUNNING_BLOW = "{unit} deals {target} a Running blow."
    PROTECTED = "{unit} protects {target}: +{amount} Defenses."
    AVENGING = "{unit} vows to avenge {target}."
    CHALLENGED = "{target} may attack only {unit}."
    SUMMONED = "{unit} summons {target}."
    OBSTRUCTED = "{unit} raises an obstacle."
    VANISHED = "{target} vanishes."
    HEALED = "{target} is healed of {amount} Wound{s}."
    BLESSED = "{unit} blesses {target}: +{against} {attribute}."
    BREWED = "{unit} gives {target} a potion."
    HEXED = "{unit} hexes {target}: -{amount} to its rolls."
    POISONED = "{unit} poisons {target}'s {gear}."
    GIVEN = "{unit} gives {target} {amount} of the dice."
    SHARED = "{unit} shares {amount} of the dice."
    FROZEN = "{unit} keeps a {amount}."
    ALTERED = "{unit} turns a {against} into a {amount}."
    USED = "{unit} uses {feature}."
    PASSIVE = "{unit}'s {feature} adds {against}."
    DRAINED = "{target} loses {amount} of its dice."
    PUSHED = "{unit} pushes {target} back {amount} space{s}."
    CRAWLED = "{unit} crawls out to column {amount}, row {against}."
    HELD_BACK = "{unit} holds back in a lull."
