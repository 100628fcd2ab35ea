"""A document as Markdown, for a forum or a pull request. Pictures and folded evidence stay on the page."""

import re
from collections.abc import Iterator

from quintain.evaluation.pages.document import (
    Answers,
    Block,
    Cell,
    Code,
    Document,
    Heading,
    Links,
    Outcomes,
    Steps,
    Table,
    Text,
)
from quintain.evaluation.pages.figures import in_short

# An underscore inside a word, as in a setting's name, is no markup. A full stop is, after a first number.
MARKUP = re.compile(r"[\\`*\[\]|#~$!]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;"}


def escaped(text: str) -> str:
    """So that users' text stays text: no markup, HTML or mention."""
    text = MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub("|".join(map(re.escape, ENTITIES)), lambda found: ENTITIES[found[0]], text)


def as_markdown(document: Document) -> str:
    parts = [f"# {escaped(document.title)}"]
    parts += [f"> **Read this first.** {escaped(text)}" for text in document.warnings]
    parts += [f"**{escaped(document.verdict)}**", *(text for block in document.intro for text in _block(block))]
    for section in document.sections:
        body = [
            *(_answers(section.answers) if section.answers else ()),
            *(text for block in section.blocks for text in _block(block)),
        ]
        title = (
            f"{section.kicker}: " * bool(section.kicker) + section.title + f" ({section.badge})" * bool(section.badge)
        )
        has_more = any(not isinstance(block, Text) or not block.aside for block in section.blocks)
        parts += [f"## {escaped(title)}", *body] if body and (section.answers or has_more) else []
    return "\n\n".join([*parts, *(escaped(text) for text in document.footer if text)]) + "\n"


def _fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _answers(answers: Answers) -> Iterator[str]:
    for question, sentences in zip(answers.questions, (answers.what, answers.why, answers.sure), strict=False):
        yield f"**{question}** {escaped(' '.join(sentences))}"
        yield from (text for block in answers.shown if sentences is answers.what for text in _block(block))
    yield f"**{answers.questions[-1]}**"
    for each in answers.now:
        yield from [escaped(each.text), *[_fenced(each.command, "sh")] * bool(each.command)]


def _block(block: Block) -> Iterator[str]:
    match block:
        case Text():
            yield escaped(block.text)
        case Heading():
            yield f"### {escaped(block.text)}"
        case Code():
            yield _fenced(block.text)
        case Links(numbered=True):
            yield "\n".join(
                f"{number}. {escaped(link.text)} ({link.badge})" for number, link in enumerate(block.links, 1)
            )
        case Steps():
            yield f"{escaped(block.title)}:"
            yield "\n".join(f"{number}. {escaped(step)}" for number, step in enumerate(block.steps, 1))
            yield from [escaped(" ".join(block.notes)), *[_fenced("\n".join(block.source))] * bool(block.source)]
        case Outcomes():
            yield escaped(f"{block.label}: {in_short(block.shares)}. {block.note}")
        case Table():
            rows = [
                [cell.text.replace("\n", "; ") if isinstance(cell, Cell) else cell for cell in row]
                for row in block.rows
            ]
            lines = [map(escaped, block.columns), ["---"] * len(block.columns), *(map(escaped, row) for row in rows)]
            yield from [f"{escaped(block.caption)}:", "\n".join(f"| {' | '.join(line)} |" for line in lines)]
            yield from [escaped(block.note)] * bool(block.note)
