"""Features and planes made from what a game declares: its facts, and the fields of the units that the viewer sees."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from quintain.envs.authoring.basics import GridUnit, free_directions
from quintain.envs.authoring.declarations import Scalar, scalars
from quintain.envs.authoring.default_rules import Rule, measure_to
from quintain.envs.engine.core import Ranking
from quintain.envs.engine.fields import NOBODY, SHORT_LOW, Array, Names, Record, about, array
from quintain.envs.engine.grid import is_open
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.field_shares import share_reader
from quintain.envs.engine.jit.layout import size_of
from quintain.envs.engine.jit.lowering import Planes, address_of, reader, zero_bytes
from quintain.envs.engine.observing import Surroundings, describe_surroundings, fill_plane, scaled

MOST_SCALARS = 64  # of a unit's fields, the first so many are observed
FLOAT_BYTES = 4
FIXED_PLANES = {
    "WALL": "Walls.",
    "VIEWER": "The viewer.",
    "ALLY": "Each ally, as 1 over 1 plus its slot.",
    "FOE": "Each foe that is not hidden, as 1 over 1 plus its slot.",
    "ROUND": "Everywhere: the share of the rounds that has begun.",
}
WALL, VIEWER, ALLY, FOE, ROUND, FIRST_SCALAR = range(6)


def new_record(name: str, fields: Mapping[str, tuple[Any, Any]]) -> Any:
    annotations = {key: annotation for key, (annotation, _) in fields.items()}
    return type(name, (Record,), {"__annotations__": annotations} | {key: field for key, (_, field) in fields.items()})


def new_names(name: str, members: Mapping[str, Any]) -> Any:
    return Names(name, list(members.items()))  # type: ignore[call-arg]


def _reading(chosen: Sequence[Scalar]) -> Callable[[int, int, int], None]:
    fields = [scalar.member.field for scalar in chosen]
    lows = [0 if field.low == SHORT_LOW else field.low for field in fields]
    spans = [
        int(scalar.member.item is bool) if field.low == SHORT_LOW else max(1, field.high - field.low)
        for scalar, field in zip(chosen, fields, strict=True)
    ]
    return share_reader([int(scalar.place) for scalar in chosen], lows, spans)


def _floats(chosen: Sequence[Scalar]) -> dict[str, tuple[Any, Any]]:
    return {scalar.name: (float, about(scalar.member.field.meaning)) for scalar in chosen}


@rule
def add_no_geometry(state: Any, setup: Any, ranking: Ranking, out: Any) -> None:
    pass


def _geometry(foes: int, allies: int) -> Rule:
    @rule
    def add_geometry(state: Any, setup: Any, ranking: Ranking, out: Any) -> None:
        viewer = state.units[ranking.allies[0]]
        measure_to(state, setup, viewer, ranking.foes[0] if ranking.foe_count else NOBODY)
        describe_surroundings(
            state.scratchpad, setup.board, viewer.at, free_directions(state, setup, viewer), out.around
        )
        for slot in range(min(ranking.ally_count, allies) + min(ranking.foe_count, foes)):
            foe = slot - min(ranking.ally_count, allies)
            unit = state.units[ranking.foes[foe] if foe >= 0 else ranking.allies[slot]]
            figure = out.foes[foe] if foe >= 0 else out.allies[slot]
            figure.east, figure.south = scaled(unit.at.x - viewer.at.x, 8), scaled(unit.at.y - viewer.at.y, 8)
            figure.near = 1 / max(1, ranking.remoteness[unit.id])

    return add_geometry


def default_features(
    unit: type[Record], fact_record: type[Record], facts: Rule, foes: int, allies: int
) -> tuple[Any, Rule]:
    own, known, on_grid = list(scalars(unit))[:MOST_SCALARS], list(scalars(fact_record)), issubclass(unit, GridUnit)
    place = {
        "east": (float, about("Spaces east of the viewer, over 8.")),
        "south": (float, about("Spaces south of it, over 8.")),
        "near": (float, about("1 over its distance.")),
    }
    flags = {"present": (float, about("1 if the slot is filled.")), "hidden": (float, about("It is hidden."))}
    figure = new_record(
        "Figure",
        {f"own_{k}" if k in flags | place else k: v for k, v in _floats(own).items()}
        | flags
        | (place if on_grid else {}),
    )
    parts = {
        "facts": (new_record("Known", _floats(known)), about("The facts, if the viewer is the actor.")),
        "side": (float, about("0 for red and 1 for blue.")),
        "round": (float, about("The share of the rounds that has begun.")),
        "allies": (Array[figure], array(allies, about("The viewer, then its nearest allies."))),  # type: ignore[valid-type]
        "foes": (Array[figure], array(foes, about("The nearest foes that are not hidden."))),  # type: ignore[valid-type]
    }
    record = new_record("Features", parts | ({"around": (Surroundings, about("The next spaces."))} if on_grid else {}))
    read_unit, read_facts, facts_at = _reading(own), _reading(known), reader(fact_record)
    fact_bytes = size_of(fact_record)
    add_geometry = _geometry(foes, allies) if on_grid else add_no_geometry

    @rule
    def describe(seen: Any, figure: Any) -> None:
        read_unit(address_of(seen), address_of(figure), FLOAT_BYTES)
        figure.present, figure.hidden = 1.0, seen.hidden

    @rule
    def features(state: Any, setup: Any, ranking: Ranking, out: Any) -> None:
        scratchpad = state.scratchpad
        if address_of(ranking) == address_of(scratchpad.ranking):  # the viewer is deciding
            zero_bytes(address_of(scratchpad.facts), fact_bytes)
            facts(state, setup, facts_at(address_of(scratchpad.facts)))
            read_facts(address_of(scratchpad.facts), address_of(out.facts), FLOAT_BYTES)
        out.side, out.round = state.units[ranking.allies[0]].side, scaled(state.round, setup.rounds)
        for slot in range(min(ranking.ally_count, allies)):
            describe(state.units[ranking.allies[slot]], out.allies[slot])
        for slot in range(min(ranking.foe_count, foes)):
            describe(state.units[ranking.foes[slot]], out.foes[slot])
        add_geometry(state, setup, ranking, out)

    return record, features


def default_planes(unit: type[Record]) -> tuple[Any, Rule]:
    own = list(scalars(unit))[:MOST_SCALARS]
    names = new_names("Plane", FIXED_PLANES | {f"UNIT_{each.name.upper()}": each.member.field.meaning for each in own})
    read, count = _reading(own), len(own)

    @rule
    def draw(seen: Any, plane: int, slot: int, out: Planes) -> None:
        out[plane, seen.at.y, seen.at.x] = 1.0 / (1 + slot)
        first = FIRST_SCALAR * out.strides[0] + seen.at.y * out.strides[1] + seen.at.x * FLOAT_BYTES
        read(address_of(seen), out.ctypes.data + first, out.strides[0])
        for scalar in range(FIRST_SCALAR, FIRST_SCALAR + count):
            out[scalar, seen.at.y, seen.at.x] = max(0.0, out[scalar, seen.at.y, seen.at.x])

    @rule
    def planes(state: Any, setup: Any, ranking: Ranking, out: Planes) -> None:
        for y in range(setup.board.height if setup.board.has_walls else 0):
            for x in range(setup.board.width):
                out[WALL, y, x] = not is_open(setup.board, x, y)
        for slot in range(ranking.ally_count):
            draw(state.units[ranking.allies[slot]], ALLY if slot else VIEWER, slot, out)
        for slot in range(ranking.foe_count):
            draw(state.units[ranking.foes[slot]], FOE, slot, out)
        fill_plane(out, ROUND, scaled(state.round, setup.rounds))

    return names, planes


def for_viewer(observe: Rule) -> Rule:
    """An author's own features or planes are told the viewer, and not our ranking."""

    @rule
    def own_observation(state: Any, setup: Any, ranking: Ranking, out: Any) -> None:
        observe(state, setup, ranking.allies[0], out)

    return own_observation
