"""The shape of a scenario file. A game extends these forms with its own keys."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, cast, get_args

from pydantic import BeforeValidator, Field

from quintain.envs.engine.battle_map import BATTLE_SPAN
from quintain.envs.engine.core import MAX_ROUNDS, MAX_SPAN, SIDES
from quintain.envs.engine.fields import BATTLE_UNITS, MAX_UNITS
from quintain.envs.files.forms import Checked, Form, Name, Text, between, joined_lines, named
from quintain.envs.files.toml import toml_text
from quintain.envs.spec.claims import Claims

SCENARIO_FORMAT = 1
MAX_TACTIC = 20_000  # characters
OWN_TACTIC = "Lines of a tactic, which it follows wherever `plain` would decide for it."
MAP_IMAGE = "The name of a picture beside this file, which the board shows under the map."

Coordinate = Annotated[int, between(0, MAX_SPAN - 1)]


class UnitForm(Form):
    side: Annotated[str, named(SIDES, "side")]
    id: Name = ""
    name: Name = ""
    at: tuple[Coordinate, Coordinate] | None = None
    # A game may give this key a meaning of its own.
    tactic: Annotated[str, Field(max_length=MAX_TACTIC), BeforeValidator(joined_lines)] = Field(
        "", description=OWN_TACTIC
    )
    # Shorthand, which is written out before the form is filled. A game may give either key a meaning of its own.
    build: Any = Field(default=None, exclude=True, description="A stock unit, whose keys this one starts from.")
    count: Annotated[int, between(1, MAX_UNITS)] = Field(default=1, exclude=True, description="How many there are.")


class ScenarioForm(Form):
    format: Annotated[int, between(1, SCENARIO_FORMAT)] = SCENARIO_FORMAT
    game: Name
    description: Text = ""
    rules: Name = "as-written"
    rounds: Annotated[int, between(1, MAX_ROUNDS)] = 30
    map: Annotated[str, BeforeValidator(joined_lines)] = ""
    map_image: Text = Field(default="", description=MAP_IMAGE)
    house_rules: dict[str, Any] = Field(default_factory=dict)
    units: Sequence[UnitForm] = Field(max_length=MAX_UNITS)
    claims: Claims = Field(default_factory=list, description="What you intend, for the audit to measure.")


def _chains(value: object) -> object:
    """Text with a chain of corners on each line, or a list of chains, each as text, numbers or pairs."""
    return "\n".join(map(str, value)) if isinstance(value, list | tuple) else value


Chains = Annotated[str, Checked(_chains, {"type": ["string", "array"]})]
BattleCoordinate = Annotated[int, between(0, BATTLE_SPAN - 1)]


class BattleUnitForm(UnitForm):
    at: tuple[BattleCoordinate, BattleCoordinate] | None = None
    count: Annotated[int, between(1, BATTLE_UNITS)] = Field(default=1, exclude=True, description="How many there are.")


class BattleForm(ScenarioForm):
    """A scenario on a battle map."""

    units: Sequence[BattleUnitForm] = Field(max_length=BATTLE_UNITS)
    walls: Chains = Field(default="", description="Thin walls. Each line joins corners of squares, as in 3,0 3,5 7,5.")
    doors: Chains = Field(default="", description="Shut doors, one on each line, as in 3,2 3,3.")
    open_doors: Chains = Field(default="", description="The same for doors that start open.")


def unit_limit(form: type[Form]) -> int:
    limits = form.model_fields["units"].metadata if "units" in form.model_fields else ()
    return next((each.max_length for each in limits if hasattr(each, "max_length")), MAX_UNITS)


def scenario_text(scenario: Mapping[str, Any]) -> str:
    """A scenario's `to_dict`, as a file."""
    keys = {"format": SCENARIO_FORMAT, "game": scenario["game"], **scenario, "name": None}
    return toml_text(keys)


def is_shorthand(form: type[Form], key: str) -> bool:
    return key in form.model_fields and bool(form.model_fields[key].exclude)


def has_tactics(form: type[Form]) -> bool:
    return "tactic" in form.model_fields and form.model_fields["tactic"].description == OWN_TACTIC


def unit_form_of(form: type[ScenarioForm]) -> type[UnitForm]:
    return cast(type[UnitForm], get_args(form.model_fields["units"].annotation)[0])
