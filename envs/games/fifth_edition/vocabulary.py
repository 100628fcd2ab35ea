"""The names that the rules use."""

from quintain.envs.authoring import Action, Aim, Names, Tile


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    DECLINE = Action("Make no reaction, or choose no more targets.", basic=True, passes=True)
    MOVE = Action("Step five feet.", Aim.DIRECTION, basic=True)
    ATTACK = Action("Attack with that weapon. The target is chosen next.", Aim.THING, "attack", basic=True, attack=True)
    CAST = Action(
        "Cast a spell. Its number is the slot's level.",
        Aim.THING,
        "spell",
        dice=True,
        attack=True,
        stands_in=True,
        counts="level",
    )
    USE = Action("Use a feature or a potion.", Aim.THING, "feature", attack=True, stands_in=True)
    TARGET = Action("Aim the attack, spell or feature at a foe.", Aim.FOE, basic=True, attack=True)
    CHOOSE = Action("Aim the spell or feature at an ally, or at yourself.", Aim.ALLY, basic=True, attack=True)
    CENTRE = Action("Centre the area on its target.", basic=True, attack=True)
    SHIFT = Action("Shift the area that way, with its target at the rim. Or teleport so.", Aim.DIRECTION, attack=True)
    DASH = Action("Gain as much movement again as your speed.", basic=True)
    DISENGAGE = Action("Provoke no opportunity attacks this turn.")
    DODGE = Action("Until your next turn, attacks on you have disadvantage, and your Dexterity saves advantage.")
    HELP = Action("Give advantage to an ally's next attack on a foe beside you.", Aim.FOE, link="against")
    HIDE = Action("Try to hide, where no foe sees you clearly.")
    SEARCH = Action("Look for hidden foes.")
    GRAPPLE = Action("In place of one attack, try to seize a foe.", Aim.FOE)
    SHOVE = Action("In place of one attack, try to knock a foe prone.", Aim.FOE)
    PUSH = Action("In place of one attack, try to shove a foe five feet away.", Aim.FOE)
    ESCAPE = Action("Try to break out of a grapple, a web or the like.", basic=True)
    RELEASE = Action("Let go of those whom you are grappling.")
    STAND = Action("Stand up, for half your speed.", basic=True)
    DROP = Action("Drop prone. Attacks on you have advantage from within 5 feet, and disadvantage from further.")
    STABILIZE = Action("Try to stop an ally beside you from dying.", Aim.ALLY)
    WAKE = Action("Shake an ally beside you out of a sleep or a trance.", Aim.ALLY)
    OPEN = Action("Open a door. A second door in a turn takes the action.", Aim.DIRECTION)
    SHUT = Action("Shut a door, at the same cost.", Aim.DIRECTION)
    RISE = Action("Fly five feet up.")
    DESCEND = Action("Fly five feet down.")
    BONUS_DASH = Action("Dash as a bonus action.", part_of="dash")
    BONUS_DISENGAGE = Action("Disengage as a bonus action.", part_of="disengage")
    BONUS_HIDE = Action("Hide as a bonus action.", part_of="hide")
    SMITE = Action("Spend a slot of that level on a Divine Smite.", dice=True, attack=True, counts="level")


class Terrain(Names):
    FLOOR = Tile(".", "floor")
    WALL = Tile("#", "a wall", "#57514a", solid=True)
    DIFFICULT = Tile(":", "difficult ground", "#c2b280", slow=True)
    WATER = Tile("~", "water", "#9cc3dd", slow=True)
    LOW_COVER = Tile("o", "low cover", "#a08a68", slow=True, cover=2)
    BARS = Tile("x", "bars", "#8a8f98", solid=True, cover=5)


class Stage(Names):
    ACTING = "The unit whose turn it is chooses what to do."
    PROVOKING = "A step waits for opportunity attacks."
    COUNTERING = "A spell waits for a counterspell."
    TARGETING = "The deed needs a target."
    PLACING = "Its area needs a place."
    DEFENDING = "Its target is hit, and may react."
    SMITING = "The attacker may smite."
    PAUSING = "A creature has burst, and another may be about to."
    STRIKING = "Between decisions: the deed reaches its target."
    LANDING = "Between decisions: the hit does its harm."
    FINISHING = "Between decisions: the deed is over."


