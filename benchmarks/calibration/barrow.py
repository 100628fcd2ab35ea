"""Barrow: a dungeon skirmish with a d20 against armour class, classes and mana. Every number is ours."""

from quintain.envs.authoring import (
    NOBODY,
    Action,
    Aim,
    Array,
    BaseSetup,
    Battlefield,
    GridUnit,
    Initiative,
    Mortal,
    Names,
    Record,
    Tile,
    WithReactions,
    about,
    allowance,
    beside,
    cover,
    define_game,
    distance,
    duration,
    flag,
    foes_beside,
    harm,
    has,
    heal,
    in_range,
    is_ally,
    is_foe,
    is_open,
    next_turn,
    number,
    occupant,
    offer,
    offer_foes,
    offer_steps,
    on_board,
    per_unit,
    roll,
    rule,
    some_of,
    step,
    tile_at,
    touches,
)


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    DECLINE = Action("Let a chance to react go by.", basic=True, passes=True)
    MOVE = Action("Step one space.", Aim.DIRECTION, basic=True, costs="steps")
    ATTACK = Action("A d20 and bonus against armour class.", Aim.FOE, basic=True, attack=True, costs="actions")
    SWIPE = Action("Attack a foe as it steps away from you.", Aim.FOE, basic=True, attack=True, costs="reactions")
    MEND = Action("For a mana, give 2d4 hit points by touch.", Aim.ALLY, basic=True, costs="actions")
    GUARD = Action("Raise your armour class.", costs="actions")
    TRIP = Action("On a roll of 11, deal a d4 and leave the foe prone.", Aim.FOE, costs="actions")
    SHOVE = Action("On a roll of 11, push a foe back, or into what is behind it.", Aim.FOE, costs="actions")
    FINISH = Action("Attack a prone foe, with more dice of damage.", Aim.FOE, costs="actions")
    HOBBLE = Action("Throw a weighted cord up to 4 spaces, for a d4 and 2, and slow the foe.", Aim.FOE, costs="actions")
    FOCUS = Action("Give your next attack +2 to hit, and double its die.", costs="actions")
    RALLY = Action("Get a fallen ally within 6 spaces up, with a hit point.", Aim.ALLY)
    BLESS = Action("Add to another's attack rolls and damage for the whole fight.", Aim.ALLY, costs="actions")
    DAZE = Action("On a roll of 12, a foe within 3 spaces loses turns.", Aim.FOE, costs="actions")
    BLAST = Action("Deal d4s to a foe within 5 spaces and all next to it.", Aim.FOE, attack=True, costs="actions")


class Feat(Names):
    TRIP = "It can trip."
    SHOVE = "It can shove."
    FINISH = "It can finish."
    HOBBLE = "It can hobble."
    FOCUS = "It can focus."
    PRAYERS = "It can mend, rally and bless."
    DAZE = "It can daze."
    BLAST = "It can blast."


class Terrain(Names):
    FLOOR = Tile(".", "floor")
    WALL = Tile("#", "a wall", "#57514a", solid=True)
    RAILING = Tile("=", "a railing", "#b39572", solid=True, cover=1)
    BRAZIER = Tile("*", "a brazier", "#d9772b", solid=True, cover=1)


class HouseRules(Record):
    guard_bonus: int = number("Armour class from a guard.", 0, 10, default=3)
    guards_add_up: bool = flag("Guards add up, and last until their unit does something else.")
    doorway_bonus: int = number("More armour class from a guard between two solid spaces.", 0, 15, default=1)
    slam_damage: int = number("Damage from being shoved into something solid.", 0, 10, default=3)
    brazier_damage: int = number("Damage from being shoved into a brazier.", 0, 40, default=5)
    shove_refunds: bool = flag("A shove that succeeds gives the action back.")
    prone_turns: int = number("Turns that a tripped unit stays prone.", 1, 3, default=1)
    finish_always_hits: bool = flag("A finish needs no attack roll.")
    finish_dice: int = number("The d6s that a finish adds.", 1, 12, default=1)
    hobble_steps: int = number("Steps that a hobbled unit loses in each of two turns.", 0, 8, default=1)
    most_focus: int = number("How many times a unit can focus on one attack.", 1, 4, default=1)
    rally_is_free: bool = flag("A rally takes neither the action nor a mana.")
    bless_mana: int = number("What a blessing costs.", 0, 4, default=1)
    bless_bonus: int = number("What a blessing adds.", 1, 5, default=1)
    most_blessings: int = number("How many blessings a unit can have.", 1, 9, default=1)
    daze_mana: int = number("What a daze costs.", 0, 4, default=2)
    daze_turns: int = number("Turns that a daze takes away.", 1, 3, default=1)
    blast_mana: int = number("What a blast costs.", 0, 4, default=3)
    blast_dice: int = number("The d4s of a blast.", 1, 6, default=2)


