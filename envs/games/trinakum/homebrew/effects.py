"""What using a homebrew feature costs, and what each effect does."""

from quintain.envs.authoring import NOBODY, NOTHING, beside, note, roll, rule
from quintain.envs.games.trinakum.homebrew.knowing import Moment, paid, size_of_effect
from quintain.envs.games.trinakum.homebrew.records import MOST_FREE_DICE, Brew
from quintain.envs.games.trinakum.homebrew.words import Effect, Trigger
from quintain.envs.games.trinakum.roles.duelere import complete_move
from quintain.envs.games.trinakum.rules.defenses import defenses, menace_on, use_up_menace
from quintain.envs.games.trinakum.rules.dying import mend
from quintain.envs.games.trinakum.rules.gear import first_weapon
from quintain.envs.games.trinakum.rules.pool import SIDES_OF_A_DIE, dice_available, pay, refill, stacked
from quintain.envs.games.trinakum.rules.reach import free_directions, on_the_field
from quintain.envs.games.trinakum.rules.wounding import inflict
from quintain.envs.games.trinakum.state import MOST_BONUS, MOST_MOVES, MOST_WOUNDS, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event, Health, Roll


@rule
def life_price(state: State, setup: Setup, user: Unit, brew: Brew, dice: int, moment: Moment) -> int:
    return max(0, size_of_effect(state, setup, user, brew.life, paid(moment, dice, 0, 0)))


@rule
def can_afford(state: State, setup: Setup, user: Unit, number: int, dice: int, moment: Moment) -> bool:
    """It has uses left, the dice, and more LIFE than it costs."""
    brew = setup.brews[number]
    if (brew.limit and user.uses[number] >= brew.limit) or dice > dice_available(state, user):
        return False
    return life_price(state, setup, user, brew, dice, moment) < user.life


@rule
def pay_for(state: State, setup: Setup, user: Unit, number: int, dice: int, moment: Moment) -> Moment:
    """Returns the moment with the dice spent, and rolled if anything depends on that. A hex lowers the roll."""
    brew, rolled = setup.brews[number], 0
    note(state, Event.USED, user.id, NOBODY, number, dice)
    life = min(life_price(state, setup, user, brew, dice, moment), user.life - 1)
    pay(state, user, dice)
    user.uses[number] += brew.limit > 0
    if life:
        user.life -= life
        note(state, Event.LIFE_LOST, user.id, user.id, life, user.life)
    if brew.rolls and dice:
        rolled = roll(state, user.id, dice, SIDES_OF_A_DIE, Roll.SPELL if brew.spell else Roll.FEATURE)
        rolled -= user.spells.hex
    return paid(moment, dice, rolled, 1)


@rule
def lands(state: State, setup: Setup, user: Unit, brew: Brew, moment: Moment) -> bool:
    """A feature that rolls to hit must match Defenses. A spell is a CAST, so it gains MENACE."""
    if not brew.contested:
        return True
    target = state.units[moment.target]
    total = max(0, size_of_effect(state, setup, user, brew.to_hit, moment))
    if brew.spell:
        total += menace_on(state, setup, target)
        use_up_menace(state, setup, target)
    needed = defenses(state, setup, target)
    note(state, Event.HIT if total >= needed else Event.MISS, user.id, target.id, total, needed)
    return total >= needed


@rule
def take_effect(state: State, setup: Setup, user: Unit, brew: Brew, moment: Moment, first: bool) -> None:
    """Of several targets, only the `first` brings the effects that fall on the user."""
    target = state.units[moment.target]
    friend = target if target.side == user.side else user
    for place in range(brew.deed_count):
        effect = brew.deeds[place].effect
        if not first and (effect >= Effect.REGAIN_DICE or (effect >= Effect.HEAL and friend.id != target.id)):
            continue
        size = size_of_effect(state, setup, user, brew.deeds[place].amount, moment)
        if effect <= Effect.DEFENSES:
            change_attack(state, user, brew.trigger, effect, size)
        elif size > 0 and effect <= Effect.FREE_ATTACK and on_the_field(target):
            harm(state, setup, user, target, effect, size)
        elif size > 0 and Effect.HEAL <= effect <= Effect.POISON and on_the_field(friend):
            help_friend(state, setup, user, friend, effect, size)
        elif size > 0 and effect >= Effect.REGAIN_DICE and user.health == Health.UP:
            help_user(state, setup, user, effect, size)


