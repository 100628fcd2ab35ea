"""Names the parts of an attack's total and of the Defenses against it, for whoever is watching."""

from quintain.envs.authoring import note_bonus, rule
from quintain.envs.games.trinakum.roles.duelere import flourish
from quintain.envs.games.trinakum.rules.defenses import DOWNED_DEFENSES, guards_on
from quintain.envs.games.trinakum.rules.pool import attribute, has
from quintain.envs.games.trinakum.state import Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Bonus, Feature, Health

# Each in the order of `Manner`. A Counter adds CUNNING as well, and no level.
ADDED = (Attribute.STRENGTH.value, Attribute.SENSE.value, Attribute.WISDOM.value, Attribute.STRENGTH.value)
LEVELS = (Feature.KEMPE_LEVEL.value, Feature.WACHERE_LEVEL.value, Feature.CASTER_LEVEL.value)


@rule
def name_attack_bonuses(state: State, setup: Setup, unit: Unit, menace: int) -> None:
    """The attack keeps only the sum of its bonuses. What the sheet does not explain is a Taunt or a rarer feature."""
    manner = state.attack.manner
    rest = state.attack.bonus - note_bonus(state, Bonus.SPEED + ADDED[manner], attribute(setup, unit, ADDED[manner]))
    if manner == Manner.COUNTER:
        rest -= note_bonus(state, Bonus.CUNNING, attribute(setup, unit, Attribute.CUNNING))
    else:
        rest -= note_bonus(state, Bonus.LEVEL, setup.sheets[unit.id].level * has(setup, unit, LEVELS[manner]))
    rest -= note_bonus(state, Bonus.FLOURISH, flourish(setup, unit) * (manner == Manner.STRIKE))
    rest -= note_bonus(state, Bonus.HEX, -unit.spells.hex)
    note_bonus(state, name_for_the_rest(setup, unit, rest), rest)
    note_bonus(state, Bonus.MENACE, menace)


@rule
def name_for_the_rest(setup: Setup, unit: Unit, rest: int) -> int:
    is_master, snipes = has(setup, unit, Feature.POLEARM_MASTER), has(setup, unit, Feature.AMBUSH)
    if not (setup.has_brews or is_master or snipes):
        return Bonus.TAUNT
    if is_master and not (setup.has_brews or snipes) and rest == attribute(setup, unit, Attribute.SPEED) > 0:
        return Bonus.POLEARM_MASTER
    return Bonus.FEATURES


@rule
def name_defenses(state: State, setup: Setup, target: Unit, needed: int, reaction: int, feint: int) -> None:
    if target.health != Health.UP:
        note_bonus(state, Bonus.DOWNED, DOWNED_DEFENSES, True)
        return
    guards, protection = guards_on(state, setup, target), target.spells.protection
    note_bonus(state, Bonus.DEFENSES, needed - target.evade - guards - protection - reaction + feint, True)
    note_bonus(state, Bonus.EVADE, target.evade, True)
    note_bonus(state, Bonus.GUARD, guards, True)
    note_bonus(state, Bonus.PROTECTION, protection, True)
    note_bonus(state, Bonus.REACTION, reaction, True)
    note_bonus(state, Bonus.FEINT, -feint, True)
