"""The order of events within an attack. `attack.cursor` counts through those who have a say in each step."""

from quintain.envs.authoring import NOBODY, NOTHING, rule
from quintain.envs.games.trinakum.homebrew.using import may_choose, set_off
from quintain.envs.games.trinakum.homebrew.words import Trigger
from quintain.envs.games.trinakum.roles.brut import can_crush, can_sweep
from quintain.envs.games.trinakum.roles.duelere import complete_attack_moves
from quintain.envs.games.trinakum.roles.vates import foresees
from quintain.envs.games.trinakum.rules.attacks import can_spare, deal_wounds, roll_attack, settle_hit
from quintain.envs.games.trinakum.rules.moments import chooses_on_hit, on_miss
from quintain.envs.games.trinakum.rules.reach import on_the_field
from quintain.envs.games.trinakum.rules.reactions import NO_REACTION, reaction_to
from quintain.envs.games.trinakum.state import Attack, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Health, Phase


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
        if attack.cursor == 0 and may_aim(state, setup, attacker):
            return attacker.id
        next_step(state, Phase.TARGETED)
        if setup.has_brews:
            set_off_for_each_target(state, setup, attacker)
    if state.phase == Phase.TARGETED:
        while attack.cursor < attack.target_count and attacker.health == Health.UP:
            target = current_target(state)
            reacts = reaction_to(setup, target, attack.manner) != NO_REACTION
            if reacts or may_choose(state, setup, target, Trigger.TARGETED):
                return target.id
            attack.cursor += 1
        if attacker.health != Health.UP:  # homebrew has felled it before it could roll
            return finish_attack(state, setup, attacker)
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
        if setup.has_brews:
            set_off_for_each_target(state, setup, attacker)
    while attack.cursor < attack.target_count:
        target = current_target(state)
        if attacker.health == Health.UP and has_last_word(state, setup, attacker, target):
            return attacker.id
        conclude(state, setup, attacker, target, True)
        attack.cursor += 1
    return finish_attack(state, setup, attacker)


@rule
def may_aim(state: State, setup: Setup, attacker: Unit) -> bool:
    sweeps = attacker.health == Health.UP and can_sweep(setup, state.attack, attacker)
    return sweeps or may_choose(state, setup, attacker, Trigger.BEFORE_ROLL)


@rule
def result_trigger(attack: Attack) -> int:
    return Trigger.HIT if attack.targets[attack.cursor].hit else Trigger.MISS


@rule
def has_last_word(state: State, setup: Setup, attacker: Unit, target: Unit) -> bool:
    """The attacker has a choice about what its hit or its miss does."""
    attack = state.attack
    lands = attack.targets[attack.cursor].hit and on_the_field(target)
    if lands and (can_spare(setup, attack, target) or chooses_on_hit(state, setup, attacker)):
        return True
    return may_choose(state, setup, attacker, result_trigger(attack))


@rule
def conclude(state: State, setup: Setup, attacker: Unit, target: Unit, wounding: bool) -> None:
    if not state.attack.targets[state.attack.cursor].hit:
        on_miss(state, setup, attacker, target)
        return
    if wounding:
        deal_wounds(state, setup, attacker, target)
    if setup.has_brews:
        set_off(state, setup, target, Trigger.WAS_HIT)


@rule
def set_off_for_each_target(state: State, setup: Setup, attacker: Unit) -> None:
    """Automatic homebrew comes before anybody's choices in that step."""
    attack = state.attack
    for place in range(attack.target_count):
        attack.cursor = place
        if state.phase == Phase.HIT:
            set_off(state, setup, attacker, result_trigger(attack))
        elif attacker.health == Health.UP:
            set_off(state, setup, current_target(state), Trigger.TARGETED)
    attack.cursor = 0


@rule
def finish_attack(state: State, setup: Setup, attacker: Unit) -> int:
    complete_attack_moves(setup, state.attack, attacker)
    next_step(state, Phase.TURN)
    forget_attack(state.attack)
    return NOBODY


@rule
def forget_attack(attack: Attack) -> None:
    """So that positions which differ only in how they came about are the same to a search or a solver."""
    for die in range(attack.face_count):
        attack.faces[die] = 1
    for place in range(attack.target_count):
        attack.targets[place].unit, attack.targets[place].reaction, attack.targets[place].hit = NOBODY, 0, False
        attack.targets[place].extra_wounds = 0
    attack.gear, attack.run, attack.again, attack.from_hiding = NOTHING, 0, False, False
    attack.attacker, attack.heavy, attack.poisoned, attack.multiplies = NOBODY, False, False, False
    attack.manner = attack.dice = attack.bonus = attack.wounds = attack.reach = 0
    attack.face_count = attack.target_count = 0
