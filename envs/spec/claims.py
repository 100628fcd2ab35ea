"""What a designer intends, as statements that an audit can measure."""

from typing import Annotated, Any

from pydantic import Field

from quintain.envs.engine.core import SIDES
from quintain.envs.files.forms import Form, Name, Text, between, named
from quintain.envs.files.merging import overlaid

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
Play = Annotated[str, Field(max_length=4000)]
Bound = Annotated[float, Field(allow_inf_nan=False)]


class Arm(Form):
    set: dict[str, Any] = Field(default_factory=dict, description="Changes to the scenario, named as for a sweep.")
    red: Play = Field(default="best", description="best, plain, random, or a tactic's lines.")
    blue: Play = Field(default="best", description="The same, for blue.")


class Case(Arm):
    label: Name = ""
    measure: Annotated[str, named(MEASURES, "measure")] = "score"
    side: Annotated[str, named(SIDES, "side")] = "red"
    above: Bound | None = Field(default=None, description="It holds if the number is over this.")
    below: Bound | None = Field(default=None, description="It holds if the number is under this.")
    minus: Arm | None = Field(default=None, description="The same with these changes is taken from the number.")

    @property
    def baseline(self) -> Arm | None:
        own = self.model_dump(include=set(Arm.model_fields))
        return self.minus and Arm(**overlaid(own, self.minus.model_dump(exclude_unset=True)))


class Claim(Case):
    says: Text
    ours: Text = Field(default="", description="The invented numbers or rulings that the answer rests on.")
    scenario: Name = Field(default="", description="In a game's claims.toml: which scenario it is about.")
    needs: Annotated[str, named(["all", "any"], "need")] = "all"
    cases: list[Case] = Field(default_factory=list, max_length=MOST_CASES, description="Each changes the keys above.")

    def each_case(self) -> list[Case]:
        shared = self.model_dump(include=set(Case.model_fields), exclude_unset=True)
        return [Case(**overlaid(shared, case.model_dump(exclude_unset=True))) for case in self.cases or [Case()]]


Claims = Annotated[list[Claim], Field(max_length=MOST_CLAIMS)]


class ClaimsFile(Form):
    format: Annotated[int, between(1, CLAIMS_FORMAT)] = CLAIMS_FORMAT
    game: Name = ""
    claims: Claims
