"""A patch: the smallest change that was found to remove a flaw."""

from quintain.evaluation.pages.audit_document import introduce
from quintain.evaluation.pages.commands import Commands, command, more_effort, setting
from quintain.evaluation.pages.comparison_document import comparison_answers, comparison_blocks, flaws, next_steps
from quintain.evaluation.pages.document import Answers, Block, Document, Fold, Section, Suggestion, Table
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.tactics import ORDINARY
from quintain.evaluation.pages.words import Entry, listed, spelt

RULES_FILE = "patch.toml"
QUESTIONS = ("What breaks?", "What stops it, and why?", "How sure are we?", "What now?")
MORE_TRIALS = 3  # times as many


def patch_document(result: Entry, commands: Commands) -> Document:
    figures, found, content = Figures(), result["patch"], result.get("comparison")
    base = commands.scenario(result, "patch-scenario.toml")
    verdict, answers = _found(result, figures, commands, base) if found else _not_found(result, figures, base)
    blocks: list[Block] = [*(comparison_blocks(content, commands) if content else ()), figures.fold()]
    tried = [
        [
            ", ".join(f"{one['setting']} = {spelt(one['value'])}" for one in each["changes"]),
            "leaves " + ", ".join(each["faults"]).replace("-", " ") if each["faults"] else "removes it",
        ]
        for each in result["tried"]
    ]
    blocks += [Fold("Every change that was tried", [Table("In the order tried", ["Change", "Result"], tried)])] * bool(
        tried
    )
    return Document(
        kicker="Quintain patch",
        title=result["title"],
        verdict=verdict,
        intro=introduce(result.get("setup")),
        sections=[Section("The patch" if found else "No patch", answers, blocks)],
        footer=[f"{ORDINARY} The seed is {result['seed']}.", result.get("credit", "")],
        files=commands.files,
    )


def _targets(result: Entry) -> str:
    """Findings about one exploit are told once."""
    kept = (
        {each[stage]["title"] for each in flaws(result["comparison"]) for stage in ("before", "after") if each[stage]}
        if result.get("comparison")
        else set()
    )
    return listed([f"“{title}”" for title in [each for each in result["targets"] if each in kept] or result["targets"]])


def _found(result: Entry, figures: Figures, commands: Commands, base: list[str]) -> tuple[str, Answers]:
    found, content = result["patch"], result.get("comparison")
    changes = [f"{each['setting']} to {spelt(each['after'])}" for each in found["changes"]]
    why = [
        " ".join(
            f"Set {each['setting']} to {spelt(each['after'])}, not {spelt(each['before'])}: “{each['meaning']}”"
            for each in found["changes"]
        )
    ]
    what, sure = [f"The audit confirmed {_targets(result)}."], []
    if content:
        moved, reasons, _ = comparison_answers(content, figures)
        why += [
            *(each for each in reasons if each.startswith("Against ordinary play")),
            *(each for each in moved if each.startswith("Between")),
        ]
    for name, worth in found["worths"].items():
        gain = figures.points(f"What {name} adds to the basic actions", worth["value"], worth["interval"])
        why.append(f"A side that has only the basic actions now gains {gain} by adding {name}.")
    why += ["We found no patch that leaves it worth using here."] * bool(found["worths"] and not found["keeps_options"])
    tried = figures.count("Changes tried", len(result["tried"]))
    sure.append(f"We tried {tried} changes. A fresh audit of this one confirms none of those flaws, and nothing worse.")
    sure += [
        f"{'New' if each['new'] else 'Still there'} under the patch: “{each['title']}”." for each in found["remaining"]
    ]
    rules = [word for name, value in found["house_rules"].items() for word in setting(name, value)]
    own = base[: base.index("--rules")] if "--rules" in base else base
    patched = [*own, *(["--rules", commands.path(RULES_FILE)] if commands.has(RULES_FILE) else rules)] if own else []
    steps = next_steps(content or {"findings": [], "effort": result.get("effort", "quick")}, patched)
    now = [Suggestion("Play with the patch.", command("play", patched)), *steps]
    return f"Setting {listed(changes)} removes the flaw.", Answers(what, why, sure, now, QUESTIONS)


def _not_found(result: Entry, figures: Figures, base: list[str]) -> tuple[str, Answers]:
    effort, remove = (
        more_effort(result.get("effort", "quick")),
        [word for name in result["remove"] for word in ("--remove", name)],
    )
    if not result["targets"]:
        verdict = f"The audit confirmed nothing {'of that name ' * bool(result['remove'])}to remove."
        now = [Suggestion("See what the audit does find.", command("audit", base, *effort))]
        return verdict, Answers(
            [verdict],
            ["No change was needed, so none was tried."],
            ["A longer audit may confirm more."],
            now,
            QUESTIONS,
        )
    tried = figures.count("Changes tried", len(result["tried"]))
    more = ["--trials", str(MORE_TRIALS * max(1, len(result["tried"])))]
    answers = Answers(
        [f"The audit confirmed {_targets(result)}."],
        [f"Nothing that we tried. Each of {tried} changes left that flaw, or made a worse one."],
        ["We tried only the game's own settings and numbers, and not every one. The game may need a new rule."],
        [Suggestion("Try more changes.", command("patch", base, *remove, *more))],
        QUESTIONS,
    )
    return "No patch was found.", answers
