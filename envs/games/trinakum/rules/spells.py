"""What every spell shares. The source prints no spell, so all are our drafts."""

from quintain.envs.authoring import rule
from quintain.envs.games.trinakum.rules.acting import begin_action, leave_hiding
from quintain.envs.games.trinakum.rules.pool import pay
from quintain.envs.games.trinakum.rules.reach import can_target, within
from quintain.envs.games.trinakum.state import Setup, State, Unit


@rule
def spell_reaches(setup: Setup, caster: Unit, target: Unit) -> bool:
    return can_target(caster, target) and within(setup, caster.at, target, setup.house_rules.spell_reach)


@rule
def cast(state: State, setup: Setup, caster: Unit, dice: int) -> None:
    """A spell is a CAST action. `dice` are those paid without being rolled."""
    begin_action(state, setup, caster)
    leave_hiding(state, setup, caster)
    pay(state, caster, dice)
