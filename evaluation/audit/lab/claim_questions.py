"""Finds the claims that an audit must answer, and checks them before any work is done."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from quintain.agents.arena.players import PLAIN, RANDOM, Player
from quintain.agents.tactics.text import read_tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, plain_name, shown
from quintain.envs.files.problems import Problems
from quintain.envs.files.toml import read_toml
from quintain.envs.scenarios.changes import varied
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.claims import Arm, Case, Claim, ClaimsFile, check_claims
from quintain.envs.spec.game import Game
from quintain.envs.spec.validation import fill_form

NAMED_PLAYERS: dict[str, Player | None] = {"best": None, "plain": PLAIN, "random": RANDOM}


@dataclass(frozen=True)
class Setting:
    scenario: Scenario
    players: Sequence[Player | None]  # for each side. None is the best that can be found


@dataclass(frozen=True)
class Experiment:
    case: Case
    setting: Setting
    baseline: Setting | None


@dataclass(frozen=True)
class Question:
    claim: Claim
    scenario: str
    experiments: Sequence[Experiment]


def questions_about(scenario: Scenario, others: Callable[[str], Scenario] | None = None) -> list[Question]:
    """The scenario's own claims, and the game's about it. With `others` to load them, the game's about the rest too."""
    game, problems, questions = scenario.game, Problems("the claims"), []
    subjects = [(claim, scenario) for claim in scenario.form.claims]
    for claim, name in claims_of(game):
        if scenario.shipped and name == scenario.name:
            subjects.append((claim, scenario))
        elif others:
            subjects.append((claim, others(name)))
    for claim, subject in subjects:
        with problems.at(shown(claim.says)):
            questions.append(Question(claim, subject.name, [_experiment(subject, case) for case in claim.each_case()]))
    problems.raise_any()
    return questions


def claims_of(game: Game) -> Iterator[tuple[Claim, str]]:
    """Each with the name of the scenario that it is about."""
    if not (path := game.find_file("claims.toml")):
        return
    problems = Problems(str(path), [path])
    file = fill_form(ClaimsFile, read_toml(path), problems)
    check_claims(file.claims, problems)
    for claim in file.claims if plain_name(file.game or game.name) == game.name else ():
        yield claim, pick(claim.scenario or game.default_scenario, game.scenarios, "scenario")


def _experiment(scenario: Scenario, case: Case) -> Experiment:
    if case.above is None and case.below is None:
        raise InputError("say when it holds, with above or below")
    if case.above is not None and case.below is not None and case.above >= case.below:
        raise InputError(f"no number is above {case.above:g} and below {case.below:g}")
    if case.measure == "changed" and not (case.minus and "best" not in (case.red, case.blue)):
        raise InputError("to count the fights that change, give minus, and players other than best")
    baseline = case.baseline
    return Experiment(case, _setting(scenario, case), _setting(scenario, baseline) if baseline else None)


def _setting(scenario: Scenario, arm: Arm) -> Setting:
    changed = varied(scenario, arm.set) if arm.set else scenario
    return Setting(changed, [_player(changed, getattr(arm, side), side) for side in SIDES])


def _player(scenario: Scenario, text: str, side: str) -> Player | None:
    return NAMED_PLAYERS[name] if (name := plain_name(text)) in NAMED_PLAYERS else read_tactic(scenario, text, side)
