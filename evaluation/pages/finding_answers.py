"""What breaks, why it works and how sure we are, for one finding."""

from collections.abc import Iterator, Sequence

from quintain.evaluation.audit.findings import kinds
from quintain.evaluation.audit.findings.kinds import CONFIRMED, COUNTERABLE
from quintain.evaluation.pages.cast import Cast, other
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.option_answers import table_entry, why_an_option_matters
from quintain.evaluation.pages.tactics import chosen_in, methods_in_words
from quintain.evaluation.pages.words import Entry, capital, listed, lowered, spelt

TACTICS = (kinds.DOMINANT, kinds.SHALLOW, kinds.STALEMATE)
DOUBTS = {
    "winning": "whether it wins most fights against ordinary play",
    "unanswered": "whether it stands up to its best reply better than ordinary play does",
    "sufficient": "whether it is as good as the best play found",
    "special": "whether a tactic of the basic actions alone does as well",
    "attacked": "whether it has an answer, since our replies to it were still improving when we stopped",
    "met strong play": "whether deep thought would do better, since these fights are too long to search deeply",
    "adapted": "how large the loss is, since both sides were still improving when we stopped",
    "unbroken": "whether a foe who takes risks to win can break it",
    "draws": "whether most of those fights are drawn",
    "costly": "whether the loss is as large as that",
    "costly after practice": "whether the loss would last once the side had practised, since we trained no bots",
    "often": "whether it happens as often as that",
    "uneven": "whether the advantage is as large as that",
    "with thought": "whether it holds between players who think ahead",
    "ahead": "whether it is ahead of its closest rival",
    "played out": "whether its lead would last, since the builds were still improving when we stopped",
    "tried": "what it is worth, since the bots never had the chance to use it",
}
FAILINGS = {
    "simple": "no short tactic does what it does",
    "winning": "it does not win most fights against ordinary play",
    "unanswered": "a foe who knows it can answer it",
    "sufficient": "more thoughtful play does better",
}
MOST_RULES, MOST_READINGS = 3, 4
REPLY_FOLD = "Against ordinary play, and against the best reply"
TELLING_CHANGE = 0.25  # in how often somebody attacks


def what_breaks(finding: Entry, cast: Cast, figures: Figures) -> Iterator[str]:
    kind, side, subject = finding["kind"], finding["side"], finding["subject"]
    who, measure = capital(cast.full(side)), finding["measure"] or {}
    value, interval = measure.get("value", 0), measure.get("interval")
    if kind in TACTICS:
        yield from _what_a_tactic_does(finding, cast, figures)
    elif kind == kinds.OPTION:
        cost = figures.points(
            f"What {_own(side)} loses without {subject}", finding["ban"]["cost"], finding["ban"]["interval"]
        )
        partners = listed([name for name in finding.get("blame", ()) if name != subject])
        yield (
            f"{who} does far worse without {subject}: taking it away costs {cost}, even after both sides adapt."
            + f" The best play uses it together with {partners}, and needs that too." * bool(partners)
        )
        yield "That is a flaw only if you meant it to be one choice among several."
    elif kind == kinds.BURST:
        share = figures.share("Turns against an unhurt unit that take it out", value, interval)
        yield f"When {cast.full(side)} attacks an unhurt unit, that one turn takes it out {share} of the time."
    elif kind == kinds.SEAT:
        place, gap = ("first", value - 0.5) if value > 0.5 else ("second", 0.5 - value)
        gaps = interval and sorted((each - 0.5) * (1 if value > 0.5 else -1) for each in interval)
        lead = figures.points(f"How far above even the side that goes {place} is", gap, gaps)
        yield f"When both sides play well, whichever goes {place} is {lead} better than even."
    elif kind == kinds.LOOP:
        share = figures.share("Fights in which a turn was cut off", value, interval)
        yield f"{who} can make one turn go on for ever. We had to cut a turn off in {share} of its fights."
    elif kind == kinds.BUILD:
        rival = "its closest rival" if side == "both" else cast.full(other(side))
        lead = figures.points(f"How far above even {subject} is", value - 0.5)
        yield (
            f"With every build played well, {subject} is the one to pick. "
            f"It is {lead} better than even against {rival}."
        )
    elif kind == kinds.DOMINATED:
        gain = figures.points("What one such swap gains", value, interval)
        yield (
            f"Wherever {subject} was legal so was {finding['bettered_by']}, "
            f"for no more dice, and one such swap gains {gain}."
        )
    elif finding["checks"]["tried"]:
        yield (
            "Losing it costs the best play found at most "
            f"{figures.points('The most that it is worth', measure['interval'][1])}."
        )
    if finding["banned"] and kind not in kinds.USELESS:
        yield (
            "This is not your fight as it stands: "
            f"we banned {listed(finding['banned'])}, to see what players would turn to next."
        )
    if finding["handicap"]:
        yield f"The sides are very unequal, so this was measured at a handicap: {finding['handicap']}."


