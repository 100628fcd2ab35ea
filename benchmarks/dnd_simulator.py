"""Fifth edition against DnDSimulator: fights a second and win rates, on the same encounters in one run.

Give it the folder of a checkout of https://github.com/DanielK314/DnDSimulator. Both sides' sheets are made from ours,
and each character keeps only the spells that both programs have.
"""

import argparse
import importlib
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from quintain.agents.arena.bouts import play_bout
from quintain.agents.arena.players import PLAIN
from quintain.envs.games.fifth_edition.classes import CLASS_TABLE
from quintain.envs.games.fifth_edition.dice_text import parts_of
from quintain.envs.games.fifth_edition.encounter import creature_of
from quintain.envs.games.fifth_edition.enlisting import routine_of
from quintain.envs.games.fifth_edition.forms import CreatureForm, class_of
from quintain.envs.games.fifth_edition.stock import Book
from quintain.envs.games.fifth_edition.vocabulary import Ability
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.envs.scenarios.scenario import Scenario

FOUR = "fighter cleric rogue wizard"
ENCOUNTERS = {  # the classes, their level, and the monsters
    "three of level 3, two ogres and an orc": ("fighter cleric rogue", 3, {"ogre": 2, "orc": 1}),
    "three of level 5, three owlbears": ("barbarian paladin ranger", 5, {"owlbear": 3}),
    "four of level 1, seven goblins": (FOUR, 1, {"goblin": 7}),
    "four of level 3, four brown bears": (FOUR, 3, {"brown-bear": 4}),
    "four of level 5, three hill giants": (FOUR, 5, {"hill-giant": 3}),
}
SHARED_SPELLS = str.split(
    "fire-bolt chill-touch burning-hands magic-missile guiding-bolt cure-wounds healing-word hunters-mark shield "
    "inflict-wounds scorching-ray spiritual-weapon fireball"
)
SHARED_FEATURES = str.split(
    "second-wind action-surge uncanny-dodge cunning-action rage frenzy reckless-attack turn-undead divine-smite"
)
UNUSED_KEYS = "Sorcery_Points Ki_Points DruidCR OffHand Inspiration DestroyUndeadCR"
ROUNDS, SECONDS, TARGET, VARIED_FIGHTS = 5, 0.6, 10, 1000
# It has no map. These vary what stands in for one, to show how much of a win rate comes from that.
PLACINGS: dict[str, dict[str, Any]] = {
    "no back line": {"Position": "front"},
    "back line out of reach": {"Range_Attack": 0},
}


def ours(classes: str, level: int, monsters: dict[str, int]) -> Scenario:
    party: list[dict[str, Any]] = []
    for name in classes.split():
        known = " ".join(names for first, names in CLASS_TABLE[name].spells.items() if first <= level).split()
        party += [
            {"side": "red", "class": name, "level": level, "spells": [*filter(SHARED_SPELLS.__contains__, known)]}
        ]
    foes = [{"side": "blue", "monster": name, "count": count} for name, count in monsters.items()]
    return scenario_from_dict({"game": "fifth-edition", "units": [*party, *foes]})


