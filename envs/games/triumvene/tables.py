"""Weapons, Manipulations and stock builds. The source prints none, so all of these numbers are ours.

Distances are in spaces. A scenario may change any entry, or add its own.
"""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from quintain.envs.authoring import NOTHING, Form, between, name_list, named
from quintain.envs.games.triumvene.state import MOST_RECHARGE, MOST_USES, Power
from quintain.envs.games.triumvene.vocabulary import Effect, Hit, Targets, Terrain

MOST_RANGE, MOST_BLAST, MOST_EFFECTS = 24, 2, 3
GROUND = Terrain.labels()[: Terrain.OPEN_DOOR]
UNARMED = "fists"

Effects = Annotated[
    list[Annotated[str, named(Effect.labels(), "effect")]], Field(max_length=MOST_EFFECTS), BeforeValidator(name_list)
]


class PowerForm(Form):
    range: Annotated[int, between(1, MOST_RANGE)] = 1
    hit: Annotated[str, named(Hit.labels(), "result of a hit")] = "nothing"
    effects: Effects = Field(default=[])
    blast: Annotated[int, between(0, MOST_BLAST)] = 0
    piercing: bool = False
    recharge: Annotated[int, between(0, MOST_RECHARGE)] = 0  # turns in which it cannot be used again

    def write(self, power: Power) -> None:
        power.range, power.hit, power.blast = self.range, Hit.labels().index(self.hit), self.blast
        power.effects = sum(1 << Effect.labels().index(effect) for effect in set(self.effects))
        power.piercing, power.recharge, power.leaves = self.piercing, self.recharge, NOTHING


class WeaponForm(PowerForm):
    hit: Annotated[str, named(Hit.labels(), "result of a hit")] = "hurts"
    punch_through: Annotated[int, between(0, 3)] = 0  # further targets in line
    stabs: bool = False
    ammunition: Annotated[int, between(0, MOST_USES)] = 0  # 0 for no limit

    def write(self, power: Power) -> None:
        super().write(power)
        power.punch_through, power.stabs, power.uses = self.punch_through, self.stabs, self.ammunition


class ManipulationForm(PowerForm):
    range: Annotated[int, between(1, MOST_RANGE)] = 4
    targets: Annotated[str, named(Targets.labels(), "kind of target")] = "foe"
    heals: bool = False
    leaves: Annotated[str, named(GROUND, "terrain")] | None = None
    uses: Annotated[int, between(0, MOST_USES)] = 2  # 0 for no limit

    def write(self, power: Power) -> None:
        super().write(power)
        power.targets, power.heals, power.uses = Targets.labels().index(self.targets), self.heals, self.uses
        power.leaves = NOTHING if self.leaves is None else GROUND.index(self.leaves)


WEAPONS = {
    UNARMED: WeaponForm(),
    "dagger": WeaponForm(hit="cripples", stabs=True),
    "sword": WeaponForm(hit="kills", stabs=True),
    "club": WeaponForm(effects=["stunned"]),
    "maul": WeaponForm(hit="incapacitates", effects=["knock-back"]),
    "blow-dart": WeaponForm(range=4),
    "crossbow": WeaponForm(range=6, hit="kills", recharge=1),
    "rifle": WeaponForm(range=10, hit="kills", piercing=True, punch_through=1, ammunition=3, recharge=1),
    "grenade": WeaponForm(range=4, hit="cripples", effects=["knock-back"], blast=1, ammunition=1),
}

MANIPULATIONS = {
    "gust": ManipulationForm(effects=["knock-back"]),
    "heave": ManipulationForm(effects=["hurl"]),
    "flash": ManipulationForm(effects=["stunned"], blast=1),
    "corrode": ManipulationForm(effects=["acid"]),
    "ignite": ManipulationForm(effects=["burning"]),
    "freeze": ManipulationForm(effects=["frozen"]),
    "web": ManipulationForm(effects=["webbed"], blast=1),
    "shock": ManipulationForm(effects=["electrocuted"]),
    "shatter": ManipulationForm(range=2, effects=["crippling-blow"]),
    "fog": ManipulationForm(targets="anyone", leaves="smoke", blast=1),
    "flood": ManipulationForm(targets="anyone", leaves="water", blast=1),
    "scorch": ManipulationForm(leaves="superheated", blast=1),
    "mend": ManipulationForm(range=1, targets="ally", heals=True),
}

BUILDS: dict[str, dict[str, Any]] = {
    "soldier": {"attack": 3, "defence": 1, "weapons": ["sword", "grenade"], "manipulations": ["gust", "mend"]},
    "scout": {"attack": 1, "defence": 3, "weapons": ["dagger", "crossbow"], "manipulations": ["fog", "web"]},
    "marksman": {"attack": 2, "defence": 2, "weapons": ["rifle", "dagger"], "manipulations": ["flash", "flood"]},
    "adept": {"attack": 2, "defence": 2, "weapons": ["club", "blow-dart"], "manipulations": ["ignite", "heave"]},
    "duellist": {"attack": 2, "defence": 2, "weapons": ["sword", "crossbow"], "manipulations": ["web", "shock"]},
    "guard": {"weapons": ["sword"]},
    "archer": {"weapons": ["crossbow", "dagger"]},
    "brute": {"weapons": ["maul"]},
    "ward": {},
}
