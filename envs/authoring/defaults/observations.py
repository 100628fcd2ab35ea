"""Features and planes made from what a game declares: its facts, and the fields of the units that the viewer sees."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from quintain.envs.authoring.defaults.rules import nearest_foe
from quintain.envs.authoring.kit.battle_map import draw_edges
from quintain.envs.authoring.kit.map import free_directions, tile_at
from quintain.envs.authoring.kit.observing import Surroundings, describe_surroundings, draw_walls, fill_plane, scaled
from quintain.envs.authoring.kit.paths import measure_paths
from quintain.envs.authoring.kit.records import BattleUnit, GridUnit, Rule
from quintain.envs.authoring.kit.scalars import Scalar, scalars
from quintain.envs.authoring.kit.units import is_down
from quintain.envs.engine.core import Ranking
from quintain.envs.engine.fields import SHORT_LOW, Array, Names, Record, about, array
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.field_shares import share_reader
from quintain.envs.engine.jit.layout import size_of
from quintain.envs.engine.jit.primitives import Planes, address_of, reader, zero_bytes
from quintain.envs.engine.menu import ranking_of

MOST_SCALARS = 64  # of a unit's fields, the first so many are observed
FLOAT_BYTES = 4
FIXED_PLANES = {
    "WALL": "Walls.",
    "VIEWER": "The viewer.",
    "ALLY": "Each ally, as 1 over 1 plus its slot.",
    "FOE": "Each foe that is not hidden, as 1 over 1 plus its slot.",
    "ROUND": "Everywhere: the share of the rounds that has begun.",
}
EDGE_PLANES = {
    "EAST_EDGE": "1 where a thin wall lies east of the square, and 0.5 where a shut door does.",
    "SOUTH_EDGE": "The same, to the south.",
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
        measure_paths(state, setup, viewer, nearest_foe(state, setup, viewer.id))
        describe_surroundings(state, setup, viewer, free_directions(state, setup, viewer), out.around)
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
    renamed = {f"own_{name}" if name in flags | place else name: field for name, field in _floats(own).items()}
    figure = new_record("Figure", renamed | flags | (place if on_grid else {}))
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
    def features(state: Any, setup: Any, viewer: int, out: Any) -> None:
        scratchpad, ranking = state.scratchpad, ranking_of(state)
        if not scratchpad.onlooking:
            zero_bytes(address_of(scratchpad.facts), fact_bytes)
            facts(state, setup, facts_at(address_of(scratchpad.facts)))
            read_facts(address_of(scratchpad.facts), address_of(out.facts), FLOAT_BYTES)
        out.side, out.round = state.units[viewer].side, scaled(state.round, setup.rounds)
        for slot in range(min(ranking.ally_count, allies)):
            describe(state.units[ranking.allies[slot]], out.allies[slot])
        for slot in range(min(ranking.foe_count, foes)):
            describe(state.units[ranking.foes[slot]], out.foes[slot])
        add_geometry(state, setup, ranking, out)

    return record, features


def default_planes(unit: type[Record], terrain: type[Names] | None) -> tuple[Any, Rule]:
    own = list(scalars(unit))[:MOST_SCALARS]
    planes_of_units = {f"UNIT_{each.name.upper()}": each.member.field.meaning for each in own}
    planes_of_tiles = {f"TILE_{each.name}": f"Each space that is {each.about.name}." for each in terrain or ()}
    read, count, has_terrain = _reading(own), len(own), terrain is not None

    @rule
    def draw(seen: Any, plane: int, slot: int, out: Planes) -> None:
        out[plane, seen.at.y, seen.at.x] = max(out[plane, seen.at.y, seen.at.x], 1.0 / (1 + slot))
        first = FIRST_SCALAR * out.strides[0] + seen.at.y * out.strides[1] + seen.at.x * FLOAT_BYTES
        read(address_of(seen), out.ctypes.data + first, out.strides[0])
        for scalar in range(FIRST_SCALAR, FIRST_SCALAR + count):
            out[scalar, seen.at.y, seen.at.x] = max(0.0, out[scalar, seen.at.y, seen.at.x])

    @rule
    def planes(state: Any, setup: Any, viewer: int, out: Planes) -> None:
        ranking = ranking_of(state)
        draw_walls(setup, out, WALL)
        for y in range(setup.board.height if has_terrain else 0):
            for x in range(setup.board.width):
                out[FIRST_SCALAR + count + tile_at(setup, x, y), y, x] = 1.0
        for down in (True, False):  # a unit hides the fields of one on whom it stands
            for slot in range(ranking.ally_count):
                if is_down(state.units[ranking.allies[slot]]) == down:
                    draw(state.units[ranking.allies[slot]], ALLY if slot else VIEWER, slot, out)
            for slot in range(ranking.foe_count):
                if is_down(state.units[ranking.foes[slot]]) == down:
                    draw(state.units[ranking.foes[slot]], FOE, slot, out)
        fill_plane(out, ROUND, scaled(state.round, setup.rounds))

    names = FIXED_PLANES | planes_of_units | planes_of_tiles
    first_edge = len(names)

    @rule
    def planes_and_edges(state: Any, setup: Any, viewer: int, out: Planes) -> None:
        planes(state, setup, viewer, out)
        draw_edges(state, setup, out, first_edge)

    if issubclass(unit, BattleUnit):
        return new_names("Plane", names | EDGE_PLANES), planes_and_edges
    return new_names("Plane", names), planes
