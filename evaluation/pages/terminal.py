"""A document in a few lines: its verdict, and the first sentence of each answer."""

import textwrap
from collections.abc import Iterator

from quintain.envs.files.names import printable
from quintain.evaluation.audit.findings.kinds import COUNTERABLE
from quintain.evaluation.pages.document import Answers, Block, Cell, Document, Section, Steps, Table, Text
from quintain.evaluation.pages.finding_section import BADGES

WIDTH = 100
TOLD_IN_FULL = 3  # sections
MOST_SUGGESTIONS = 2
HARMLESS = BADGES[COUNTERABLE]


def as_text(document: Document) -> str:
    lines = [line for text in document.warnings for line in _wrapped(f"Warning: {text}")]
    lines += [*_wrapped(f"{document.title}. {document.verdict}"), ""]
    answered = [section for section in document.sections if section.answers]
    for section in document.sections:
        is_told = (
            section.answers
            and (answered.index(section) < TOLD_IN_FULL or not section.anchor)
            and section.badge != HARMLESS
        )
        told = [
            *(_answers(section.answers) if is_told and section.answers else ()),
            *(line for block in section.brief for line in _block(block)),
        ]
        lines += [*_title(section, len(answered)), *told, *[""] * bool(told or section.kicker)]
    return "\n".join(lines).rstrip()


def _title(section: Section, answered: int) -> list[str]:
    is_needed = section.kicker or (section.brief and not section.answers and answered)
    title = f"{section.kicker}: " * bool(section.kicker) + section.title + f" ({section.badge})" * bool(section.badge)
    return _wrapped(title) if is_needed else []


def _wrapped(text: str, indent: int = 0) -> list[str]:
    margin = " " * indent
    return textwrap.wrap(
        printable(text), WIDTH, initial_indent=margin, subsequent_indent=f"{margin}  ", break_on_hyphens=False
    )


def _answers(answers: Answers) -> Iterator[str]:
    for question, sentences in zip(answers.questions, (answers.what, answers.why, answers.sure), strict=False):
        yield from _wrapped(f"{question} {sentences[0]}", 2)
        for steps in (block for block in answers.shown if sentences is answers.what and isinstance(block, Steps)):
            yield from [
                f"    {steps.title}:",
                *(f"      {number}. {printable(step)}" for number, step in enumerate(steps.steps, 1)),
            ]
    for place, each in enumerate(answers.now[:MOST_SUGGESTIONS]):
        yield from _wrapped(f"{answers.questions[-1] if place == 0 else 'Or:'} {each.text}", 2)
        yield from [f"      {printable(each.command)}"] * bool(each.command)


def _block(block: Block) -> Iterator[str]:
    if isinstance(block, Text):
        yield from _wrapped(block.text, 2)
    elif isinstance(block, Table):
        rows = [
            [printable(cell.text if isinstance(cell, Cell) else cell) for cell in row]
            for row in [block.columns, *block.rows]
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield ""
        for place, row in enumerate(rows, -1):
            cells = "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))
            yield f"{'>' if place == block.chosen else ' '} {cells}".rstrip()
