"""The user's own tactic, policy or model, as an audit judged it."""

from quintain.evaluation.audit.findings.kinds import CONFIRMED, COUNTERABLE
from quintain.evaluation.pages.audit_evidence import habits
from quintain.evaluation.pages.cast import Cast
from quintain.evaluation.pages.commands import command, more_effort
from quintain.evaluation.pages.document import Answers, Block, Fold, Section, Suggestion, Text
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.finding_answers import DOUBTS, FAILINGS
from quintain.evaluation.pages.tactics import named, options_in, replay_of, steps_of
from quintain.evaluation.pages.words import Entry, listed

MOST_HABITS = 4


def agent_answers(agent: Entry, figures: Figures) -> tuple[list[str], list[str], list[str]]:
    usual = figures.record("Against ordinary play", agent["against_plain"])
    worst = figures.record("Against the best reply", agent["against_counter"])
    if agent["verdict"] == COUNTERABLE:
        failings = [FAILINGS[name] for name, met in agent["checks"].items() if met is False and name in FAILINGS]
        verdict = f"It is not degenerate: {listed(failings) or 'it fails one of our tests'}."
    else:
        claim = "is degenerate" if agent["verdict"] == CONFIRMED else "may be degenerate"
        verdict = f"It {claim}: a short recipe that wins, and that nothing found answers."
    chosen = list(agent["habits"]["actions"].items())[:MOST_HABITS]
    actions = [f"{name} ({figures.amount(f'Uses of {name} in a fight', count)} times)" for name, count in chosen]
    why = [f"In a fight it most often chooses {listed(actions)}." if actions else "It only passes."]
    if gist := agent.get("gist"):
        why.append(
            "The short tactic that is nearest to it "
            f"{figures.record('The nearest tactic', gist['against_plain'])} against ordinary play."
        )
    doubts = [
        DOUBTS.get(name, "it")
        for name, met in agent["checks"].items()
        if met is None and agent["verdict"] != COUNTERABLE
    ]
    sure = [f"The fights played do not settle {doubt}." for doubt in doubts]
    what = [f"{verdict} It {usual} against ordinary play. Against the best reply that we found, it {worst}."]
    return what, why, sure or ["A longer search might find a better reply than ours."]


def agent_section(agent: Entry, audit: Entry, where: str, base: list[str]) -> Section:
    figures, cast, counter = Figures(), Cast(audit["setup"]), agent["counter"]
    reply: Block = Text(f"How it can be exploited: by {named(counter).text}.")
    reply = steps_of(counter, "How it can be exploited") if counter["tactic"] else reply
    title = "The short tactic that is nearest to what it does" if "gist" in agent else "What it does"
    steps = (
        [] if agent["kind"] == "random" else [steps_of({**agent, "tactic": agent.get("gist", agent)["tactic"]}, title)]
    )
    effort = more_effort(audit["budget"]["effort"])
    now = [
        Suggestion(
            "Search harder for what beats it, by auditing it again with more effort." if effort else "Nothing more."
        )
    ]
    now += [Suggestion("See how the fight goes between ordinary players.", command("simulate", base))]
    answers = Answers(
        *agent_answers(agent, figures),
        now,
        ("Is it broken?", "How does it play?", "How sure are we?", "What now?"),
        [*steps, reply],
    )
    whose = cast.full(agent["replay"]["side"])
    fight = replay_of(
        agent["replay"], "A typical fight against ordinary play", whose, options_in(agent.get("gist", agent)["tactic"])
    )
    return Section(
        title=agent.get("name", "Your agent"),
        answers=answers,
        blocks=[fight, figures.fold(), Fold("How its fights go", list(habits(agent["habits"], audit["map"])))],
        kicker="Your agent" + f" as {cast.full(agent['side'])}" * (agent["side"] != "both") + where,
    )
