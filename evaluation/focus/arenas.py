"""Pairs of scenarios that differ only in whether one side has the subject."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from quintain.agents.arena.players import PLAIN
from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, plain_name
from quintain.envs.loading.scenarios import default_scenario_under
from quintain.envs.scenarios.entries import carried
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Lab

Keys = Mapping[str, Any]
Unit = dict[str, Any]
PLACE = ("side", "at", "hidden")
OPTION, BUILD, UNIT = "option", "build", "unit"
OTHER_SIDE = "the scenario's other side"


@dataclass(frozen=True, eq=False)
class Arena:
    user: str
    foe: str
    tier: Keys
    side: int
    having: Scenario
    lacking: Scenario
    keys: Keys | None = None  # the user's, where the subject is simply banned to make `lacking`
    ordinary: bool = True  # and not the designer's own scenario, a special loadout or a special foe
    kit: str = ""  # what the user carries, if that is not its usual
    is_own_party: bool = False  # the designer's own scenario, in which units can use the subject together

    @property
    def label(self) -> str:
        return f"{self.user} with {self.kit}" if self.kit else self.user


def identify(scenario: Scenario, name: str) -> tuple[str, str]:
    """The subject's name as the scenario spells it, and its kind."""
    actions = [verb.label for verb in scenario.game.verbs if not verb.about.passes]
    kinds = {_species(unit.name): UNIT for unit in scenario.form.units if unit.name}
    kinds |= dict.fromkeys(scenario.builds, BUILD)
    kinds |= dict.fromkeys([*actions, *scenario.game.options(scenario.form)], OPTION)
    spelt = name if plain_name(name) in kinds or _species(name) not in kinds else _species(name)
    found = pick(spelt, kinds, "feature, item, spell, action, build or unit")
    return found, kinds[found]


def _species(name: str) -> str:
    """Goblin 1 and Goblin 2 are one kind of monster."""
    return plain_name(name).rstrip("-0123456789") or plain_name(name)


