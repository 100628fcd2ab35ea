"""A position during one call, and the reply that describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from quintain.envs.engine.core import SIDES, Outcome
from quintain.envs.engine.entry import Request
from quintain.envs.fights.fight import play_with_dice
from quintain.envs.fights.narration import Event
from quintain.envs.fights.position import Position
from quintain.envs.fights.saving import dump_position
from quintain.envs.files.errors import DiceNeeded
from quintain.envs.rendering.text import UNSEEN_STATUS
from quintain.evaluation.pages.frames import scene_entry, stage_of
from quintain.serving.decisions import decision_at, decisions
from quintain.serving.refusals import blaming

Reply = dict[str, Any]


@dataclass
class CallState:
    """One call's position, and what has happened to it."""

    position: Position
    view: str | None
    defaults: Mapping[str, Any] = field(default_factory=dict)
    steps: list[Reply] = field(default_factory=list)
    needed: Reply | None = None
    record: list[str] | None = None
    stock: Mapping[int, list[int]] | None = None
    used: dict[str, list[int]] = field(default_factory=dict)

    def play(self, request: int, number: int, dice: list[int] | None) -> None:
        position = self.position
        decision = decision_at(position, number) if request == Request.STEP else None
        actor, before = position.state.actor, self._scene() if decision and self.view in SIDES else None
        dice, events = dice if self.stock is None else list(dice or ()), None
        while events is None:
            try:
                with blaming("dice"):
                    events = play_with_dice(position, request, number, dice)
            except DiceNeeded as roll:
                if not (faces := self._from_stock(roll)):
                    self.needed = {**vars(roll), "action": decision and decision["name"], "dice": dice}
                    return
                dice = [*(dice or ()), *faces]
        if decision and self.record is not None:
            self.record.append(decision["name"])
        scene = self._scene()
        if decision and before and self._is_secret(actor, before, events):
            decision = None
        self.steps.append({"decision": decision, "events": self.told(events), "scene": scene})

    def _from_stock(self, roll: DiceNeeded) -> list[int]:
        """None at all, unless there are enough."""
        left = (self.stock or {}).get(roll.sides, [])[len(self.used.get(str(roll.sides), ())) :]
        if len(left) < roll.missing:
            return []
        self.used.setdefault(str(roll.sides), []).extend(left[: roll.missing])
        return left[: roll.missing]

    def _is_secret(self, actor: int, before: Reply, events: list[Event]) -> bool:
        unseen = any(token["unit"] == actor and token["status"] == UNSEEN_STATUS for token in before["tokens"])
        return unseen or any(event.hidden_from == self.view for event in events)

    def told(self, events: list[Event]) -> list[Reply]:
        known = (event for event in events if self.view is None or event.hidden_from != self.view)
        return [{**vars(event), "bonuses": [vars(bonus) for bonus in event.bonuses]} for event in known]

    def _scene(self) -> Reply | None:
        side = SIDES.index(self.view) if self.view in SIDES else None
        return None if self.view is None else scene_entry(self.position, side)

    @property
    def side(self) -> str | None:
        position = self.position
        return None if position.over else SIDES[position.side]

    def reply(self, *, unfinished: bool = False, begun: bool = True) -> Reply:
        position, going = self.position, begun and not self.position.over
        return {
            "position": dump_position(position) if begun else None,
            "actor": position.scenario.ids[position.state.actor] if going else None,
            "side": self.side if going else None,
            "round": max(1, position.state.round),
            "result": Outcome.at(position.state.outcome).label if begun and position.over else None,
            "legal": decisions(position) if going and self.view in (None, "referee", self.side) else [],
            "events": [event for step in self.steps for event in step["events"]],
            "steps": self.steps,
            "record": self.record,
            "dice_needed": self.needed,
            "stock_used": self.used,
            "unfinished": unfinished,
            "defaults": self.defaults,
            "scene": self._scene() if begun else None,
            "stage": stage_of(position.scenario) if self.view else None,
        }
