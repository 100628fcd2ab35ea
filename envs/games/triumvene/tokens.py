"""What there is to draw, as the GM sees it."""

from collections.abc import Iterator
from typing import cast

from quintain.envs.authoring import MAX_SPAN, NOBODY, Mark, ScenarioView, Scene, Token
from quintain.envs.games.triumvene.forms import CharacterForm
from quintain.envs.games.triumvene.goals import vigour
from quintain.envs.games.triumvene.rules.status import is_ready, on_the_map
from quintain.envs.games.triumvene.state import Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Health, Objective, Terrain, Whereabouts


def scene(state: State, setup: Setup, scenario: ScenarioView) -> Scene:
    tokens = [_token(state, setup, scenario, state.units[index]) for index in range(setup.unit_count)]
    rows = [list(row) for row in scenario.rows] if state.change_count else []
    for change in (state.changes[index] for index in range(state.change_count)):
        rows[change.at.y][change.at.x] = Terrain.at(change.tile).about.symbol
    marks, captions = _marks(state, setup), _captions(state, setup, scenario)
    return Scene(tuple(tokens), tuple(marks), tuple(map("".join, rows)), captions)


def _captions(state: State, setup: Setup, scenario: ScenarioView) -> tuple[str, ...]:
    encounter = setup.encounters[state.encounter]
    person = "" if encounter.person == NOBODY else scenario.members[encounter.person].name
    job = Objective.at(encounter.objective).about.format(person=person)
    job += ", and get to the goal" if encounter.has_goal and encounter.objective != Objective.REACH else ""
    job += " (everyone)" if encounter.has_goal and encounter.everyone else ""
    timers = [(encounter.timers[number], state.ticks[number]) for number in range(encounter.timer_count)]
    clocks = ", ".join(f"{scenario.lists['timer'][timer.name]} {ticks} of {timer.turns}" for timer, ticks in timers)
    return f"{job}.", f"Timers: {clocks}. {'The opposition is alerted.' if state.alerted else 'No alarm.'}"


def _marks(state: State, setup: Setup) -> Iterator[Mark]:
    encounter = setup.encounters[state.encounter]
    for y in range(setup.board.height if encounter.has_goal else 0):
        for x in range(setup.board.width):
            if encounter.to_goal[y * MAX_SPAN + x] == 0:
                yield Mark((x, y), "the goal" if (x, y) == (encounter.goal.x, encounter.goal.y) else "", goal=True)
    if encounter.objective == Objective.RETRIEVE and state.bearer == NOBODY:
        yield Mark((state.item_at.x, state.item_at.y), "the item", solid=True)


def _token(state: State, setup: Setup, scenario: ScenarioView, unit: Unit) -> Token:
    sheet, up = setup.sheets[unit.id], unit.health == Health.UP
    if not on_the_map(unit):
        return Token(unit.id, None, 0.0, True, Whereabouts.at(unit.whereabouts).about)
    if not up:
        return Token(unit.id, (unit.at.x, unit.at.y), 0.0, True, Health.at(unit.health).about)
    weapon = scenario.lists["weapon"][sheet.kit[unit.wielded]]
    weapon += "" if is_ready(setup, unit, unit.wielded) else " (not ready)"
    armour = cast(CharacterForm, scenario.form.units[unit.id]).armour
    conditions = {
        "a captive": unit.whereabouts == Whereabouts.BOUND,
        f"wearing {armour}": armour,
        "hidden": unit.hidden,
        "lookout": sheet.lookout,
        "has the item": state.bearer == unit.id,
        f"hurts: {unit.hurts}": unit.hurts,
        "crippled": unit.crippled,
        "Stunned": unit.stunned,
        "Webbed": unit.webbed,
        "in spasm": unit.spasm,
        "Acid": unit.acid,
        "Burning": unit.burning,
        "Frozen": unit.frozen,
    }
    status = f"{unit.luck} Luck, {weapon}" if sheet.luck else weapon
    share = vigour(state, setup, unit.id) / (max(sheet.luck, unit.luck) + 1)
    tags = tuple(tag for tag, holds in conditions.items() if holds)
    return Token(unit.id, (unit.at.x, unit.at.y), share, False, status, tags)
