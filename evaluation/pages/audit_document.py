"""An audit's report: the verdict, each finding, and then the evidence."""

from collections.abc import Iterator, Sequence

from quintain.evaluation.audit.findings.kinds import CONFIRMED, COUNTERABLE, DEAD, DOMINATED, INCONCLUSIVE
from quintain.evaluation.pages.agent_section import agent_section
from quintain.evaluation.pages.audit_evidence import evidence_of
from quintain.evaluation.pages.cast import Cast
from quintain.evaluation.pages.commands import Commands, command, more_effort
from quintain.evaluation.pages.document import Answers, Block, Document, Heading, Link, Links, Section, Suggestion, Text
from quintain.evaluation.pages.exploits import Told, idle_options, is_mainstay, told_findings
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.finding_section import BADGES, finding_section
from quintain.evaluation.pages.tactics import ORDINARY
from quintain.evaluation.pages.words import Entry, capital, listed, spelt

SCENARIO_FILE = "report-scenario.toml"
MOST_RULES = 4


def audit_document(report: Entry, commands: Commands) -> Document:
    audits = {each["scenario"]: each for each in report.get("scenarios", [report])}
    several, told = len(audits) > 1, told_findings(report["findings"])
    names = {
        name: f"report-scenario-{place}.toml" if several else SCENARIO_FILE for place, name in enumerate(audits, 1)
    }
    bases = {name: commands.scenario(audit, names[name]) for name, audit in audits.items()}
    findings = [
        finding_section(
            number, each, audits[name := each.finding["scenario"]], commands, bases[name], f", in {name}" * several
        )
        for number, each in enumerate(told, 1)
    ]
    first = next(iter(audits))
    flaws = [each for each in told if each.finding["verdict"] != COUNTERABLE]
    sections = [*([] if flaws else [_all_clear(report, audits[first], bool(told), bases[first])]), *findings]
    for name, audit in audits.items():
        where = f" in {name}" * several
        shown = [
            (each["side"], each["tactic"]) for each in report["findings"] if each["scenario"] == name and each["replay"]
        ]
        sections += [agent_section(agent, audit, where, bases[name]) for agent in audit["agent"]]
        sections += [
            *_claims(audit, where),
            *_idle(idle_options(report["findings"], name), Cast(audit["setup"]), where),
        ]
        about = introduce(audit["setup"]) if several else []
        sections.append(Section(f"The evidence{where}", blocks=[*about, *evidence_of(audit, report["seed"], shown)]))
    links = [Link(each.title, f"#{each.anchor}", each.badge) for each in findings]
    return Document(
        kicker="Quintain audit",
        title=report["title"],
        verdict=_verdict(told, [claim for audit in audits.values() for claim in audit.get("claims", ())]),
        intro=[*[Links(links, numbered=True)] * (len(links) > 1), *([] if several else introduce(report["setup"]))],
        warnings=[text for audit in audits.values() for text in _warnings(audit, several)],
        sections=sections,
        footer=[
            f"{ORDINARY} In commands it is called plain. These are our bots' results, and not any table's.",
            report["credit"],
        ],
        files=commands.files,
    )


def introduce(setup: Entry | None) -> list[Block]:
    rules = [f"{name} = {spelt(value)}" for name, value in (setup or {}).get("house_rules", {}).items()]
    lines = [
        (setup or {}).get("description", ""),
        Cast(setup).line,
        f"House rules: {listed(rules, most=MOST_RULES)}." * bool(rules),
    ]
    return [Text(" ".join(filter(None, lines)), aside=True)] if any(lines) else []


def _verdict(told: Sequence[Told], claims: Sequence[Entry]) -> str:
    mainstays = [each.finding for each in told if is_mainstay(each.finding)]
    verdicts = [each.finding["verdict"] for each in told if each.finding not in mainstays]
    verdicts += [INCONCLUSIVE for each in told if each.finding in mainstays and _hides_a_suspect(each)]
    confirmed, suspected = verdicts.count(CONFIRMED), verdicts.count(INCONCLUSIVE)
    doubts = f"{suspected} {'is' if suspected == 1 else 'are'} {BADGES[INCONCLUSIVE]}"
    if confirmed:
        flaws = f"{confirmed} flaw{' is' if confirmed == 1 else 's are'} confirmed" + f", and {doubts}" * bool(
            suspected
        )
    elif suspected:
        flaws = f"No flaw is confirmed, but {doubts}"
    else:
        flaws = "No trick was found" if mainstays else "This search found nothing broken"
    depends = "depends" if all(each["verdict"] == CONFIRMED for each in mainstays) else "may depend"
    needs = (
        f"A side {depends} on {listed(list(dict.fromkeys(each['subject'] for each in mainstays)))}, as you may intend"
    )
    failed = sum(claim["verdict"] == "fails" for claim in claims)
    unmet = f"{failed} of the designer's intentions {'is' if failed == 1 else 'are'} not met"
    return ". ".join([flaws, *[needs] * bool(mainstays), *[unmet] * bool(failed)]) + "."