class Setup(BaseSetup):
    house_rules: HouseRules


class Hero(Initiative, Mortal, GridUnit):
    hp: int = number("Hit points.", 0, 60, default=20)
    armour: int = number("Armour class.", 5, 25, default=13)
    bonus: int = number("Added to its d20s.", 0, 10, default=5)
    damage: int = number("The sides of its weapon's die.", 1, 12, default=6)
    reach: int = number("Its weapon's reach.", 1, 9, default=1)
    speed: int = number("Steps in a turn.", 1, 8, default=4)
    mana: int = number("Mana left.", 0, 9)
    feats: int = some_of(Feat, "What its class can do.")
    guard: int = number("Armour class from guarding.", 0, 30)
    focus: int = number("How many times it has focused.", 0, 4)
    blessings: int = number("Its blessings.", 0, 9)
    steps: int = allowance("Steps left.", 8, refill="speed")
    actions: int = allowance("Actions left.")
    reactions: int = allowance("Reactions left.")
    prone: int = duration("It has -2 to armour class and to hit.", 3)
    hobbled: int = duration("It has fewer steps.", 2)
    dazed: int = duration("It can neither act nor react.", 3)


class State(WithReactions):
    units: Array[Hero] = per_unit()


class Facts(Record):
    foe_in_reach: bool = about("a foe is in reach of your weapon")
    engaged: bool = about("a foe is next to you")
    acted: bool = about("you have used your action")
    ally_down: bool = about("an ally is down")
    foe_prone: bool = about("a foe is prone")
    foe_dazed: bool = about("a foe is dazed")
    distance: int = number("the distance to the nearest foe", 0, 12)
    hp: int = number("your hit points", 0, 60)
    mana: int = number("your mana", 0, 9)
    focus: int = number("the number of times that you have focused", 0, 4)
    round: int = number("the round", 0, 20)


@rule
def legal(state: State, setup: Setup) -> None:
    unit, rules = state.units[state.actor], setup.house_rules
    offer(state, Verb.END)
    if unit.dazed:
        return
    offer_steps(state, setup, Verb.MOVE)
    offer_foes(state, setup, Verb.ATTACK, unit.reach)
    offer(state, Verb.GUARD)
    if has(unit.feats, Feat.TRIP):
        offer_foes(state, setup, Verb.TRIP, 1)
    if has(unit.feats, Feat.SHOVE):
        offer_foes(state, setup, Verb.SHOVE, 1)
    if has(unit.feats, Feat.HOBBLE):
        offer_foes(state, setup, Verb.HOBBLE, 4)
    if has(unit.feats, Feat.FOCUS) and unit.focus < rules.most_focus:
        offer(state, Verb.FOCUS)
    if has(unit.feats, Feat.DAZE) and unit.mana >= rules.daze_mana:
        offer_foes(state, setup, Verb.DAZE, 3)
    if has(unit.feats, Feat.BLAST) and unit.mana >= rules.blast_mana:
        offer_foes(state, setup, Verb.BLAST, 5)
    for index in range(setup.unit_count):
        other = state.units[index]
        if has(unit.feats, Feat.FINISH) and is_foe(unit, other) and other.prone and touches(setup, unit, other):
            offer(state, Verb.FINISH, index)
        if has(unit.feats, Feat.PRAYERS) and is_ally(unit, other) and in_range(setup, unit, other, 6):
            if unit.mana and other.hp < other.max_hp and touches(setup, unit, other):
                offer(state, Verb.MEND, index)
            if other.down:
                if rules.rally_is_free or (unit.mana and unit.actions):
                    offer(state, Verb.RALLY, index)
            elif index != unit.id and unit.mana >= rules.bless_mana and other.blessings < rules.most_blessings:
                offer(state, Verb.BLESS, index)


