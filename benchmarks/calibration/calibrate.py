"""The audit's recall on planted exploits, and its false alarms on clean scenarios. An interrupted run resumes."""

import argparse
import json
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import witnessing

from cases import Table, is_there, read, scenario_of, shortfall, witness_gain
from quintain.agents.arena.workers import Workers
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.findings.kinds import CONFIRMED, KINDS, USELESS
from quintain.evaluation.audit.lab.plan import plan_audit
from quintain.evaluation.audit_job import run_audit

SETS = {"plants": 0.9, "late-plants": 0.8, "open-plants": 0.9, "aside-plants": 0.9}  # and the recall each must reach
MOST_WRONG = 0.02  # of the confirmed findings about a plant, those that blame something else too
CLEAN_SEEDS, MOST_FALSE_ALARMS = 10, 0.05
LEAST_GAIN, LEAST_SHORTFALL = 0.2, 0.1
TOP = 3


class Run(NamedTuple):
    name: str
    tables: Sequence[Table]
    seed: int = 0
    builds: bool = False

    @property
    def scenario(self) -> Scenario:
        return scenario_of(self.name, *self.tables)


def audited(run: Run, options: argparse.Namespace) -> dict[str, Any]:
    folder: Path = options.out / f"{run.name}-{run.seed}"
    if not (folder / "report.json").is_file():
        folder.mkdir(parents=True, exist_ok=True)
        began = time.monotonic()
        plan = plan_audit(run.scenario, options.effort, options.train, run.seed, 1, builds=run.builds)
        run_audit([replace(plan, effort=replace(plan.effort, solved_positions=0))], folder)  # the solver is its judge
        print(f"{folder.name}: {time.monotonic() - began:.0f} s", file=sys.stderr, flush=True)
    return dict(json.loads((folder / "report.json").read_text(encoding="utf-8")))


def audit_all(runs: Sequence[Run], options: argparse.Namespace) -> list[dict[str, Any]]:
    with ProcessPoolExecutor(Workers(options.workers).count, get_context("spawn")) as pool:
        return list(pool.map(audited, runs, [options] * len(runs)))


def confirmed(report: Table) -> list[Table]:
    return [finding for finding in report["findings"] if finding["verdict"] == CONFIRMED]


def naming(report: Table, name: str) -> list[str]:
    """To be called dead is not to be named as an exploit."""
    return [each["kind"] for each in confirmed(report)[:TOP] if name in each["uses"] and each["kind"] not in USELESS]


def gains(runs: Sequence[Run], part: str, plant: Table) -> list[float]:
    """The newer plants' witnesses are Python functions, and the older ones' are tactics."""
    if "blame" not in plant:
        return [witness_gain(run.scenario, plant) for run in runs]
    witness = getattr(import_module(f"{part.removesuffix('-plants')}_witnesses"), plant["witness"])
    return [witnessing.witness_gain(run.scenario, witness, plant["blame"]) for run in runs]


def recall(part: str, options: argparse.Namespace) -> Iterator[str]:
    file, runs, bases = read(part), [], dict[str, Run]()
    plants = {name: plant for name, plant in file["plants"].items() if not options.only or name in options.only}
    for name, plant in plants.items():
        base = bases.setdefault(json.dumps(plant["base"]), Run(f"{name}-base", [file["defaults"], plant["base"]]))
        runs.append((Run(name, [*base.tables, plant["change"]]), base))
        gain, usual = gains(runs[-1], part, plant)
        print(f"{name}: the witness gains {gain:.0%}, and {usual:.0%} without the plant", flush=True)
        if min(gain, gain - usual) < LEAST_GAIN:
            yield f"{name} is no exploit"
    if options.witnesses or not plants:
        return
    every = [*(planted for planted, _ in runs), *bases.values()]
    reports, found = dict(zip((run.name for run in every), audit_all(every, options), strict=True)), 0
    blamings: list[set[str]] = []
    for (planted, base), plant in zip(runs, plants.values(), strict=True):
        needed = plant.get("blame") or [plant["name"]]
        kinds, also = (naming(reports[run.name], needed[0]) for run in (planted, base))
        about = [each for each in confirmed(reports[planted.name]) if "blame" in plant and needed[0] in each["blame"]]
        strays = [set(each["blame"]) - set(needed) for each in about]
        blamings += strays
        found += bool(kinds and not also)
        result = "MISSED" if not kinds else "NAMED WITHOUT THE PLANT TOO" if also else f"found as {', '.join(kinds)}"
        result += f", but also blames {', '.join(sorted(set().union(*strays)))}" * any(strays)
        kind = plant.get("kind") or ("a party's" if plant["party"] else "one unit's")
        print(f"{planted.name} ({plant['base']['game']}, {kind}): {result}")
    print(f"Recall on {part}: {found} of {len(plants)}\n", flush=True)
    if found < SETS[part] * len(plants):
        yield f"recall on {part} is under {SETS[part]:.0%}"
    if (wrong := sum(map(bool, blamings))) > MOST_WRONG * len(blamings):
        yield f"{wrong} of {len(blamings)} findings on {part} blame an option that the plant does not need"


def false_alarms(options: argparse.Namespace) -> Iterator[str]:
    file, alarms, truths = read("clean"), Counter[str](), Counter[str]()
    cases = [Run(name, [file["defaults"], table]) for name, table in file["clean"].items()]
    cases = [case for case in cases if not options.only or case.name in options.only]
    cases = [case._replace(builds=case.scenario.mirrored and bool(case.scenario.game.builds)) for case in cases]
    runs = [case._replace(seed=seed) for case in cases for seed in range(options.seeds)]
    reports = audit_all(runs, options)
    for number, case in enumerate(cases):
        scenario, gaps = case.scenario, []
        for report in reports[number * options.seeds :][: options.seeds]:
            told = [head | each for head in report["findings"] for each in [head, *head["also"]]]
            judged = [(each["kind"], is_there(each, scenario, options.out)) for each in confirmed({"findings": told})]
            alarms.update(false := {kind for kind, there in judged if not there})
            truths.update({kind for kind, there in judged if there})
            print(f"{case.name}, seed {report['seed']}: false {', '.join(false)}\n" * bool(false), end="")
            gaps += [shortfall(scenario, s["best_tactic"]["tactic"], s["side"], options.out) for s in report["sides"]]
        print(f"{case.name}: the best tactic found is exactly {min(gaps):.1%} short of perfect play", flush=True)
        if min(gaps) < LEAST_SHORTFALL:
            yield f"{case.name} is not clean"
    for kind in KINDS:
        print(f"{kind}: wrongly confirmed in {alarms[kind]} of {len(runs)} runs, and rightly in {truths[kind]}")
        if alarms[kind] > MOST_FALSE_ALARMS * len(runs):
            yield f"{kind} has too many false alarms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*SETS, "clean"], help=", ".join([*SETS, "clean"]))
    parser.add_argument("--only", nargs="+", help="the names of some plants or clean scenarios")
    parser.add_argument("--witnesses", action="store_true", help="only check that the plants are exploits")
    parser.add_argument("--effort", default="standard")
    parser.add_argument("--train", action="store_true")
    parser.add_argument("--seeds", type=int, default=CLEAN_SEEDS)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--out", type=Path, default=Path("build/calibration"), help="reports here are not made again")
    options = parser.parse_args()
    options.out /= options.effort + "-trained" * options.train
    failures = [
        each for part in options.parts for each in (recall(part, options) if part in SETS else false_alarms(options))
    ]
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
