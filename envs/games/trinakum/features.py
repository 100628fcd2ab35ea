"""A position as a flat list of numbers, from one unit's point of view. It is the same length in every scenario."""

from quintain.envs.authoring import (
    NOBODY,
    NOTHING,
    Array,
    Ranking,
    Record,
    Surroundings,
    about,
    array,
    describe_surroundings,
    distance,
    nearby_gear,
    ranking_of,
    rule,
    scaled,
)
from quintain.envs.games.trinakum.appraisal import find_paths, is_missing, progress
from quintain.envs.games.trinakum.homebrew.knowing import brews_of
from quintain.envs.games.trinakum.homebrew.words import Trigger
from quintain.envs.games.trinakum.odds import mean_multiplier
from quintain.envs.games.trinakum.roles.brut import is_target
from quintain.envs.games.trinakum.rules.defenses import defenses, menace_on, stance_bonus, taunt_on
from quintain.envs.games.trinakum.rules.dying import wounds_left
from quintain.envs.games.trinakum.rules.moments import before_roll
from quintain.envs.games.trinakum.rules.movement import moves_left
from quintain.envs.games.trinakum.rules.pool import attribute, dice_available
from quintain.envs.games.trinakum.rules.reach import (
    ANY_KIND,
    free_directions,
    reach_of,
    weapon_in,
    weapon_slots,
    within,
)
from quintain.envs.games.trinakum.rules.reactions import NO_REACTION, reaction_to
from quintain.envs.games.trinakum.state import FULL_LIFE, MOST_DICE, POOL, Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Feature, Health, Kind, Phase

FOES, ALLIES, GEAR_SLOTS, BREW_SLOTS = 3, 3, 10, 10
ATTRIBUTES, FEATURES = len(Attribute), len(Feature)


class Seen(Record):
    present: float = about("1 if there is such a unit.")
    east: float = about("Its column less the viewer's, over 8.")
    south: float = about("Its row less the viewer's, over 8.")
    distance: float = about("Spaces away, over 8.")
    in_reach: float = about("The viewer's weapons reach it.")
    reaches: float = about("Its weapons reach the viewer.")
    reach: float = about("Its longest reach, over 4.")
    bonus: float = about("Its best attack bonus, over 16.")
    downed: float = about("It is Downed.")
    prone: float = about("It is prone.")
    health: float = about("The share of its Wounds that it has left.")
    wounds_left: float = about("Those Wounds, over 20.")
    life: float = about("Its LIFE, over 100.")
    dice: float = about("The dice that it can spend, over 6.")
    defenses: float = about("Its Defenses, over 40.")
    raised: float = about("The part of them from EVADE, GUARD and protect, over 20.")
    reacts: float = about("It has a reaction to a STRIKE.")
    menaced: float = about("The MENACE on it, over 20.")
    feinted: float = about("The viewer's Feint on it, over 20.")
    weakened: float = about("The Taunts and hex on it, over 20.")
    hidden: float = about("It is hiding from the viewer.")
    blind: float = about("The viewer is hiding from it.")
    avenged: float = about("Wounding it will be avenged.")
    role: float = about("1 if it is making the attack in progress, and -1 if it is a target.")


class Carried(Record):
    where: float = about("1 in hand, 0.5 stowed, and -1 if only on the ground nearby.")
    reach: float = about("Over 4.")
    dice: float = about("The most that it takes, over 6.")


class Brewed(Record):
    ready: float = about("1 if the viewer has it, 0.5 if it is used up, and -1 if only the nearest foe has it.")
    trigger: float = about("Its trigger's number, over 9.")
    cost: float = about("The fewest dice that it costs, over 3.")
    aim: float = about("1 if it harms, -1 if it helps, and 0 if both.")