def _own(side: str) -> str:
    return "a side" if side == "both" else side


def _what_a_tactic_does(finding: Entry, cast: Cast, figures: Figures) -> Iterator[str]:
    side, effects = finding["side"], finding.get("effects")
    who = capital(cast.full(side)) + (
        " that follows the steps below" if side == "both" else ", following the steps below,"
    )
    foe = "an ordinary foe" if side == "both" else f"ordinary play by {cast.full(other(side))}"
    usual = figures.record(f"{capital(_own(side))}, against ordinary play", finding["against_plain"])
    worst = figures.record(f"{capital(_own(side))}, against the best reply", finding["against_counter"])
    if not finding["tactic"]:
        does = "stalls the fight" if finding["kind"] == kinds.STALEMATE else "needs no trick"
        yield (
            f"{capital(cast.full(side))} {does} if it plays the ordinary way. "
            f"Against the best reply that we found, it {worst}."
        )
    elif finding["kind"] == kinds.STALEMATE:
        yield f"{who} leaves its foe little better than a draw. Against the best reply that we found, it {worst}."
        yield f"Against {foe} it {usual}."
    else:
        yield f"{who} {usual} against {foe}. Against the best reply that we found, it {worst}."
    if finding["counter"] and finding["tactic"]:
        yield from _the_reply(finding)
    if effects and side != "both" and finding["tactic"]:
        yield (
            "When both sides play the ordinary way, "
            f"{side} {figures.record(f'{capital(side)}, when both play the ordinary way', effects['usual'])}."
        )
    if finding["kind"] == kinds.SHALLOW and finding["verdict"] == CONFIRMED:
        yield "No cleverer play that we found does clearly better, so thinking is not rewarded here."
    elif finding["kind"] == kinds.SHALLOW:
        yield (
            "No cleverer play that we found does clearly better against "
            "its own best reply, so thinking may not be rewarded here."
        )


def _the_reply(finding: Entry) -> Iterator[str]:
    counter = finding["counter"]
    if counter["tactic"] == finding["tactic"]:
        yield "That reply is to do the same."
    elif counter["tactic"]:
        yield f"The report's web page gives that reply under “{REPLY_FOLD}”."
    elif counter.get("name", "plain") != "plain":
        yield f"That reply cannot be given as steps, since it is a bot: {counter['name']}."
    if (finding["kind"], finding["verdict"], finding["side"]) == (kinds.DOMINANT, CONFIRMED, "both"):
        yield (
            "Between equal sides, perfect play would only break even with its best reply. "
            "So these steps are about all that a player needs."
        )


