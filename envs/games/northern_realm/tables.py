"""Weapons, armour, spells, injuries and stock builds. The source prints none, so all of these numbers are ours.

Distances are in feet. A scenario may change any entry, or add its own.
"""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from quintain.envs.authoring import Form, between, name_list, named, span_of
from quintain.envs.games.northern_realm.state import FEET_A_SQUARE, HANDS, MOST_SPELL_DICE, Injury, Reach, Spell, Weapon
from quintain.envs.games.northern_realm.vocabulary import Attribute

WEAPON_TRAITS = ("ranged", "small", "blunt", "fire")
SPELL_TRAITS = ("fire", "injures", "materials")

Feet = Annotated[int, between(0, 320)]
Losses = dict[Annotated[str, named(Attribute.labels(), "attribute")], Annotated[int, between(0, 9)]]


def squares(feet: int) -> int:
    """Rounded up."""
    return -(-feet // FEET_A_SQUARE)


def _write_losses(losses: dict[str, int], amounts: Any) -> None:
    for attribute in Attribute:
        amounts[attribute] = losses.get(attribute.label, 0)


class WeaponForm(Form):
    damage: Annotated[int, between(1, 20)] = 6  # the sides of its die
    range: Feet = FEET_A_SQUARE
    hands: Annotated[int, between(1, HANDS)] = 1
    traits: Annotated[list[Annotated[str, named(WEAPON_TRAITS, "trait")]], BeforeValidator(name_list)] = Field(
        default=[]
    )

    def problem(self) -> str:
        if {"ranged", "small"} <= set(self.traits):
            return "a small weapon is for stabbing in a grapple, so it cannot be ranged"
        return "" if self.range else "its range must be at least 1 foot"

    def write(self, weapon: Weapon) -> None:
        weapon.damage, weapon.reach, weapon.hands = self.damage, squares(self.range), self.hands
        weapon.ranged, weapon.small, weapon.blunt, weapon.fire = (trait in self.traits for trait in WEAPON_TRAITS)


class ArmourForm(Form):
    ac: Annotated[int, between(0, 40)] = 3
    heavy: bool = False


class SpellForm(Form):
    kind: Annotated[str, named(Reach.labels(), "kind of spell")] = "ranged"
    range: Feet = 0
    radius: Feet = 0
    cost: Annotated[int, between(1, MOST_SPELL_DICE)] = 1  # the fewest points
    resisted_by: Annotated[str, named(Attribute.labels(), "attribute")] = "dexterity"
    damage: Annotated[int, between(0, 10)] = 0  # in d6s
    partial: Annotated[int, between(0, 100)] = 50  # the percentage of that which a resisted spell deals
    drains: Losses = Field(default={})
    partial_drains: Losses = Field(default={})
    traits: Annotated[list[Annotated[str, named(SPELL_TRAITS, "trait")]], BeforeValidator(name_list)] = Field(
        default=[]
    )

    def problem(self) -> str:
        if self.kind == "touch" and self.range:
            return "a touch spell has no range"
        if self.kind != "touch" and not self.range:
            return f"a {self.kind} spell needs a range, in feet"
        if (self.kind == "area") != bool(self.radius):
            return "an area spell needs a radius, and no other kind has one"
        if not (self.damage or any(self.drains.values()) or "injures" in self.traits):
            return "it does nothing: give it damage, drains or the trait injures"
        if any(amount > self.drains.get(name, 0) for name, amount in self.partial_drains.items()):
            return "its partial effect is greater than its full one"
        return ""

    def write(self, spell: Spell) -> None:
        spell.kind, spell.resisted_by = Reach[self.kind.upper()], Attribute[self.resisted_by.upper()]
        spell.reach, spell.radius, spell.cost = max(1, squares(self.range)), squares(self.radius), self.cost
        spell.damage_dice, spell.partial_percent = self.damage, self.partial
        spell.fire, spell.injures, spell.materials = (trait in self.traits for trait in SPELL_TRAITS)
        _write_losses(self.drains, spell.drains)
        _write_losses(self.partial_drains, spell.partial_drains)


class InjuryForm(Form):
    rolls: Annotated[tuple[int, int], span_of(3, 18, "a roll of 3d6")] | None = None
    fire: bool = False
    drains: Losses = Field(default={})
    slows: Annotated[int, between(0, 100)] = 0
    hands: Annotated[int, between(0, HANDS)] = 0
    knocks_out: bool = False

    def write(self, injury: Injury) -> None:
        injury.slows, injury.hands, injury.knocks_out = squares(self.slows), self.hands, self.knocks_out
        _write_losses(self.drains, injury.drains)


WEAPONS = {
    "sword": WeaponForm(damage=6),
    "quarterstaff": WeaponForm(damage=6, hands=2, traits=["blunt"]),
    "dagger": WeaponForm(damage=3, traits=["small"]),
    "bow": WeaponForm(damage=6, range=60, hands=2, traits=["ranged"]),
    "torch": WeaponForm(damage=3, traits=["fire"]),
}
ARMOUR = {
    "none": ArmourForm(ac=3),
    "leather": ArmourForm(ac=5),
    "mail": ArmourForm(ac=7),
    "full-plate": ArmourForm(ac=9, heavy=True),
}
SPELLS = {
    "shock": SpellForm(kind="touch", damage=2, resisted_by="strength"),
    "frost-dart": SpellForm(kind="ranged", range=60, damage=1),
    "fireburst": SpellForm(kind="area", range=40, radius=5, cost=3, damage=2, traits=["fire", "injures", "materials"]),
    "palsy": SpellForm(
        kind="ranged", range=30, resisted_by="intuition", drains={"dexterity": 2}, partial_drains={"dexterity": 1}
    ),
}
INJURIES = {
    "crushed-hand": InjuryForm(rolls=(3, 5), hands=1),
    "broken-leg": InjuryForm(rolls=(6, 9), slows=15),
    "torn-muscle": InjuryForm(rolls=(10, 12), drains={"strength": 1}),
    "cracked-ribs": InjuryForm(rolls=(13, 15), drains={"dexterity": 1}),
    "concussion": InjuryForm(rolls=(16, 18), knocks_out=True),
    "charred-hand": InjuryForm(rolls=(3, 5), fire=True, hands=1),
    "burnt-feet": InjuryForm(rolls=(6, 9), fire=True, slows=10),
    "scorched-arm": InjuryForm(rolls=(10, 12), fire=True, drains={"strength": 1}),
    "seared-eyes": InjuryForm(rolls=(13, 15), fire=True, drains={"dexterity": 2}),
    "smoke-filled-lungs": InjuryForm(rolls=(16, 18), fire=True, knocks_out=True),
}
BUILDS: dict[str, dict[str, Any]] = {
    "warrior": {"strength": 2, "dexterity": 1, "intuition": 1, "armour": "leather", "weapons": ["sword", "dagger"]},
    "knight": {"strength": 2, "dexterity": 0, "intuition": 1, "armour": "full-plate", "weapons": ["sword", "dagger"]},
    "wrestler": {"strength": 3, "dexterity": 1, "intuition": 1, "armour": "mail", "weapons": ["dagger"]},
    "archer": {"strength": 0, "dexterity": 3, "intuition": 1, "armour": "leather", "weapons": ["bow", "dagger"]},
    "wizard": {
        "strength": 0,
        "dexterity": 1,
        "intuition": 3,
        "armour": "none",
        "weapons": ["quarterstaff"],
        "spells": list(SPELLS),
        "points": 4,
    },
}
