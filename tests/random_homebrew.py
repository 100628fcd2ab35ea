"""Random valid homebrew, in random Trinakum encounters."""

from contextlib import suppress
from random import Random

from quintain import BrokenGame, InputError
from quintain.envs.checks.contract import check_scenario, soak_scenario
from quintain.envs.games.trinakum.homebrew.book import LENDABLE
from quintain.envs.games.trinakum.homebrew.forms import FeatureForm
from quintain.envs.games.trinakum.homebrew.validation import problems_of
from quintain.envs.games.trinakum.homebrew.words import ON_OWN_TURN, Aimed, Effect, Fact, Trigger, key_of, spelt
from quintain.envs.loading.scenarios import scenario_from_dict
from random_encounters import random_encounter

FLAGS = [spelt(fact) for fact in Fact if fact.about.is_flag]


def _amount(chance):
    fact = spelt(chance.choice([*Fact, Fact.ROLL, Fact.D6]))
    return chance.choice([1, 1, 2, 3, -2, 99, fact, f"{fact} + 1", f"6 x {fact}", f"3 - {fact} / 2", "2d6"])


def _condition(chance):
    compared = f"{spelt(chance.choice(list(Fact)))} {chance.choice(['>=', '<=', '<', '>'])} {chance.randint(0, 3)}"
    return chance.choice([compared, f"not {chance.choice(FLAGS)}", " or ".join(chance.sample(FLAGS, 3))])


def random_feature(chance):
    trigger = chance.choice([*Trigger, Trigger.ACTION])
    effects = [effect for effect in Effect if trigger in effect.about.triggers]
    while True:
        feature = {"when": trigger.label}
        for effect in chance.sample(effects, min(len(effects), chance.choice([1, 1, 2, 4]))):
            feature[key_of(effect)] = True if effect.about.is_flag else _amount(chance)
        maybe = {
            "only_if": [_condition(chance) for _ in range(chance.randint(1, 2))],
            "cost_dice": chance.choice([1, 2, 6, "any", "1-2"]),
            "cost_life": chance.choice([5, 60, "5 x dice spent"]),
            chance.choice(["per_turn", "per_fight"]): chance.choice([1, 2, 20]),
            "optional": chance.random() < 0.5,
        }
        if trigger in ON_OWN_TURN:
            maybe |= {"target": chance.choice(Aimed.labels()), "range": chance.choice([2, 64]), "spell": True}
            maybe |= {"to_hit": chance.choice(["roll + wisdom", "2d6 + 3"])}
        feature |= {key: value for key, value in maybe.items() if chance.random() < 0.35}
        if not any(problems_of(FeatureForm(**feature))):
            return feature


def brewed_encounter(seed):
    chance, data = Random(seed), random_encounter("trinakum", seed)
    while True:  # until no features set each other off for ever
        features = {f"brew-{number}": random_feature(chance) for number in range(chance.choice([1, 3, 6, 12, 27]))}
        names = [*features, *features, *features, "hex", "avenge", "poison", *chance.sample(sorted(LENDABLE), 2)]

        def some(names=names):
            return list(dict.fromkeys(chance.choices(names, k=chance.randint(0, 6))))

        archetypes = {
            "wicceblade": {"features": {name: chance.choice([1, 1, 5]) for name in some()}, "weapons": ["caster"]},
            "brut": {"features": some()},
        }
        gear = {name: {"features": some(list(features))[:2]} for name in ("hand-axe", "shield", "armour", "staff")}
        units = [unit | {"features": some()} for unit in data["units"]]
        bans = {"banned_red": [*data["house_rules"]["banned_red"], *some(list(features))[:1]]}
        brewed = data | {"features": features, "archetypes": archetypes, "units": units}
        brewed |= {"gear": data["gear"] | gear, "house_rules": data["house_rules"] | bans}
        with suppress(InputError):
            return scenario_from_dict(brewed)


def check_homebrew(seeds, fights, thorough=1):
    """Returns the number of steps played, and the verbs that were offered."""
    steps, offered = 0, set()
    for seed in seeds:
        try:
            steps += soak_scenario(scenario := brewed_encounter(seed), fights, seed, offered)
            if thorough and len(scenario.members) <= 8:
                check_scenario(scenario, thorough, seed)
        except (RuntimeError, InputError) as error:
            raise BrokenGame(f"in brewed_encounter({seed}): {error}") from error
    return steps, offered
