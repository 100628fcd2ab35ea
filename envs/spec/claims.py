"""What a designer intends, as statements that an audit can measure."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import Form, Name, Real, Text, between, is_percentage, joined_lines, keyed, named
from quintain.envs.files.merging import overlaid
from quintain.envs.files.names import plain_name
from quintain.envs.files.problems import Problems

CLAIMS_FORMAT = 1
MOST_CLAIMS, MOST_CASES = 50, 20
MEASURES = {
    "score": "its score",
    "wins": "the share of fights that it wins",
    "draws": "the share of fights drawn",
    "first-mover": "the score of whoever has the first turn",
    "rounds": "the length of a fight, in rounds",
    "unhurt": "the share of fights in which the other side gets nowhere",
    "standing": "the share of its units that are standing at the end",
    "burst": "the share of its turns against an unhurt foe that take the foe out",
    "changed": "the share of fights that go differently on the same dice",
}
Play = Annotated[str, Field(max_length=4000), BeforeValidator(joined_lines)]
BOUNDS = ("above", "below")


class Arm(Form):
    set: dict[str, Any] = Field(default_factory=dict, description="Changes to the scenario, named as for a sweep.")
    red: Play = Field(default="best", description="best, plain, random, or a tactic's lines.")
    blue: Play = Field(default="best", description="The same, for blue.")


class Case(Arm):
    label: Name = ""
    measure: Annotated[str, named(MEASURES, "measure")] = "score"
    side: Annotated[str, named(SIDES, "side")] = "red"
    above: Real | None = Field(default=None, description="It holds if the number is over this.")
    below: Real | None = Field(default=None, description="It holds if the number is under this.")
    minus: Arm | None = Field(default=None, description="The same with these changes is taken from the number.")

    @property
    def baseline(self) -> Arm | None:
        own = self.model_dump(include=set(Arm.model_fields))
        return self.minus and Arm(**overlaid(own, self.minus.model_dump(exclude_unset=True)))

    def check_bounds(self) -> None:
        """Refuses a bound that decides the claim before any fight. The form takes one, since stored fights have it."""
        is_gap = self.minus is not None and self.measure != "changed"
        if self.measure == "rounds":
            if not is_gap and self.below is not None and self.below <= 1:
                raise InputError(f"below = {self.below:g} can never hold, since a fight lasts at least a round")
            return
        least = -1 if is_gap else 0
        for key, bound, end in (("above", self.above, 1), ("below", self.below, least)):
            if bound is not None and (bound == end or not least <= bound <= 1):
                fate = "can never hold" if (bound >= end if key == "above" else bound <= end) else "always holds"
                what = f"a gap in {self.measure}" if is_gap else f"the measure {self.measure}"
                advice = f'. For a percentage, write {bound / 100:g} or "{bound:g}%"' * (100 * least < bound < 100)
                raise InputError(f"{key} = {bound:g} {fate}, since {what} is a share from {least} to 1{advice}")


class Claim(Case):
    says: Text
    ours: Text = Field(default="", description="The invented numbers or rulings that the answer rests on.")
    scenario: Name = Field(default="", description="In a game's claims.toml: which scenario it is about.")
    needs: Annotated[str, named(["all", "any"], "need")] = "all"
    cases: list[Case] = Field(default_factory=list, max_length=MOST_CASES, description="Each changes the keys above.")

    @model_validator(mode="before")
    @classmethod
    def _no_percentage_of_rounds(cls, data: Any) -> Any:
        shared = keyed(data) if isinstance(data, dict) else {}
        cases = shared.get("cases")
        for case in cases if isinstance(cases, list) and cases else [{}]:
            keys = shared | (keyed(case) if isinstance(case, dict) else {})
            if plain_name(str(keys.get("measure"))) == "rounds" and any(is_percentage(keys.get(key)) for key in BOUNDS):
                raise InputError("rounds are counted, so give a number of them and not a percentage")
        return data

    def each_case(self) -> list[Case]:
        shared = self.model_dump(include=set(Case.model_fields), exclude_unset=True)
        return [Case(**overlaid(shared, case.model_dump(exclude_unset=True))) for case in self.cases or [Case()]]


def check_claims(claims: Sequence[Claim], problems: Problems) -> None:
    for number, claim in enumerate(claims, 1):
        for case in claim.each_case():
            with problems.at(f"claim {number}"):
                case.check_bounds()
    problems.raise_any()


Claims = Annotated[list[Claim], Field(max_length=MOST_CLAIMS)]


class ClaimsFile(Form):
    format: Annotated[int, between(1, CLAIMS_FORMAT)] = CLAIMS_FORMAT
    game: Name = ""
    claims: Claims
