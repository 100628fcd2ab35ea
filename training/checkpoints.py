"""A whole run in one safetensors file, from which it goes on exactly as if it had never stopped."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy
import torch

from quintain.agents.arena.players import PLAIN, RANDOM, Player
from quintain.agents.arena.workers import Workers
from quintain.agents.policies.policy import Policy, checked_policy
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import read_tactic, write_tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.headers import check_header, header
from quintain.training.league import Rival
from quintain.training.settings import read_settings
from quintain.training.trainer import Run, RunPlan

CHECKPOINT_FORMAT = 1
CHECKPOINT_FILE = "checkpoint.safetensors"

Tensors = dict[str, Any]


def save_checkpoint(run: Run, path: Path) -> None:
    plan, model, tensors = run.plan, run.model, {}
    for name, parameter in model.parameters_by_name().items():
        for part, value in model.policy.optimizer.state[parameter].items():
            tensors[f"adam/{name}/{part}"] = value.detach().cpu().numpy()

    def stored(name: str, player: Any) -> Any:
        if isinstance(player, Policy):
            tensors.update({f"{name}/{key}": tensor for key, tensor in player.tensors.items()})
            return {"policy": name}
        if isinstance(player, Tactic):
            return {"tactic": write_tactic(plan.scenario, player)}
        return None if player is None else "random"

    about = {
        **header(CHECKPOINT_FORMAT, plan.scenario.game),
        "scenario": plan.scenario.to_dict(),
        "settings": plan.settings.model_dump() | {"seed": str(plan.settings.seed)},
        "sides": [SIDES[side] for side in plan.sides],
        "steps": model.num_timesteps,
        "curve": run.curve,
        "learner": stored("learner", model.snapshot()),
        "target": stored("target", plan.target),
        "rivals": [
            {
                "kind": each.kind,
                "fights": each.fights,
                "score": each.score,
                "player": stored(f"rival {number}", each.player),
            }
            for number, each in enumerate(model.league.rivals)
        ],
    }
    write_atomically(path, safetensors.numpy.save(tensors, {"quintain": json.dumps(about)}))


def load_checkpoint(path: Path, workers: Workers, device: str, steps: int | None = None) -> Run:
    """With `steps`, the run goes on to that many in all."""
    try:
        with safetensors.safe_open(path, "numpy") as file:
            about = json.loads((file.metadata() or {})["quintain"])
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (it is no dict)
        return _run_from(about, tensors, str(path), workers, device, steps)
    except InputError:
        raise
    except (OSError, LookupError, TypeError, ValueError, AttributeError, safetensors.SafetensorError) as error:
        raise InputError(f"{path} is not a Quintain checkpoint, or is damaged ({error})") from None


def _run_from(
    about: Mapping[str, Any], tensors: Tensors, source: str, workers: Workers, device: str, steps: int | None
) -> Run:
    scenario = scenario_from_dict(about["scenario"])
    check_header(about, CHECKPOINT_FORMAT, scenario.game, source)
    settings = read_settings(about["settings"] | ({"steps": steps} if steps else {}), source)
    target = None if about["target"] is None else _player(about["target"], tensors, scenario, source)
    learner = _player(about["learner"], tensors, scenario, source)
    if not isinstance(learner, Policy) or learner.width != settings.width:
        raise ValueError("its learner does not fit its settings")
    run = Run(RunPlan(scenario, settings, tuple(map(SIDES.index, about["sides"])), target), workers, learner, device)
    run.curve, run.model.num_timesteps = list(about["curve"]), int(about["steps"])
    run.model.league.rivals = [
        Rival(
            each["kind"],
            _player(each["player"], tensors, scenario, source),
            float(each["fights"]),
            float(each["score"]),
        )
        for each in about["rivals"]
    ]
    for name, parameter in run.model.parameters_by_name().items():
        parts = {key: np.array(value, np.float32) for key, value in _under(f"adam/{name}", tensors).items()}
        if {key: value.shape for key, value in parts.items()} != {
            "step": (),
            **dict.fromkeys(("exp_avg", "exp_avg_sq"), parameter.shape),
        }:
            raise ValueError("its optimiser does not fit its learner")
        run.model.policy.optimizer.state[parameter] = {
            key: torch.from_numpy(value).to(device) for key, value in parts.items()
        }
    return run


def _under(name: str, tensors: Tensors) -> Tensors:
    return {key.removeprefix(f"{name}/"): tensor for key, tensor in tensors.items() if key.startswith(f"{name}/")}


def _player(stored: Any, tensors: Tensors, scenario: Scenario, source: str) -> Player:
    if stored == "random":
        return RANDOM
    if "policy" in stored:
        return checked_policy(scenario.game, _under(stored["policy"], tensors), {}, source)
    return read_tactic(scenario, "\n".join(stored["tactic"]), source) if stored["tactic"] else PLAIN