class Ability(Names):
    STRENGTH = "Strength"
    DEXTERITY = "Dexterity"
    CONSTITUTION = "Constitution"
    INTELLIGENCE = "Intelligence"
    WISDOM = "Wisdom"
    CHARISMA = "Charisma"


class Damage(Names):
    BLUDGEONING = PIERCING = SLASHING = ACID = COLD = FIRE = FORCE = ""
    LIGHTNING = NECROTIC = POISON = PSYCHIC = RADIANT = THUNDER = ""


class Size(Names):
    """Each is set to the squares that it fills each way."""

    TINY = SMALL = MEDIUM = 1
    LARGE = 2
    HUGE = 3
    GARGANTUAN = 4


class Kind(Names):
    HUMANOID = ABERRATION = BEAST = CELESTIAL = CONSTRUCT = DRAGON = ELEMENTAL = ""
    FEY = FIEND = GIANT = MONSTROSITY = OOZE = PLANT = UNDEAD = ""


class Condition(Names):
    BLINDED = "It cannot see."
    CHARMED = "It cannot harm the one who charmed it."
    FRIGHTENED = "It cannot move nearer to what it fears, and has disadvantage while that is in sight."
    GRAPPLED = "Its speed is 0."
    INCAPACITATED = "It takes no actions or reactions."
    INVISIBLE = "It cannot be seen."
    PARALYZED = "It can do nothing, and a hit from beside it is critical."
    PETRIFIED = "It is stone, and out of the fight."
    POISONED = "It has disadvantage on attacks and checks."
    PRONE = "It lies on the ground."
    RESTRAINED = "Its speed is 0, it is easy to hit, and its attacks and Dexterity saves have disadvantage."
    STUNNED = "It can do nothing, and is easy to hit."
    UNCONSCIOUS = "It lies senseless, and a hit from beside it is critical."
    EXHAUSTED = "It has disadvantage on checks."
    SURPRISED = "It does nothing until its first turn has ended."
    DODGING = "It has taken the Dodge action."
    DISTRACTED = "The next attack by the helper's allies has advantage."
    GLIMMERING = "The next attack on it has advantage."
    OUTLINED = "Attacks on it have advantage, and invisibility does not help it."
    MOCKED = "Its next attack has disadvantage."
    CHILLED = "It is 10 feet slower."
    ROOTED = "Its speed is 0."
    SHOCKED = "It takes no reactions."
    WITHERED = "It regains no hit points."
    HAUNTED = "If it is undead, its attacks on the caster have disadvantage."
    BANED = "It takes a d4 from its attacks and saves."
    MARKED = "The hunter's weapons deal it a d6 more."
    TURNED = "It must flee, and takes no reactions."
    LETHARGIC = "It cannot move or take actions."
    BLESSED = "It adds a d4 to its attacks and saves."
    SHIELDED = "It has 5 more AC, and magic missiles do not harm it."
    FAITHFUL = "It has 2 more AC."
    MAGE_ARMORED = "Without armor, its AC is 13 plus its Dexterity."
    BARKSKINNED = "Its AC is at least 16."
    BLURRED = "Attacks on it have disadvantage."
    MIRRORED = "Its images may draw an attack."
    WARDED = "Otherworldly and undead foes have disadvantage against it, and cannot charm or frighten it."
    SHELTERED = "One who would attack it, or aim a harmful spell at it, must first make a Wisdom save."
    HOPEFUL = "It has advantage on Wisdom and death saves, and healing does the most that it can."
    STRIDING = "It is 10 feet faster."
    HASTED = "It has twice its speed, 2 more AC, advantage on Dexterity saves, and one more limited action."
    FLYING = "It can fly 60 feet."
    FAVORED = "Its weapons deal a d4 more radiant damage."
    CONSECRATED = "Its melee weapon is magical, and it adds its Charisma to hit."
    RAGING = "It resists weapons, hits harder, and cannot cast or concentrate."
    FRENZIED = "It can make a melee attack as a bonus action."
    RECKLESS = "Its melee attacks have advantage this turn, and attacks on it do until its next."