class Features(Record):
    allies: Array[Seen] = array(ALLIES, about("The viewer, then its nearest allies."))
    foes: Array[Seen] = array(FOES, about("The nearest foes."))
    gear: Array[Carried] = array(GEAR_SLOTS, about("Each kind of gear that the viewer has or can pick up."))
    brews: Array[Brewed] = array(BREW_SLOTS, about("Each homebrew feature: our five drafts, then a scenario's own."))
    attributes: Array[float] = array(ATTRIBUTES, about("The viewer's attributes, over 8."))
    features: Array[float] = array(FEATURES, about("The features that it has."))
    phase: Array[float] = array(len(Phase), about("The kind of decision that is pending."))
    ground: Surroundings = about("What is around the viewer.")
    faces: Array[float] = array(6, about("How many dice of the attack roll show each face, over 3."))
    odds: Array[float] = array(POOL, about("The chance to hit the nearest foe with one die, two and three, roughly."))
    risks: Array[float] = array(POOL, about("The same for that foe's attack on the viewer."))
    path: float = about("Steps to the nearest foe, over 16.")
    level: float = about("The viewer's level, over 9.")
    round: float = about("The share of the rounds that has begun.")
    progress: float = about("How near its side is to winning.")
    peril: float = about("How near the other side is.")
    own_turn: float = about("It is the viewer's turn.")
    moves_left: float = about("The MOVEs left in this turn, over 2.")
    attacked: float = about("This turn's unit has attacked.")
    run: float = about("Steps since its last other action, over 8.")
    moves_completed: float = about("The viewer's Duelere Moves this turn, over 4.")
    combinations: float = about("Its combinations this turn, over 2.")
    potions: float = about("Its potions, over 3.")
    poisoned: float = about("Its weapon is poisoned.")
    frozen_face: float = about("The face that it keeps, over 6.")
    attack_dice: float = about("The dice of the attack in progress, over 6.")
    attack_bonus: float = about("Its bonus, over 20.")
    attack_wounds: float = about("Its Wounds, over 8.")
    attack_hits: float = about("1 if its roll hits as it stands, and -1 if it misses.")


@rule
def threat(setup: Setup, unit: Unit) -> tuple[int, int]:
    """Its longest reach, and its best attack bonus."""
    reach, bonus = 0, 0
    for slot in range(weapon_slots(setup, unit)):
        weapon = weapon_in(setup, unit, slot)
        if weapon.kind != Kind.NONE:
            reach = max(reach, weapon.reach)
            bonus = max(bonus, before_roll(setup, unit, weapon, weapon.kind - Kind.MELEE + Manner.STRIKE))
    return reach, bonus


@rule
def part_in_attack(state: State, unit: Unit) -> int:
    if state.phase < Phase.AIMING:
        return 0
    return 1 if state.attack.attacker == unit.id else -1 if is_target(state.attack, unit) else 0


@rule
def describe(state: State, setup: Setup, viewer: Unit, viewer_reach: int, unit: Unit, seen: Seen) -> tuple[int, int]:
    """Returns its best attack bonus, and the total that hits it."""
    reach, bonus = threat(setup, unit)
    guarded, menace = defenses(state, setup, unit), menace_on(state, setup, unit)
    seen.present = 1.0
    seen.east, seen.south = scaled(unit.at.x - viewer.at.x, 8), scaled(unit.at.y - viewer.at.y, 8)
    gap, sighted = distance(unit.at, viewer.at), within(setup, viewer.at, unit, max(reach, viewer_reach))
    seen.distance = scaled(gap, 8)
    seen.in_reach, seen.reaches = sighted and max(gap, 1) <= viewer_reach, sighted and max(gap, 1) <= reach
    seen.reach, seen.bonus = scaled(reach, 4), scaled(bonus, 16)
    seen.downed, seen.prone = unit.health != Health.UP, unit.prone
    seen.health = scaled(wounds_left(setup, unit), setup.sheets[unit.id].max_wounds)
    seen.wounds_left, seen.life = scaled(wounds_left(setup, unit), 20), scaled(unit.life, FULL_LIFE)
    seen.dice = scaled(dice_available(state, unit), MOST_DICE)
    seen.defenses, seen.raised = scaled(guarded, 40), scaled(stance_bonus(state, setup, unit), 20)
    brewed = setup.has_brews and brews_of(setup, unit, setup.no_weapon) & setup.brews_at[Trigger.TARGETED] != 0
    seen.reacts = brewed or reaction_to(setup, unit, Manner.STRIKE) != NO_REACTION
    seen.menaced, seen.feinted = scaled(menace, 20), scaled(viewer.feinting[unit.id], 20)
    seen.weakened = scaled(taunt_on(state, setup, unit) + unit.spells.hex, 20)
    seen.hidden, seen.blind = unit.hiding_from[viewer.id] > 0, viewer.hiding_from[unit.id] > 0
    seen.avenged, seen.role = unit.spells.avenged_by != NOBODY, part_in_attack(state, unit)
    return bonus, guarded - menace


@rule
def describe_gear(setup: Setup, gear: int, where: float, out: Features) -> None:
    if gear < GEAR_SLOTS:
        slot = out.gear[gear]
        slot.where, slot.reach = where, scaled(setup.gear[gear].reach, 4)
        slot.dice = scaled(setup.gear[gear].most_dice, 6)


