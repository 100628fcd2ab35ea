"""What the actor may do."""

from quintain.envs.authoring import offer, rule
from quintain.envs.games.trinakum.homebrew.using import offer_features, offer_free_attack, offer_targets
from quintain.envs.games.trinakum.homebrew.words import Trigger
from quintain.envs.games.trinakum.roles.brut import can_sweep, offer_sweeping_blow
from quintain.envs.games.trinakum.roles.duelere import offer_feint_and_taunt, offer_follow_ups, offer_opening
from quintain.envs.games.trinakum.roles.hood import offer_ambush
from quintain.envs.games.trinakum.roles.scirmishere import offer_running_blow
from quintain.envs.games.trinakum.roles.vates import offer_gift, offer_prophecy, offer_share_and_freeze
from quintain.envs.games.trinakum.roles.wicce import ATTRIBUTES, can_drink, offer_remedies
from quintain.envs.games.trinakum.roles.wylde import conjured_space, offer_directions, offer_summoning
from quintain.envs.games.trinakum.rules.attacks import can_spare
from quintain.envs.games.trinakum.rules.dying import can_recover
from quintain.envs.games.trinakum.rules.free_actions import offer_free_actions
from quintain.envs.games.trinakum.rules.moments import offer_on_hit
from quintain.envs.games.trinakum.rules.movement import offer_movement
from quintain.envs.games.trinakum.rules.pool import dice_available, has
from quintain.envs.games.trinakum.rules.reach import Reaches, on_the_field, reaches_of
from quintain.envs.games.trinakum.rules.reactions import offer_reaction
from quintain.envs.games.trinakum.rules.sequence import current_target, result_trigger
from quintain.envs.games.trinakum.rules.spells import spell_reaches
from quintain.envs.games.trinakum.rules.stances import offer_stances
from quintain.envs.games.trinakum.rules.weapons import offer_attacks
from quintain.envs.games.trinakum.state import Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Feature, Health, Phase, Verb


@rule
def legal(state: State, setup: Setup) -> None:
    unit, phase = state.units[state.actor], state.phase
    dice = dice_available(state, unit)
    if phase == Phase.TURN and unit.health != Health.UP:
        offer(state, Verb.END)
        if can_recover(state, unit):
            offer(state, Verb.RECOVER)
    elif phase == Phase.TURN:
        offer_movement(state, setup, unit, dice)
        if not state.turn.must_step:
            offer(state, Verb.END)
            melee, ranged, caster = reaches_of(setup, unit) if dice else Reaches(0, 0, 0)
            if melee:
                offer_attacks(state, setup, unit, Verb.STRIKE, Manner.STRIKE, melee, dice)
            if ranged:
                offer_attacks(state, setup, unit, Verb.SHOOT, Manner.SHOOT, ranged, dice)
            if caster:
                offer_attacks(state, setup, unit, Verb.CAST, Manner.CAST, caster, dice)
            offer_stances(state, setup, unit, melee, max(melee, ranged, caster), dice)
            offer_free_actions(state, setup, unit)
            offer_feint_and_taunt(state, setup, unit, dice)
            if can_drink(setup, unit, dice):
                offer(state, Verb.DRINK)
            if setup.sheets[unit.id].knows_spells:
                offer_spells(state, setup, unit, dice)
            if setup.has_brews:
                offer_features(state, setup, unit, Trigger.ACTION)
    elif phase == Phase.COMBINATION:
        offer_follow_ups(state, setup, unit, dice)
    elif phase == Phase.CHOOSING:
        offer_targets(state, setup, unit)
    elif phase == Phase.BLESSING:
        for which in range(ATTRIBUTES):
            offer(state, Verb.RAISE, which)
    else:
        offer(state, Verb.DECLINE)
        offer_options(state, setup, unit, dice)


@rule
def offer_options(state: State, setup: Setup, unit: Unit, dice: int) -> None:
    """The choices that may be declined."""
    phase = state.phase
    if phase == Phase.AMBUSH:
        offer_ambush(state, setup, unit, dice)
    elif phase == Phase.OPENING:
        offer_opening(state, setup, unit, dice)
    elif phase == Phase.RUNNING_BLOW:
        offer_running_blow(state, setup, unit)
    elif phase == Phase.SENDING:
        offer_directions(state, setup, Verb.SEND, conjured_space(state, unit))
    elif phase == Phase.CHANCE:
        offer_features(state, setup, unit, state.turn.chance)
    elif phase == Phase.FREE_ATTACK:
        offer_free_attack(state, setup, unit)
    elif phase == Phase.AIMING:
        if can_sweep(setup, state.attack, unit):
            offer_sweeping_blow(state, setup, unit)
        offer_features(state, setup, unit, Trigger.BEFORE_ROLL)
    elif phase == Phase.TARGETED:
        offer_reaction(state, setup, unit, dice)
        offer_features(state, setup, unit, Trigger.TARGETED)
    elif phase == Phase.ROLLED:
        offer(state, Verb.CRUSHING_MISS)
    elif phase == Phase.FORESEEN:
        offer_prophecy(state, setup, unit, dice)
    else:
        target = current_target(state)
        if result_trigger(state.attack) == Trigger.HIT and on_the_field(target):
            offer_on_hit(state, setup, unit, target)
            if can_spare(setup, state.attack, target):
                offer(state, Verb.KNOCK_OUT)
        offer_features(state, setup, unit, result_trigger(state.attack))


@rule
def offer_spells(state: State, setup: Setup, caster: Unit, dice: int) -> None:
    offer_share_and_freeze(state, setup, caster, dice)
    if has(setup, caster, Feature.SUMMONING):
        offer_summoning(state, setup, caster, dice)
    for index in range(setup.unit_count):
        target = state.units[index]
        if target.side == caster.side and spell_reaches(setup, caster, target):
            offer_remedies(state, setup, caster, target, dice)
            offer_gift(state, setup, caster, target)
