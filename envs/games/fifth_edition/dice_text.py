"""Dice as people write them, such as "2d6+3 slashing + 1d6 fire"."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from quintain.envs.authoring import Checked, InputError, pick, shown
from quintain.envs.games.fifth_edition.vocabulary import Damage

MOST_DICE, MOST_SIDES, MOST_BONUS = 40, 100, 200
PART = re.compile(
    r"(?:(\d{0,4}) ?d ?(\d{1,4})(?: ?([-+]) ?(\d{1,4})(?![\dd]| d\d))?|(\d{1,4}))(?: ?(?!plus)([a-z]+))?(?: damage)?"
)
JOINT = re.compile(r" ?(?:\+|,|plus|and) ?")


class Part(NamedTuple):
    dice: int
    sides: int
    bonus: int
    kind: str  # of damage. Empty for healing

    @property
    def mean(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.bonus

    def __str__(self) -> str:
        rolled = f"{self.dice}d{self.sides}{f'{self.bonus:+}' * bool(self.bonus)}" if self.dice else str(self.bonus)
        return f"{rolled} {self.kind}".strip()


@lru_cache(maxsize=4096)
def parts_of(text: str) -> tuple[Part, ...]:
    rest, parts = " ".join(re.sub("[\u2010-\u2015\u2212]", "-", text).lower().split()), list[Part]()
    while rest:
        joint = JOINT.match(rest) if parts else None
        if not (found := PART.match(rest, joint.end() if joint else 0)) or (parts and not joint):
            raise InputError(f'write dice such as "2d6+3 slashing", not {shown(text)}')
        count, sides, sign, bonus, flat, kind = found.groups()
        number = int(flat) if flat else int(f"{sign}{bonus}") if bonus else 0
        kind = pick(kind, Damage.labels(), "kind of damage") if kind else ""
        parts.append(part := Part(0 if flat else int(count or 1), int(sides or 1), number, kind))
        if part.dice > MOST_DICE or not 1 <= part.sides <= MOST_SIDES or abs(part.bonus) > MOST_BONUS:
            raise InputError(f"the limit is {MOST_DICE}d{MOST_SIDES}+{MOST_BONUS}, so {shown(text)} will not do")
        rest = rest[found.end() :]
    return tuple(parts)


def _reading(most_parts: int, is_damage: bool) -> Checked:
    def read(value: object) -> str:
        parts = parts_of(shown(value, 200, quote=False))
        if len(parts) > most_parts:
            raise InputError(f"{shown(value)} has {len(parts)} parts, and there can be {most_parts}")
        if any(bool(part.kind) != is_damage for part in parts):
            advice = 'needs a kind of damage, as in "1d6+2 slashing"' if is_damage else 'is only dice, as in "1d8+3"'
            raise InputError(f"{shown(value)} {advice}")
        return " + ".join(map(str, parts))

    return Checked(read, {"type": ["string", "integer"]})


HitDice = Annotated[str, _reading(2, True)]
DamageDice = Annotated[str, _reading(1, True)]
PlainDice = Annotated[str, _reading(1, False)]
