"""What follows from a position that somebody wrote by hand."""

from collections.abc import Collection

from quintain.envs.authoring import NOBODY, Space
from quintain.envs.games.trinakum.homebrew.knowing import moment_of
from quintain.envs.games.trinakum.roles.wylde import conjured_space
from quintain.envs.games.trinakum.rules.attacks import attack_numbers, best_weapon
from quintain.envs.games.trinakum.state import Manner, Setup, State
from quintain.envs.games.trinakum.vocabulary import Health, Phase, Verb


def infer(state: State, setup: Setup, given: Collection[str]) -> None:
    actor, attack = state.units[state.actor], state.attack
    for unit in (state.units[index] for index in range(setup.unit_count)):
        if f"units[{unit.id}].health" not in given and unit.health == Health.UP:
            downed = unit.wounds == setup.sheets[unit.id].max_wounds
            unit.health = Health.DEAD if unit.life == 0 else Health.DOWNED if downed else Health.UP
        if unit.health in (Health.DOWNED, Health.UNCONSCIOUS, Health.DEAD) and f"units[{unit.id}].held" not in given:
            unit.held_count = 0
    if "turn.may_recover" not in given:
        state.turn.may_recover = actor.health == Health.DOWNED
    attacking = attack.attacker != NOBODY and attack.target_count > 0 and attack.targets[0].unit != NOBODY
    if "phase" not in given:
        answering = Phase.OPENING if actor.may_counter != NOBODY or actor.may_combine else Phase.TURN
        state.phase = Phase.TARGETED if attacking else answering
    if "turn.unit" not in given:
        provoker = actor.id if actor.may_counter == NOBODY else actor.may_counter
        state.turn.unit = attack.attacker if attacking else provoker
    if attacking:
        _infer_attack(state, setup, given)


def _infer_attack(state: State, setup: Setup, given: Collection[str]) -> None:
    attack = state.attack
    attacker, target = state.units[attack.attacker], state.units[attack.targets[0].unit]
    weapon = best_weapon(state, setup, attacker, target, attack.manner, attack.dice)
    verb = Verb.COUNTER if attack.manner == Manner.COUNTER else Verb.STRIKE + attack.manner
    moment = moment_of(target.id, attack.manner, attack.dice, weapon)
    bonus, wounds = attack_numbers(state, setup, attacker, verb, weapon, moment)
    follows = {"bonus": bonus, "wounds": wounds, "reach": weapon.reach, "heavy": weapon.heavy, "multiplies": True}
    for name, value in (follows | {"gear": weapon.id if setup.has_brews else attack.gear}).items():
        if f"attack.{name}" not in given:
            setattr(attack, name, value)


def origin(state: State) -> Space | None:
    return conjured_space(state, state.units[state.actor]) if state.phase == Phase.SENDING else None
