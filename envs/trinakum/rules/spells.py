"""What every spell shares. The source prints no spell, so all are our drafts."""

from quintain.envs.engine.compiling import rule
from quintain.envs.engine.events import note
from quintain.envs.trinakum.rules.acting import begin_action, leave_hiding
from quintain.envs.trinakum.rules.defenses import defenses, menace_on, use_up_menace
from quintain.envs.trinakum.rules.pool import pay, spend_and_roll
from quintain.envs.trinakum.rules.reach import can_target, within
from quintain.envs.trinakum.state import Setup, State, Unit
from quintain.envs.trinakum.vocabulary import Attribute, Event, Roll


@rule
def spell_reaches(setup: Setup, caster: Unit, target: Unit) -> bool:
    return can_target(caster, target) and within(setup, caster.at, target, setup.house_rules.spell_reach)


@rule
def cast(state: State, setup: Setup, caster: Unit, dice: int) -> None:
    """A spell is a CAST action. `dice` are those paid without being rolled."""
    begin_action(state, setup, caster)
    leave_hiding(state, setup, caster)
    pay(state, caster, dice)


@rule
def cast_against(state: State, setup: Setup, caster: Unit, target: Unit, dice: int) -> bool:
    """Dice and WISDOM against Defenses. As a CAST aimed at the target, it gains MENACE."""
    cast(state, setup, caster, 0)
    total = spend_and_roll(state, setup, caster, dice, Attribute.WISDOM, Roll.SPELL) + menace_on(state, setup, target)
    use_up_menace(state, setup, target)
    needed = defenses(state, setup, target)
    note(state, Event.HIT if total >= needed else Event.MISS, caster.id, target.id, total, needed)
    return total >= needed
