"""What every forecast is given: who plays, how many fights, and on which dice."""

from dataclasses import dataclass

from quintain.agents.agent import AgentLike, name_of, open_agent, player_of
from quintain.agents.arena.workers import Workers
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.files.names import checked_seed, pick, printable, whole_number
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.headers import header
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.figures import Entry
from quintain.evaluation.forecast.watching import Seats, Watched

FORECAST_FORMAT = 1
FIRST_LOOK = 200  # fights
FEWEST_GAMES, USUAL_GAMES, MOST_GAMES = 400, 10_000, 100_000
USUAL_DECISIONS = 1_000_000  # so that long fights get fewer


@dataclass(frozen=True)
class Plan:
    side: int  # the party's
    party: AgentLike
    foes: AgentLike
    games: int | None
    seed: int
    workers: Workers

    @classmethod
    def checked(
        cls, side: str, party: AgentLike, foes: AgentLike, games: int | None, seed: int, workers: int | None
    ) -> "Plan":
        count = None if games is None else whole_number(games, 1, MOST_GAMES, "games")
        return cls(SIDES.index(pick(side, SIDES, "side")), party, foes, count, checked_seed(seed), Workers(workers))

    def seats(self, scenario: Scenario) -> Seats:
        scenario.alone("be forecast")
        party, foes = (player_of(open_agent(each, scenario), scenario) for each in (self.party, self.foes))
        return Seats(self.side, party, foes)

    def dice(self, branch: int) -> int:
        """A seed that the forecast's own fights do not use."""
        return branch_seed(self.seed, -1 - branch)

    @property
    def first_look(self) -> range:
        return range(min(FIRST_LOOK, self.games or FIRST_LOOK))

    def games_for(self, *looks: Watched) -> int:
        affordable = USUAL_DECISIONS / sum(map(decisions_in, looks))
        return self.games or min(USUAL_GAMES, max(FEWEST_GAMES, int(affordable) // 100 * 100))

    def heading(self, scenario: Scenario, kind: str) -> Entry:
        """What every kind of result starts with."""
        game = scenario.game
        return {
            **header(FORECAST_FORMAT, game),
            "kind": kind,
            "title": game.title,
            "credit": game.credit,
            "side": SIDES[self.side],
            "players": {"party": printable(name_of(self.party)), "foes": printable(name_of(self.foes))},
            "seed": self.seed,
            "harm": game.forecasting.harm,
            "has_death": game.forecasting.dead is not None,
        }


def decisions_in(watched: Watched) -> float:
    """In one fight."""
    return max(1.0, float(watched.fights[:, kernel.DECISIONS].mean()))