def why_it_works(finding: Entry, untouched: str, figures: Figures) -> Iterator[str]:
    why, subject = finding.get("why") or {"options": [], "needs": []}, finding["subject"]
    named = list(dict.fromkeys([subject, *(finding.get("blame") or finding["uses"])]))
    causes = {kinds.SHALLOW: [], kinds.OPTION: [subject]}.get(finding["kind"], named)
    rules = {name: finding["rules"][name] for name in causes if name in finding["rules"]}
    sentences = [f"The rule for {name} is: “{meaning}”" for name, meaning in list(rules.items())[:MOST_RULES]]
    if finding["kind"] == kinds.OPTION:
        measured = [*why_an_option_matters(finding, figures), _without_a_cause(finding)]
    else:
        measured = [*_effects(finding, untouched, figures)]
        entries = finding.get("entries", {})
        sentences += [table_entry(name, entries[name]) for name in causes if name in entries][:MOST_RULES]
    yield " ".join([*sentences[:1], *measured[:1]]) or _without_a_cause(finding)
    yield from [*measured[1:], *sentences[1:]]
    if why["options"] and finding["kind"] not in (kinds.DOMINANT, kinds.OPTION):  # its loss is not one of score
        yield f"The steps rely on {listed([option['name'] for option in why['options']])}."
    for option in why["options"] if finding["kind"] == kinds.DOMINANT else ():
        loss = figures.points(f"What the steps lose without {option['name']}", option["loss"])
        yield f"Without {option['name']}, the steps do as much as {loss} worse, depending on the foe."
    if unnamed := _reached_indirectly(finding, [option["name"] for option in why["options"]]):
        yield f"The steps do not name {listed(unnamed, 'or')}. Their best attack, or ordinary play, makes that choice."
    if (needs := listed(why["needs"], "or")) and finding["kind"] in TACTICS:
        yield f"It stops working without {needs}."
    elif needs:
        yield f"Between these players it goes away without {needs}, but players who adapt may bring it back."


def _reached_indirectly(finding: Entry, options: Sequence[str]) -> list[str]:
    """Those that the replay's side chooses, though no line of the tactic has them."""
    chosen = chosen_in(finding["replay"]) if finding.get("replay") and finding["tactic"] else set()
    return [name for name in options if name in chosen and name not in " ".join(finding["tactic"]).split(" ")]


def _without_a_cause(finding: Entry) -> str:
    if finding["kind"] == kinds.SHALLOW:
        return "We found little to gain by using any option more than ordinary play does."
    if finding["kind"] == kinds.OPTION:
        return f"We let that side search for other ways to play, and none made up for {finding['subject']}."
    cures = [each["setting"] for each in finding["readings"] or () if not each["survives"]]
    if cures:
        return (
            f"It depends on the setting{'s' * (len(set(cures)) > 1)} "
            f"{listed(list(dict.fromkeys(cures)), most=MOST_READINGS)}."
        )
    if finding["kind"] == kinds.STALEMATE:
        return "We found no way for the foe to force a result that does better for it than a draw, and time runs out."
    return "The audit measured this, and found no single rule behind it. The replay shows it happen."


def _effects(finding: Entry, untouched: str, figures: Figures) -> Iterator[str]:
    """How the fight differs from one between ordinary players."""
    effects, against = finding.get("effects"), finding["against_plain"]
    if against and finding["kind"] in TACTICS and against["untouched"] >= 0.9:
        share = figures.share("Fights in which an ordinary foe got nowhere", against["untouched"])
        yield f"An ordinary foe cannot touch it: it {untouched} in {share} of their fights."
    if not effects:
        return
    for key, whose, subject in (
        ("foe_attacks", "The foe's", "The foe"),
        ("attacks", "Its own", "The side that follows the steps"),
    ):
        now, usual = effects[key]
        if abs(now - usual) > TELLING_CHANGE * max(now, usual, 0.4):
            now, usual = (
                figures.amount(f"{whose} attacks in a round", now),
                figures.amount(f"{whose} attacks in a round of ordinary play", usual),
            )
            yield f"{subject} makes {now} attacks a round, where in ordinary play it makes {usual}."
    for name, (now, usual) in effects["uses"].items():
        now, usual = (
            figures.amount(f"Uses of {name} in a fight", now),
            figures.amount(f"Uses of {name} in ordinary play", usual),
        )
        yield f"The steps use {name} {now} times a fight, against {usual} in ordinary play."


