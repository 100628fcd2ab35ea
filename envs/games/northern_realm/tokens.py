"""What there is to draw."""

from quintain.envs.authoring import NOTHING, ScenarioView, Scene, Token
from quintain.envs.games.northern_realm.rules.status import armour_class, has_immediate, initiative, is_grappling
from quintain.envs.games.northern_realm.state import Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Health


def scene(state: State, setup: Setup, scenario: ScenarioView) -> Scene:
    return Scene(tuple(_token(state, setup, scenario, state.units[index]) for index in range(setup.unit_count)))


def _token(state: State, setup: Setup, scenario: ScenarioView, unit: Unit) -> Token:
    if unit.out:
        return Token(unit.id, None, 0.0, True, Health.OUT.about)
    full, up = setup.sheets[unit.id].life, unit.health == Health.UP
    status = f"{unit.life} of {full} Life, AC {armour_class(state, setup, unit)}, Initiative {initiative(setup, unit)}"
    conditions = {
        scenario.lists["gear"][unit.wielded]: unit.wielded != NOTHING,
        "unconscious": not up,
        f"wounds: {unit.wounds}": unit.wounds,
        f"{unit.pending.damage} damage to land": unit.pending.damage,
        f"points: {unit.points}": unit.points,
        "no Immediate": up and not has_immediate(unit),
        "Flat-Footed": unit.flat_footed,
        "prone": up and unit.prone,
        "grappling": is_grappling(unit),
        "pinned": unit.hold.pinned,
        f"choked: {unit.hold.choked}": unit.hold.choked,
        **{name: unit.injuries[number] for number, name in enumerate(scenario.lists["injury"])},
    }
    tags = tuple(tag for tag, holds in conditions.items() if holds)
    return Token(unit.id, (unit.at.x, unit.at.y), unit.life / full, not up, status, tags)