def their_sheet(unit: Any, creature: CreatureForm, is_ranged: bool) -> dict[str, Any]:
    """It has one attack, with the mean bonus and damage of the creature's usual action."""
    first = next(name for name, each in creature.attacks.items() if bool(each.range) == is_ranged or unit.monster)
    first = max(creature.attacks, key=lambda name: creature.attacks[name].range) if is_ranged else first
    names = routine_of(creature.multiattack[0]) if creature.multiattack else [first] * creature.attacks_per_action
    attacks = [creature.attacks[name] for name in names]
    features = [name for name in (*creature.features, *creature.traits) if name in SHARED_FEATURES]
    features += ["improved-critical"] * (creature.critical_on < 20)
    return {
        **dict.fromkeys(UNUSED_KEYS.split(), 0),
        **{name[:3].title(): getattr(creature, name) for name in Ability.labels()},
        **{
            f"Spell_Slot_{level}": slots
            for level, slots in zip(range(1, 10), [*creature.slots, *[0] * 9], strict=False)
        },
        **dict.fromkeys(["Damage_Resistance", "Damage_Immunity", "Damage_Vulnerabilities"], "none"),
        "Type": "normal",
        "AC": creature.ac,
        "HP": creature.hp,
        "Speed": creature.speed,
        "Level": unit.level,
        "Proficiency": 2 + (unit.level - 1) // 4,
        "Hero_or_Villain": int(bool(unit.monster)),
        "Saves_Proficiency": " ".join(name[:3].title() for name in creature.saves),
        "To_Hit": round(sum(each.to_hit or 0 for each in attacks) / len(attacks)),
        "Attacks": len(attacks),
        "DMG": sum(part.mean for each in attacks for part in parts_of(each.hit)) / len(attacks),
        "Damage_Type": parts_of(attacks[0].hit)[0].kind,
        "Position": "back" if is_ranged else "front",
        "Range_Attack": int(is_ranged or any(each.range for each in creature.attacks.values())),
        "Spell_DC": creature.spell_dc,
        "Spell_Mod": creature.spell_modifier,
        "Spell_List": " ".join(name.title().replace("-", "") for name in creature.spells),
        "Other_Abilities": " ".join(name.removeprefix("divine-").title().replace("-", "") for name in features),
        "Sneak_Attack_Dmg": 3.5 * creature.sneak_attack,
        "Lay_on_Hands_Pool": 5 * unit.level * (class_of(unit) == "paladin"),
        "ChannelDivinity": int("turn-undead" in features),
        "ActionSurges": int("action-surge" in features),
        "RageDmg": creature.rage_damage,
    }


def their_player(scenario: Scenario, placing: dict[str, Any]) -> Callable[[int], int]:
    """Plays that many fights, and returns the party's wins."""
    simulator, master = (
        importlib.import_module("Encounter_Simulator"),
        importlib.import_module("Dm_class").DungeonMaster(),
    )
    master.block_print()
    fighters = []
    for index, unit in enumerate(scenario.form.units):
        creature = creature_of(unit, Book(scenario.form), frozenset())
        sheet = their_sheet(unit, creature, bool(scenario.setup.sheets[index].keeps_distance))
        sheet |= placing if unit.monster or "Position" in placing else {}
        fighters.append(simulator.entity(unit.name, scenario.members[index].side, master, external_json=sheet))

    def play(fights: int) -> int:
        wins = 0
        for _ in range(fights):
            winner, _ = simulator.do_the_fighting(list(fighters))
            wins += winner == 0
            for fighter in fighters:
                fighter.long_rest()
        return wins

    return play


def our_player(scenario: Scenario) -> Callable[[int], int]:
    seeds = iter(range(10**6))

    def play(fights: int) -> int:
        bout = play_bout(scenario, PLAIN, PLAIN, (0,), range(fights), next(seeds))
        return int((bout.outcomes == 1).sum())

    return play


def measure(players: list[Callable[[int], int]]) -> list[tuple[float, float]]:
    """For each: fights in a second of the processor, and the share won. They take turns."""
    totals = [[0.0] * 3 for _ in players]
    for play in players:
        play(1)
    for _ in range(ROUNDS):
        for play, total, batch in zip(players, totals, (500, 50), strict=False):
            begun = time.process_time()
            while (spent := time.process_time() - begun) < SECONDS:
                total[:2] = total[0] + batch, total[1] + play(batch)
            total[2] += spent
    return [(fights / seconds, wins / fights) for fights, wins, seconds in totals]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    sys.path.append(str(parser.parse_args().folder))
    headings = ["Encounter", "Speed, as a ratio", "Our party wins", "Theirs", *(f"Theirs, {each}" for each in PLACINGS)]
    print(f"| {' | '.join(headings)} |\n{'| --- ' * len(headings)}|")
    ratios = []
    for name, encounter in ENCOUNTERS.items():
        scenario = ours(*encounter)
        (speed, wins), (their_speed, their_wins) = measure([our_player(scenario), their_player(scenario, {})])
        varied = [their_player(scenario, each)(VARIED_FIGHTS) / VARIED_FIGHTS for each in PLACINGS.values()]
        ratios.append(speed / their_speed)
        shares = " | ".join(f"{share:.0%}" for share in (wins, their_wins, *varied))
        print(f"| {name.capitalize()} | {ratios[-1]:.0f} | {shares} |", flush=True)
    return int(min(ratios) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
