"""When homebrew features take place. At one moment all that are automatic do, and then one may be chosen."""

from quintain.envs.authoring import NOBODY, NOTHING, allowed, offer, offered, rule, withdraw
from quintain.envs.games.trinakum.homebrew.effects import can_afford, lands, pay_for, take_effect
from quintain.envs.games.trinakum.homebrew.knowing import Moment, brews_of, conditions_hold, moment_of, paid, peaceful
from quintain.envs.games.trinakum.homebrew.records import Brew
from quintain.envs.games.trinakum.homebrew.words import Aimed, Trigger
from quintain.envs.games.trinakum.rules.acting import begin_action, leave_hiding
from quintain.envs.games.trinakum.rules.reach import can_attack, can_target, within
from quintain.envs.games.trinakum.rules.weapons import dice_against, offer_with
from quintain.envs.games.trinakum.state import Gear, Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Health, Phase, Verb


@rule
def weapon_of_attack(state: State, setup: Setup) -> Gear:
    attack = state.attack
    return setup.sheets[attack.attacker].natural if attack.gear == NOTHING else setup.gear[attack.gear]


@rule
def present_moment(state: State, setup: Setup, user: Unit) -> Moment:
    """In an attack, a feature's target is the other party."""
    attack = state.attack
    if state.phase < Phase.AIMING:
        return peaceful(setup, user.id)
    aimed = attack.targets[0 if state.phase == Phase.AIMING else attack.cursor].unit
    target = aimed if user.id == attack.attacker else attack.attacker
    return moment_of(target, attack.manner, attack.dice, weapon_of_attack(state, setup))


@rule
def brews_now(state: State, setup: Setup, user: Unit, trigger: int) -> int:
    """A bit for each that has this trigger. Only a unit that is up uses any."""
    if not setup.brews_at[trigger] or user.health != Health.UP:
        return 0
    weapon = weapon_of_attack(state, setup) if Trigger.BEFORE_ROLL <= trigger <= Trigger.MISS else setup.no_weapon
    return brews_of(setup, user, weapon) & setup.brews_at[trigger]


@rule
def set_off(state: State, setup: Setup, user: Unit, trigger: int) -> None:
    """The automatic features with this trigger take place, in the order in which they are written."""
    brews = brews_now(state, setup, user, trigger)
    for number in range(setup.brew_count if brews else 0):
        brew, moment = setup.brews[number], present_moment(state, setup, user)
        automatic = (brews >> number) & 1 and not brew.chosen and user.health == Health.UP
        if (
            automatic
            and conditions_hold(state, setup, user, brew, moment)
            and can_afford(state, setup, user, number, brew.least_dice, moment)
        ):
            play_feature(state, setup, user, number, brew.least_dice, moment)


@rule
def can_aim(state: State, setup: Setup, user: Unit, brew: Brew, target: Unit) -> bool:
    hostile = brew.aimed == Aimed.FOE or brew.aimed == Aimed.EVERY_FOE
    if hostile == (target.side == user.side) or not can_target(user, target):
        return False
    if (brew.wounds and not can_attack(state, user, target)) or not within(setup, user.at, target, brew.reach):
        return False
    return conditions_hold(state, setup, user, brew, peaceful(setup, target.id))


@rule
def first_target(state: State, setup: Setup, user: Unit, brew: Brew) -> int:
    for index in range(setup.unit_count):
        if can_aim(state, setup, user, brew, state.units[index]):
            return index
    return NOBODY


@rule
def offer_features(state: State, setup: Setup, user: Unit, trigger: int) -> None:
    brews = brews_now(state, setup, user, trigger)
    for number in range(setup.brew_count if brews else 0):
        brew, moment = setup.brews[number], present_moment(state, setup, user)
        if not ((brews >> number) & 1 and brew.chosen) or (brew.spell and not allowed(setup, user.side, Verb.CAST)):
            continue
        if brew.aimed == Aimed.SELF:
            possible = conditions_hold(state, setup, user, brew, moment)
        else:
            possible = first_target(state, setup, user, brew) != NOBODY
        for dice in range(brew.least_dice, brew.most_dice + 1 if possible else 0):
            if can_afford(state, setup, user, number, dice, moment):
                offer(state, Verb.USE, number, dice)


@rule
def may_choose(state: State, setup: Setup, user: Unit, trigger: int) -> bool:
    if not setup.has_brews:
        return False
    mark = offered(state)
    offer_features(state, setup, user, trigger)
    return withdraw(state, setup, user.side, mark)


@rule
def choose_feature(state: State, setup: Setup, user: Unit, number: int, dice: int) -> None:
    """One that is aimed at a single unit waits for its target."""
    aimed = setup.brews[number].aimed
    if aimed == Aimed.FOE or aimed == Aimed.ALLY:
        state.turn.feature, state.turn.feature_dice, state.phase = number, dice, Phase.CHOOSING
    else:
        play_feature(state, setup, user, number, dice, present_moment(state, setup, user))


@rule
def offer_targets(state: State, setup: Setup, user: Unit) -> None:
    brew = setup.brews[state.turn.feature]
    for index in range(setup.unit_count):
        if can_aim(state, setup, user, brew, state.units[index]):
            offer(state, Verb.AIM if brew.aimed == Aimed.FOE else Verb.AID, index)


@rule
def aim_feature(state: State, setup: Setup, user: Unit, target: int) -> None:
    number, dice = state.turn.feature, state.turn.feature_dice
    state.turn.feature, state.turn.feature_dice = NOTHING, 0
    play_feature(state, setup, user, number, dice, peaceful(setup, target))


@rule
def play_feature(state: State, setup: Setup, user: Unit, number: int, dice: int, moment: Moment) -> None:
    brew, targets = setup.brews[number], 1 << moment.target
    if brew.aimed >= Aimed.EVERY_FOE:
        targets = 0
        for index in range(setup.unit_count):
            targets |= int(can_aim(state, setup, user, brew, state.units[index])) << index
    moment, first = pay_for(state, setup, user, number, dice, moment), True
    for index in range(setup.unit_count):
        if (targets >> index) & 1:
            each = moment if index == moment.target else paid(peaceful(setup, index), dice, moment.rolled, 1)
            if lands(state, setup, user, brew, each):
                take_effect(state, setup, user, brew, each, first)
                first = False
    state.turn.attacked |= brew.wounds and brew.trigger <= Trigger.AFTER_MOVING
    if brew.trigger == Trigger.ACTION:
        begin_action(state, setup, user)
    if brew.trigger <= Trigger.AFTER_MOVING and (brew.spell or brew.harms):
        leave_hiding(state, setup, user)


@rule
def reach_moment(state: State, setup: Setup, user: Unit, trigger: int) -> None:
    """At the start of one's turn, or after moving. Any choice waits until nobody else has one."""
    if setup.has_brews:
        set_off(state, setup, user, trigger)
        state.turn.chance = trigger if may_choose(state, setup, user, trigger) else Trigger.PASSIVE


@rule
def renew_uses(setup: Setup, unit: Unit) -> None:
    """A limit per turn starts afresh with anybody's turn."""
    for number in range(setup.brew_count if setup.has_brews else 0):
        if setup.brews[number].per_turn:
            unit.uses[number] = 0


@rule
def offer_free_attack(state: State, setup: Setup, user: Unit) -> None:
    foe = state.units[user.free_attack_on]
    for manner in range(Manner.CAST + 1 if can_attack(state, user, foe) else 0):
        offer_with(state, Verb.STRIKE + manner, foe, dice_against(setup, user, foe, manner), user.free_dice)
