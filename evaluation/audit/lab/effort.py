"""How hard an audit looks. Budgets are in fights and steps, never in seconds."""

from dataclasses import dataclass

from quintain.evaluation.audit import tuning


@dataclass(frozen=True)
class Effort:
    name: str
    reference_steps: int  # of league training
    response_steps: int  # of training, in the first attack on a player
    practice_steps: int  # of self-play, in a party's first stretch of practice
    drill_steps: int  # of drilling a lookup, in the first attack on a player
    thinking_steps: int  # that tree search may simulate, in the first attack on a player
    attacks: int  # the most on one player. Each after the first doubles what has been spent
    solved_positions: int  # a scenario with no more than these is solved, and needs no attacks
    survey: int  # tactics of up to three lines that are tried before any search
    rounds: int  # of searching for a tactic and then for its counter
    generations: int  # in each search
    brood: int  # new tactics in each generation
    finalists: int  # for each side
    layers: int  # the rules as given, and then with one more exploit banned each time
    bans: int  # how many options are taken from one side while both adapt
    traced: int  # how many findings are traced to the gear, terrain and rulings that they rest on
    selection_fights: int  # for a choice between players
    confirmation_fights: int  # for a figure in the report
    lightness: float = 1.0  # how many times the usual effort it can afford, where only tactics play

    @property
    def tactic_fights(self) -> int:
        return round(self.lightness * self.selection_fights)

    @property
    def secondary_fights(self) -> int:
        return self.confirmation_fights // tuning.SECONDARY_DIVISOR

    @property
    def rough_fights(self) -> int:
        return self.confirmation_fights // tuning.ROUGH_DIVISOR


_BUDGETS = {  # for a quick audit, a standard one and a deep one
    "reference_steps": (400_000, 2_500_000, 16_000_000),
    "response_steps": (60_000, 150_000, 1_000_000),
    "practice_steps": (400_000, 600_000, 2_000_000),
    "drill_steps": (1_000_000, 2_000_000, 10_000_000),
    "thinking_steps": (8_000_000, 20_000_000, 200_000_000),
    "attacks": (4, 5, 6),
    "solved_positions": (150_000, 300_000, 1_000_000),
    "survey": (900, 4000, 30_000),
    "rounds": (2, 3, 8),
    "generations": (6, 9, 27),
    "brood": (200, 280, 600),
    "finalists": (2, 3, 5),
    "layers": (2, 4, 8),
    "bans": (2, 3, 8),
    "traced": (3, 6, 20),
    "selection_fights": (200, 300, 2000),
    "confirmation_fights": (8000, 12_000, 100_000),
}
EFFORTS = {
    name: Effort(name, **{budget: amounts[place] for budget, amounts in _BUDGETS.items()})
    for place, name in enumerate(("quick", "standard", "deep"))
}
