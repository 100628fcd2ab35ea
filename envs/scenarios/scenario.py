"""A scenario: who fights, where, and under which rules."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from quintain.envs.engine.calls import variant_for
from quintain.envs.engine.core import MAX_POSITION_BYTES, SIDES, Aim
from quintain.envs.engine.entry import POSITION_START
from quintain.envs.engine.grid import DIRECTIONS
from quintain.envs.engine.jit.layout import ALWAYS_CHECKED, blank, members, offset_of, size_of
from quintain.envs.engine.jit.primitives import address_of, copy_bytes
from quintain.envs.engine.menu import action_key
from quintain.envs.engine.ranges import Ranges
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import keyed
from quintain.envs.files.names import pick, plain_name, printable, shown
from quintain.envs.files.problems import Problems
from quintain.envs.scenarios.battle_maps import fill_battle_map
from quintain.envs.scenarios.battle_places import cut_off, gathered_on, open_ground, place_units
from quintain.envs.scenarios.floor_plans import FloorPlan, read_plan
from quintain.envs.scenarios.maps import fill_board, obstruction, read_map, starting_places
from quintain.envs.scenarios.quick_check import quick_check
from quintain.envs.scenarios.shorthand import gathered, written_out
from quintain.envs.spec.actions import Row, TableSize, action_name, action_table, is_step, table_rows
from quintain.envs.spec.game import Draft, Game, Participant
from quintain.envs.spec.house_rules import (
    BAN_KEYS,
    bans_of,
    setting_names,
    settings_of,
    settle_house_rules,
    with_homebrew,
)
from quintain.envs.spec.rows import lay_out_rows
from quintain.envs.spec.scenario_form import MAP_IMAGE, ScenarioForm, has_tactics
from quintain.envs.spec.validation import fill_form

PATCHED_PRESET = re.compile(r"patched(-v\d+)?")
IMAGE_NAME = r"[^/\\:]+\.(png|jpe?g|webp)"


class Scenario:
    """Never changes once built, so fights share it. Building one compiles nothing."""

    def __init__(
        self, game: Game, name: str, data: object, source: str, overrides: Mapping[str, Any], files: Sequence[Path] = ()
    ) -> None:
        problems = Problems(source, files)
        data, overrides = with_homebrew(game, data, overrides)
        data, firsts = written_out(game, data, problems)
        form = fill_form(game.form, data, problems, setting_names(game))
        form, self.plan = _mapped(game, form, firsts, problems)
        self.rows, self.image_name = self.plan.rows, _image_name(form, problems)
        self.file = files[-1] if files else None
        self.image = self.file.with_name(self.image_name) if self.file and self.image_name else None
        self.game, self.name, self.form, self._source = game, printable(name), form, source
        self.setup: Any = blank(game.rules.setup)
        opening: Any = blank(game.rules.state)

        given: dict[str, Any] = {}
        with problems.at("rules"):
            given.update(game.presets[pick(form.rules, game.presets, "rules")])
        with problems.at("house_rules"):
            given.update(keyed(form.house_rules))
        given.update(overrides)
        self.house_rules = settle_house_rules(game, given, game.options(form), self.setup, problems)
        self.banned = tuple(bans_of(self.house_rules, side) for side in range(len(SIDES)))
        self.members = _members(game, form, problems)
        self.ids = tuple(member.id for member in self.members)
        self._place_units(opening, problems)

        self.tactics = [unit.tactic for unit in form.units if has_tactics(type(unit))]
        unread = {"side", "id", "name", "at", *["tactic"] * bool(self.tactics)}
        self.readings = [unit.model_dump(mode="json", exclude=unread) for unit in form.units]
        blocked = partial(obstruction, rows=self.rows, legend=game.tiles)
        draft = Draft(form, self.setup, opening, self.members, self.banned, self.rows, self.readings, problems, blocked)
        prepared = game.prepare(draft)
        problems.raise_any()
        strandings = cut_off(self.plan, opening, self.members) if game.has_battle_map else []
        self.warnings = tuple(dict.fromkeys([*prepared.warnings, *strandings]))
        self.notes, self.same_aims = tuple(dict.fromkeys([*self.warnings, *prepared.notes])), prepared.same_aims
        self.meanings, self.builds = {**game.meanings, **prepared.meanings}, {**game.builds, **prepared.builds}
        self.lists = {**prepared.things, **(self.plan.lists if game.has_battle_map else {}), "unit": self.ids}
        largest_side = max(Counter(member.side for member in self.members).values())
        things = {key: len(names) for key, names in prepared.things.items()}
        flags = [name for name, each in settings_of(game).items() if self.house_rules.get(name, each.field.default)]
        needed = TableSize(largest_side, largest_side, prepared.most_dice or 0, things, game.portable.diagonals, flags)
        self.actions = action_table(game.verbs, game.portable, needed)
        self._number_actions()
        self._keep_opening(opening)

    def _place_units(self, opening: Any, problems: Problems) -> None:
        self.setup.unit_count, self.setup.rounds = len(self.members), self.form.rounds
        for index, member in enumerate(self.members):
            opening.units[index].id = index
            opening.units[index].side = self.setup.sides[index] = member.side
        if self.rows and self.game.has_battle_map:
            fill_battle_map(self.plan, self.setup, opening)
            place_units(self.game, self.form, self.plan, opening, problems)
        elif self.rows:
            fill_board(self.setup.board, self.rows, self.game.tiles)
            self.setup.board.diagonals = self.game.portable.diagonals
            for index, place in enumerate(starting_places(self.form.units, self.rows, self.game.tiles, problems)):
                opening.units[index].at.x, opening.units[index].at.y = place

    def _number_actions(self) -> None:
        setup, game = self.setup, self.game
        numbers = np.frombuffer(setup.action_numbers, np.int16)
        numbers[:] = -1
        numbers[[action_key(*row) for row in self.actions]] = range(len(self.actions))
        setup.action_count = len(self.actions)
        setup.portable_actions = sum(1 for _ in table_rows(game.verbs, game.portable))
        setup.feature_count = size_of(game.rules.feature_record) // 4
        lay_out_rows(game, setup.rows)
        for verb in game.verbs:
            entry = setup.verbs[verb]
            entry.aim, entry.passes, entry.attack = verb.about.aim, verb.about.passes, verb.about.attack
            entry.steps = is_step(verb.about)
            for side, banned in enumerate(self.banned):
                entry.banned[side] = verb.label in banned or verb.about.part_of in banned
                setup.has_bans |= entry.banned[side]

    def _keep_opening(self, opening: Any) -> None:
        state = self.game.rules.state
        used = offset_of(state, "units") + len(self.members) * size_of(members(state)[-1].item) - POSITION_START
        if used > MAX_POSITION_BYTES:
            raise InputError(f"a position takes {used} bytes, and the limit is {MAX_POSITION_BYTES}")
        self.setup.position_bytes, self.setup.state_bytes = used, size_of(state)
        copy_bytes(address_of(self.setup.opening), address_of(opening) + POSITION_START, used)

    @cached_property
    def address(self) -> int:
        """Where compiled code finds the setup. The first use compiles the game, and checks it."""
        if self.game.checks != "never" or ALWAYS_CHECKED:
            self.setup.ranges = self.ranges.address
        if self.game.checks != "never":
            quick_check(self.game, self.setup, self.ranges, self.ids)
        self.setup.entry = self.game.entry.address
        return address_of(self.setup)

    @cached_property
    def ranges(self) -> Ranges:
        return Ranges(self.game.rules.state, self.lists, self.setup.position_bytes)

    @cached_property
    def mirrored(self) -> bool:
        """Both sides have the same aims, units and bans."""
        sheets = [(unit.side, unit.model_dump_json(exclude={"side", "id", "name", "at"})) for unit in self.form.units]
        rosters = [sorted(sheet for whose, sheet in sheets if whose == side) for side in SIDES]
        return self.same_aims and rosters[0] == rosters[1] and self.banned[0] == self.banned[1]

    @property
    def has_party(self) -> bool:
        return len(self.members) > len(SIDES)

    @cached_property
    def patched(self) -> bool:
        """These rules have every value of the game's `patched` preset, or of an older version, and its bans."""
        return any(self._includes(preset) for preset in self.game.presets if PATCHED_PRESET.fullmatch(preset))

    def _includes(self, preset: str) -> bool:
        given, setup = keyed(dict(self.game.presets[preset])), blank(self.game.rules.setup)
        patch = settle_house_rules(self.game, given, self.game.options(self.form), setup, Problems(preset))
        same = all(self.house_rules.get(key) == value for key, value in patch.items() if key not in BAN_KEYS)
        return same and all(bans_of(patch, side) <= banned for side, banned in enumerate(self.banned))

    @property
    def exploits(self) -> Sequence[str]:
        return () if self.patched else self.game.exploits

    @property
    def shipped(self) -> bool:
        return self.name in self.game.scenarios and self._source in (self.name, str(self.game.scenarios[self.name]))

    @property
    def variants(self) -> Sequence[Scenario]:
        """The scenarios that its fights are drawn from."""
        return (self,)

    def variant(self, seed: int) -> Scenario:
        return self.variants[variant_for(seed, len(self.variants))]

    def alone(self, purpose: str) -> Scenario:
        if len(self.variants) > 1:
            raise InputError(f"{self.name} is a set of scenarios, and only one at a time can {purpose}")
        return self

    def target_name(self, verb: int, target: int) -> str:
        action = self.game.verbs.at(verb).about
        if action.aim == Aim.THING:
            things = self.lists[action.things]
            return things[target] if target < len(things) else f"{action.things}-{target}"
        return "" if action.aim == Aim.NONE else (DIRECTIONS if action.aim == Aim.DIRECTION else self.ids)[target]

    def choice_name(self, verb: int, target: int, dice: int) -> str:
        return action_name(self.game.verbs.at(verb), self.target_name(verb, target), dice)

    def slot_name(self, row: Row) -> str:
        """The name of a row of the action table, whose units are slots: foe-0 is the nearest."""
        verb = self.game.verbs.at(row.verb)
        if verb.about.aim in (Aim.FOE, Aim.ALLY):
            return action_name(verb, f"{verb.about.aim.label}-{row.slot}", row.dice)
        return self.choice_name(*row)

    def banning(self, name: str, side: int | None = None) -> Scenario:
        """The same, with one more ban for a side or for both."""
        key = BAN_KEYS[0 if side is None else 1 + side]
        return self.changed({key: [*self.house_rules.get(key, ()), name]})

    def changed(self, house_rules: Mapping[str, Any] | None = None, /, **keys: Any) -> Scenario:
        """The same, with those house rules on top and those of its file's keys replaced."""
        return Scenario(self.game, self.name, self._data() | keys, self._source, house_rules or {})

    def to_dict(self) -> dict[str, Any]:
        """Everything needed to build it again, with no reference to a file."""
        return {"name": self.name, **self._data()}

    def _data(self) -> dict[str, Any]:
        data = self.form.model_dump(mode="json", exclude_unset=True)
        # A preset's settings are written out, so that the copy keeps them if the preset changes.
        data.pop("rules", None)
        grid = {"map": "\n".join(self.rows)} if self.rows else {}
        return {**data, **grid, "game": self.game.name, "house_rules": json.loads(json.dumps(self.house_rules))}

    def __deepcopy__(self, memo: object) -> Scenario:
        return self


