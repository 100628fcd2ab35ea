"""What a role or an archetype gives a character."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from quintain.envs.games.trinakum.house_rules import HouseRules
from quintain.envs.games.trinakum.vocabulary import Attribute, Feature, Kind

MARTIAL = (Kind.MELEE, Kind.RANGED)


@dataclass(frozen=True)
class Grant:
    attributes: Mapping[Attribute, int] = field(default_factory=dict)
    features: Mapping[Feature, int] = field(default_factory=dict)  # the level at which each is gained
    extra_wounds: int = 0
    later_wounds: Mapping[int, int] = field(default_factory=dict)  # by the level at which they are gained


@dataclass(frozen=True)
class Archetype:
    name: str
    grant: Callable[[HouseRules], Grant] | None = None
    gear: tuple[str, ...] = ()  # if the scenario names none
    raises: tuple[Attribute, ...] = ()  # the two attributes that go from 0 to 1, if the player picks none
    moves: tuple[Feature, ...] = ()  # to pick from, in the order taken if the player picks none
    companion: str = ""
    is_data: bool = False  # its rules are in drafts.toml

    @property
    def has_rules(self) -> bool:
        return self.grant is not None or self.is_data


@dataclass(frozen=True)
class Role:
    name: str
    grant: Callable[[HouseRules], Grant]
    weapons: tuple[Kind, ...]
    gear: tuple[str, ...]
    archetypes: tuple[Archetype, ...]
    draft: bool = False


def caster_role(name: str, *archetypes: Archetype, sturdy: bool = False) -> Role:
    def grant(rules: HouseRules) -> Grant:
        return Grant({Attribute.WISDOM: rules.caster_wisdom}, {Feature.CASTER_LEVEL: 1}, sturdy * rules.sturdy_wounds)

    return Role(name, grant, (Kind.CASTER,), ("staff",), archetypes, draft=True)