class Ending(Names):
    """What ends an effect before its time."""

    CONCENTRATION = "Its source stops concentrating."
    SAVE = "A save at the end of each of the target's turns."
    DAMAGE = "The target takes damage."
    SAVE_ON_DAMAGE = "A save, with advantage, whenever the target takes damage."
    SHAKING = "An ally spends an action."
    STRUGGLE = "An action and a Strength check."
    ESCAPE = "An action and an Athletics or Acrobatics check. It is a grapple, and ends as one does."
    ATTACKED = "The next attack on the target."
    ATTACKING = "The target's next attack."
    CASTING = "The target's next spell."
    HARMING = "The target's next attack, or its next spell on a foe."
    STONE = "One save at the end of the target's next turn. If that fails, it is petrified."


class Timer(Names):
    """When an effect loses a round."""

    SOURCE_START = "As its source's turn starts."
    SOURCE_END = "As its source's turn ends."
    TARGET_START = "As its target's turn starts."
    TARGET_END = "As its target's turn ends."


class Cost(Names):
    ACTION = "The action."
    ATTACK = "One attack of the Attack action."
    BONUS = "The bonus action."
    REACTION = "The reaction."
    FREE = "Nothing."
    GRANTED = "The bonus action, once something else has allowed it."
    DEATH = "It happens as the creature dies."
    CHARGE = "It adds to a hit after a charge."


class Whom(Names):
    FOE = ALLY = SELF = ""


class Shape(Names):
    NONE = "One target at a time."
    SPHERE = "Round a square within range."
    CUBE = "Within range, or with no range, beside the user."
    CONE = "From the user."
    LINE = "From the user, five feet wide."
    AROUND = "Round the user."


class Moment(Names):
    """When an area that lasts affects a unit."""

    APPEARS = "It is there when the area appears."
    ENTERS = "It enters for the first time in a turn."
    STARTS = "It starts its turn there."
    ENDS = "It ends its turn there."
    STEPS = "Each five feet that it moves into or within the area."


class Tag(Names):
    WEAPON = "It is a weapon attack."
    MAGICAL = "It is magical."
    STRENGTH = "It is a melee attack with Strength."
    SNEAKY = "It can carry a Sneak Attack."
    REROLLS = "Its damage dice that show 1 or 2 are rolled again."
    HALF = "A save halves the damage, and does not avoid it."
    CONCENTRATION = "It needs concentration."
    EVOCATION = "An evoker can sculpt it."
    SIGHT = "Its user must see the target."
    SEEN = "Its targets must be able to see."
    IGNORES_COVER = "Cover does not help the save."
    SPARES_FRIENDS = "Its area leaves the user's side alone."
    DISTINCT = "Each target must be another."
    POOL = "Its dice are hit points' worth of targets, the weakest first."
    SLEEP = "It is magical sleep."
    CHARM = "It fails against those who cannot be charmed."
    MISSILE = "The shield spell stops it."
    METAL = "It has advantage against metal armor."
    DIFFICULT = "Its area is difficult ground."
    WEB = "Its area is a web."
    HALVES_SPEED = "Speed is halved in its area."
    TEMPORARY = "Its healing is temporary hit points."
    DRAINS = "A failed save lowers the hit point maximum by the damage of the hit."
    PARALYZES_FALLEN = "One whom its poison drops is stable, poisoned and paralyzed."
    SWARMING = "It reaches only its user's space, and rolls half its dice once that is at half its hit points."
    BEFORE_ATTACKING = "It can be used only before the turn's first attack."
    ON_PRONE = "Its target must be prone."
    ON_UNHELD = "Its target must not be one that its user grapples."
    KNOCKS_OUT = "A save that fails by 5 or more also leaves the target unconscious, as long as it is poisoned."
    LIGHTLY = "That ends with damage or a shaking."
    WIT = "It does not affect an Intelligence of 4 or less."
    SPREADS = "Its area spreads round corners."
    POTION = "It is a potion."
    SHORT_REST = "A short rest gives its uses back."
    LOADING = "It is shot only once in an action."
    SPELL_ATTACK = "It is a spell attack, and no weapon."