@rule
def change_attack(state: State, user: Unit, trigger: int, effect: int, size: int) -> None:
    attack = state.attack
    if effect == Effect.DEFENSES:
        aimed = attack.targets[attack.cursor]
        aimed.reaction = max(0, min(aimed.reaction + size, MOST_BONUS))
        note(state, Event.REACTION, user.id, attack.attacker, aimed.reaction)
    elif effect == Effect.ATTACK_BONUS:
        attack.bonus = max(-MOST_WOUNDS, min(attack.bonus + size, MOST_WOUNDS))
    elif trigger == Trigger.HIT:
        aimed = attack.targets[attack.cursor]
        aimed.extra_wounds = max(-MOST_BONUS, min(aimed.extra_wounds + size, MOST_BONUS))
    else:
        attack.wounds = max(0, min(attack.wounds + size, MOST_WOUNDS))


@rule
def harm(state: State, setup: Setup, user: Unit, foe: Unit, effect: int, size: int) -> None:
    if effect == Effect.WOUND:
        inflict(state, setup, user, foe, size)
    elif effect == Effect.HEX:
        foe.spells.hex, foe.spells.hexed_by = size, user.id
        note(state, Event.HEXED, user.id, foe.id, size)
    elif effect == Effect.SMASH:
        foe.smashed = min(foe.smashed + size, MOST_BONUS)
        note(state, Event.SMASHED, user.id, foe.id, size)
    elif effect == Effect.MENACE:
        user.menacing[foe.id] = stacked(setup, user.menacing[foe.id], size)
        note(state, Event.MENACE, user.id, foe.id, size)
    elif effect == Effect.DRAIN_DICE:
        note(state, Event.DRAINED, user.id, foe.id, min(size, foe.dice))
        foe.dice -= min(size, foe.dice)
    elif effect == Effect.PUSH:
        push(state, setup, user, foe, size)
    elif effect == Effect.TRIP:
        foe.prone = True
        note(state, Event.PRONE, foe.id)
    elif effect == Effect.CHALLENGE:
        foe.spells.challenged_by = user.id
        note(state, Event.CHALLENGED, user.id, foe.id)
    else:
        user.free_attack_on, user.free_dice = foe.id, min(size, MOST_FREE_DICE)


@rule
def push(state: State, setup: Setup, user: Unit, foe: Unit, spaces: int) -> None:
    """It stops at a wall, a creature or an obstacle."""
    across, down = max(-1, min(foe.at.x - user.at.x, 1)), max(-1, min(foe.at.y - user.at.y, 1))
    for direction in range(8):
        if beside(foe.at, direction) == (foe.at.x + across, foe.at.y + down):
            pushed = 0
            while pushed < spaces and (free_directions(state, setup, foe.at) >> direction) & 1:
                foe.at.x, foe.at.y = beside(foe.at, direction)
                pushed += 1
            note(state, Event.PUSHED, user.id, foe.id, pushed)


@rule
def help_friend(state: State, setup: Setup, user: Unit, friend: Unit, effect: int, size: int) -> None:
    spells = friend.spells
    if effect == Effect.HEAL:
        mend(state, setup, user, friend, size)
    elif effect == Effect.PROTECT:
        spells.protection, spells.protected_by = size, user.id
        note(state, Event.PROTECTED, user.id, friend.id, size)
    elif effect == Effect.AVENGE:
        spells.vengeance, spells.avenged_by = size, user.id
        note(state, Event.AVENGING, user.id, friend.id)
    elif first_weapon(setup, friend) != NOTHING:
        spells.poison, spells.poisoned = size, first_weapon(setup, friend)
        note(state, Event.POISONED, user.id, friend.id, spells.poisoned)


@rule
def help_user(state: State, setup: Setup, user: Unit, effect: int, size: int) -> None:
    if effect == Effect.REGAIN_DICE:
        before = user.dice
        refill(state, setup, user, size)
        note(state, Event.REFUND, user.id, NOBODY, user.dice - before)
    elif effect == Effect.DUELERE_MOVE:
        complete_move(setup, user)
    elif state.turn.unit == user.id:
        state.turn.extra_moves = min(state.turn.extra_moves + size, MOST_MOVES - 2)
