"""Decides whether a newly trained policy should play its game's levels."""

from pathlib import Path

from quintain.agents.arena.advice import SHARPNESS
from quintain.agents.arena.bouts import BOTH_SIDES, play_bout
from quintain.agents.arena.players import PLAIN, Player
from quintain.agents.policies.policy import Policy
from quintain.agents.shipped import policy_file, preset_of, shipped_policy, trained
from quintain.envs.files.errors import InputError
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.stats.intervals import Tally

FIGHTS = 600  # in each of the game's scenarios
SEED = 1


def offer_to_levels(policy: Policy, trained_on: Scenario) -> tuple[Path | None, str]:
    """It is kept beside the game if it clearly beats what the levels rest on now. Returns where, and what to say.

    The levels play every scenario of the game, so it is judged on them all.
    """
    game, preset = trained_on.game, preset_of(trained_on)
    try:
        tallies, rival = _trial(policy, {name: load_scenario(game, name, preset) for name in game.scenarios})
        total, worst = sum(tallies.values(), Tally()), min(tallies, key=lambda name: tallies[name].score)
        scored = f"it scores {total.score:.0%} against {rival} in the game's scenarios"
        scored += f", and {tallies[worst].score:.0%} in {worst}, its worst" * (len(tallies) > 1)
        if total.interval()[0] <= 0.5:
            advice = "Train for more --steps" + ", or on --scenario random" * bool(game.generate)
            return None, f"The levels are as they were, since {scored}. {advice}."
        assert game.folder
        (path := game.find_file(name := policy_file(game, preset)) or game.folder / name).parent.mkdir(exist_ok=True)
        policy.save(path)
    except (InputError, OSError) as error:
        return None, f"The levels are as they were: {error}"
    used = f"The levels and the agent named trained now use this policy, since {scored}."
    return path, f"{used} They favour its best moves more than it does by itself. To undo that, delete {path}"


def _trial(policy: Policy, scenarios: dict[str, Scenario]) -> tuple[dict[str, Tally], str]:
    tallies, sharp = {}, policy.sharpened(SHARPNESS)
    for name, scenario in scenarios.items():
        rival: Player = trained(scenario) if shipped_policy(scenario) else PLAIN
        tallies[name] = Tally.of(play_bout(scenario, sharp, rival, BOTH_SIDES, range(FIGHTS), SEED).outcomes)
    return tallies, "plain" if rival is PLAIN else "the present trained"
