"""Works out what a network must be shown in a scenario, or says why it cannot play there."""

import hashlib
from collections.abc import Mapping

import numpy as np

from quintain.agents.models.model import Model, check_action_count
from quintain.agents.models.network import OBSERVATION, Function, Network, Seen, Shape, by_name
from quintain.agents.models.scores import legal_logits, scores_in
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.fights.batch import Batch, whole_numbers
from quintain.envs.fights.observations import ENTITIES, FEATURES, PLANES, ObservationKind
from quintain.envs.files.errors import IllegalAction, InputError, QuintainError
from quintain.envs.files.names import shown
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.headers import check_header

EXPORT_FORMAT = 1
TABLE_KEY = "action_table"
REHEARSED_FIGHTS = 2  # with one, a model that mixes up a batch's rows could pass


def table_digest(scenario: Scenario) -> str:
    """Past the portable block, two scenarios can give the same numbers to different actions."""
    return hashlib.sha256("\n".join(map(scenario.slot_name, scenario.actions)).encode()).hexdigest()[:16]


def check_game(network: Network, scenario: Scenario, said: str | None) -> None:
    """Refuses a network that could play none of the game's scenarios."""
    if "game" in network.about:
        check_header(network.about, EXPORT_FORMAT, scenario.game, network.name)
    kinds = _kinds(network, scenario, said, None)
    if network.inputs is not None:
        _declared_kind(network.name, network.inputs, scenario, kinds)


def fit(network: Network, scenario: Scenario, said: str | None, usual: str | None, greedy: bool) -> Model:
    """`said` is the kind of observation named for this agent, and `usual` the kind for agents that name none."""
    kinds, whole, greedy = _kinds(network, scenario, said, usual), len(scenario.actions), greedy or network.greedy
    if isinstance(network, Function):  # it may keep state, so it is asked nothing that is not played
        return Model(network, kinds[0], whole, greedy)
    if network.inputs is not None:
        kinds = [_declared_kind(network.name, network.inputs, scenario, kinds)]
        _check_map(network.name, network.inputs, scenario, kinds[0])
    if network.actions is not None:
        check_action_count(network.name, network.actions, scenario)
    if network.about.get(TABLE_KEY, "") not in ("", table_digest(scenario)):
        raise InputError(f"{network.name} was exported for a scenario with other actions than {scenario.name} has")
    lengths = [network.actions] if network.actions else list(dict.fromkeys([whole, scenario.setup.portable_actions]))
    failures = {}
    for observing in kinds:
        seen, masks = _opening(scenario, observing)
        for length in lengths:
            try:
                answer = network.rehearse(seen, masks[:, :length].copy())
                _check_answer(network.name, answer, masks, scenario)
            except Exception as error:  # the model's own code can raise anything
                failures[_described(observing, seen)] = error
            else:
                return Model(network, observing, length, greedy)
    if ours := next((each for each in failures.values() if isinstance(each, QuintainError)), None):
        raise ours
    causes = " ".join(f"On {what}: {shown(error, 200, quote=False)}." for what, error in failures.items())
    problem = f"{network.name} cannot read the observations of {scenario.game.name}'s {scenario.name}"
    raise InputError(f"{problem}. {causes}") from next(iter(failures.values()))


def _kinds(network: Network, scenario: Scenario, said: str | None, usual: str | None) -> list[ObservationKind]:
    """Those to try, likeliest first."""
    said = said or (ENTITIES if "units" in (network.inputs or ()) else None)
    first = ObservationKind(scenario, said or usual)
    others = [] if said else [kind for kind in (PLANES, FEATURES) if kind != PLANES or scenario.game.has_grid]
    return [first, *(ObservationKind(scenario, kind) for kind in others if kind != first.kind)]


def _opening(scenario: Scenario, observing: ObservationKind) -> tuple[Seen, Flags]:
    batch = Batch(scenario, REHEARSED_FIGHTS, 0)
    batch.restart()
    return batch.observe(observing)


def _declared_kind(
    name: str, inputs: Mapping[str, Shape], scenario: Scenario, kinds: list[ObservationKind]
) -> ObservationKind:
    offered = []
    for observing in kinds:
        seen = _opening(scenario, observing)[0]
        shapes = {key: each.shape[1:] for key, each in by_name(seen).items()}
        compared = 1 if observing.kind == PLANES else None  # the map's size differs by scenario
        if all(key in shapes and _agree(shape, shapes[key], compared) for key, shape in inputs.items()):
            return observing
        offered.append(_described(observing, seen))
    raise InputError(f"{name} takes {_listed(inputs)}, and {scenario.game.name} gives {' or '.join(offered)}")


def _check_map(name: str, inputs: Mapping[str, Shape], scenario: Scenario, observing: ObservationKind) -> None:
    if observing.kind == PLANES and not _agree(shape := inputs[OBSERVATION], observing.shape):
        made, has = (f"{each[2] or 'any'} wide and {each[1] or 'any'} high" for each in (shape, observing.shape))
        advice = "A model on features can play any map"
        raise InputError(f"{name} was made for a map {made}, and that of {scenario.name} is {has}. {advice}")


def _check_answer(name: str, answer: object, masks: Flags, scenario: Scenario) -> None:
    if (scores := scores_in(answer)) is not None and len(scores) == len(masks):
        check_action_count(name, scores.shape[1], scenario)
        legal_logits(scores, masks[:, : scores.shape[1]], name)
        return
    try:
        whole_numbers(answer, len(masks))
    except IllegalAction:
        gave = f"the shape {tuple(answer.shape)}" if hasattr(answer, "shape") else shown(answer)
        wanted = "a row of scores or an action's number for each"
        raise InputError(f"for {len(masks)} observations {name} must give {wanted}, and it gave {gave}") from None


def _agree(declared: Shape, actual: Shape, compared: int | None = None) -> bool:
    pairs = list(zip(declared, actual, strict=False))[:compared]
    return len(declared) == len(actual) and all(one in (None, other) for one, other in pairs)


def _described(observing: ObservationKind, seen: Seen) -> str:
    shapes = {key: np.shape(each)[1:] for key, each in by_name(seen).items()}
    return f"{observing.kind} {_listed(shapes).removeprefix('an observation ')}"


def _listed(shapes: Mapping[str, Shape]) -> str:
    sizes = {key: " by ".join(str(length or "any") for length in shape) or "1" for key, shape in shapes.items()}
    named = {"an observation" if key == OBSERVATION else shown(key): size for key, size in sizes.items()}
    return ", ".join(f"{key} of size {size}" for key, size in named.items())