def _mapped(game: Game, form: Any, firsts: Sequence[int], problems: Problems) -> tuple[Any, FloorPlan]:
    """The map, and the form with each unit's copies placed round it."""
    if game.has_battle_map:
        plan = read_plan(form, form.map.strip() or open_ground(game, form), game.tiles, problems)
        return gathered_on(game, form, firsts, plan), plan
    rows = read_map(form.map, game.tiles, problems) if game.has_grid else ()
    return gathered(form, firsts, rows, game.tiles) if rows else form, FloorPlan(rows, game.tiles)


def _image_name(form: Any, problems: Problems) -> str:
    """It cannot lead out of the scenario's own folder."""
    name = form.map_image if type(form).model_fields["map_image"].description == MAP_IMAGE else ""
    if name and not re.fullmatch(IMAGE_NAME, name, re.IGNORECASE):
        problems.add("map_image", f"give the name of a PNG, JPEG or WebP file in this file's folder, not {shown(name)}")
        return ""
    return name


def _members(game: Game, form: ScenarioForm, problems: Problems) -> tuple[Participant, ...]:
    found: list[Participant] = []
    for index, unit in enumerate(form.units):
        side = SIDES.index(unit.side)
        unit_id = unit.id.strip() or f"{unit.side}_{sum(member.side == side for member in found)}"
        found.append(Participant(unit_id, side, unit.name or unit_id, index))
    for unit, owner in zip(form.units, list(found), strict=True):
        for name in game.companions(unit):
            found.append(Participant(f"{owner.id}_{name}", owner.side, f"{owner.name}'s {name}", owner.player))
    spellings = [plain_name(member.id) for member in found]
    for place in (place for place, spelling in enumerate(spellings) if spelling in spellings[:place]):
        problems.add(f"unit {found[place].player + 1}, id", f"another unit has the id {shown(found[place].id)}")
    for side, name in enumerate(SIDES):
        if not any(member.side == side for member in found):
            problems.add("units", f"{name} has no unit. Each side needs at least one")
    if len(found) > game.most_units:
        problems.add(
            "units", f"with those that can be summoned there are {len(found)}, and the limit is {game.most_units}"
        )
        problems.raise_any()
    return tuple(found)
