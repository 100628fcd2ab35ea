"""How hard an audit looks. Budgets are in fights and steps, never in seconds."""

from dataclasses import dataclass

from quintain.evaluation.audit import tuning


@dataclass(frozen=True)
class Effort:
    name: str
    reference_steps: int  # of league training
    response_steps: int  # for each trained best response
    thinking_steps: int  # that tree search may simulate, for one measurement
    survey: int  # tactics of up to three lines that are tried before any search
    rounds: int  # of searching for a tactic and then for its counter
    generations: int  # in each search
    brood: int  # new tactics in each generation
    finalists: int  # for each side
    layers: int  # the rules as given, and then with one more exploit banned each time
    bans: int  # how many options are taken from one side while both adapt
    traced: int  # how many findings are traced to the gear, terrain and rulings that they rest on
    selection_fights: int  # for a choice between tactics
    confirmation_fights: int  # for a figure in the report

    @property
    def secondary_fights(self) -> int:
        return self.confirmation_fights // tuning.SECONDARY_DIVISOR

    @property
    def rough_fights(self) -> int:
        return self.confirmation_fights // tuning.ROUGH_DIVISOR


_QUICK = Effort(
    name="quick",
    reference_steps=400_000,
    response_steps=60_000,
    thinking_steps=10_000_000,
    survey=900,
    rounds=2,
    generations=8,
    brood=64,
    finalists=2,
    layers=2,
    bans=2,
    traced=3,
    selection_fights=200,
    confirmation_fights=8000,
)
_STANDARD = Effort(
    name="standard",
    reference_steps=2_500_000,
    response_steps=300_000,
    thinking_steps=25_000_000,
    survey=4000,
    rounds=3,
    generations=12,
    brood=90,
    finalists=3,
    layers=4,
    bans=3,
    traced=6,
    selection_fights=300,
    confirmation_fights=12_000,
)
_DEEP = Effort(
    name="deep",
    reference_steps=16_000_000,
    response_steps=2_500_000,
    thinking_steps=400_000_000,
    survey=30_000,
    rounds=8,
    generations=36,
    brood=200,
    finalists=5,
    layers=8,
    bans=8,
    traced=20,
    selection_fights=2000,
    confirmation_fights=100_000,
)
EFFORTS = {effort.name: effort for effort in (_QUICK, _STANDARD, _DEEP)}
