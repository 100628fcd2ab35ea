"""What there is to draw."""

from collections.abc import Iterator

from quintain.envs.authoring import NOBODY, NOTHING, Mark, ScenarioView, Scene, Token
from quintain.envs.games.trinakum.rules.defenses import defenses, menace_on, stance_bonus, taunt_on
from quintain.envs.games.trinakum.rules.dying import wounds_left
from quintain.envs.games.trinakum.rules.pool import dice_available
from quintain.envs.games.trinakum.rules.reach import on_the_field
from quintain.envs.games.trinakum.state import FULL_LIFE, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Health


def scene(state: State, setup: Setup, scenario: ScenarioView) -> Scene:
    units = [state.units[index] for index in range(setup.unit_count)]
    obstacles = [unit.spells.obstacle for unit in units if unit.spells.has_obstacle]
    marks = [Mark((space.x, space.y), "obstacle", solid=True) for space in obstacles]
    return Scene(tuple(_token(state, setup, scenario, unit) for unit in units), tuple(marks))


def _token(state: State, setup: Setup, scenario: ScenarioView, unit: Unit) -> Token:
    if not on_the_field(unit):
        return Token(unit.id, None, 0.0, True, Health.at(unit.health).about)
    left, most, dice = wounds_left(setup, unit), setup.sheets[unit.id].max_wounds, dice_available(state, unit)
    pool = "1 die" if dice == 1 else f"{dice} dice"
    status = f"{left} of {most} Wounds left, Defenses {defenses(state, setup, unit)}, {pool}"
    tags = tuple(_tags(state, setup, scenario, unit))
    return Token(unit.id, (unit.at.x, unit.at.y), left / most, unit.health != Health.UP, status, tags)


def _tags(state: State, setup: Setup, scenario: ScenarioView, unit: Unit) -> Iterator[str]:
    spells = unit.spells
    yield from (scenario.lists["gear"][unit.held[hand]] for hand in range(unit.held_count))
    conditions = {
        "Downed": unit.health == Health.DOWNED,
        "prone": unit.prone and unit.health == Health.UP,
        f"{unit.life} LIFE": unit.life < FULL_LIFE,
        "hidden": any(unit.hiding_from[other] for other in range(setup.unit_count)),
        f"+{(raised := stance_bonus(state, setup, unit))} Defenses": raised and unit.health == Health.UP,
        f"menaced +{(menace := menace_on(state, setup, unit))}": menace,
        f"taunted -{(taunt := taunt_on(state, setup, unit))}": taunt,
        f"hexed -{spells.hex}": spells.hex,
        "challenged": spells.challenged_by != NOBODY,
        "avenged": spells.avenged_by != NOBODY,
        "poisoned weapon": spells.poisoned != NOTHING,
        f"potions: {spells.potions}": spells.potions,
        f"keeps a {spells.frozen_face}": spells.frozen_face,
    }
    yield from (tag for tag, holds in conditions.items() if holds)
