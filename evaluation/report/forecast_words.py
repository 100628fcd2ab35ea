"""A forecast in sentences. The terminal and the page use the same ones."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from quintain.evaluation.report.sentences import Entry, listed, percent, points

VERDICTS = {
    "easy": "An easy {}",
    "moderate": "A moderate {}",
    "hard": "A hard {}",
    "even": "An even {}",
    "desperate": "A desperate {}",
    "hopeless": "A hopeless {}",
    "undecided": "No verdict on this {}",
}
CAVEAT = "This is a forecast of our bots' play, and not of any table's."
MOSTLY = 0.5  # of the days, on which a resource must be gone for the party to have run dry
LOW_HEALTH = 0.5


def between(interval: Sequence[float]) -> str:
    """A narrow one gets a decimal, so that its ends differ."""
    low, high = interval
    return f"{100 * low:.{int(high - low < 0.03)}f} to {100 * high:.{int(high - low < 0.03)}f}%"


def caveats(report: Entry) -> str:
    falls = bool(report["has_death"] and report["risks"]["wipeout"] >= 0.01)
    return "Deaths are counted only until a fight ends, so a fallen party may yet die. " * falls + CAVEAT


def dying(report: Entry) -> str:
    return "dies" if report["has_death"] else "is out for good"


def party_of(report: Entry) -> list[Entry]:
    return [unit for unit in report["units"] if unit["side"] == report["side"] and unit["down"] is not None]


def verdict(report: Entry) -> str:
    return VERDICTS[report["difficulty"]].format("day" if report["kind"] == "day" else "fight")


def chances(report: Entry) -> str:
    wins, draws, losses = map(percent, report["outcome"].values())
    party, has_draws = f"The party ({report['side']})", bool(report["outcome"]["draws"])
    games, margin = f"{report['games']:,}", between(report["intervals"]["wins"])
    if report["kind"] == "day":
        ending = f" A draw ends {draws} of them." * has_draws
        return f"{party} wins every fight on {wins} of {games} days ({margin}).{ending}"
    return f"{party} wins {wins} of {games} fights ({margin}){f', draws {draws}' * has_draws} and loses {losses}."


def risks(report: Entry) -> str:
    shares = {name: percent(share) for name, share in report["risks"].items()}
    if len(party := party_of(report)) == 1:
        return f"{party[0]['name']} goes down in {shares['down']}, and {dying(report)} in {shares['dies']}."
    falls = f"Somebody goes down in {shares['down']}, somebody {dying(report)} in {shares['dies']}"
    return f"{falls}, and the whole party falls in {shares['wipeout']}."


def most_at_risk(report: Entry) -> str:
    unit = max(party := party_of(report), key=lambda each: (each["dies"], each["down"]))
    if len(party) == 1 or not unit["down"]:
        return ""
    fates = f"goes down in {percent(unit['down'])} and {dying(report)} in {percent(unit['dies'])}"
    return f"Most at risk is {unit['name']}, who {fates}."


def length(report: Entry) -> str:
    low, high = report["rounds"]["usual"]
    span = f"{low} to {high} rounds" if low < high else rounds(low)
    return f"At least 8 fights in 10 last {span}, and the average is {report['rounds']['mean']:.1f}."


def rounds(count: int) -> str:
    return f"{count} round{'s' * (count != 1)}"


def skill(report: Entry) -> str:
    careless, ordinary, skilled = (percent(each["outcome"]["wins"]) for each in report["skill"].values())
    if report["skill"]["skilled"]["player"] == "ordinary":
        return f"A careless party wins {careless} and an ordinary one {ordinary}. A short search found no better play."
    return f"A careless party wins {careless}, an ordinary one {ordinary} and a skilled one {skilled}."


def skill_warnings(report: Entry) -> list[str]:
    """Those that the ordinary party's do not give already."""
    plays = [] if report["skill"]["ordinary"]["warnings"] else report["skill"].items()
    return [f"With a {name} party: {play['warnings'][0]}" for name, play in plays if play["warnings"]]


def going_first(report: Entry) -> str:
    first = report["going_first"]
    if first["worth"] is None:
        who = "The party has" if first["share"] > 0.5 else "The foes have"
        often = percent(max(first["share"], 1 - first["share"]))
        return f"{who} the first turn in {often} of fights, so there is too little to tell what it is worth."
    low, high = first["interval"]
    wins = f"wins {percent(first['wins_first'])} with the first turn and {percent(first['wins_second'])} without it"
    worth = f"Going first {'is worth' if low > 0 else 'costs'} {points(abs(first['worth']))}"
    return f"{'Going first makes no clear difference' if low <= 0 <= high else worth}: the party {wins}."


def rating(report: Entry) -> str:
    rated = report["rating"]
    return f"The rules' own guide rates it {rated['label']}. {rated['reason']}" if rated else ""


def example(report: Entry, kind: str) -> str:
    fight = report["examples"][kind]
    ending = {"wins": "The party wins", "draws": "It is a draw", "losses": "The party loses"}[fight["outcome"]]
    fates = {"Went down": fight["down"], "Died" if report["has_death"] else "Out for good": fight["dead"]}
    told = " ".join(f"{fate}: {listed(names)}." for fate, names in fates.items() if names)
    return f"{ending} in {rounds(fight['rounds'])}. {told or 'None of the party goes down.'}"