def how_sure(finding: Entry, figures: Figures) -> Iterator[str]:
    checks, attacks = finding["checks"], finding.get("attacks")
    if finding["verdict"] == COUNTERABLE:
        failings = [FAILINGS.get(name, "it fails one of our tests") for name, met in checks.items() if met is False]
        yield f"This is strong play, and not a flaw: {listed(list(dict.fromkeys(failings)))}."
        if (
            checks.get("sufficient") is False
            and (gap := (finding["best_worst_score"] or 0) - finding["worst_score"]) > 0
        ):
            lead = figures.points("How much better the best play does against its own best reply", gap)
            yield f"Against a foe who knows what is coming, the best play that we found does {lead} better."
    elif finding["verdict"] != CONFIRMED:
        doubts = [DOUBTS.get(name, "whether it holds") for name, met in checks.items() if met is None]
        yield f"Not sure. The fights played do not settle {doubts[0] if doubts else 'it'}."
        yield from (f"Nor do they settle {doubt}." for doubt in doubts[1:])
    elif finding["kind"] == kinds.OPTION and _is_solved(finding["ban"]):
        yield "Certain. The scenario is small enough to solve, so no better play exists."
    elif finding["kind"] == kinds.OPTION:
        yield "Our bots lose too much for it to be luck, even after adapting. Better players may lose far less."
    elif attacks and attacks["exact"]:
        yield "Certain. The scenario is small enough to solve, so no better reply exists."
    elif attacks and attacks["levelled"]:
        methods = methods_in_words(attacks["methods"])
        yield f"Confirmed. We looked for a reply by {methods}, and four times the effort found nothing better."
    else:
        yield (
            "Confirmed. The result is too large to be the luck of the dice, "
            "though a longer search might find better play."
        )
    for each in finding.get("your_counters", ()):
        yield f"Against your {each['name']} it {figures.record('Against ' + each['name'], each)}."
    yield from _readings(finding["readings"] or ())


def _is_solved(ban: Entry) -> bool:
    """The score with the option can be an estimate even if the one without it is exact."""
    return bool(ban.get("attacks", {}).get("exact")) and ban["interval"][0] == ban["interval"][1]


def _readings(readings: Sequence[Entry]) -> Iterator[str]:
    ours = [each for each in readings if each["ours"]]
    if fatal := [f"{each['setting']} = {spelt(each['value'])}" for each in ours if not each["survives"]]:
        named = listed(fatal, "or", MOST_READINGS)
        yield f"It rests on rulings or numbers that the game's author did not give: it disappears if {named}."
        meanings = {each["setting"]: each["meaning"] for each in ours if not each["survives"]}
        yield from (f"The setting {name} means: “{meanings[name]}”" for name in list(meanings)[: MOST_READINGS - 1])
    elif ours:
        yield "Where the game's author left a rule open, we tried other rulings, and it holds under each."


def also_seen(others: Sequence[Entry], scenario: str) -> Iterator[str]:
    """Its other sides, but not those that only repeat it."""
    verdicts = {CONFIRMED: "Also confirmed", kinds.INCONCLUSIVE: "Also suspected"}
    here = [each for each in others if each.get("scenario", scenario) == scenario and each["verdict"] in verdicts]
    yield from dict.fromkeys(f"{verdicts[each['verdict']]}: {lowered(each['title'])}." for each in here)
    elsewhere = [
        each["scenario"]
        for each in others
        if each.get("scenario", scenario) != scenario and each["verdict"] == CONFIRMED
    ]
    if elsewhere:
        yield f"It is confirmed in {listed(list(dict.fromkeys(elsewhere)))} too."


def explanation(finding: Entry, setup: Entry, untouched: str) -> list[str]:
    """The answers as a report's JSON has them."""
    figures = Figures()
    told = [*what_breaks(finding, Cast(setup), figures), *also_seen(finding["also"], finding["scenario"])]
    if finding["kind"] in kinds.USELESS:
        return told
    return [*told, *why_it_works(finding, untouched, figures), *how_sure(finding, figures)]
