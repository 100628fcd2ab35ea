"""A focused audit's answer, in words."""

from quintain.evaluation.report.sentences import Entry, listed, percent, points

MANY_DRAWS = 0.1


def who(entry: Entry) -> str:
    return f"{entry['user']}{' at ' * bool(entry['tier'])}{entry['tier']}"


def explanation(report: Entry) -> list[str]:
    """Its worth, its use and its strongest combination."""
    best, used = report["strongest"], report["usage"]
    if not any(each["came_up"] for each in report["weighed"]):
        return [
            "The bots never got to try it, so its worth is unknown.",
            "Its conditions may never hold, or it may cost more than anybody has. Try a scenario in which it comes up.",
        ]
    low, high = (100 * end for end in report["worth"]["interval"])
    tiers = [each["tier"] for each in report["weighed"] if each["user"].startswith(report["user"]) and each["tier"]]
    over = f", averaged over {listed(list(dict.fromkeys(tiers)))}" * (len(set(tiers)) > 1)
    told = [
        f"It is worth {points(report['worth']['value'])} of win rate ({low:.1f} to {high:.1f}) "
        f"to {report['user']}{over}.",
        f"At its best, {who(best)} scores {percent(best['score_with'])} with it and "
        f"{percent(best['score_without'])} without, against {best['foe']}.",
    ]
    if best["draws"] >= MANY_DRAWS:
        told.append(f"There {percent(best['draws'])} of fights are drawn, and each counts as half a win.")
    if report["verdict"] == "inconclusive":
        told.append("The fights played do not settle a verdict. A higher --effort may.")
    if used["per_fight"]:
        busiest = 1 + max(range(len(used["by_round"])), key=used["by_round"].__getitem__)
        told.append(
            f"The bots used it {used['per_fight']:.1f} times a fight, in {percent(used['share_of_fights'])} of fights, "
            f"and most often in round {busiest}."
        )
        told += [f"When {fact}." for fact in used["when"]]
    elif report["kind"] == "option" and report["verdict"] == "never worth taking":
        told.append("The bots tried it, and their best play does without it.")
    elif report["kind"] == "option" and best["worth"]["interval"][0] > 0:
        told.append("It works without being chosen, so its uses are not counted.")
    elif report["kind"] == "option":
        told.append("The best play found was not seen to use it.")
    if best["partner"]:
        name, adds = best["partner"]["name"], points(best["partner"]["adds"])
        told.append(f"Its strongest combination is with {name}, without which it gains {adds} less.")
    elif report["verdict"] != "never worth taking" and report["kind"] == "option":
        told.append(f"It is strongest for {who(best)}, and no one other option makes it much stronger.")
    if report["set_aside"]:
        told.append(f"Set aside as known exploits: {listed(report['set_aside'])}.")
    return told
