"""What follows from a position that somebody wrote by hand."""

from quintain.envs.authoring import NOBODY, Outcome, Space, rule
from quintain.envs.games.trinakum.homebrew.knowing import moment_of
from quintain.envs.games.trinakum.roles.wylde import conjured_space
from quintain.envs.games.trinakum.rules.attacks import attack_numbers, best_weapon
from quintain.envs.games.trinakum.rules.defenses import end_guard
from quintain.envs.games.trinakum.rules.turns import judge
from quintain.envs.games.trinakum.state import Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Health, Phase, Verb


@rule
def infer(state: State, setup: Setup, given: State) -> None:
    actor, attack = state.units[state.actor], state.attack
    for index in range(setup.unit_count):
        infer_health(setup, state.units[index], given.units[index])
    if not given.turn.may_recover or (actor.health == Health.UP and not given.units[actor.id].health):
        state.turn.may_recover = actor.health == Health.DOWNED
    attacking = attack.attacker != NOBODY and attack.target_count > 0 and attack.targets[0].unit != NOBODY
    if not given.phase:
        answering = Phase.OPENING if actor.may_counter != NOBODY or actor.may_combine else Phase.TURN
        state.phase = Phase.TARGETED if attacking else answering
    if not given.turn.unit:
        provoker = actor.id if actor.may_counter == NOBODY else actor.may_counter
        state.turn.unit = attack.attacker if attacking else provoker
    if attacking:
        infer_attack(state, setup, given)
    elif state.outcome == Outcome.ONGOING and not given.outcome:
        state.outcome = judge(state, setup)


@rule
def infer_health(setup: Setup, unit: Unit, given: Unit) -> None:
    """Wounds stop at Maximum Wounds, where a unit is Downed. One that has fallen is prone, and holds nothing."""
    sheet = setup.sheets[unit.id]
    if not given.health and (given.life or given.wounds) and unit.health <= Health.DOWNED:
        unit.wounds = min(unit.wounds, sheet.max_wounds)
        fallen = Health.DOWNED if sheet.summoner == NOBODY else Health.ABSENT
        unit.health = Health.DEAD if unit.life == 0 else fallen if unit.wounds == sheet.max_wounds else Health.UP
    if unit.health == Health.DOWNED and not given.wounds:
        unit.wounds = sheet.max_wounds
    if unit.health == Health.DEAD and not given.life:
        unit.life = 0
    if Health.DOWNED <= unit.health <= Health.DEAD:
        unit.held_count = unit.held_count if given.held_count else 0
        unit.prone = unit.prone or not given.prone
        if not given.ward:
            end_guard(unit)


@rule
def infer_attack(state: State, setup: Setup, given: State) -> None:
    attack, written = state.attack, given.attack
    attacker, target = state.units[attack.attacker], state.units[attack.targets[0].unit]
    weapon = best_weapon(state, setup, attacker, target, attack.manner, attack.dice)
    verb = Verb.COUNTER if attack.manner == Manner.COUNTER else Verb.STRIKE + attack.manner
    moment = moment_of(target.id, attack.manner, attack.dice, weapon)
    bonus, wounds = attack_numbers(state, setup, attacker, verb, weapon, moment)
    attack.bonus = attack.bonus if written.bonus else bonus
    attack.wounds = attack.wounds if written.wounds else wounds
    attack.reach = attack.reach if written.reach else weapon.reach
    attack.heavy = attack.heavy if written.heavy else weapon.heavy
    attack.multiplies = attack.multiplies or not written.multiplies
    attack.gear = attack.gear if written.gear or not setup.has_brews else weapon.id


@rule
def origin(state: State, setup: Setup) -> Space:
    actor = state.units[state.actor]
    return conjured_space(state, actor) if state.phase == Phase.SENDING else actor.at
