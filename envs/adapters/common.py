"""What every adapter shares: spaces, options and rendering."""

import math
import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from quintain.envs.fights.observations import ObservationKind, Part
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, shown
from quintain.envs.rendering.text import draw_text
from quintain.envs.scenarios.scenario import Scenario

RENDER_MODES = ["ansi", "rgb_array", "human"]
LIST_MODES = ["ansi_list", "rgb_array_list"]
RENDER_FPS = 4
MOST_SHAPING = 1000

Frame = str | NDArray[np.uint8] | list[Any] | None


def substitutes(on_illegal: str) -> bool:
    return pick(on_illegal, ("raise", "substitute"), "on_illegal") == "substitute"


def checked_shaping(shaping: object) -> float:
    if not isinstance(shaping, numbers.Real) or math.isnan(shaping) or not 0 <= float(shaping) <= MOST_SHAPING:
        raise InputError(f"shaping must be a number from 0 to {MOST_SHAPING}, not {shown(shaping)}")
    return float(shaping)


def masked_space(scenario: Scenario, observing: ObservationKind) -> spaces.Dict:
    parts = observing.parts | {"action_mask": Part((len(scenario.actions),), 0, 1, np.int8)}
    return spaces.Dict({key: _box(part) for key, part in parts.items()})


def _box(part: Part) -> spaces.Box:
    return spaces.Box(part.low, np.full(part.shape, part.high, part.dtype), part.shape, part.dtype)


def action_names(scenario: Scenario) -> tuple[str, ...]:
    return tuple(scenario.slot_name(row) for row in scenario.actions)


class Renderer:
    def __init__(self, mode: str | None, modes: Sequence[str] = RENDER_MODES) -> None:
        """It has the list modes besides `modes`."""
        self.mode = mode and pick(mode, [*modes, *LIST_MODES], "render_mode")
        self.collects = self.mode in LIST_MODES
        self.follows = self.collects or self.mode == "human"  # it must be shown every step
        self.metadata = {"render_modes": [*modes, *[self.mode] * self.collects], "render_fps": RENDER_FPS}
        self._window: Any = None
        self._frames: list[Frame] = []

    def follow(self, position: Position, *, afresh: bool = False) -> None:
        """Shows a step, or keeps its frame. A new fight drops those that were not collected."""
        if afresh:
            self._frames = []
        frame = self._draw(position)
        if self.collects:
            self._frames.append(frame)

    def render(self, position: Position) -> Frame:
        if not self.collects:
            return self._draw(position)
        frames, self._frames = self._frames, []
        return frames

    def _draw(self, position: Position) -> Frame:
        if self.mode in ("ansi", "ansi_list"):
            return draw_text(position)
        if self.mode in ("rgb_array", "rgb_array_list"):
            from quintain.envs.rendering.picture import draw_picture

            return draw_picture(position)
        if self.mode == "human":
            from quintain.envs.rendering.window import Window

            self._window = self._window or Window(position.scenario.game.title, 1 / RENDER_FPS)
            self._window.show(position)
        else:
            logger.warn("render() does nothing unless the environment is made with a render_mode")
        return None

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_window": None}