@rule
def reactions(state: State, setup: Setup) -> None:
    unit, mover = state.units[state.actor], state.units[state.pending.unit]
    ready = unit.reach == 1 and not unit.dazed
    if state.pending.verb == Verb.MOVE and ready and is_foe(unit, mover) and touches(setup, unit, mover):
        x, y = beside(mover, state.pending.target)
        if abs(x - unit.at.x) > 1 or abs(y - unit.at.y) > 1:
            offer(state, Verb.SWIPE, mover.id)


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit, rules = state.units[state.actor], setup.house_rules
    if verb == Verb.END:
        next_turn(state, setup)
        begin_turn(state, setup)
        return
    if verb == Verb.GUARD:
        unit.guard = min(30, unit.guard + rules.guard_bonus + rules.doorway_bonus * in_doorway(setup, unit))
        return
    unit.guard = 0
    if verb == Verb.MOVE:
        step(state, setup, unit, target)
    elif verb == Verb.FOCUS:
        unit.focus += 1
    else:
        act_on(state, setup, verb, unit, state.units[target])


@rule
def begin_turn(state: State, setup: Setup) -> None:
    unit = state.units[state.actor]
    if unit.hobbled:
        unit.steps = max(0, unit.steps - setup.house_rules.hobble_steps)
    if not setup.house_rules.guards_add_up:
        unit.guard = 0


@rule
def act_on(state: State, setup: Setup, verb: int, unit: Hero, other: Hero) -> None:
    rules = setup.house_rules
    if verb == Verb.MEND:
        unit.mana -= 1
        heal(other, roll(state, unit.id, 2, 4))
    elif verb == Verb.RALLY:
        if not rules.rally_is_free:
            unit.mana, unit.actions = unit.mana - 1, 0
        heal(other, 1)
    elif verb == Verb.BLESS:
        unit.mana -= rules.bless_mana
        other.blessings += 1
    elif verb == Verb.DAZE:
        unit.mana -= rules.daze_mana
        if roll(state, unit.id, 1, 20) + unit.bonus >= 12:
            other.dazed = rules.daze_turns
    elif verb == Verb.BLAST:
        unit.mana -= rules.blast_mana
        damage = roll(state, unit.id, rules.blast_dice, 4)
        for index in range(setup.unit_count):
            if touches(setup, other, state.units[index]):
                harm(state.units[index], damage)
    elif verb == Verb.TRIP or verb == Verb.SHOVE:
        if roll(state, unit.id, 1, 20) + unit.bonus >= 11 + other.guard:
            if verb == Verb.SHOVE:
                push(state, setup, unit, other)
            else:
                other.prone = rules.prone_turns
                harm(other, roll(state, unit.id, 1, 4))
    else:
        attack(state, setup, verb, unit, other)


@rule
def attack(state: State, setup: Setup, verb: int, unit: Hero, foe: Hero) -> None:
    sure = verb == Verb.FINISH and setup.house_rules.finish_always_hits
    if sure or roll(state, unit.id, 1, 20) >= face_needed(state, setup, unit, foe):
        damage = roll(state, unit.id, 1, 4 if verb == Verb.HOBBLE else unit.damage) << unit.focus
        if verb == Verb.FINISH:
            damage += roll(state, unit.id, setup.house_rules.finish_dice, 6)
        if verb == Verb.HOBBLE:
            foe.hobbled = 2
        harm(foe, damage + 2 + unit.blessings * setup.house_rules.bless_bonus)
    unit.focus = 0


@rule
def face_needed(state: State, setup: Setup, unit: Hero, foe: Hero) -> int:
    """A 1 always misses, and a 20 always hits."""
    armour = foe.armour + foe.guard - 2 * min(1, foe.prone) + 2 * min(1, cover(state, setup, unit, foe))
    bonus = unit.bonus + 2 * (unit.focus - min(1, unit.prone)) + unit.blessings * setup.house_rules.bless_bonus
    return max(2, min(20, armour - bonus))


