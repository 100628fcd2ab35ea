"""The trained policies that come with a game, in its folder's policies/."""

import warnings
from collections.abc import Iterator
from functools import cache

from quintain.agents.arena.advice import SHARPNESS
from quintain.agents.policies.policy import Policy, open_tensors, stored_policy
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game

AS_WRITTEN, PATCHED = "as-written", "patched"


def policy_file(game: Game, preset: str) -> str:
    """Where training leaves a game's best policy. One that is named for the preset alone is second to it."""
    return f"policies/{game.name}-{preset}.safetensors"


def preset_of(scenario: Scenario) -> str:
    return PATCHED if scenario.patched else AS_WRITTEN


@cache
def _stored(game: Game, name: str) -> Policy | None:
    """Games that share a folder must not be handed each other's."""
    if not (path := game.find_file(name)):
        return None
    with open_tensors(path, "policy") as (about, tensors):
        return stored_policy(game, about, tensors, str(path)) if about.get("game") in (game.name, None) else None


@cache
def _best(game: Game, preset: str) -> Policy | None:
    """A designer who changes a game's fields or actions still has levels, by search."""
    try:
        return _stored(game, policy_file(game, preset))
    except InputError as error:
        warnings.warn(f"{error}, so it is left out. To replace it, run quintain train", stacklevel=2)
        return None


def _policies(scenario: Scenario, exploits: bool) -> Iterator[Policy]:
    """The fittest first. That for `patched` has never learnt to lean on an exploit."""
    game = scenario.game
    for preset in (preset_of(scenario) if exploits else PATCHED, PATCHED, AS_WRITTEN):
        if best := _best(game, preset):
            yield best
        if other := _stored(game, f"policies/{preset}.safetensors"):
            yield other


def shipped_policies(scenario: Scenario) -> list[Policy]:
    return list(dict.fromkeys(_policies(scenario, True)))


def shipped_policy(scenario: Scenario, *, exploits: bool = True, network: str | None = None) -> Policy | None:
    return next((each for each in _policies(scenario, exploits) if network in (None, each.network)), None)


@cache
def _sharpened(policy: Policy) -> Policy:
    return policy.sharpened(SHARPNESS)


def trained(scenario: Scenario, network: str | None = None) -> Policy:
    if not (policy := shipped_policy(scenario, network=network)):
        kind = f" of the {network} network" if network else ""
        advice = "Try expert, or make one: quintain train"
        raise InputError(f"no trained policy{kind} ships with {scenario.game.name}. {advice}")
    return _sharpened(policy)


def kept_policy(game: Game, name: str) -> Policy:
    """One that was `trained` before, as it played then."""
    if not (policy := _stored(game, path := f"policies/{name}.safetensors")):
        raise InputError(f"{game.name} has lost its file {path}. Install Quintain again")
    return _sharpened(policy)
