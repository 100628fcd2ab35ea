"""What callers send and what they get. The OpenAPI document is made from these."""

from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from quintain.envs.engine.core import MAX_CHOICES, MAX_SUPPLIED
from quintain.envs.engine.fields import BATTLE_UNITS
from quintain.envs.fights.fight import MAX_FACE
from quintain.envs.files.names import MAX_SEED
from quintain.envs.loading.registry import GAMES

Side = Literal["red", "blue"]
BuiltInBot = Literal["easy", "normal", "hard", "expert", "trained", "plain", "random"]
Word = Annotated[str, Field(max_length=200)]
Bot = Annotated[
    Word,
    Field(
        description="One of the game's levels, which include the agents that the server was started with.",
        json_schema_extra={"anyOf": [{"enum": list(get_args(BuiltInBot))}, {"type": "string"}]},
    ),
]
Face = Annotated[int, Field(ge=1, le=MAX_FACE)]
Faces = Annotated[list[Face], Field(max_length=MAX_SUPPLIED)]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
FIRST_GAME = next(iter(GAMES))
DUEL = {
    "game": FIRST_GAME,
    "actor": "goblin",
    "units": [{"id": "aoife", "side": "red", "at": [3, 3]}, {"id": "goblin", "side": "blue", "at": [4, 3]}],
}
MOST_STOCKED = 1000
OF_A_GAME = "x-of-a-game"  # marks what `schemas.py` replaces with each game's own types


def _possible(stock: dict[int, list[int]]) -> dict[int, list[int]]:
    for sides, faces in stock.items():
        if max(faces, default=0) > sides:
            raise ValueError(f"a d{sides} cannot show {max(faces)}")
    return stock


Stock = Annotated[
    dict[Face, Annotated[list[Face], Field(max_length=MOST_STOCKED)]],
    AfterValidator(_possible),
    Field(description="Faces that you have rolled ahead, by their dice's sides.", examples=[{"6": [4, 1, 6]}]),
]
SavedPosition = Annotated[dict[str, Any], Field(json_schema_extra={OF_A_GAME: ["Position"]})]
ScenarioKeys = Annotated[dict[str, Any], Field(json_schema_extra={OF_A_GAME: ["Scenario"]})]
PositionData = Annotated[
    dict[str, Any],
    Field(
        description="One from an earlier reply, or one written by hand.",
        examples=[DUEL],
        json_schema_extra={OF_A_GAME: ["Position", "WrittenPosition"]},
    ),
]
View = Annotated[
    Literal["red", "blue", "referee"] | None,
    Field(description="Adds a scene to draw. For a side, it leaves out what that side cannot see."),
]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Wanted(Message):
    """An action by its parts. What is left out matches anything."""

    name: Word | None = None
    verb: Word | None = None
    target: Word | None = Field(default=None, description="A unit's id.")
    thing: Word | None = Field(default=None, description="An item, spell or other entry of a list.")
    direction: Word | None = None
    destination: tuple[int, int] | None = Field(default=None, description="Column and row, from the top left.")
    dice: int | None = Field(default=None, description="How many are spent.")

    model_config = ConfigDict(extra="ignore")  # so that a Decision can be sent back as it came


class Start(Message):
    game: Word = Field(examples=[FIRST_GAME])
    scenario: Word | ScenarioKeys | None = Field(default=None, description="A name, or a scenario's keys.")
    rules: Word | None = Field(default=None, description="A preset's name.")
    house_rules: dict[str, Any] | None = None
    seed: Seed | None = None
    dice: Faces | None = Field(default=None, description="Your own, for any rolls before the first decision.")
    stock: Stock | None = None
    view: View = None


class Look(Message):
    position: PositionData
    view: View = None


class Change(Look):
    changes: dict[str, Any] = Field(
        description="Fields of the position, with its units by their ids.",
        examples=[{"round": 2}],
        json_schema_extra={OF_A_GAME: ["Changes"]},
    )


class Thinking(Message):
    exploits: bool = Field(default=False, description="Lets easy, normal and hard use the game's known exploits.")
    think_ms: int | None = Field(default=None, ge=1, le=600_000, description="Lets a search take this long.")
    seed: Seed | None = Field(default=None, description="Fixes the bot's own random choices.")


class Decide(Thinking):
    position: PositionData
    level: Bot = "normal"
    allowed: list[Word | Wanted] | None = Field(
        default=None, max_length=MAX_CHOICES, description="Names, verbs or parts. The decision is one of these."
    )


class Apply(Look):
    action: Word | Wanted
    dice: Faces | None = Field(default=None, description="The faces that you rolled. Without them, we roll.")
    stock: Stock | None = None
    took_seconds: float | None = Field(
        default=None, ge=0, description="If this is over the game's deadline, the unit passes instead."
    )


class Weigh(Message):
    position: PositionData
    action: Word | Wanted