class Special(Names):
    """What is not made from dice and conditions."""

    NONE = ""
    ACTION_SURGE = "One more action."
    RUSH = "Movement equal to the user's speed, toward a foe."
    LAY_ON_HANDS = "Heals from a pool of hit points."
    PRESERVE_LIFE = "Shares out hit points, up to half of each ally's maximum."
    TURN = "It turns, and may destroy, the undead."
    STABILIZE = "Stops a unit from dying."
    TELEPORT = "Moves the user."
    FLOATING_WEAPON = "Leaves a weapon that can strike again as a bonus action."
    MOVING_MARK = "Can be moved as a bonus action when its target drops."
    SHIELD = "A reaction to a hit, which raises AC."
    PARRY = "A reaction to a melee hit, which raises AC against it."
    HALVE = "A reaction to a hit, which halves its damage."
    COUNTER = "A reaction to a spell, which stops it."


class Trait(Names):
    NIMBLE_ESCAPE = "It can disengage or hide as a bonus action."
    CUNNING_ACTION = "It can dash, disengage or hide as a bonus action."
    FAST_HANDS = "It can work a second door as a bonus action."
    PACK_TACTICS = "It has advantage against a foe that is beside one of its allies."
    BLOOD_FRENZY = "Its melee attacks have advantage against the wounded."
    AMBUSHER = "It has advantage against those whom it surprised."
    GRAPPLER = "It has advantage against those whom it grapples."
    EYELESS = "It perceives nothing beyond its blindsight."
    KEEN_SENSES = "It has advantage on Perception."
    MAGIC_RESISTANCE = "It has advantage on saves against magic."
    GNOME_CUNNING = "It has advantage on Intelligence, Wisdom and Charisma saves against magic."
    DANGER_SENSE = "It has advantage on Dexterity saves while it can see and act."
    SLEEPLESS = "Magic cannot put it to sleep."
    UNDEAD_FORTITUDE = "A Constitution save can leave it with 1 hit point, unless the damage is radiant or critical."
    UNDYING = "At 0 hit points it dies only if it then fails to regenerate."
    RAMPAGE = "After it fells a foe on its turn, it can move half its speed and bite."
    FLYBY = "Its flight provokes no opportunity attacks."
    HOVER = "It does not fall."
    WEB_WALKER = "Webs do not hinder it."
    SWARM = "It shares spaces, reaches only its own, and gains no hit points of any kind."
    ARMORED = "It wears armor, so mage armor does nothing for it."
    SHIELD_BEARER = "It carries a shield, which adds to mage armor."
    METAL_ARMOR = "It wears metal armor."
    NOISY_ARMOR = "It has disadvantage on Stealth."
    DISCIPLE_OF_LIFE = "Its healing spells heal 2 more, plus the slot's level."
    SCULPT_SPELLS = "Its evocations spare as many allies as 1 plus the slot's level."
    DIVINE_SMITE = "It can spend a slot on a melee hit for 2d8 radiant damage or more."
    COLOSSUS_SLAYER = "Once a turn, its weapon deals a d8 more to the wounded."


class Done(Names):
    """What has happened in this turn."""

    ATTACK = "It has made an attack."
    DISENGAGE = "It has disengaged."
    DOOR = "It has worked a door."
    BONUS_SPELL = "It has cast a spell as a bonus action."
    FULL_SPELL = "It has cast a spell that is no cantrip of one action."
    EXTRA_DAMAGE = "It has dealt the damage that it has once a turn."
    CHARGE = "It has hit with a charge."
    RAMPAGE = "It has begun a rampage."
    QUARRY_DOWN = "The foe that it marked dropped before this turn."
    SHOT = "It has attacked or cast at range."


