"""Puts an author's declarations and rules together as a game, with defaults for all that is left out."""

import dataclasses
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, cast, get_args

from quintain.envs.authoring.assembling import Written, assemble_rules, faults_of, inferring, own_fielding
from quintain.envs.authoring.declarations import (
    check_battle_map,
    check_forecasting,
    check_record,
    check_rules,
    check_sentences,
    check_switches,
    check_verbs,
    house_rules_of,
    legend_of,
    most_units,
    require,
    unit_record,
)
from quintain.envs.authoring.defaults.drawing import Captions, Status, completed, default_scene
from quintain.envs.authoring.defaults.narration import narrating
from quintain.envs.authoring.defaults.observations import new_names
from quintain.envs.authoring.defaults.reader import DefaultReader
from quintain.envs.authoring.defaults.scenario_keys import tables_of
from quintain.envs.authoring.kit.fallen import getting_up
from quintain.envs.authoring.kit.records import BaseSetup, BaseState, GridUnit, Rule
from quintain.envs.authoring.kit.scalars import own_members
from quintain.envs.authoring.kit.units import Mortal
from quintain.envs.authoring.parts import Battlefield, Bots, Content, Reader, Telling
from quintain.envs.engine.core import MAX_DICE
from quintain.envs.engine.entry import Rules
from quintain.envs.engine.fields import MAX_UNITS, NOBODY, Names, NamesMeta, Record
from quintain.envs.files.names import pick
from quintain.envs.files.tracebacks import blaming, explain_error, mistake, timed
from quintain.envs.scenarios.random_parts import party_size, random_map, random_places
from quintain.envs.spec.actions import TableSize, is_step
from quintain.envs.spec.forecasting import Forecasting
from quintain.envs.spec.game import KNOWN_GAMES, Checks, Draft, Fielding, Game, Prepared
from quintain.envs.spec.scenario_form import BattleForm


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
    status: Status | None = None,
    captions: Captions | None = None,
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
    reactions: tuple[Names, Rule] | None = None,
    plain: str = "",
    infer: Rule | None = None,
    battlefield: Battlefield | None = None,
    content: Content | None = None,
    reader: Reader | None = None,
    telling: Telling | None = None,
    bots: Bots | None = None,
    forecasting: Forecasting | None = None,
    checks: Checks = "always",
) -> Game:
    """The game, to be kept as `GAME`. Its scenarios and other files lie beside the file that declares `verbs`."""
    battlefield, content, forecasting = battlefield or Battlefield(), content or Content(), forecasting or Forecasting()
    telling, bots, given = telling or Telling(), bots or Bots(), dict(locals())
    unit, house_rules = unit_record(state), house_rules_of(setup)
    check_rules(given | vars(battlefield) | vars(forecasting) | {"arrange": reader and reader.arrange})
    check_forecasting(forecasting, unit, events)
    require(all(isinstance(each, NamesMeta) for each in (lists or {}).values()), "each of lists must extend Names")
    require(re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name), "a game's name is lower-case words joined by hyphens")
    require(0 <= most_dice <= MAX_DICE, f"most_dice runs from 0 to {MAX_DICE}")
    require(1 <= min(foes, allies) <= max(foes, allies) < MAX_UNITS, "foes and allies run from 1 to 31")
    require(not (reader and content.tables), "a game with a reader of its own gives its tables there")
    checks = cast(Checks, pick(checks, get_args(Checks), "value of checks"))
    on_battle_map = check_battle_map(state, setup, battlefield.diagonals, bool(content.companions))
    fixed = {key: names.labels() for key, names in (lists or {}).items()}
    lengths = {key: len(names) for key, names in fixed.items()}
    lengths |= reader.slots if reader else {table.name: table.field.length or 0 for table in tables_of(setup)}
    check_record(state, None if reader else lengths)
    check_verbs(verbs, lengths, unit, most_dice)
    check_switches(verbs, house_rules)
    if reader is None:
        check_record(setup, lengths)
        check_sentences(events or Names, lengths)
        usual = DefaultReader(unit, setup, verbs, fixed, content, builds or {}, most_units(state, setup))
        reader = Reader(form=usual.form, prepare=usual.prepare, tables=usual.tables, options=usual.options)
        fielding: Fielding | None = usual.fielding(by_name=not (content.companions or battlefield.span))
    else:
        fielding = own_fielding(reader)
    is_fit_form = issubclass(reader.form, BattleForm) or not on_battle_map
    require(is_fit_form, "on a battle map, the reader's form must extend BattleForm")
    written = Written(**{each.name: given[each.name] for each in dataclasses.fields(Written)})
    on_grid = issubclass(unit, GridUnit)
    apply = getting_up(apply) if on_grid and issubclass(unit, Mortal) else apply
    told, narrated_apply, words = (events, apply, {}) if events else narrating(apply, verbs, unit)
    rules = assemble_rules(written, narrated_apply)
    file = getattr(sys.modules.get(verbs.__module__), "__file__", None)

    blamed = blaming(name)

    def prepare(draft: Draft) -> Prepared:
        prepared = reader.prepare(draft)
        for member in (each for each in own_members(setup) if each.is_space and not each.field.length):
            space = getattr(draft.setup, member.name)
            if battlefield.goal and draft.rows and (cause := draft.obstruction((space.x, space.y))):
                draft.problems.add(member.name, cause)
        try:
            _finish_opening(draft, rules, vet, checks != "never")
        except Exception as error:
            raise mistake(name, explain_error(error)) from error
        things = {**fixed, **prepared.things, **words}
        dice = most_dice if prepared.most_dice is None else prepared.most_dice
        return replace(prepared, things=things, most_dice=dice, same_aims=same_aims and prepared.same_aims)

    game = KNOWN_GAMES[name] = Game(
        name=name,
        title=title or name.replace("-", " ").title(),
        credit=credit,
        version=version,
        module=sys._getframe(1).f_globals.get("__name__", "__main__"),
        folder=Path(file).parent if file and Path(file).is_file() else None,
        default_scenario=default_scenario,
        rules=rules,
        checks=checks,
        verbs=verbs,
        events=told,
        rolls=rolls or new_names("Roll", {"DICE": ""}),
        bonuses=telling.bonuses or new_names("Bonus", {"BONUS": "bonus"}),
        faults=faults_of(written),
        house_rules=house_rules,
        presets={"as-written": {}, **(presets or {})},
        portable=TableSize(foes, allies, most_dice, lengths, battlefield.diagonals),
        lists=fixed,
        form=reader.form,
        prepare=blamed(prepare),
        options=blamed(reader.options or (lambda form: ())),
        tables=blamed(reader.tables or (lambda form: {})),
        companions=blamed(content.companions or (lambda form: ())),
        scene=blamed(
            completed(telling.scene or default_scene(unit, rules.vigour, status), state, verbs, telling, captions)
        ),
        untouched=telling.untouched,
        builds=builds or {},
        loadouts=loadouts,
        tiers=content.tiers,
        meanings=content.meanings,
        exploits=exploits,
        infer=inferring(infer, unit),
        origin=battlefield.origin,
        fielding=fielding,
        pointless=bots.pointless,
        fair_at_times=bots.fair_at_times,
        starts_matter=battlefield.starts_matter,
        deadline=bots.deadline,
        deadly=deadly,
        out_vigour=bots.out_vigour,
        has_grid=on_grid,
        has_battle_map=on_battle_map,
        span=blamed(battlefield.span or (lambda form, unit: getattr(unit, "span", 1))),
        most_units=most_units(state, setup),
        newcomers=content.newcomers,
        listings=blamed(content.listings or dict),
        tiles=legend_of(battlefield.terrain),
        generate=blamed(generate) if generate else _skirmish if on_grid else None,
        practice=blamed(bots.practice) if bots.practice else None,
        forecasting=forecasting,
        written_plain=plain,
        default_plain=_plain(verbs),
    )
    return game


def _finish_opening(draft: Draft, rules: Rules, vet: Callable[[Any, Any], Iterable[str]] | None, wary: bool) -> None:
    for problem in vet(draft.opening, draft.setup) if vet and not draft.problems.found else ():
        draft.problems.add("", problem)
    for index, member in enumerate(() if draft.problems.found else draft.members):
        with timed() if wary else nullcontext():
            draft.setup.full_vigour[index] = rules.vigour(draft.opening, draft.setup, index)
        draft.setup.companion_of[index] = NOBODY if member.player == index else member.player
        if member.player != index and not draft.opening.units[index].out:
            draft.opening.units[index].out = True


def _skirmish(chance: Random) -> dict[str, Any]:
    party: list[dict[str, Any]] = [{}] * party_size(chance)
    return {"map": random_map(chance), "units": random_places(chance, party, party)}


def _plain(verbs: type[Names]) -> str:
    """Attack if it can, and otherwise close in."""
    steps = [verb.label for verb in verbs if is_step(verb.about)]
    return "\n".join(["best attack", *(f"{label} toward nearest foe" for label in steps)])
