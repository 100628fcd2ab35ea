"""The Scirmishere. Effortless speed is with MOVE, and one-handed polearms are with the gear."""

from quintain.envs.authoring import note, offer, rule
from quintain.envs.games.trinakum.house_rules import ChargeCounts, RunningBlow
from quintain.envs.games.trinakum.roles.training import Archetype, Grant
from quintain.envs.games.trinakum.rules.defenses import defenses
from quintain.envs.games.trinakum.rules.pool import attribute, has, note_multiplier
from quintain.envs.games.trinakum.rules.reach import ANY_KIND, can_attack, reach_of, weapon_in, weapon_slots, within
from quintain.envs.games.trinakum.rules.wounding import inflict
from quintain.envs.games.trinakum.state import Gear, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Event, Feature, Verb

FEATURES = {
    Feature.POLEARM_MASTER: 1,
    Feature.CHARGE: 1,
    Feature.QUICK_REFLEXES: 3,
    Feature.USEFUL_REACH: 3,
    Feature.RUNNING_BLOW: 5,
    Feature.EFFORTLESS_SPEED: 7,
    Feature.DOUBLE_JAB: 9,
}
SCIRMISHERE = Archetype(
    "scirmishere",
    lambda rules: Grant({Attribute.SPEED: 2}, FEATURES, rules.scirmishere_wounds, {5: rules.scirmishere_wounds_at_5}),
    gear=("spear",),
    raises=(Attribute.SENSE, Attribute.CUNNING),
)


@rule
def polearm_master(setup: Setup, unit: Unit, weapon: Gear) -> int:
    """SPEED adds to a polearm STRIKE."""
    return attribute(setup, unit, Attribute.SPEED) if weapon.polearm and has(setup, unit, Feature.POLEARM_MASTER) else 0


@rule
def charge(state: State, setup: Setup, unit: Unit) -> int:
    """A STRIKE straight after a MOVE or SPRINT deals one more Wound for each space moved."""
    turn, counts = state.turn, setup.house_rules.charge_counts
    if not (has(setup, unit, Feature.CHARGE) and turn.unit == unit.id and turn.just_moved):
        return 0
    steps = turn.last_step if counts == ChargeCounts.LAST_ACTION else turn.steps
    steps = turn.run if counts == ChargeCounts.UNBROKEN_RUN else steps
    return min(steps, setup.house_rules.most_charge) if setup.house_rules.most_charge else steps


@rule
def double_jab(setup: Setup, unit: Unit, weapon: Gear, wounds: int) -> int:
    """A polearm STRIKE deals two Wounds."""
    return max(wounds, 2) if weapon.polearm and has(setup, unit, Feature.DOUBLE_JAB) else wounds


@rule
def useful_reach(setup: Setup, unit: Unit, target: Unit, usual: int) -> int:
    """With a polearm, GUARD and MENACE use SPEED where that is higher than the usual attribute."""
    useful_reach = has(setup, unit, Feature.USEFUL_REACH)
    if useful_reach and attribute(setup, unit, Attribute.SPEED) > attribute(setup, unit, usual):
        for slot in range(weapon_slots(setup, unit)):
            weapon = weapon_in(setup, unit, slot)
            if weapon.polearm and within(setup, unit.at, target, weapon.reach):
                return Attribute.SPEED
    return usual


@rule
def has_running_blow(state: State, setup: Setup, unit: Unit) -> bool:
    spent = state.turn.running_blow_dealt and setup.house_rules.running_blow == RunningBlow.ONCE_A_TURN
    return has(setup, unit, Feature.RUNNING_BLOW) and not spent


@rule
def offer_running_blow(state: State, setup: Setup, unit: Unit) -> None:
    """One target that was in range before the SPRINT, or is after it."""
    reach = reach_of(setup, unit, ANY_KIND)
    for index in range(setup.unit_count):
        foe = state.units[index]
        passed = within(setup, unit.at, foe, reach) or within(setup, state.turn.came_from, foe, reach)
        if passed and can_attack(state, unit, foe):
            offer(state, Verb.RUNNING_BLOW, index)


@rule
def running_blow_wounds(state: State, setup: Setup, target: Unit) -> int:
    """One Wound, which the SPRINT's sixes multiply."""
    rolls_to_hit = setup.house_rules.running_blow == RunningBlow.ROLL_TO_HIT
    misses = rolls_to_hit and state.turn.sprint_total < defenses(state, setup, target)
    return 0 if misses else state.turn.sprint_multiplier


@rule
def running_blow(state: State, setup: Setup, unit: Unit, target: Unit) -> None:
    state.turn.running_blow_dealt = state.turn.attacked = True
    wounds = running_blow_wounds(state, setup, target)
    if wounds:
        note(state, Event.RUNNING_BLOW, unit.id, target.id)
        note_multiplier(state, unit, wounds)
        inflict(state, setup, unit, target, wounds)
    else:
        note(state, Event.MISS, unit.id, target.id, state.turn.sprint_total, defenses(state, setup, target))
