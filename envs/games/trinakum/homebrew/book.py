"""A scenario's homebrew, on top of our drafts: checked, and written into the setup."""

import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from quintain.envs.authoring import InputError, Problems, amended, pick, pick_each, plain_name
from quintain.envs.games.trinakum.homebrew.english import archetype_in_words, feature_in_words
from quintain.envs.games.trinakum.homebrew.forms import ArchetypeForm, Brews, FeatureForm
from quintain.envs.games.trinakum.homebrew.phrases import Sum, read_amount
from quintain.envs.games.trinakum.homebrew.records import MOST_BREWS, NEVER, Amount, Brew
from quintain.envs.games.trinakum.homebrew.validation import chain_problem, endless_chain, problems_of
from quintain.envs.games.trinakum.homebrew.words import Bears, Effect, Fact
from quintain.envs.games.trinakum.roles.roster import ARCHETYPES, ROLES
from quintain.envs.games.trinakum.roles.training import Archetype, Role
from quintain.envs.games.trinakum.state import Setup
from quintain.envs.games.trinakum.vocabulary import Feature, Verb

DRAFTS = Path(__file__).parent.parent / "roles" / "drafts.toml"
# A summoned creature needs a unit's slot, which only the Sumounere reserves.
LENDABLE = {feature.label: feature for feature in Feature if feature != Feature.SUMMONING}


@dataclass(frozen=True)
class Book:
    features: Brews  # the drafts come first, since policies know them by number
    archetypes: Mapping[str, ArchetypeForm]

    def with_entries(self, features: Brews, archetypes: Mapping[str, ArchetypeForm]) -> "Book":
        return Book(amended(self.features, features), amended(self.archetypes, archetypes))

    def calling(self, name: str) -> tuple[Role, Archetype]:
        if name in ARCHETYPES:
            return ARCHETYPES[name]
        return ROLES[pick(self.archetypes[name].role or "kempe", ROLES, "role")], Archetype(name)

    def known(self, names: Collection[str]) -> list[str]:
        """Those features' names as we spell them. They may be the game's own."""
        return pick_each(names, [*self.features, *LENDABLE], "feature")

    def bits(self, names: Iterable[str]) -> int:
        wanted = set(map(plain_name, names))
        return sum(1 << number for number, name in enumerate(self.features) if name in wanted)

    def names(self, bits: int) -> list[str]:
        return [name for number, name in enumerate(self.features) if bits >> number & 1]


@cache
def drafts() -> Book:
    data = tomllib.loads(DRAFTS.read_text(encoding="utf-8"))
    features = {name: FeatureForm(**keys) for name, keys in data["features"].items()}
    return Book(features, {name: ArchetypeForm(**keys) for name, keys in data["archetypes"].items()})


def check_book(book: Book, gear: Collection[str], problems: Problems) -> None:
    taken = {*Feature.labels(), *Verb.labels(), *gear, *book.archetypes, *ARCHETYPES, *ROLES}
    if len(book.features) > MOST_BREWS:
        problems.add("features", f"at most {MOST_BREWS - len(drafts().features)} of your own are allowed")
        problems.raise_any()
    own = {name: each for name, each in book.features.items() if each is not drafts().features.get(name)}
    for name, feature in own.items():
        if name in taken or not name.replace("-", "").isalnum() or not name[0].isalpha():
            why = "the game uses that name already" if name in taken else "a name is words, of letters and digits"
            problems.add(f"features, {name}", f"{why}. Choose another")
        for key, problem in problems_of(feature):
            problems.add(", ".join(filter(None, ["features", name, key])), problem)
    if own and (chain := endless_chain(book.features)):
        problems.add(f"features, {chain[0]}", chain_problem(chain))
    for name, archetype in book.archetypes.items():
        with problems.at(f"archetypes, {name}, features"):
            book.known(archetype.features)
        with problems.at(f"archetypes, {name}, gear"):
            pick_each(archetype.gear or (), gear, "gear")
        with problems.at(f"archetypes, {name}"):
            if name in (*ROLES, "monster", ""):
                raise InputError("an archetype needs a name that no role has")
            if archetype.role and pick(archetype.role, ROLES, "role") != (role := book.calling(name)[0].name):
                raise InputError(f"it is an archetype of the {role}. Leave its role out, or choose another name")


def write_book(book: Book, setup: Setup) -> None:
    setup.brew_count = len(book.features)
    for number, feature in enumerate(book.features.values()):
        _write_feature(setup.brews[number], feature, _reach(feature, setup))
        setup.brews_at[feature.trigger] |= 1 << number


def in_words(book: Book, setup: Setup) -> dict[str, str]:
    told = {name: (feature_in_words(each, _reach(each, setup)), each.about) for name, each in book.features.items()}
    for name, each in book.archetypes.items():
        told[name] = archetype_in_words(each, book.calling(name)[0].name), each.about
    return {name: f"{words} ({about})" if about else words for name, (words, about) in told.items()}


def builds_of(book: Book) -> dict[str, dict[str, Any]]:
    return {name: {"archetype": name} for name in book.archetypes}


def _reach(feature: FeatureForm, setup: Setup) -> int:
    return feature.range or (setup.house_rules.spell_reach if feature.spell else 1)


def _write_feature(brew: Brew, feature: FeatureForm, reach: int) -> None:
    effects, conditions, to_hit = feature.effects, feature.conditions, read_amount(feature.to_hit or 0)
    brew.trigger, brew.aimed, brew.reach = feature.trigger, feature.aimed, reach
    brew.chosen, brew.spell, brew.contested = feature.chosen, feature.spell, feature.to_hit is not None
    brew.least_dice, brew.most_dice = feature.cost_dice
    brew.rolls = any(part.fact == Fact.ROLL for amount in (to_hit, *effects.values()) for part in amount.parts)
    brew.limit, brew.per_turn = NEVER if feature.limit == 0 else feature.limit or 0, bool(feature.per_turn)
    brew.wounds = bool({Effect.WOUND, Effect.FREE_ATTACK} & effects.keys())
    brew.harms = feature.bears_on(Bears.FOE) or bool({Effect.ATTACK_BONUS, Effect.EXTRA_WOUNDS} & effects.keys())
    brew.helps = feature.bears_on(Bears.FRIEND) or feature.bears_on(Bears.USER) or Effect.DEFENSES in effects
    _write_amount(brew.life, read_amount(feature.cost_life))
    _write_amount(brew.to_hit, to_hit)
    brew.condition_count, brew.deed_count = len(conditions), len(effects)
    for place, condition in enumerate(conditions):
        brew.conditions[place].least, brew.conditions[place].most = condition.least, condition.most
        brew.conditions[place].outside = condition.outside
        _write_amount(brew.conditions[place].amount, condition.sum)
    for place, (effect, amount) in enumerate(effects.items()):
        brew.deeds[place].effect = effect
        _write_amount(brew.deeds[place].amount, amount)


def _write_amount(amount: Amount, given: Sum) -> None:
    amount.constant, amount.term_count = given.constant, len(given.parts)
    for place, part in enumerate(given.parts):
        amount.terms[place].fact, amount.terms[place].times, amount.terms[place].over = part
