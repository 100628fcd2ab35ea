"""Injuries and Luck."""

from quintain.envs.authoring import NOBODY, rule
from quintain.envs.games.triumvene.rules.status import mention, tell
from quintain.envs.games.triumvene.state import Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Event, Health, Hit, Whereabouts


@rule
def injury_due(setup: Setup, unit: Unit) -> int:
    """The next that it must take or spend Luck on. A weapon's comes before those of its effects."""
    return unit.hit_due if unit.hit_due else setup.house_rules.effect_injury if unit.effects_due else Hit.NOTHING


@rule
def threaten(setup: Setup, unit: Unit) -> None:
    """An effect's injury."""
    unit.effects_due += setup.house_rules.effect_injury != Hit.NOTHING


@rule
def answer_injury(state: State, setup: Setup, unit: Unit, lucky: bool) -> None:
    injury = injury_due(setup, unit)
    unit.effects_due -= unit.hit_due == Hit.NOTHING
    unit.hit_due = Hit.NOTHING
    if lucky:
        unit.luck -= 1
        tell(state, Event.LUCK, unit, NOBODY, unit.luck, 0)
    else:
        injure(state, setup, unit, injury)


@rule
def injure(state: State, setup: Setup, unit: Unit, injury: int) -> None:
    """A crippling injury counts as the hurts that would cripple, or as one more."""
    rules = setup.house_rules
    if injury <= Hit.CRIPPLES:
        unit.hurts = max(unit.hurts + 1, rules.hurts_to_cripple if injury == Hit.CRIPPLES else 0)
        tell(state, Event.HURT, unit, NOBODY, unit.hurts, 0)
    if injury >= Hit.INCAPACITATES or unit.hurts >= rules.hurts_to_incapacitate:
        fall(state, setup, unit, Health.DEAD if injury == Hit.KILLS else Health.INCAPACITATED)
    elif unit.hurts >= rules.hurts_to_cripple:
        cripple(state, unit)


@rule
def cripple(state: State, unit: Unit) -> None:
    if not unit.crippled:
        unit.crippled = True
        mention(state, Event.CRIPPLED, unit)


@rule
def heal(state: State, unit: Unit) -> None:
    """Nobody who has fallen returns within a chain."""
    if unit.hurts or unit.crippled:
        unit.hurts, unit.crippled = 0, False
        mention(state, Event.HEALED, unit)


@rule
def fall(state: State, setup: Setup, unit: Unit, health: int) -> None:
    unit.health, unit.hit_due, unit.effects_due, unit.hurl_due = health, Hit.NOTHING, 0, False
    unit.stunned = unit.webbed = unit.spasm = unit.acid = unit.burning = unit.frozen = 0
    mention(state, Event.KILLED if health == Health.DEAD else Event.INCAPACITATED, unit)
    if state.bearer == unit.id:
        state.bearer, state.item_at.x, state.item_at.y = NOBODY, unit.at.x, unit.at.y
        mention(state, Event.DROP, unit)
    for index in range(setup.unit_count):
        body = state.units[index]
        if body.carrier == unit.id:
            body.carrier, body.whereabouts, body.at.x, body.at.y = NOBODY, Whereabouts.PRESENT, unit.at.x, unit.at.y


@rule
def has_fallen(state: State, setup: Setup, index: int) -> bool:
    return state.units[index].health != Health.UP


@rule
def is_dead(state: State, setup: Setup, index: int) -> bool:
    return state.units[index].health == Health.DEAD