class ArenaBuilder:
    """Puts those who can use the subject into the game's default scenario."""

    def __init__(self, lab: Lab, name: str, kind: str) -> None:
        self._lab, self._given, self._name, self._kind = lab, lab.scenario, name, kind
        self._stage, game = default_scenario_under(lab.scenario), lab.scenario.game
        self._units: list[Unit] = self._stage.to_dict()["units"]
        self.tiers: Sequence[Keys] = game.tiers or [{}]
        self._is_action = name in game.verbs.labels()
        tables, reading = game.tables(self._stage.form), self._stage.readings[0]
        self._key = next((key for key in reading if name in tables.get(key, ())), "")  # the unit's key that takes it
        self._kits = [choice[self._key] for group in game.loadouts for choice in group if self._key in choice]
        self._is_equipment = bool(self._kits) or isinstance(reading.get(self._key), str)

    def as_given(self) -> Iterator[Arena]:
        """Not for equipment: a unit that is left unarmed is no fair comparison."""
        given = self._given
        for side in range(0 if self._kind != OPTION or self._is_equipment else 1 if given.mirrored else len(SIDES)):
            with suppress(InputError):
                if self._is_action or self._name in carried(given, (side,)):
                    having = given.banning(self._name, 1) if given.mirrored else given
                    user, lacking = f"{SIDES[side]} in {given.name}", having.banning(self._name, side)
                    yield Arena(
                        user, OTHER_SIDE, {}, side, having, lacking, ordinary=False, is_own_party=given.has_party
                    )

    def at(self, tier: Keys) -> list[Arena]:
        cast = {user: {**keys, **tier} for user, keys in self._cast().items()}
        if self._kind == UNIT:
            return list(self._with_monster(tier))
        if self._kind == BUILD:
            own = cast.pop(self._name)
            return [arena for rival in cast.items() for arena in self._replacing(self._name, own, *rival, tier)]
        if self._is_equipment:
            return [arena for user, keys in cast.items() for arena in self._swapping(user, keys, tier)]
        if self._key and not any(any(self.pitting("", {**keys, **self.tiers[-1]}, {})) for keys in cast.values()):
            cast = {user: {**keys, self._key: [*self._usual(keys), self._name]} for user, keys in cast.items()}
        return [arena for user, keys in cast.items() for arena in self.pitting(user, keys, tier)]

    def variations(self, arena: Arena) -> Iterator[Arena]:
        """The same user beside an ally, and against other builds: some options need one or the other to come up."""
        if arena.keys is not None and self._stage.same_aims:
            yield from self.pitting(f"two of {arena.user}", arena.keys, arena.tier, size=2)
        yield from self.rivals(arena)

    def rivals(self, arena: Arena) -> Iterator[Arena]:
        """The same user against each other build."""
        for foe, keys in self._stage.builds.items() if self._stage.same_aims else ():
            if arena.keys is not None and foe != arena.user:
                yield from self.pitting(arena.user, arena.keys, arena.tier, (foe, {**keys, **arena.tier}))

    def outfits(self, arena: Arena) -> Iterator[tuple[Arena, Arena]]:
        """The user with each of the game's loadouts: against its usual twin, and against a twin with that loadout."""
        for group in self._stage.game.loadouts if arena.keys is not None else ():
            for choice in group:
                user, usual = f"{arena.user} with {_listed(list(choice.values()))}", arena.keys or {}
                against_usual = self.pitting(user, {**usual, **choice}, arena.tier, ("", usual))
                yield from zip(against_usual, self.pitting(user, {**usual, **choice}, arena.tier), strict=False)

    def pitting(
        self, user: str, keys: Keys, tier: Keys, foe: tuple[str, Keys] | None = None, size: int = 1
    ) -> Iterator[Arena]:
        """Nothing, if the user lacks the option or the rules allow no such unit."""
        with suppress(InputError):
            both = self._seated(keys, foe[1] if foe else keys, size)
            if self._is_action or self._name in carried(both, (0,)):
                having = both.banning(self._name, 1) if both.same_aims else both
                rival = foe[0] if foe else "its twin without it" if both.same_aims else OTHER_SIDE
                yield Arena(user, rival, tier, 0, having, having.banning(self._name, 0), keys)

    def _seated(self, red: Keys, blue: Keys, size: int = 1) -> Scenario:
        """Where the sides want different things, only red's first unit is replaced."""
        sheets = dict(zip(SIDES, (red, blue), strict=True))
        firsts = [next(unit for unit in self._units if unit["side"] == side) for side in SIDES]
        placed = [{key: unit[key] for key in PLACE if key in unit} | dict(sheets[unit["side"]]) for unit in firsts]
        if not self._stage.same_aims:
            return self._stage.changed(units=[placed[0] if unit is firsts[0] else unit for unit in self._units])
        allies = [{"side": side, **keys} for side, keys in sheets.items()]
        return self._stage.changed(units=placed + allies * (size - 1))

    def _cast(self) -> dict[str, Keys]:
        """The builds, and any unit of the scenario that has the option."""
        cast, given = dict(self._stage.builds), self._given
        for unit, member in zip(given.to_dict()["units"], given.members, strict=False):
            keys = {key: value for key, value in unit.items() if key not in {*PLACE, "id", "name", *self.tiers[0]}}
            listed = self._name in map(plain_name, map(str, unit.get(self._key) or ()))
            eligible = (listed or not self._stage.builds) and (given.same_aims or member.side == 0)
            if eligible and keys not in cast.values():
                cast[member.name] = keys
        return cast

    def _usual(self, keys: Keys) -> Any:
        with suppress(InputError):
            seated = self._seated(keys, keys)
            return seated.readings[seated.ids.index(f"{SIDES[0]}_0")][self._key] or []
        return []

    def _swapping(self, user: str, keys: Keys, tier: Keys) -> Iterator[Arena]:
        """In place of the first item of the best kit without it, or on top of that kit."""
        usual: Any = self._usual(keys)
        kits: list[Any]
        if isinstance(usual, str):
            best, kits = usual, [self._name] * (usual != self._name)
        else:
            others = [kit for kit in [usual, *self._kits] if self._name not in kit]
            best = max(others, key=lambda kit: self._rating({**keys, self._key: kit}, keys))
            kits = [[self._name, *best[1:]], [*best, self._name]]
        for kit in kits:
            own, other = {**keys, self._key: kit}, {**keys, self._key: best}
            arenas = self._replacing(user, own, f"{user} with {_listed(best)}", other, tier)
            yield from (replace(arena, kit=_listed(kit)) for arena in arenas)

    def _rating(self, keys: Keys, rival: Keys) -> float:
        with suppress(InputError):
            return self._lab.on(self._seated(keys, rival)).bout(PLAIN, PLAIN, (0,), tuning.KIT_FIGHTS, 0).score
        return -1.0

    def _replacing(self, user: str, own: Keys, rival: str, other: Keys, tier: Keys) -> Iterator[Arena]:
        with suppress(InputError):
            foe = rival if self._stage.same_aims else f"{OTHER_SIDE}, in place of {rival}"
            yield Arena(user, foe, tier, 0, self._seated(own, other), self._seated(other, other))

    def _with_monster(self, tier: Keys) -> Iterator[Arena]:
        """Without it, its side goes short. If it is the whole side, copies of its foes stand in."""
        given, data = self._given, self._given.to_dict()
        orders = [key for key, value in data.items() if isinstance(value, list) and value and value[0] in given.ids]

        def fielding(units: list[Unit]) -> Scenario:
            return given.changed(units=units, **dict.fromkeys(orders))

        def at_tier(unit: Unit) -> Unit:
            with suppress(InputError):  # a monster may have no level
                fielding([{**each, **tier} if each is unit else each for each in data["units"]])
                return {**unit, **tier}
            return unit

        named = [unit for unit in data["units"] if _species(unit.get("name", "")) == self._name]
        side = named[0]["side"]
        own = [unit for unit in data["units"] if unit["side"] == side]
        foes = [at_tier(unit) for unit in data["units"] if unit["side"] != side]
        copies = [{key: unit[key] for key in unit.keys() - {"at", "id", "name"}} | {"side": side} for unit in foes]
        with suppress(InputError):
            lacking = fielding([*foes, *([unit for unit in own if unit not in named] or copies)])
            yield Arena(self._name, OTHER_SIDE, tier, SIDES.index(side), fielding([*foes, *own]), lacking)


def _listed(kit: Any) -> str:
    return " and ".join(map(_listed, kit)) or "nothing" if isinstance(kit, list) else str(kit)
