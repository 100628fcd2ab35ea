"""Attack and Defence checks."""

from quintain.envs.authoring import NOBODY, face, note_bonus, roll, rule, walking_distance
from quintain.envs.games.triumvene.house_rules import Smoke
from quintain.envs.games.triumvene.rules.status import tell
from quintain.envs.games.triumvene.rules.terrain import SMOKY, WEAK
from quintain.envs.games.triumvene.state import Power, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Bonus, Event, Roll

D12 = 12
ADVANTAGE, DISADVANTAGE = 1, 2  # bits of an edge. They do not stack, and together they cancel


@rule
def check(state: State, setup: Setup, unit: Unit, stat: int, edge: int, reason: int) -> bool:
    """A d12 and the stat against the threshold. With an edge, the better or the worse of two."""
    twice = 0 < edge < ADVANTAGE | DISADVANTAGE
    rolled = roll(state, unit.id, 2 if twice else 1, D12, reason)
    if twice:
        dropped = min(face(state, 0), face(state, 1)) if edge == ADVANTAGE else max(face(state, 0), face(state, 1))
        rolled += note_bonus(state, Bonus.ADVANTAGE if edge == ADVANTAGE else Bonus.DISADVANTAGE, -dropped)
    note_bonus(state, Bonus.ATTACK if reason == Roll.ATTACK else Bonus.DEFENCE, stat)
    tell(state, Event.CHECK, unit, NOBODY, rolled + stat, setup.house_rules.threshold)
    return rolled + stat >= setup.house_rules.threshold


@rule
def chance(setup: Setup, stat: int, edge: int) -> float:
    """Of passing that check."""
    once = max(0, min(D12 + 1 + stat - setup.house_rules.threshold, D12)) / D12
    return once * (2 - once) if edge == ADVANTAGE else once * once if edge == DISADVANTAGE else once


@rule
def is_hampered(setup: Setup, unit: Unit) -> bool:
    return setup.house_rules.combat_is_fitness and (unit.stunned > 0 or unit.crippled)


@rule
def common_edge(setup: Setup, unit: Unit, foe: Unit, line: int) -> int:
    rules, edge = setup.house_rules, DISADVANTAGE * is_hampered(setup, unit)
    if line & SMOKY:
        edge |= ADVANTAGE if rules.smoke == Smoke.ADVANTAGE else DISADVANTAGE
    if rules.hampered_foes_give_advantage and is_hampered(setup, foe) and not setup.sheets[foe.id].rolls:
        edge |= ADVANTAGE
    return edge


@rule
def attack_edge(setup: Setup, attacker: Unit, target: Unit, line: int) -> int:
    return common_edge(setup, attacker, target, line) | (DISADVANTAGE if line & WEAK else 0)


@rule
def defence_edge(setup: Setup, defender: Unit, attacker: Unit, line: int, ranged: bool) -> int:
    """Advantage against a shot from the next space. Also where the shooter, who does not roll, fires blind."""
    point_blank = ranged and walking_distance(attacker.at, defender.at) == 1
    blind = line & WEAK != 0 and not setup.sheets[attacker.id].rolls
    return common_edge(setup, defender, attacker, line) | (ADVANTAGE if point_blank or blind else 0)


@rule
def is_ranged(weapon: Power) -> bool:
    return weapon.range > 1
