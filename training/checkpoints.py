"""A whole run in one safetensors file, from which it goes on exactly as if it had never stopped."""

from pathlib import Path
from typing import Any

import torch

from quintain.agents.arena.players import PLAIN, RANDOM, Player
from quintain.agents.arena.workers import Workers
from quintain.agents.policies.policy import Policy, checked_policy, open_tensors, save_tensors
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import read_tactic, write_tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.loading.scenarios import stored_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.headers import check_header, header
from quintain.training.league import Rival
from quintain.training.settings import read_settings
from quintain.training.trainer import Run, RunPlan

CHECKPOINT_FORMAT = 2  # in format 1 every network is flat, and the settings do not say so
CHECKPOINT_FILE = "checkpoint.safetensors"

Tensors = dict[str, Any]


def save_checkpoint(run: Run, path: Path) -> None:
    plan, model = run.plan, run.model
    tensors = {name: each.detach().cpu().contiguous().numpy() for name, each in _optimiser_state(run).items()}

    def stored(name: str, player: Any) -> Any:
        if isinstance(player, Policy):
            tensors.update({f"{name}/{key}": tensor for key, tensor in player.tensors.items()})
            return {"policy": name}
        if isinstance(player, Tactic):
            return {"tactic": write_tactic(plan.scenario, player)}
        return None if player is None else "random"

    def stored_rival(number: int, rival: Rival) -> dict[str, Any]:
        player = stored(f"rival {number}", rival.player)
        return {"kind": rival.kind, "fights": rival.fights, "score": rival.score, "player": player}

    about = {
        **header(CHECKPOINT_FORMAT, plan.scenario.game),
        "scenario": plan.scenario.to_dict(),
        "settings": plan.settings.model_dump() | {"seed": str(plan.settings.seed)},
        "sides": [SIDES[side] for side in plan.sides],
        "steps": model.num_timesteps,
        "updates": model.policy.optimizer.param_groups[0].get("step"),  # Adam keeps its count among its tensors
        "curve": run.curve,
        "learner": stored("learner", model.snapshot()),
        "target": stored("target", plan.target),
        "rivals": [stored_rival(number, each) for number, each in enumerate(model.league.rivals)],
    }
    save_tensors(path, about, tensors)


def load_checkpoint(path: Path, workers: Workers, device: str, steps: int | None = None) -> Run:
    """With `steps`, the run goes on to that many in all."""
    with open_tensors(path, "checkpoint") as (about, tensors):
        scenario, source = stored_scenario(about["scenario"]), str(path)
        check_header(about, CHECKPOINT_FORMAT, scenario.game, source)
        settings = read_settings(about["settings"] | ({"steps": steps} if steps else {}), source)
        target = None if about["target"] is None else _player(about["target"], tensors, scenario, source)
        learner = _player(about["learner"], tensors, scenario, source)
        shape = settings.sees_entities, settings.width
        if not isinstance(learner, Policy) or (learner.sees_entities, learner.width) != shape:
            raise ValueError("its learner does not fit its settings")
        plan = RunPlan(scenario, settings, tuple(map(SIDES.index, about["sides"])), target)
        run = Run(plan, workers, learner, device)
        run.curve, run.model.num_timesteps = list(about["curve"]), int(about["steps"])
        for each in about["rivals"]:
            player = _player(each["player"], tensors, scenario, source)
            run.model.league.rivals.append(Rival(each["kind"], player, float(each["fights"]), float(each["score"])))
        if about.get("updates") or not settings.sees_entities:  # Adam's moments are of no use to SOAP
            _restore_optimiser(run, tensors, about.get("updates"))
    return run


def _optimiser_state(run: Run) -> dict[str, torch.Tensor]:
    """SOAP has lists of matrices besides Adam's moments."""
    state, kind = run.model.policy.optimizer.state, "soap" if run.plan.settings.sees_entities else "adam"
    found: dict[str, torch.Tensor] = {}
    for name, parameter in run.model.parameters_by_name().items():
        for part, value in state[parameter].items():
            listed = {f"/{axis}": each for axis, each in enumerate(value)} if isinstance(value, list) else {"": value}
            found |= {f"{kind}/{name}/{part}{key}": each for key, each in listed.items() if torch.is_tensor(each)}
    return found


def _restore_optimiser(run: Run, tensors: Tensors, updates: int | None) -> None:
    optimiser = run.model.policy.optimizer
    for parameter in run.model.policy.parameters():
        parameter.grad = torch.zeros_like(parameter)
    optimiser.step()  # which moves nothing, and makes room for the state
    for name, each in _optimiser_state(run).items():
        if name not in tensors or tensors[name].shape != each.shape:
            raise ValueError("its optimiser does not fit its learner")
        each.copy_(torch.tensor(tensors[name]))
    if updates:
        optimiser.param_groups[0]["step"] = int(updates)


def _under(name: str, tensors: Tensors) -> Tensors:
    return {key.removeprefix(f"{name}/"): tensor for key, tensor in tensors.items() if key.startswith(f"{name}/")}


def _player(stored: Any, tensors: Tensors, scenario: Scenario, source: str) -> Player:
    if stored == "random":
        return RANDOM
    if "policy" in stored:
        return checked_policy(scenario.game, _under(stored["policy"], tensors), {}, source)
    return read_tactic(scenario, "\n".join(stored["tactic"]), source) if stored["tactic"] else PLAIN