@rule
def describe_viewer(state: State, setup: Setup, viewer: Unit, out: Features) -> None:
    sheet, nearby = setup.sheets[viewer.id], nearby_gear(state, setup, viewer.at)
    for gear in range(setup.gear_count if nearby else 0):
        if (nearby >> gear) & 1:
            describe_gear(setup, gear, -1.0, out)
    for place in range(viewer.stowed_count):
        describe_gear(setup, viewer.stowed[place], 0.5, out)
    for hand in range(viewer.held_count):
        describe_gear(setup, viewer.held[hand], 1.0, out)
    for which in range(ATTRIBUTES):
        out.attributes[which] = scaled(attribute(setup, viewer, which), 8)
    for feature in range(FEATURES):
        out.features[feature] = sheet.features[feature]
    out.level, out.moves_completed = scaled(sheet.level, 9), scaled(viewer.moves_completed, 4)
    out.combinations, out.potions = scaled(viewer.combinations, 2), scaled(viewer.spells.potions, 3)
    out.poisoned, out.frozen_face = viewer.spells.poisoned != NOTHING, scaled(viewer.spells.frozen_face, 6)


@rule
def describe_brews(state: State, setup: Setup, viewer: Unit, ranking: Ranking, out: Features) -> None:
    own = brews_of(setup, viewer, setup.no_weapon)
    foes = brews_of(setup, state.units[ranking.foes[0]], setup.no_weapon) if ranking.foe_count else 0
    for number in range(min(setup.brew_count, BREW_SLOTS)):
        brew, slot = setup.brews[number], out.brews[number]
        if ((own | foes) >> number) & 1:
            used_up = brew.limit != 0 and brew.limit <= viewer.uses[number]
            slot.ready = -1.0 if not (own >> number) & 1 else 0.5 if used_up else 1.0
            slot.trigger, slot.cost = scaled(brew.trigger, 9), scaled(brew.least_dice, 3)
            slot.aim = brew.harms - brew.helps


@rule
def describe_odds(needed: int, out: Array[float]) -> None:
    """A network is slow to learn this from a bonus and Defenses that both grow with level."""
    for dice in range(POOL):
        out[dice] = min(mean_multiplier(dice + 1, needed, True), 1.0)


@rule
def describe_ground(state: State, setup: Setup, viewer: Unit, ranking: Ranking, out: Features) -> None:
    goal = state.units[ranking.foes[0]].at if ranking.foe_count else viewer.at
    out.path = scaled(find_paths(state, setup, viewer, goal), 16)
    describe_surroundings(state, setup, viewer, free_directions(state, setup, viewer.at), out.ground)


@rule
def describe_attack(state: State, setup: Setup, out: Features) -> None:
    attack = state.attack
    out.attack_dice, out.attack_bonus = scaled(attack.dice, 6), scaled(attack.bonus, 20)
    out.attack_wounds = scaled(attack.wounds, 8)
    for die in range(attack.face_count):
        out.faces[attack.faces[die] - 1] = min(out.faces[attack.faces[die] - 1] + 1 / 3, 1.0)
    if state.phase >= Phase.ROLLED:
        misses = state.phase < Phase.HIT and is_missing(state, setup, state.units[attack.attacker])
        out.attack_hits = -1.0 if misses else 1.0


@rule
def features(state: State, setup: Setup, viewer_id: int, out: Features) -> None:
    ranking = ranking_of(state)
    viewer, turn = state.units[viewer_id], state.turn
    reach = reach_of(setup, viewer, ANY_KIND)
    own_bonus, own_mark = describe(state, setup, viewer, reach, viewer, out.allies[0])
    for slot in range(1, min(ranking.ally_count, ALLIES)):
        describe(state, setup, viewer, reach, state.units[ranking.allies[slot]], out.allies[slot])
    for slot in range(min(ranking.foe_count, FOES)):
        bonus, mark = describe(state, setup, viewer, reach, state.units[ranking.foes[slot]], out.foes[slot])
        if slot == 0:
            describe_odds(mark - own_bonus, out.odds)
            describe_odds(own_mark - bonus, out.risks)
    describe_viewer(state, setup, viewer, out)
    describe_ground(state, setup, viewer, ranking, out)
    if setup.has_brews:
        describe_brews(state, setup, viewer, ranking, out)
    if state.phase >= Phase.AIMING:
        describe_attack(state, setup, out)
    out.phase[state.phase] = 1.0
    out.round = scaled(state.round, setup.rounds)
    out.progress, out.peril = progress(state, setup, viewer.side), progress(state, setup, 1 - viewer.side)
    out.own_turn, out.attacked, out.run = turn.unit == viewer.id, turn.attacked, scaled(turn.run, 8)
    out.moves_left = scaled(moves_left(state, setup, state.units[turn.unit]), 2)