def _hides_a_suspect(told: Told) -> bool:
    return any(each["verdict"] == INCONCLUSIVE and not is_mainstay(each) for each in told.others)


def _warnings(audit: Entry, several: bool) -> Iterator[str]:
    place = f"In {audit['scenario']}, the" if several else "The"
    if audit["handicap"]:
        yield (
            f"{place} sides are so unequal that every tactic fares alike, "
            f"so they were compared at a handicap: {audit['handicap']}."
        )
    elif audit["lopsided"] or any(side["lopsided"] for side in audit["sides"]):
        yield f"{place} sides are so unequal that tactics are hard to tell apart, so the audit may miss much."
    if audit.get("outplayed"):
        yield (
            f"{place} audit's best bots do clearly worse than one that looks ahead, "
            "so it may have missed a trick that takes planning, such as one that depends on where units stand."
        )
    if names := list(dict.fromkeys(each["name"] for each in audit.get("unweighed", ()))):
        yield (
            f"{place} audit's bots also lean on {listed(names)}, but its budget did not let it test whether a side can "
            "learn to do without. More effort tests more options, and --focus tests the one that you name."
        )
    yield from audit.get("warnings", ())


def _all_clear(report: Entry, audit: Entry, has_strong_play: bool, base: list[str]) -> Section:
    figures, budget, cast = Figures(), report["budget"], Cast(audit["setup"])
    what = "Nothing that this search could find: no simple trick takes the place of thinking."
    why = ["Each short tactic that beats ordinary play has an answer, or does worse than more thoughtful play."]
    why += ["The strongest are told below, and none of them is a flaw."] * has_strong_play
    for side in () if has_strong_play else audit["sides"]:
        if (best := side["best_tactic"])["tactic"]:
            whose = cast.full(side["side"])
            usual = figures.record(f"The best tactic for {whose}, against ordinary play", best["against_plain"])
            worst = figures.record(f"The best tactic for {whose}, against the best reply", best["against_counter"])
            why.append(f"The best for {whose} {usual} against ordinary play. Against the best reply it {worst}.")
    tactics, fights = (
        figures.count("Tactics tried", budget["tactics"]),
        figures.count("Fights played", budget["fights"]),
    )
    sure = (
        f"We tried {tactics} tactics in {fights} fights. That cannot prove a game sound: a longer search may find more."
    )
    effort = more_effort(budget["effort"])
    now = [Suggestion("Nothing needs to change. To be surer, look harder.", command("audit", base, *effort))] * bool(
        effort
    )
    now += [Suggestion("See how hard the fight is, and who is in danger.", command("simulate", base))]
    answers = Answers([what], why, [sure], now, ("What breaks?", "Why not?", "How sure are we?", "What now?"))
    return Section("No flaw was found", answers, [figures.fold()], anchor="no-flaw")


def _claims(audit: Entry, where: str) -> Iterator[Section]:
    blocks, brief = list[Block](), list[Block]()
    for claim in audit.get("claims", ()):
        verdict = f"{capital(claim['verdict'])}: {claim['says']}"
        cases = [Text(case["text"] + f" ({case['verdict']})" * (len(claim["cases"]) > 1)) for case in claim["cases"]]
        ours = f" The answer rests on what the author did not give: {claim['ours']}" * bool(claim["ours"])
        note = f"In {claim['scenario']}.{' One case is enough.' * (claim['needs'] == 'any')}{ours}"
        blocks += [Heading(verdict), *cases, Text(note, aside=True)]
        brief += [Text(verdict + " (rests on our numbers)" * bool(claim["ours"])), *cases]
    if blocks:
        yield Section(f"What the designer intends{where}", blocks=blocks, brief=brief)


def _idle(options: Sequence[Entry], cast: Cast, where: str) -> Iterator[Section]:
    endings = {
        CONFIRMED: "Our bots did as well without these",
        INCONCLUSIVE: "Never came up, so their worth is unknown",
    }
    blocks: list[Block] = []
    for verdict, ending in endings.items():
        dead = [each for each in options if (each["kind"], each["verdict"]) == (DEAD, verdict)]
        for side in dict.fromkeys(each["side"] for each in dead):
            whose = f", for {cast.full(side)}" * (side != "both")
            blocks.append(
                Text(f"{ending}{whose}: {listed([each['subject'] for each in dead if each['side'] == side])}.")
            )
    blocks += [
        Text(f"{each['title']}.") for each in options if (each["kind"], each["verdict"]) == (DOMINATED, CONFIRMED)
    ]
    if blocks:
        if banned := listed(options[0]["banned"]):
            blocks.insert(0, Text(f"This is with {banned} banned, which makes it another fight."))
        note = (
            "This is about the best play that we found in this one scenario. "
            "Another fight, or a better player, may need them"
        )
        yield Section(f"Options that go unused{where}", blocks=[*blocks, Text(f"{note}.", aside=True)], brief=blocks)
