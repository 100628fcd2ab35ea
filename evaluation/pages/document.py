"""What a report is made of, before it becomes a page, Markdown or text. No text here holds any markup."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from quintain.evaluation.pages.words import Entry

QUESTIONS = ("What breaks?", "Why does it work?", "How sure are we?", "What now?")


@dataclass(frozen=True)
class Text:
    text: str
    aside: bool = False


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Link:
    text: str
    target: str
    badge: str = ""


@dataclass(frozen=True)
class Links:
    links: Sequence[Link]
    numbered: bool = False


@dataclass(frozen=True)
class Steps:
    """A tactic: what a player does, and its source."""

    title: str
    steps: Sequence[str]
    notes: Sequence[str]
    source: Sequence[str]


@dataclass(frozen=True)
class Cell:
    text: str
    gauge: float | None = None  # from 0 to 1, drawn as a bar
    heat: float | None = None  # from -1 to 1, drawn as a colour
    is_code: bool = False


@dataclass(frozen=True)
class Table:
    """The first cell of each row names it."""

    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    note: str = ""
    chosen: int | None = None  # a row to draw attention to
    is_grid: bool = False  # many narrow columns


@dataclass(frozen=True)
class Outcomes:
    """Wins, draws and losses, as one bar."""

    label: str
    shares: Entry
    note: str = ""


@dataclass(frozen=True)
class Histogram:
    caption: str
    shares: Sequence[float]  # from 1


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    intervals: Sequence[Sequence[float]] = ()


@dataclass(frozen=True)
class Chart:
    """Shares, over some labelled places."""

    caption: str
    places: Sequence[str]
    series: Sequence[Series]
    axis: str


@dataclass(frozen=True)
class Places:
    caption: str
    rows: Sequence[str]  # of the map
    shares: Sequence[Sequence[float]]
    side: str


@dataclass(frozen=True)
class Replay:
    title: str
    fight: Entry  # with its frames, or else with a start and actions
    side: str  # whose chances are drawn
    whose: str  # that side, in words
    watch: str = ""  # what to watch. Without it, the largest swing is shown
    opening: int | None = None  # the frame


@dataclass(frozen=True)
class Fold:
    title: str
    blocks: Sequence["Block"]


Block = Text | Heading | Code | Links | Steps | Table | Outcomes | Histogram | Chart | Places | Replay | Fold


@dataclass(frozen=True)
class Suggestion:
    text: str
    command: str = ""


@dataclass(frozen=True)
class Answers:
    """To the four questions. Each list of sentences starts with the one that a terminal has room for."""

    what: Sequence[str]
    why: Sequence[str]
    sure: Sequence[str]
    now: Sequence[Suggestion]
    questions: Sequence[str] = QUESTIONS
    shown: Sequence[Block] = ()  # under the first answer

    @property
    def sentences(self) -> list[str]:
        return [*self.what, *self.why, *self.sure]


@dataclass(frozen=True)
class Section:
    title: str
    answers: Answers | None = None
    blocks: Sequence[Block] = ()
    anchor: str = ""
    kicker: str = ""
    badge: str = ""
    brief: Sequence[Block] = ()  # what a terminal shows besides the answers


@dataclass(frozen=True)
class Document:
    kicker: str
    title: str
    verdict: str
    sections: Sequence[Section]
    intro: Sequence[Block] = ()
    warnings: Sequence[str] = ()
    footer: Sequence[str] = ()
    files: dict[str, str] = field(default_factory=dict)  # that its commands need beside it, by name