class PlayOn(Thinking, Look):
    bots: dict[Side, Bot] = Field(description="Who plays which side.", examples=[{"blue": "normal"}])
    people: list[Word] = Field(
        default=[], max_length=BATTLE_UNITS, description="Units of those sides that people play."
    )
    own_dice: bool = Field(default=False, description="Pause at every roll.")
    action: Word | Wanted | None = Field(default=None, description="To play first, such as one that was paused.")
    record: bool = Field(default=False, description="Also list every action's name, secret or not, for a replay.")
    dice: Faces | None = Field(default=None, description="Every face rolled so far for that action.")
    stock: Stock | None = None


class Replay(Message):
    replay: dict[str, Any] = Field(description="A saved fight, or a start and the actions since.")
    view: View = None


class Decision(BaseModel):
    name: str
    unit: str
    verb: str
    target: str | None
    thing: str | None
    direction: str | None
    destination: tuple[int, int] | None
    dice: int
    passes: bool = Field(description="It ends the turn or declines.")


class Alternative(Decision):
    preference: float = Field(description="From 0 to 1. Those of all allowed actions add up to 1.")


class Bonus(BaseModel):
    name: str
    amount: int
    against: bool = Field(description="It is a part of the number to beat. Otherwise it is added to the dice.")


class Happening(BaseModel):
    kind: str
    unit: str | None
    target: str | None
    text: str
    amount: int
    against: int
    faces: list[int]
    sides: int = Field(description="Of the dice rolled.")
    reason: str | None
    hidden_from: Side | None
    thing: str | None
    bonuses: list[Bonus]


class Roll(BaseModel):
    unit: str
    count: int
    sides: int
    reason: str
    missing: int = Field(description="How many faces to add to `dice` before you call again.")
    action: str | None = Field(description="The action that waits for them.")
    dice: list[int] = Field(description="The faces given so far.")


class Step(BaseModel):
    decision: Decision | None = Field(description="Null if the viewing side cannot see who made it.")
    events: list[Happening]
    scene: dict[str, Any] | None


class Standing(BaseModel):
    position: SavedPosition | None = Field(description="Send it back as it is. It holds every side's secrets.")
    actor: str | None
    side: Side | None
    round: int
    result: Literal["red", "blue", "draw"] | None
    legal: list[Decision]
    events: list[Happening] = Field(description="All since the position that was sent.")
    steps: list[Step] = Field(description="The same, by decision.")
    record: list[str] | None
    dice_needed: Roll | None = Field(description="If set, that action has not been played.")
    stock_used: dict[str, list[int]] = Field(description="What was taken from the front of each list in the stock.")
    unfinished: bool = Field(description="The time for one call ran out. Call again.")
    defaults: dict[str, Any] = Field(description="Each field that a hand-written position left out, and its value.")
    scene: dict[str, Any] | None
    stage: dict[str, Any] | None = Field(description="The map and the units, for drawing.")


class Decided(BaseModel):
    decision: Decision
    alternatives: list[Alternative] = Field(description="The bot's favourites, best first.")
    chance_of_winning: float = Field(description="For the actor's side, with a draw as half. An estimate.")
    defaults: dict[str, Any]


class PossibleEvent(BaseModel):
    kind: str
    unit: str | None
    target: str | None
    thing: str | None
    amount: tuple[int, int] = Field(description="The least and the most that it is, among the rolls that lead here.")
    against: tuple[int, int]
    text: str


class Possibility(BaseModel):
    chance: float = Field(description="Those of all the outcomes add up to 1.")
    fraction: str | None = Field(description="The same exactly, as in 3/40. Null if it is sampled.")
    sampled: bool = Field(description="There were too many rolls to try, or the outcome depends on a secret.")
    text: str
    events: list[PossibleEvent]
    harm: dict[str, float] = Field(description="What each unit loses. Healing is negative.")
    down: list[str] = Field(description="The units that fall.")
    changes: dict[str, dict[str, Any]] = Field(description="By unit, the fields that change, with their new values.")
    shared: dict[str, Any] = Field(description="The same for the rest of the position.")
    actor: str | None
    result: Literal["red", "blue", "draw"] | None


class Odds(BaseModel):
    decision: Decision
    outcomes: list[Possibility] = Field(description="The likeliest first.")
    defaults: dict[str, Any]


class GameEntry(BaseModel):
    name: str
    title: str
    credit: str
    version: int
    rules: list[str]
    default_scenario: str
    scenarios: dict[str, str]
    levels: list[str]
    actions: dict[str, str]
    counts: dict[str, str] = Field(description="For a verb whose `dice` is another number, such as a level: its name.")
    passing: list[str] = Field(description="The verbs that cannot be banned. The first ends a turn.")
    exploits: list[str]
    deadline_seconds: int | None
    position_fields: dict[str, str] = Field(description="What a hand-written position may say, besides scenario keys.")


class Games(BaseModel):
    games: list[GameEntry]


class Problem(BaseModel):
    message: str
    fields: list[str]


class Refusal(BaseModel):
    error: Problem
