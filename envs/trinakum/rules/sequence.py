"""The order of events within an attack. `attack.cursor` counts through those who have a say in each step."""

from quintain.envs.engine.compiling import rule
from quintain.envs.engine.fields import NOBODY
from quintain.envs.trinakum.roles.brut import can_crush, can_sweep
from quintain.envs.trinakum.roles.duelere import complete_attack_moves
from quintain.envs.trinakum.roles.vates import foresees
from quintain.envs.trinakum.rules.attacks import can_spare, deal_wounds, roll_attack, settle_hit
from quintain.envs.trinakum.rules.moments import chooses_on_hit, on_miss
from quintain.envs.trinakum.rules.reactions import NO_REACTION, reaction_to
from quintain.envs.trinakum.state import Attack, Setup, State, Unit
from quintain.envs.trinakum.vocabulary import Health, Phase


@rule
def current_target(state: State) -> Unit:
    return state.units[state.attack.targets[state.attack.cursor].unit]


@rule
def next_step(state: State, phase: int) -> None:
    state.phase, state.attack.cursor = phase, 0


@rule
def carry_on_attack(state: State, setup: Setup) -> int:
    """Plays the attack until somebody has a choice, and returns who. NOBODY means that it is over."""
    attack = state.attack
    attacker = state.units[attack.attacker]
    if state.phase == Phase.AIMING:
        if attack.cursor == 0 and can_sweep(setup, attack, attacker):
            return attacker.id
        next_step(state, Phase.TARGETED)
    if state.phase == Phase.TARGETED:
        while attack.cursor < attack.target_count:
            if reaction_to(setup, current_target(state), attack.manner) != NO_REACTION:
                return current_target(state).id
            attack.cursor += 1
        roll_attack(state)
        next_step(state, Phase.ROLLED)
    if state.phase == Phase.ROLLED:
        if attack.cursor == 0 and can_crush(setup, attack, attacker):
            return attacker.id
        next_step(state, Phase.FORESEEN)
    if state.phase == Phase.FORESEEN:
        while attack.cursor < setup.unit_count:
            if foresees(setup, state.units[attack.cursor], attacker):
                return attack.cursor
            attack.cursor += 1
        for place in range(attack.target_count):  # one roll meets every target's Defenses before any Wound lands
            aimed = attack.targets[place]
            aimed.hit = settle_hit(state, setup, attacker, state.units[aimed.unit], aimed.reaction)
        next_step(state, Phase.HIT)
    while attack.cursor < attack.target_count:
        target = current_target(state)
        if not attack.targets[attack.cursor].hit:
            on_miss(state, setup, attacker, target)
        elif attacker.health == Health.UP and (
            can_spare(setup, attack, target) or chooses_on_hit(state, setup, attacker)
        ):
            return attacker.id
        else:
            deal_wounds(state, setup, attacker, target)
        attack.cursor += 1
    complete_attack_moves(setup, attack, attacker)
    next_step(state, Phase.TURN)
    forget_attack(attack)
    return NOBODY


@rule
def forget_attack(attack: Attack) -> None:
    """So that positions which differ only in how they came about are the same to a search or a solver."""
    for die in range(attack.face_count):
        attack.faces[die] = 1
    for place in range(attack.target_count):
        attack.targets[place].unit, attack.targets[place].reaction, attack.targets[place].hit = NOBODY, 0, False
    attack.attacker, attack.heavy, attack.poisoned, attack.multiplies = NOBODY, False, False, False
    attack.manner = attack.dice = attack.bonus = attack.wounds = attack.reach = attack.face_count = (
        attack.target_count
    ) = 0
