"""Puts an author's declarations and rules together as a game, with defaults for all that is left out."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from quintain.envs.authoring import default_rules as defaults
from quintain.envs.authoring.basics import BaseSetup, BaseState, GridUnit
from quintain.envs.authoring.declarations import (
    check_facts,
    check_record,
    check_rules,
    check_sentences,
    check_verbs,
    own_members,
    require,
    unit_record,
)
from quintain.envs.authoring.default_observations import (
    add_no_geometry,
    default_features,
    default_planes,
    for_viewer,
    new_names,
)
from quintain.envs.authoring.default_rules import Rule
from quintain.envs.authoring.default_telling import drawing, narrating
from quintain.envs.authoring.scenario_keys import fill_records, scenario_form, tables_of
from quintain.envs.engine.core import MAX_DICE, Aim
from quintain.envs.engine.entry import Rules
from quintain.envs.engine.fields import MAX_UNITS, Names, NamesMeta, Record
from quintain.envs.files.errors import BrokenGame
from quintain.envs.files.tracebacks import explain_error
from quintain.envs.scenarios.random_parts import party_size, random_map, random_places
from quintain.envs.spec.actions import TableSize
from quintain.envs.spec.game import Draft, Game, Prepared


class NoHouseRules(Record):
    pass


def define_game(
    name: str,
    *,
    state: type[BaseState],
    setup: type[BaseSetup],
    verbs: type[Names],
    legal: Rule,
    apply: Rule,
    start: Rule | None = None,
    vigour: Rule | None = None,
    worth: Rule | None = None,
    progress: Rule | None = None,
    resample: Rule | None = None,
    facts: tuple[type[Record], Rule] | None = None,
    features: tuple[type[Record], Rule] | None = None,
    planes: tuple[type[Names], Rule] | None = None,
    check: tuple[type[Names], Rule] | None = None,
    events: type[Names] | None = None,
    rolls: type[Names] | None = None,
    lists: Mapping[str, type[Names]] | None = None,
    vet: Callable[[Any, Any], Iterable[str]] | None = None,
    status: Callable[[Any, Any, int], str] | None = None,
    captions: Callable[[Any, Any, Mapping[str, Sequence[str]]], Iterable[str]] | None = None,
    generate: Callable[[Random], Mapping[str, Any]] | None = None,
    title: str = "",
    credit: str = "",
    version: int = 1,
    default_scenario: str = "duel",
    presets: Mapping[str, Mapping[str, Any]] | None = None,
    builds: Mapping[str, Mapping[str, Any]] | None = None,
    loadouts: Sequence[Sequence[Mapping[str, Any]]] = (),
    exploits: Sequence[str] = (),
    deadly: bool = False,
    same_aims: bool = True,
    most_dice: int = 0,
    foes: int = 3,
    allies: int = 3,
) -> Game:
    """The game, to be kept as `GAME`. Its `scenarios/` and `plain.tactic` lie beside the file that declares `verbs`."""
    check_rules(locals())
    require(all(isinstance(each, NamesMeta) for each in (lists or {}).values()), "each of lists must extend Names")
    require(re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name), "a game's name is lower-case words joined by hyphens")
    require(0 <= most_dice <= MAX_DICE, f"most_dice runs from 0 to {MAX_DICE}")
    require(1 <= min(foes, allies) <= max(foes, allies) < MAX_UNITS, "foes and allies run from 1 to 31")
    unit, fixed = unit_record(state), {key: names.labels() for key, names in (lists or {}).items()}
    on_grid, house_rules = issubclass(unit, GridUnit), _house_rules(setup)
    lengths = {key: len(names) for key, names in fixed.items()}
    lengths |= {table.name: table.field.length or 0 for table in tables_of(setup)}
    for record in (state, setup):
        check_record(record, lengths)
    check_verbs(verbs, lengths, on_grid, most_dice)
    check_sentences(events or Names, lengths)
    fact_record, know = facts or (defaults.Facts, defaults.facts)
    check_facts(fact_record)

    feature_record, see = default_features(unit, fact_record, know, foes, allies)
    plane_names, draw = default_planes(unit) if on_grid else (Names, add_no_geometry)
    faults, find_fault = check or (Names, defaults.nothing_wrong)
    told, play, words = (events, apply, {}) if events else narrating(apply, verbs, unit)
    left = defaults.while_in(vigour or defaults.vigour)

    def prepare(draft: Draft) -> Prepared:
        things = fill_records(draft, unit, setup, fixed)
        try:
            for problem in vet(draft.opening, draft.setup) if vet and not draft.problems.found else ():
                draft.problems.add("", problem)
            for index in range(0 if draft.problems.found else len(draft.members)):
                draft.setup.full_vigour[index] = left(draft.opening, draft.setup, index)
        except Exception as error:
            raise BrokenGame(f"the rules of {name} have a mistake.\n{explain_error(error)}") from error
        return Prepared(things | words, most_dice, same_aims=same_aims)

    return Game(
        name=name,
        title=title or name.replace("-", " ").title(),
        credit=credit,
        version=version,
        folder=Path(inspect.getfile(verbs)).parent,
        default_scenario=default_scenario,
        rules=Rules(
            state=state,
            setup=setup,
            fact_record=fact_record,
            feature_record=features[0] if features else feature_record,
            plane_names=planes[0] if planes else plane_names,
            start=defaults.starting(start or defaults.do_nothing),
            legal=legal,
            apply=play,
            remoteness=defaults.grid_remoteness if on_grid else defaults.remoteness,
            facts=know,
            features=for_viewer(features[1]) if features else see,
            planes=for_viewer(planes[1]) if planes else draw,
            worth=worth or defaults.worth,
            vigour=left,
            routes=defaults.grid_routes if on_grid else defaults.do_nothing,
            progress=progress or defaults.progress_by(left),
            check=defaults.checking(defaults.grid_check if on_grid else defaults.nothing_wrong, find_fault),
            resample=defaults.resampling(
                defaults.scatter_hidden if on_grid else defaults.do_nothing, resample or defaults.do_nothing
            ),
        ),
        verbs=verbs,
        events=told,
        rolls=rolls or new_names("Roll", {"DICE": ""}),
        faults=new_names("Fault", {f"F{n}": fault.about for n, fault in enumerate([*defaults.Fault, *faults])}),
        house_rules=house_rules,
        presets={"as-written": {}, **(presets or {})},
        portable=TableSize(foes, allies, most_dice, lengths),
        form=scenario_form(unit, setup, fixed),
        prepare=prepare,
        options=lambda form: (),
        companions=lambda form: (),
        scene=drawing(unit, left, captions, status),
        untouched="gave no ground",
        builds=builds or {},
        loadouts=loadouts,
        exploits=exploits,
        deadly=deadly,
        has_grid=on_grid,
        generate=generate or (_skirmish if on_grid else None),
        default_plain=_plain(verbs),
    )


def _house_rules(setup: type[BaseSetup]) -> type[Record]:
    require(isinstance(setup, type) and issubclass(setup, BaseSetup), "the setup must extend BaseSetup")
    record = next((each.item for each in own_members(setup) if each.name == "house_rules"), NoHouseRules)
    simple = all(not (each.is_record or each.field.length or each.field.refers_to) for each in own_members(record))
    require(simple, "each house rule is a number, a flag, or one or some of a list of names")
    return record


def _skirmish(chance: Random) -> dict[str, Any]:
    party: list[dict[str, Any]] = [{}] * party_size(chance)
    return {"map": random_map(chance), "units": random_places(chance, party, party)}


def _plain(verbs: type[Names]) -> str:
    """Attack if it can, and otherwise close in."""
    steps = [verb.label for verb in verbs if verb.about.basic and verb.about.aim == Aim.DIRECTION]
    return "\n".join(["best attack", *(f"{label} toward nearest foe" for label in steps)])
