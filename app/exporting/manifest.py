"""All that an exported game knows of itself, in the shape of `runtime/manifest.zig`."""

import ctypes
import json
from collections.abc import Iterator, Mapping, Sequence
from string import Formatter
from typing import Any

import numpy as np

from quintain.agents.arena.advice import SHARPNESS
from quintain.agents.arena.players import critic_of, plain_tactic
from quintain.agents.levels import EXPERT, LEVELS, level_for
from quintain.agents.policies.policy import Policy
from quintain.agents.search.searcher import Searcher
from quintain.agents.shipped import shipped_policy
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.fields import SHORT_HIGH, Names, Record
from quintain.envs.engine.grid import DIRECTIONS, STEP_X, STEP_Y
from quintain.envs.engine.jit.layout import Member, members, offset_of, size_of
from quintain.envs.fights.narration import things_named
from quintain.envs.fights.saving import saved_scenario
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.record_data import stored_members
from quintain.exporting.zig_source import Blobs, Tag

Data = dict[str, Any]
BLANKS = ("unit", "target", "amount", "against", "s")


class Manifest:
    def __init__(self, scenario: Scenario, policy: Policy | None) -> None:
        """`policy` takes the place of those that ship with the game."""
        self.game, self.blobs, self._scenario, self._own_policy = scenario.game, Blobs(), scenario, policy
        self._records: list[type[Record]] = [self.game.rules.state]
        self._policies: list[Policy] = []

    def whole(self, scenarios: Sequence[Scenario], fielding: Data | None, listing: Data) -> Data:
        game, described = self.game, [self.scenario(each) for each in scenarios]
        verbs = [{"name": verb.label, "things": verb.about.things} for verb in game.verbs]
        steps = zip(DIRECTIONS, STEP_X.tolist(), STEP_Y.tolist(), strict=False)
        return {
            "name": game.name,
            "version": game.version,
            "listing": as_json(listing),
            "deadline": game.deadline,
            "starts_matter": game.starts_matter,
            "state_bytes": size_of(game.rules.state),
            # The list grows as this finds records within records.
            "records": [self.fields(record, stored_members(record)) for record in self._records],
            "directions": [{"name": name, "x": x, "y": y} for name, x, y in steps],
            "verbs": verbs,
            "events": [self._event(kind) for kind in game.events],
            "rolls": [{"name": roll.label, "words": roll.about} for roll in game.rolls],
            "bonuses": [bonus.about for bonus in game.bonuses],
            "faults": [fault.about for fault in game.faults],
            "scenarios": described,
            "policies": [self._policy(each) for each in self._policies],
            "fielding": fielding,
        }

    def fields(self, record: type[Record], chosen: Sequence[Member]) -> list[Data]:
        return [self._field(record, member) for member in chosen]

    def _field(self, record: type[Record], member: Member) -> Data:
        field = members(member.item)[0].field if member.is_space else member.field
        described = {
            "name": member.name,
            "kind": Tag(_kind_of(member)),
            "offset": offset_of(record, member.name),
            "size": ctypes.sizeof(member.item_storage),
            "length": member.field.length,
            "count_at": member.field.counted_by and offset_of(record, member.field.counted_by),
            "keyed_by": member.field.keyed_by,
            "labels": field.names and field.names.labels(),
            **{key: getattr(field, key) for key in ("refers_to", "low", "high", "default", "added")},
        }
        if member.is_record:
            self._records += [member.item] * (member.item not in self._records)
            described["record"] = self._records.index(member.item)
        return {key: value for key, value in described.items() if value is not None}

    def _event(self, kind: Names) -> Data:
        parts = []
        for words, blank, style, _ in Formatter().parse(kind.about):
            if style not in (None, "", "d", "+", "+d"):
                raise InputError(f"an exported game cannot write {{{blank}:{style}}}, in the event {kind.name}")
            part = {"words": words, "blank": Tag("none" if blank is None else blank if blank in BLANKS else "thing")}
            parts.append(part | {"list": blank or "", "signed": "+" in (style or "")})
        return {"name": kind.label, "parts": parts, "list": next(iter(things_named(self._scenario, kind)), "")}

    def scenario(self, scenario: Scenario, setup: Any = None) -> Data:
        """`setup` is in place of its own."""
        kept = type(scenario.setup).from_buffer_copy(scenario.setup if setup is None else setup)
        kept.entry = kept.ranges = 0  # addresses in this process
        version, saved = saved_scenario(scenario)
        return {
            "name": scenario.name,
            "saved": as_json(saved),
            "format": version,
            "setup": self.blobs.add(bytes(kept)),
            "members": [{"id": each.id, "name": each.name, "side": each.side} for each in scenario.members],
            "lists": listed(scenario.lists),
            "plain": self.blobs.add(plain_tactic(scenario).rows().tobytes()),
            "bots": [bot | {"exploits": each} for each in (False, True) for bot in self._bots(scenario, each)],
        }

    def levels(self) -> list[str]:
        return [bot["name"] for bot in self._bots(self._scenario, False)]

    def _bots(self, scenario: Scenario, exploits: bool) -> Iterator[Data]:
        """As the server has them."""

        def policy(ruthless: bool) -> int | None:
            found = self._own_policy or shipped_policy(scenario, exploits=ruthless)
            self._policies += [found] if found and found not in self._policies else []
            return self._policies.index(found) if found else None

        for name in LEVELS:
            level = level_for(scenario, name, exploits=exploits, policy=self._own_policy)
            yield {
                "name": name,
                "is_level": True,
                **dict.fromkeys(["policy", "judge"], policy(exploits or name == EXPERT)),
                "simulations": level.advisor.simulations if isinstance(level.advisor, Searcher) else 0,
                "lapse": level.lapse,
                "presses": bool(level.presses(scenario)),
                "shunned": [sorted(level.shunned(scenario, parity)) for parity in (0, 1)],
            }
        if policy(True) is not None:
            yield {"name": "trained", "policy": policy(True), "judge": policy(True), "sharpness": SHARPNESS}
        for name in ("plain", "random"):
            yield {"name": name, "policy": None, "judge": policy(exploits), "is_random": name == "random"}

    def _policy(self, policy: Policy) -> Data:
        return {
            "sees_entities": policy.sees_entities,
            "width": int(policy.width),
            "weights": self._floats(_without_unused_rows(policy).packed),
            "critic": self._floats(critic_of(policy)),
            "lead_weight": policy.lead_weight,
            "chance": policy.provenance.get("chance", []),
        }

    def _floats(self, floats: Floats) -> dict[str, int]:
        return self.blobs.add(floats.view(np.uint8).reshape(-1, 4).T.tobytes())


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def listed(lists: Mapping[str, Sequence[str]]) -> list[Data]:
    return [{"name": name, "items": list(items)} for name, items in lists.items()]


def _kind_of(member: Member) -> str:
    field = member.field
    if member.is_record:
        return "space" if member.is_space else "record"
    if field.names:
        return "names" if field.many else "name"
    if field.refers_to:
        return "reference"
    return "long" if field.high > SHORT_HIGH else "flag" if member.item is bool else "number"


def _without_unused_rows(policy: Policy) -> Policy:
    """A verb has weights for each number of dice and each thing, even if it takes none. As zeros they take no room."""
    if not policy.sees_entities:
        return policy
    dice, things = policy.tensors["dice"].copy(), policy.tensors["things"].copy()
    for verb in policy.game.verbs:
        if not verb.about.dice:
            dice[verb, 1:] = -policy.tensors["verbs"][verb]  # which is added to it
        if not verb.about.things:
            things[verb, 1:] = 0
    return Policy(policy.game, {**policy.tensors, "dice": dice, "things": things})
