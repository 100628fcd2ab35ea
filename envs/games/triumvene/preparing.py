"""Turns a scenario's form into the setup and the opening position."""

from collections.abc import Mapping

from quintain.envs.authoring import NOTHING, Draft, Form, InputError, Prepared, amended, pick_each
from quintain.envs.games.triumvene.arranging import order_turns, read_terrain
from quintain.envs.games.triumvene.encounters import Chain
from quintain.envs.games.triumvene.forms import ChainForm, CharacterForm
from quintain.envs.games.triumvene.state import (
    KIT_SLOTS,
    MANIPULATION_SLOTS,
    MOST_DOORS,
    MOST_POWERS,
    WEAPON_SLOTS,
    Setup,
)
from quintain.envs.games.triumvene.survey import Survey
from quintain.envs.games.triumvene.tables import BUILDS, MANIPULATIONS, UNARMED, WEAPONS, PowerForm
from quintain.envs.games.triumvene.vocabulary import OPPOSITION, PARTY, Facing, Objective, Whereabouts

OUR_NUMBERS = "The source gives no threshold, Luck, weapon, range or Manipulation. Those are ours."


def tables(form: ChainForm) -> dict[str, Mapping[str, Form]]:
    return {"weapons": amended(WEAPONS, form.weapons), "manipulations": amended(MANIPULATIONS, form.manipulations)}


def options(form: ChainForm) -> list[str]:
    weapons = [name for name in amended(WEAPONS, form.weapons) if name != UNARMED]
    return [*weapons, *amended(MANIPULATIONS, form.manipulations)]


def prepare(draft: Draft) -> Prepared:
    form: ChainForm = draft.form
    setup: Setup = draft.setup
    weapons, manipulations = amended(WEAPONS, form.weapons), amended(MANIPULATIONS, form.manipulations)
    for first, table in ((0, weapons), (MOST_POWERS, manipulations)):
        for number, power in enumerate(table.values()):
            power.write(setup.powers[first + number])
    if "" in weapons or "" in manipulations:
        draft.problems.add("", "every weapon and Manipulation needs a name")
    order_turns(setup)
    for index in range(len(form.units)):
        with draft.problems.at(f"unit {index + 1}"):
            _enlist(draft, index, weapons, manipulations)
    if not draft.rows:
        draft.problems.raise_any()

    if (doors := read_terrain(setup)) > MOST_DOORS:
        draft.problems.add("map", f"it has {doors} doors, and the limit is {MOST_DOORS}")
    chain = Chain(draft, Survey(draft.rows))
    chain.write()
    things = {"weapon": list(weapons), "manipulation": list(manipulations)}
    duel = setup.house_rules.both_players and [each.objective for each in chain.forms] == [Objective.DEFEAT_ALL.label]
    return Prepared(things | {"encounter": chain.names, "timer": chain.timers}, notes=[OUR_NUMBERS], same_aims=duel)


def _enlist(draft: Draft, index: int, weapons: Mapping[str, PowerForm], manipulations: Mapping[str, PowerForm]) -> None:
    given: CharacterForm = draft.form.units[index]
    sheet, unit, rules = draft.setup.sheets[index], draft.opening.units[index], draft.setup.house_rules
    sheet.rolls = unit.side == PARTY or rules.both_players
    build = given.build or ("ward" if given.captive else "soldier" if sheet.rolls else "guard")
    form = given.model_copy(update=BUILDS[build] | given.model_dump(exclude_unset=True))
    sheet.ward, sheet.lookout, sheet.conspicuous = build == "ward", form.lookout, form.conspicuous
    _refuse_misfits(form, unit.side, sheet.rolls, sheet.ward)
    sheet.attack, sheet.defence = form.attack, form.defence
    unit.luck = sheet.luck = 0 if sheet.ward else rules.luck if sheet.rolls else rules.opposition_luck
    unit.hidden = unit.stealthy = form.hidden
    unit.last_seen.x, unit.last_seen.y = unit.at.x, unit.at.y
    unit.facing = Facing.labels().index(form.facing or ("e" if unit.side == PARTY else "w"))
    unit.whereabouts = Whereabouts.BOUND if form.captive else Whereabouts.WAITING if form.joins else Whereabouts.PRESENT

    banned = draft.banned[unit.side]
    carried = _kit(form.weapons, weapons, banned, WEAPON_SLOTS, "weapon") or [list(weapons).index(UNARMED)]
    known = _kit(form.manipulations, manipulations, banned, MANIPULATION_SLOTS, "Manipulation")
    if len(carried) < WEAPON_SLOTS and all(list(weapons.values())[each].model_dump()["ammunition"] for each in carried):
        carried.append(list(weapons).index(UNARMED))
    draft.readings[index].update(build=build, attack=form.attack, defence=form.defence)
    draft.readings[index]["weapons"] = [list(weapons)[number] for number in carried]
    draft.readings[index]["manipulations"] = [list(manipulations)[number] for number in known]
    sheet.kit[:] = [NOTHING] * KIT_SLOTS
    sheet.kit[: len(carried)] = carried
    sheet.kit[WEAPON_SLOTS : WEAPON_SLOTS + len(known)] = [MOST_POWERS + number for number in known]

    sheet.waypoint_count = len(form.patrol)
    for waypoint, place in zip(sheet.waypoints, form.patrol, strict=False):
        if draft.rows and (cause := draft.obstruction(place)):
            raise InputError(f"on its patrol, {cause}")
        waypoint.x, waypoint.y = place


def _refuse_misfits(form: CharacterForm, side: int, rolls: bool, ward: bool) -> None:
    if form.hidden and (not rolls or form.captive or form.joins):
        raise InputError("only a player character who is there from the start can start hidden")
    if ward and side == OPPOSITION:
        raise InputError("a ward or a captive is on the party's side, which is red")
    if form.captive and (not ward or form.joins):
        raise InputError('a captive has the build "ward", and is there from the start')
    if form.patrol and side == PARTY:
        raise InputError("only the opposition patrols")


def _kit(names: list[str], table: Mapping[str, PowerForm], banned: frozenset[str], most: int, what: str) -> list[int]:
    chosen = list(dict.fromkeys(pick_each(names, table, what)))
    if len(chosen) > most:
        raise InputError(f"a character has at most {most} {what}s, and this has {len(chosen)}")
    return [list(table).index(name) for name in chosen if name not in banned]
