"""How a day goes: as a whole, fight by fight, and where the party runs dry."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from quintain.envs.engine.entry import Fate, Request
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.day import Fought, Leg, play_day
from quintain.evaluation.forecast.doubts import doubts_about
from quintain.evaluation.forecast.figures import Entry, difficulty, play_entry, unit_entries
from quintain.evaluation.forecast.forecasting import rating_of
from quintain.evaluation.forecast.plan import Plan
from quintain.evaluation.forecast.resources import gauges_of, opening_of
from quintain.evaluation.forecast.watching import Watched
from quintain.evaluation.forecast.wear import identities
from quintain.evaluation.pages.commands import source_of
from quintain.evaluation.pages.words import listed


def forecast_day(plan: Plan, legs: Sequence[Leg]) -> Entry:
    fought, count, fields = play_day(plan, legs)
    doubts = [(each.leg.scenario.name, doubt) for each in fought for doubt in doubts_about(each.watched)]
    places = defaultdict(list)
    for name, doubt in sorted(doubts, key=lambda each: not each[1].spoils):
        places[doubt.text].append(name)
    whole = _whole_day(plan, fought, count)
    play = play_entry(whole)
    return {
        **plan.heading(legs[0].scenario, "day"),
        "warnings": [f"In {', '.join(dict.fromkeys(names))}: {text}" for text, names in places.items()]
        + list(_comings(legs, plan.side)),
        "difficulty": difficulty(play, not any(doubt.spoils for _, doubt in doubts)),
        **play,
        "units": unit_entries(whole),
        "carried": fields,
        "source": source_of(legs[0].scenario),
        "rests": list(legs[0].scenario.game.forecasting.rests),
        "legs": [{"setup": leg.scenario.to_dict(), "rests": list(leg.rests)} for leg in legs],
        "fights": [_fight_entry(plan, each, count) for each in fought],
        "unreached": [leg.scenario.name for leg in legs[len(fought) :]],
    }


def _comings(legs: Sequence[Leg], side: int) -> Iterator[str]:
    """A change in the party may be a slip in a name."""
    met: dict[str, None] = {}
    for leg in legs:
        party = dict.fromkeys(identities(leg.scenario, side).values())
        if met and (new := [who for who in party if who not in met]):
            yield f"In {leg.scenario.name}, these are new to the party, and start fresh: {listed(new)}."
        if absent := [who for who in met if who not in party]:
            yield f"In {leg.scenario.name}, these of the party take no part: {listed(absent)}."
        met |= party


def _whole_day(plan: Plan, fought: Sequence[Fought], count: int) -> Watched:
    """As if it were one fight of everybody who was ever in the party."""
    members = {
        each.slate.who[each.leg.scenario.ids[unit]]: each.leg.scenario.members[unit]
        for each in fought
        for unit in each.slate.party
    }
    names, resources = list(members), list(dict.fromkeys(name for each in fought for name in each.watched.resources))
    fights = np.zeros((count, kernel.FIGHT_COLUMNS), np.int64)
    units = np.zeros((count, len(names), kernel.UNIT_COLUMNS), np.float32)
    spent = np.zeros((count, len(names), len(resources)), np.int16)
    for each in fought:
        days, watched = each.days, each.watched
        fights[days, kernel.OUTCOME] = watched.outcomes
        fights[days, kernel.ROUNDS] += watched.fights[:, kernel.ROUNDS]
        units[days, :, kernel.FATE] = np.maximum(units[days, :, kernel.FATE], Fate.DOWN)
        for column, unit in enumerate(each.slate.party):
            own, took_part = names.index(each.slate.who[watched.scenario.ids[unit]]), each.able[:, column]
            units[days, own, kernel.FELL] += watched.units[:, unit, kernel.FELL]
            units[days, own, kernel.DEALT] += watched.units[:, unit, kernel.DEALT]
            units[days, own, kernel.TAKEN] += watched.units[:, unit, kernel.TAKEN]
            units[days[took_part], own, kernel.FATE] = watched.units[took_part, unit, kernel.FATE]
            for place, name in enumerate(watched.resources):
                spent[days, own, resources.index(name)] += watched.spent[:, unit, place]
    roster = [
        replace(member, player=place, name=who if member.name == member.id else member.name)
        for place, (who, member) in enumerate(members.items())
    ]
    return Watched(
        fought[0].leg.scenario, roster, plan.side, resources, fights, units, spent, np.zeros((count, 0), np.int16)
    )


def _fight_entry(plan: Plan, fought: Fought, count: int) -> Entry:
    watched, scenario, party = fought.watched, fought.leg.scenario, fought.slate.party
    play, won = play_entry(watched), watched.outcomes == 1
    alive = watched.units[:, party, kernel.FATE] != Fate.DEAD
    return {
        "scenario": scenario.name,
        "rests": list(fought.leg.rests),
        "reached": len(watched) / count,
        "difficulty": difficulty(play, not any(doubt.spoils for doubt in doubts_about(watched))),
        "rating": rating_of(scenario, plan.side),
        **play,
        "fresh_wins": float((fought.fresh.outcomes == 1).mean()),
        "before": _stock(fought, kernel.VIGOUR_BEFORE, fought.before, np.ones_like(won), fought.able),
        "after": _stock(fought, kernel.VIGOUR, watched.carried, won, alive & fought.able) if won.any() else None,
        "units": unit_entries(watched),
    }


def _full_vigour(scenario: Scenario, party: list[int]) -> float:
    position = opening_of(scenario)[0]
    return sum(position.ask(Request.VIGOUR, unit) for unit in party)


def _stock(fought: Fought, vigour: int, values: kernel.Shorts, days: np.ndarray, present: np.ndarray) -> Entry:
    """What the party has on those days. A resource is measured on the days when its owner is still there."""
    slate, scenario = fought.slate, fought.leg.scenario
    health = fought.watched.units[days][:, slate.party, vigour].sum(axis=1).mean()
    resources = []
    for column, unit in enumerate(slate.party):
        name, columns = scenario.members[unit].name, defaultdict(list)
        for gauge in gauges_of(scenario):
            if (
                gauge.sign > 0
                and (key := (slate.who[scenario.ids[unit]], gauge.cell.path, gauge.cell.key)) in slate.keys
            ):
                columns[gauge.resource].append(slate.keys.index(key))
        for resource, places in columns.items():
            left = values[days & present[:, column]][:, places].sum(axis=1)
            if (full := int(slate.fresh[places].sum())) and len(left):
                amounts = {"full": full, "left": float(left.mean()), "none_left": float((left == 0).mean())}
                resources.append({"unit": name, "resource": resource, **amounts})
    return {"health": float(health) / (_full_vigour(scenario, slate.party) or 1), "resources": resources}
