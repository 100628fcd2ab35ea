"""Making a policy: quintain train."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quintain.cli import options
from quintain.cli.output import print_result, progress
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require_train

if TYPE_CHECKING:
    from quintain.agents.arena.players import Player
    from quintain.envs.scenarios.scenario import Scenario
    from quintain.training.trainer import Run

LOG_FOLDER, CURVE_FILE = "tensorboard", "learning-curve.png"
GO_ON = "To go on with that run, add --resume. To start afresh, choose another folder"


def train(
    game: options.GameArgument,
    out: options.OutOption = None,
    steps: options.StepsOption = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the checkpoint in --out.")] = False,
    against: Annotated[
        str | None, typer.Option(help="Train a best response to this agent, and not in the league.")
    ] = None,
    tactics: Annotated[
        list[Path] | None, typer.Option(help="A tactic file, or an audit's folder of them, for the league. Repeatable.")
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="POLICY", help="Begin from this policy's weights.")] = None,
    config: options.ConfigOption = None,
    device: Annotated[
        str, typer.Option(help="Where torch learns, such as cuda. Fights are played on the CPU.")
    ] = "cpu",
    levels: Annotated[
        bool, typer.Option(help="For a game in a file, keep the policy beside it for its levels, if it plays better.")
    ] = True,
    side: options.SideOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same result.", show_default="0")] = None,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Train a policy in a league, and write it with a checkpoint, a learning curve and TensorBoard logs."""
    require_train("Training")

    from quintain.agents.agent import POLICY_FILE, open_agent, player_of
    from quintain.agents.arena.bouts import side_number, sides_for
    from quintain.agents.arena.workers import Workers
    from quintain.agents.policies.policy import ENTITIES, Policy
    from quintain.envs.files.folders import MAKE_ROOM, require_absent, reserved
    from quintain.training.checkpoints import CHECKPOINT_FILE, load_checkpoint
    from quintain.training.trainer import Run, RunPlan

    loaded, pool = options.scenario_from(game, scenario, rules, settings), Workers(workers)
    if against and tactics:
        raise InputError("--tactics join the league, and --against trains without one")
    target = None if against is None else player_of(open_agent(against, loaded), loaded)
    training = options.training_settings(config, steps, seed)
    plan = RunPlan(loaded, training, sides_for(side_number(side)), target, _read_tactics(tactics or [], loaded))
    files, offer = [POLICY_FILE, CHECKPOINT_FILE, CURVE_FILE], levels and loaded.game.file is not None
    if not resume:
        first = None if start is None else player_of(open_agent(start, loaded), loaded)
        if not isinstance(first, Policy | None):
            raise InputError(f"--start needs a trained policy, and {start} is none")
        fitted = training.completed(first, ENTITIES)
        for key in training.model_fields_set & {"network", "width"}:
            if getattr(fitted, key) != getattr(training, key):
                raise InputError(
                    f"--start needs a policy whose {key} is that of the settings, {getattr(training, key)}"
                )
        run = Run(replace(plan, settings=fitted), pool, first, device)
        with reserved(out or options.new_run_folder("train", loaded), files) as folder:
            require_absent(folder, files, GO_ON if (folder / CHECKPOINT_FILE).is_file() else MAKE_ROOM)
            _carry_out(run, folder, offer, as_json)
        return
    if out is None or not (out / CHECKPOINT_FILE).is_file():
        raise InputError(f"--resume needs --out to name a folder with a {CHECKPOINT_FILE}")
    with reserved(out, files):
        run = load_checkpoint(out / CHECKPOINT_FILE, pool, device, steps)
        stored, rivals = run.plan, [rival.player for rival in run.model.league.rivals]
        chosen = scenario or rules or settings or game.lower().endswith(".toml")
        same_rules = _was_begun_as(stored.scenario, loaded) if chosen else stored.scenario.game is loaded.game
        same_target = against is None or type(stored.target) is type(target)
        given = training.model_fields_set
        same = {
            "game or scenario": same_rules,
            "side": side is None or stored.sides == plan.sides,
            "opponent": same_target and all(tactic in rivals for tactic in plan.tactics),
            "seed or settings": stored.settings.model_dump(include=given) == training.model_dump(include=given),
        }
        if other := next((what for what, agrees in same.items() if not agrees), None):
            raise InputError(f"the run in {out} has another {other}. Leave that out, and it goes on with its own")
        _carry_out(run, out, offer, as_json)


def _was_begun_as(stored: Scenario, given: Scenario) -> bool:
    """`patched` may have grown since the run began. The run keeps the rules that it had."""
    growth = stored.game.presets.get("patched", {}) if stored.patched else {}
    return given.to_dict() in (stored.to_dict(), stored.changed(growth).to_dict())


def _read_tactics(paths: list[Path], scenario: Scenario) -> list[Player]:
    from quintain.agents.tactics.text import read_tactic
    from quintain.envs.files.disk import read_text

    files = [file for path in paths for file in (sorted(path.glob("*.tactic")) if path.is_dir() else [path])]
    if paths and not files:
        raise InputError(f"there is no .tactic file in {paths[0]}")
    return [read_tactic(scenario, read_text(file), str(file)) for file in files]


def _carry_out(run: Run, folder: Path, offer: bool, as_json: bool) -> None:
    from quintain.agents.agent import POLICY_FILE
    from quintain.envs.files.disk import remove_drafts, write_atomically
    from quintain.evaluation.matches.promotion import offer_to_levels
    from quintain.evaluation.stats.charts import learning_curve
    from quintain.training.checkpoints import CHECKPOINT_FILE, save_checkpoint

    scenario, steps = run.plan.scenario, run.plan.settings.steps

    def keep() -> None:
        save_checkpoint(run, folder / CHECKPOINT_FILE)
        run.policy.save(folder / POLICY_FILE)
        title = f"{scenario.game.title}: {scenario.name}"
        write_atomically(folder / CURVE_FILE, learning_curve(run.curve, title, not scenario.mirrored))

    remove_drafts(folder)
    with progress() as show:
        show("Training", run.model.num_timesteps / steps)
        if run.model.num_timesteps >= steps:  # it was stopped between its last checkpoint and its policy
            keep()
        run.finish(lambda done: show("Training", done / steps), keep, folder / LOG_FOLDER)
    last = run.curve[-1]
    keys = [key for key in last if key.startswith("score_") and not ("_as_" in key and scenario.mirrored)]
    told = [f"{key.replace('_', ' ').capitalize()}: {last[key]:.0%}" for key in keys]
    told += [f"Policy: {folder / POLICY_FILE}", f"Learning curve: {folder / CURVE_FILE}"]
    result = {"policy": str(folder / POLICY_FILE), **last}
    if offer and run.plan.target is None and len(run.plan.sides) > 1:
        kept, verdict = offer_to_levels(run.policy, scenario)
        result, told = result | {"levels": kept and str(kept)}, [*told, verdict]
    print_result(result, told, as_json)
