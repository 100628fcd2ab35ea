"""The signs by which a Tiled map says what blocks. Tiled itself has no such idea."""

import re

from quintain.envs.files.names import TRUTHS, shown
from quintain.envs.importing.tiled_entries import Described

BLOCKS = {"solid", "collides", "collide", "collision", "collidable", "collider", "blocked", "blocking", "impassable"}
PASSES = {"walkable", "passable"}
NAMES = BLOCKS | {"wall", "walls", "solids", "collisions", "colliders", "obstacle", "obstacles"}
DENIALS = {"no", "non", "not", "without"}
# A layer such as "wall shadows" is about walls, but holds none.
ORNAMENTS = ("deco", "shadow", "detail", "above", "over", "behind", "under", "back", "light", "torch", "paint", "floor")


def by_property(entry: Described) -> bool | None:
    """None if it does not say."""
    for name, value in entry.properties.items():
        truth = TRUTHS.get(shown(value, quote=False).lower()) if isinstance(value, str | int) else None
        if truth is not None and (word := name.removeprefix("is").lstrip("-")) in BLOCKS | PASSES | {"wall"}:
            return truth != (word in PASSES)
    return None


def by_name(*names: str) -> bool | None:
    words = {word.lower() for name in names for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}
    is_denied = any(word.removeprefix(denial) in NAMES for word in words - NAMES for denial in DENIALS)
    if is_denied or (words & NAMES and words & DENIALS):
        return False
    is_ornament = not words & BLOCKS and any(word.startswith(ORNAMENTS) for word in words)
    return True if words & NAMES and not is_ornament else None


def first_said(*signs: bool | None) -> bool | None:
    return next((sign for sign in signs if sign is not None), None)