class Roll(Names):
    INITIATIVE = "for initiative"
    ATTACK = "to hit"
    DAMAGE = "for damage"
    SAVE = "to save"
    CHECK = "for a check"
    DEATH_SAVE = "for a death save"
    HEALING = "for healing"
    RECHARGE = "to recharge"
    BLESS = "for bless"
    BANE = "for bane"
    POOL = "for the hit points affected"
    IMAGE = "to see whether an image is struck"
    GUESS = "to guess"


class Bonus(Names):
    """The first six are in the order of `Ability`."""

    STRENGTH = "Strength"
    DEXTERITY = "Dexterity"
    CONSTITUTION = "Constitution"
    INTELLIGENCE = "Intelligence"
    WISDOM = "Wisdom"
    CHARISMA = "Charisma"
    ACROBATICS = "Acrobatics"
    ATHLETICS = "Athletics"
    MEDICINE = "Medicine"
    PERCEPTION = "Perception"
    STEALTH = "Stealth"
    ADVANTAGE = "dropped with advantage"
    DISADVANTAGE = "dropped with disadvantage"
    TO_HIT = "to hit"
    SACRED_WEAPON = "Sacred Weapon"
    ARMOR_CLASS = "AC"
    COVER = "cover"
    DAMAGE = "damage bonus"
    RAGE = "Rage"
    HEALING = "healing bonus"


class Event(Names):
    INITIATIVE = "{unit} has initiative {amount}."
    TURN = "It is the turn of {unit}."
    MOVE = "{unit} moves to column {amount}, row {against}."
    HEIGHT = "{unit} is {amount} feet up."
    BUMP = "{unit} runs into {target}."
    PUSHED = "{unit} is moved to column {amount}, row {against}."
    FALL = "{unit} falls {amount} feet."
    DOOR = "{unit} works a door."
    DASH = "{unit} dashes."
    DISENGAGE = "{unit} disengages."
    OPPORTUNITY = "{unit} makes an opportunity attack on {target}."
    ATTACK = "{unit} attacks with its {attack}."
    CAST = "{unit} casts {spell}."
    USE = "{unit} uses {feature}."
    AREA = "The area is centred on column {amount}, row {against}."
    COUNTERED = "The spell of {unit} fails."
    HIT = "{unit} hits {target}: {amount} against AC {against}."
    CRITICAL = "{unit} scores a critical hit on {target}."
    MISS = "{unit} misses {target}: {amount} against AC {against}."
    IMAGE = "{unit} destroys an image of {target}."
    IMAGE_MISSED = "{unit} aims at an image of {target}, and misses."
    SMITE = "{unit} smites with a slot of level {amount}."
    SAVE = "{unit} saves: {amount} against DC {against}."
    FAIL = "{unit} fails to save: {amount} against DC {against}."
    HELPLESS = "{unit} cannot save."
    SUCCESS = "{unit} succeeds: {amount} against {against}."
    FAILURE = "{unit} fails: {amount} against {against}."
    DAMAGE = "{target} takes {amount} damage, which leaves it at {against}."
    UNHARMED = "{unit} is not harmed."
    HEAL = "{unit} regains {amount} hit point{s}, and has {against}."
    TEMPORARY = "{unit} has {amount} temporary hit point{s}."
    DRAINED = "The hit point maximum of {unit} falls to {amount}."
    ENDURES = "{unit} stays up with 1 hit point."
    DOWN = "{unit} falls unconscious."
    DYING = "{unit} has made {amount} and failed {against} of its death saves."
    STABLE = "{unit} is stable."
    DEATH = "{unit} dies."
    GAIN = "{unit} is {condition}."
    LOSE = "{unit} is no longer {condition}."
    CONCENTRATION = "{unit} stops concentrating."
    RECHARGE = "{unit} can use {resource} again."
    HIDE = "{unit} hides."
    REVEALED = "{unit} is found at column {amount}, row {against}."