@rule
def push(state: State, setup: Setup, unit: Hero, foe: Hero) -> None:
    x, y, rules = 2 * foe.at.x - unit.at.x, 2 * foe.at.y - unit.at.y, setup.house_rules
    if not is_open(setup, x, y):
        burns = on_board(setup, x, y) and tile_at(setup, x, y) == Terrain.BRAZIER
        harm(foe, rules.brazier_damage if burns else rules.slam_damage)
    elif occupant(state, setup, x, y) == NOBODY:
        foe.at.x, foe.at.y = x, y
    else:
        return
    if rules.shove_refunds:
        unit.actions = 1


@rule
def in_doorway(setup: Setup, unit: Hero) -> bool:
    x, y = unit.at.x, unit.at.y
    across = is_open(setup, x - 1, y) or is_open(setup, x + 1, y)
    return not (across and (is_open(setup, x, y - 1) or is_open(setup, x, y + 1)))


@rule
def worth(state: State, setup: Setup, verb: int, target: int, dice: int) -> float:
    unit, total = state.units[state.actor], 0.0
    if verb == Verb.MEND:
        total = 5.0 + 10.0 * state.units[target].down
    elif verb == Verb.BLAST:
        for index in range(setup.unit_count):
            other = state.units[index]
            if not other.down and touches(setup, state.units[target], other):
                total += setup.house_rules.blast_dice * (-2.5 if other.side == unit.side else 2.5)
    elif verb == Verb.ATTACK or verb == Verb.SWIPE:
        foe = state.units[target]
        mean = (unit.damage + 1) / 2 * (1 << unit.focus) + 2 + unit.blessings * setup.house_rules.bless_bonus
        # Of two like targets, the one that is nearer to falling is worth more.
        total = (21 - face_needed(state, setup, unit, foe)) / 20 * mean * (1 + 2 / (1 + foe.hp))
    return max(0.0, total)


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    unit = state.units[state.actor]
    known.engaged, known.acted, known.round = foes_beside(state, setup, unit) > 0, unit.actions == 0, state.round
    known.hp, known.mana, known.focus, known.distance = unit.hp, unit.mana, unit.focus, 12
    for index in range(setup.unit_count):
        other = state.units[index]
        known.ally_down |= is_ally(unit, other) and other.down
        if is_foe(unit, other):
            known.foe_in_reach |= in_range(setup, unit, other, unit.reach)
            known.foe_prone |= other.prone > 0
            known.foe_dazed |= other.dazed > 0
            known.distance = min(known.distance, distance(unit, other))


BUILDS: dict[str, dict[str, object]] = {
    "fighter": {"hp": 28, "armour": 16, "damage": 8, "feats": ["trip", "shove"]},
    "rogue": {"hp": 25, "armour": 15, "bonus": 6, "speed": 5, "feats": ["finish", "shove"]},
    "priest": {"hp": 24, "armour": 14, "bonus": 3, "damage": 4, "mana": 2, "feats": ["prayers"]},
    "mage": {"hp": 18, "armour": 12, "bonus": 4, "damage": 4, "reach": 5, "mana": 3, "feats": ["daze", "blast"]},
    "archer": {"hp": 16, "bonus": 6, "reach": 7, "feats": ["focus", "hobble"]},
    "warden": {"hp": 28, "armour": 14, "damage": 8, "mana": 2, "feats": ["shove", "hobble", "focus", "daze"]},
    "ghoul": {"hp": 20, "armour": 12, "bonus": 4},
}
PLAIN = """
if ally down: mend weakest ally
best attack
if not foe in reach: move toward nearest foe
"""

GAME = define_game(
    "barrow",
    state=State,
    setup=Setup,
    verbs=Verb,
    legal=legal,
    apply=apply,
    reactions=(Verb.DECLINE, reactions),
    worth=worth,
    facts=(Facts, facts),
    plain=PLAIN,
    builds=BUILDS,
    battlefield=Battlefield(terrain=Terrain),
)
