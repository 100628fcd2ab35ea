"""What there is to draw."""

from collections.abc import Iterator

from quintain.envs.authoring import NOBODY, NOTHING, Mark, ScenarioView, Scene, Token, distance, has, is_open
from quintain.envs.games.fifth_edition.rules.areas import covers, lay_zone, new_area, new_square
from quintain.envs.games.fifth_edition.rules.speed import movement_left, speed_of
from quintain.envs.games.fifth_edition.rules.status import armor_class
from quintain.envs.games.fifth_edition.sheets import FEET_A_SQUARE, HIGHEST_SLOT, Power, Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Shape, Stage, Verb

QUESTIONS = {
    Stage.PROVOKING: "{actor} may make an opportunity attack on {mover}.",
    Stage.COUNTERING: "{actor} may counter the spell of {user}.",
    Stage.TARGETING: "{actor} chooses a target for {power}.",
    Stage.PLACING: "{actor} chooses a place for {power}.",
    Stage.DEFENDING: "{actor} may react to the {power} of {user}.",
    Stage.SMITING: "{actor} has hit, and may smite.",
}


def scene(state: State, setup: Setup, scenario: ScenarioView) -> Scene:
    tokens = tuple(_token(setup, scenario, state.units[index]) for index in range(setup.unit_count))
    return Scene(tokens, tuple(_marks(state, setup, scenario)), captions=_captions(state, setup, scenario))


def _name(scenario: ScenarioView, power: Power) -> str:
    return scenario.lists[Verb.at(power.verb).about.things][power.thing].replace("-", " ")


def _token(setup: Setup, scenario: ScenarioView, unit: Unit) -> Token:
    if unit.out:
        return Token(unit.id, None, 0.0, True, "petrified" if has(unit.conditions, Condition.PETRIFIED) else "dead")
    status = f"{unit.hp} of {unit.max_hp} hp, AC {armor_class(setup, unit)}"
    slots = "/".join(str(unit.slots[level]) for level in range(HIGHEST_SLOT))
    spell = _name(scenario, setup.sheets[unit.id].powers[unit.concentration]) if unit.concentration != NOTHING else ""
    tags = {
        **{each.label.replace("-", " "): has(unit.status, each) for each in Condition},
        "hidden": unit.hidden,
        "stable": unit.stable,
        f"death saves: {unit.successes} made, {unit.failures} failed": unit.down and not unit.stable,
        f"{unit.temporary_hp} temporary hp": unit.temporary_hp,
        f"{unit.height * FEET_A_SQUARE} feet up": unit.height,
        f"slots {slots}": slots.strip("0/"),
        f"concentrating on {spell}": spell,
    }
    shown = tuple(tag for tag, holds in tags.items() if holds)
    return Token(unit.id, (unit.at.x, unit.at.y), unit.hp / max(1, unit.max_hp), unit.hp == 0, status, shown)


def _marks(state: State, setup: Setup, scenario: ScenarioView) -> Iterator[Mark]:
    """Only a zone's centre is labelled."""
    for place in range(state.zone_count):
        area, square, zone = new_area(), new_square(), state.zones[place]
        power, source = lay_zone(area, state, setup, zone), state.units[zone.source]
        reach = power.size + source.span
        for y in range(area.y - reach, area.y + reach + 1):
            for x in range(area.x - reach, area.x + reach + 1):
                square.x, square.y = x, y
                is_near = distance(source, square) <= power.size
                if is_open(setup, x, y) and (is_near if power.shape == Shape.AROUND else covers(area, power, x, y)):
                    yield Mark((x, y), _name(scenario, power) * ((x, y) == (area.x, area.y)))
    for index in range(setup.unit_count):
        if (weapon := state.units[index].weapon).rounds and not state.units[index].out:
            yield Mark((weapon.at.x, weapon.at.y), f"the spiritual weapon of {scenario.members[index].name}")


def _captions(state: State, setup: Setup, scenario: ScenarioView) -> tuple[str, ...]:
    turn, deed, names = state.turn, state.deed, [member.name for member in scenario.members]
    if state.stage in QUESTIONS and not state.units[state.actor].hidden:
        power = _name(scenario, setup.sheets[deed.user].powers[deed.power]) if deed.user != NOBODY else ""
        people = {"actor": names[state.actor], "mover": names[turn.unit], "user": names[deed.user]}
        return (QUESTIONS[Stage.at(state.stage)].format(power=power, **people),)
    if state.units[turn.unit].hidden:
        return (f"{names[turn.unit]} is hidden.",)
    feet = FEET_A_SQUARE * max(0, movement_left(state, setup, speed_of(state, setup, state.units[turn.unit])))
    left = [f"{feet} feet", *["an action"] * bool(turn.actions), *["a bonus action"] * bool(turn.bonus_action)]
    return (f"{names[turn.unit]} has left: {', '.join(left)}.",)