def amount(fit: Entry, value: float) -> str:
    return percent(value) if fit["is_share"] else f"{value:.1f}"


def amount_within(fit: Entry, tried: Entry) -> str:
    low, high = tried["interval"]
    return f"{amount(fit, tried['figure'])} ({between([low, high]) if fit['is_share'] else f'{low:.1f} to {high:.1f}'})"


def fitted(report: Entry) -> str:
    fit = report["fit"]
    chosen = next(each for each in fit["neighbours"] if each["value"] == fit["value"])
    setting = f"{fit['name']} = {fit['value']}" + f" (it was {fit['was']})" * (fit["was"] not in (None, fit["value"]))
    gives = f"{setting}, which gives {fit['measure']} {amount(fit, chosen['figure'])}"
    if fit["met"]:
        return f"The aim {fit['aim']} is met by {gives}."
    why = f"No value from {fit['tried'][0]} to {fit['tried'][1]} that was tried reaches it"
    why = "It falls between two values, so fit a finer number next" if fit["passed"] else why
    why = "The fights are not real play" if chosen["difficulty"] == "undecided" else why
    return f"The aim {fit['aim']} cannot be met. {why}. The nearest is {gives}."


def forecast_lines(report: Entry) -> Iterator[str]:
    yield f"{verdict(report)}. {chances(report)}"
    yield from filter(None, [risks(report), most_at_risk(report), length(report), skill(report)])
    yield from filter(None, [*skill_warnings(report), going_first(report), rating(report)])


def rests_before(fight: Entry) -> str:
    return listed([f"a {rest} rest" for rest in fight["rests"]])


def running_dry(report: Entry) -> list[str]:
    """For each fight, what the party usually uses the last of, and whether it is left badly hurt."""
    sentences = []
    for number, fight in enumerate(report["fights"], 1):
        if after := fight["after"]:
            empty = {(each["unit"], each["resource"]) for each in _used_up(fight["before"])}
            new = [each for each in _used_up(after) if (each["unit"], each["resource"]) not in empty]
            groups = groupby(new, key=lambda each: each["unit"])
            parts = [f"{unit} has run out of {listed([each['resource'] for each in own])}" for unit, own in groups]
            parts += [f"the party is down to {percent(after['health'])} of its health"] * (after["health"] < LOW_HEALTH)
            sentences += [f"After fight {number}, {fight['scenario']}, as a rule: {'; '.join(parts)}."] * bool(parts)
    return sentences or ["As a rule, a party that wins runs out of nothing, and keeps over half of its health."]


def _used_up(stock: Entry) -> list[Entry]:
    return [each for each in stock["resources"] if each["none_left"] >= MOSTLY]


def day_fight(number: int, fight: Entry) -> str:
    rest = f", after {rests_before(fight)}" * bool(fight["rests"])
    wins = f"wins {percent(fight['outcome']['wins'])}" + f" (a fresh one {percent(fight['fresh_wins'])})" * (number > 1)
    start = f"starts with {percent(fight['before']['health'])} of its health, and " * (number > 1)
    reached = f" Reached on {percent(fight['reached'])} of days." * (number > 1)
    return f"{number}. {fight['scenario']}{rest}: {fight['difficulty']}.{reached} The party {start}{wins}."


def carried(report: Entry) -> str:
    fields = listed([field.rpartition(".")[2].replace("_", " ") for field in report["carried"]])
    own = f", and each unit's {fields}" * bool(fields)
    return f"Carried from fight to fight: who is out{own}. All else starts afresh."


def day_lines(report: Entry) -> Iterator[str]:
    yield f"{verdict(report)}. {chances(report)}"
    yield from filter(None, [risks(report), most_at_risk(report)])
    yield from (f"  {day_fight(number, fight)}" for number, fight in enumerate(report["fights"], 1))
    yield from [f"The party never reaches {listed(report['unreached'])}."] * bool(report["unreached"])
    yield from running_dry(report)
    yield carried(report)


def ranking_verdict(report: Entry) -> str:
    first, *others = report["ranking"]
    level = [each["name"] for each in others if each["name"] not in first["better_than"]]
    if not any(each["better_than"] for each in report["ranking"]):
        return "These fights cannot tell any of them apart."
    return f"{first['name']} does best" + f", though not clearly better than {listed(level)}" * bool(level) + "."


def ranking_method(report: Entry) -> str:
    units = list(dict.fromkeys(each["unit"] for each in report["scenarios"]))
    seat = units[0] if len(units) == 1 else f"one of the party ({report['side']})"
    places = listed([each["name"] for each in report["scenarios"]])
    return f"Each took the place of {seat} for {report['games']:,} fights in {places}, on the same dice."


def beaten_by(report: Entry, place: int) -> Sequence[str]:
    """Those that it beats in a duel, by more than luck explains."""
    row = report["duels"]["table"][place] if report["duels"] else []
    return [each["name"] for each, duel in zip(report["ranking"], row, strict=False) if duel and duel["beats"]]
