"""Gear. The dice of the dagger, hand-axe, longbow and great club are the author's. Every other number is ours."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from quintain.envs.authoring import Form, NameList, between, name_list, named, span_of
from quintain.envs.games.trinakum.state import HANDS, MOST_DICE, Gear
from quintain.envs.games.trinakum.vocabulary import Kind

KINDS = {kind.label: kind for kind in Kind if kind != Kind.NONE}
TRAITS = (*KINDS, "heavy", "polearm", "natural")


Trait = Annotated[str, named(TRAITS, "trait")]


class GearForm(Form):
    dice: Annotated[tuple[int, int], span_of(1, MOST_DICE, "dice")] = (1, 1)
    range: Annotated[int, between(1, 64)] = 1
    hands: Annotated[int, between(0, HANDS)] = 1  # 0 for what is worn
    wounds: Annotated[int, between(1, 20)] = 1
    defenses: Annotated[int, between(0, 20)] = 0
    traits: Annotated[list[Trait], BeforeValidator(name_list)] = []  # noqa: RUF012 (pydantic copies it)
    features: NameList = Field(default_factory=list, description="Homebrew features that come with it.")

    @property
    def kind(self) -> Kind:
        return next((KINDS[trait] for trait in self.traits if trait in KINDS), Kind.NONE)

    @property
    def natural(self) -> bool:
        return "natural" in self.traits

    @property
    def in_hand(self) -> bool:
        return self.hands > 0 and not self.natural

    def problem(self) -> str:
        weapon = self.kind != Kind.NONE
        if len(set(self.traits) & set(KINDS)) > 1:
            return "a weapon is one of melee, ranged and caster"
        if not weapon and (self.traits or self.model_fields_set & {"dice", "range", "wounds"}):
            return "a weapon needs one of the traits melee, ranged and caster"
        if "polearm" in self.traits and self.kind != Kind.MELEE:
            return "a polearm is a melee weapon"
        if weapon and not (self.hands or self.natural):
            return "a weapon that takes no hands needs the trait natural"
        return ""

    def write(self, gear: Gear, number: int, brews: int = 0) -> None:
        gear.brews = brews
        gear.id, gear.kind, gear.hands, gear.defenses = number, self.kind, self.hands, self.defenses
        gear.heavy, gear.polearm = "heavy" in self.traits, "polearm" in self.traits
        if self.kind != Kind.NONE:
            (gear.least_dice, gear.most_dice), gear.reach, gear.wounds = self.dice, self.range, self.wounds


ARMOURY = {
    "dagger": GearForm(dice=(1, 1), range=1, hands=1, traits=["melee"]),
    "hand-axe": GearForm(dice=(1, 2), range=1, hands=1, traits=["melee"]),
    "longbow": GearForm(dice=(2, 2), range=4, hands=2, traits=["ranged"]),
    "great-club": GearForm(dice=(3, 3), range=1, hands=2, traits=["melee", "heavy"]),
    "spear": GearForm(dice=(2, 2), range=2, hands=2, traits=["melee", "polearm"]),
    "shortbow": GearForm(dice=(1, 1), range=3, hands=2, traits=["ranged"]),
    "staff": GearForm(dice=(1, 2), range=3, hands=2, traits=["caster"]),
    "shield": GearForm(hands=1, defenses=1),
    "armour": GearForm(hands=0, defenses=1),
}
FISTS = GearForm(dice=(1, 1), traits=["melee", "natural"])
KITS = [
    ["hand-axe"],
    ["hand-axe", "shield"],
    ["dagger", "shield"],
    ["great-club"],
    ["spear"],
    ["spear", "shield"],
    ["longbow"],
    ["shortbow"],
]
