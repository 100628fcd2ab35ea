"""Attacks every confirmed finding in the shipped games again: afresh, on other seeds, and with ten times the budget."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import quintain
from quintain.agents.arena.bouts import BOTH_SIDES, Sides, opposite
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.text import read_tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import stored_scenario
from quintain.evaluation.audit.attacks.contest import Contest
from quintain.evaluation.audit.attacks.siege import Siege
from quintain.evaluation.audit.findings.kinds import CONFIRMED, DOMINANT, OPTION, SHALLOW, STALEMATE
from quintain.evaluation.audit.lab.lab import Lab, ignore_progress, open_lab
from quintain.evaluation.audit.lab.plan import plan_audit
from quintain.evaluation.audit.search.population import Population, discover

FACTOR, MOST_FALL, FIGHTS = 10, 0.1, 4000
SEED = 90_001  # which no audit here uses
BUDGETS = ("drill_steps", "response_steps", "practice_steps", "thinking_steps")
Entry = dict[str, Any]


def fresh_lab(report: Entry, head: Entry) -> Lab:
    """It trains whether or not the audit did."""
    scenario = stored_scenario(head["setup"] or report["setup"], None)
    plan = plan_audit(scenario, report["budget"]["effort"], True, SEED + report["seed"], None)
    return open_lab(plan, ignore_progress)


def prepared(lab: Lab) -> Population:
    """It shares nothing with the audit. Its first look is the usual size, and its attacks are the larger."""
    population, effort = discover(replace(lab, plan=replace(lab.plan, trains=lab.practises))), lab.plan.effort
    more = {name: FACTOR * getattr(effort, name) for name in BUDGETS}
    population.lab, population.share = replace(lab, plan=replace(lab.plan, effort=replace(effort, **more))), FACTOR
    return population


def view_of(finding: Entry) -> Sides:
    return BOTH_SIDES if finding["side"] == "both" else (SIDES.index(finding["side"]),)


def score_of(lab: Lab, view: Sides) -> float:
    (contest := Contest(prepared(lab), view)).hold()
    return contest.score.value


def measured_again(lab: Lab, head: Entry, finding: Entry) -> tuple[float, float]:
    """What the audit claimed, and what the referee finds."""
    view = view_of(finding)
    if finding["kind"] == OPTION:
        kept = 0.5 if lab.scenario.mirrored else score_of(lab, view)
        return finding["measure"]["value"], kept - score_of(lab.depriving(finding["subject"], view), view[:1])
    tactic = read_tactic(lab.scenario, "\n".join(finding["tactic"]), head["title"]) if finding["tactic"] else PLAIN
    population = prepared(lab)
    population.add(opposite(view), [tactic])
    (siege := Siege(population, tactic, view)).lay()
    if finding["kind"] == STALEMATE:
        return finding["measure"]["value"], siege.worst(FIGHTS)[1].share(0)
    return finding["worst_score"], siege.worst(FIGHTS)[1].score


def falls(folder: Path, report: Entry) -> Iterator[float]:
    """Each is kept in the folder, so that a run which is cut short goes on."""
    file = folder / "referee.json"
    done = json.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    for head in report["findings"]:
        for finding in [head, *head["also"]]:
            if finding["verdict"] == CONFIRMED and finding["kind"] in (DOMINANT, OPTION, STALEMATE, SHALLOW):
                if finding["title"] not in done:
                    done[finding["title"]] = measured_again(fresh_lab(report, head), head, finding)
                    file.write_text(json.dumps(done), encoding="utf-8")
                claimed, found = done[finding["title"]]
                print(f"{folder.name}: {finding['title']}: {claimed:.1%}, and now {found:.1%}", flush=True)
                yield claimed - found


def audited(game: str, scenario: str, rules: str, options: argparse.Namespace) -> Path:
    folder: Path = options.out / f"{game}-{scenario}-{rules}"
    if not (folder / "report.json").is_file():
        quintain.audit(game, scenario=scenario, rules=rules, out=folder)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="*", type=Path, help="audits' folders, in place of the shipped games")
    parser.add_argument("--games", nargs="+", default=list(GAMES))
    parser.add_argument("--out", type=Path, default=Path("build/referee"), help="work here is not done again")
    options = parser.parse_args()
    shipped = (
        audited(game, scenario, rules, options)
        for game in options.games
        for scenario in load_game(game).scenarios
        for rules in ("as-written", "patched")
    )
    found = [
        fall
        for folder in options.reports or shipped
        for fall in falls(folder, json.loads((folder / "report.json").read_text(encoding="utf-8")))
    ]
    fallen = sum(fall >= MOST_FALL for fall in found)
    print(f"{fallen} of {len(found)} fell by {MOST_FALL:.0%} or more. The most was {max(found, default=0):.1%}")
    sys.exit(bool(fallen))


if __name__ == "__main__":
    main()
