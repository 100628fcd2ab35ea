"""The checks that every game must pass. They run compiled or uncompiled, as the process does."""

import json
import pickle
from random import Random

import numpy as np

from quintain.envs.adapters.aec import FightEnv
from quintain.envs.checks.secrecy import find_leak, find_told_secret
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.fights.batch import Batch
from quintain.envs.fights.fight import Fight, position_of, start_fight
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.files.errors import BrokenGame, IllegalAction
from quintain.envs.scenarios.quick_check import play_at_random
from quintain.envs.scenarios.scenario import Scenario

SAVE_EVERY = 7  # steps


def require(condition: object, problem: str) -> None:
    if not condition:
        raise BrokenGame(problem)


def check_scenario(scenario: Scenario, fights: int, seed: int) -> None:
    names = [scenario.slot_name(row) for row in scenario.actions]
    require(len(set(names)) == len(names), "two actions share a name")
    _ = scenario.address
    setup = bytes(scenario.setup)
    soak_scenario(scenario, fights, seed)
    for number in range(fights):
        actions, fight = _check_fight(scenario, branch_seed(seed, number) >> 10)
        _check_environment(scenario, branch_seed(seed, number) >> 10, actions, fight)
    _check_batch(scenario, seed)
    require(bytes(scenario.setup) == setup, "the rules wrote to the setup")


def _check_fight(scenario: Scenario, seed: int) -> tuple[list[int], Fight]:
    """Plays one fight beside a twin that is copied, saved and given its dice, and must stay the same."""
    chance, fight, twin = Random(seed), start_fight(scenario, seed), start_fight(scenario, seed)
    actions: list[int] = []
    while fight.result is None:
        legal, mask = fight.legal(), _check_observations(scenario, fight, chance)
        require(len(legal) == len(set(legal)) == mask.sum() > 1, f"the mask and the names disagree: {legal}")
        _check_refusal(fight, int(chance.choice([*np.flatnonzero(mask == 0), len(mask)])))
        if len(actions) % SAVE_EVERY == 0:
            twin = Fight.from_dict(json.loads(json.dumps(twin.to_dict())))
            require(twin.to_dict() == fight.to_dict(), "saving and loading changed the fight")
            require(str(twin) == str(fight), "a saved fight is drawn differently")
            leak = find_leak(position_of(fight), chance.randrange(2**32))
            require(not leak, leak)
        verb = chance.choice(sorted({name.split()[0] for name in legal}))
        index = chance.choice([index for index, name in enumerate(legal) if name.split()[0] == verb])
        actions.append(int(np.flatnonzero(mask)[index]))
        leak = find_told_secret(fight, legal[index], legal[index - 1])
        require(not leak, leak)
        rigged, twin = fight.copy(), twin.copy()
        events = fight.apply(legal[index], secrets=True)
        alike = twin.apply(actions[-1], secrets=True) == events
        require(alike, f"a copy or a saved fight played {legal[index]} differently")
        faces = [face for event in events for face in event.faces]
        alike = rigged.apply(legal[index], faces, secrets=True) == events
        require(alike, "the same dice, supplied, gave another result")
        require(twin.legal() == fight.legal(), "a copy or a saved fight has other legal actions")
    require(not fight.legal() and fight.actor is None, "a finished fight still has a decision")
    require(pickle.loads(pickle.dumps(fight)).result == fight.result, "a finished fight does not survive pickling")
    return actions, fight


def _check_observations(scenario: Scenario, fight: Fight, chance: Random) -> np.typing.NDArray[np.int8]:
    before, onlooker = position_of(fight).fingerprint(), chance.choice(scenario.ids)
    for kind in ("features", "planes") if scenario.game.has_grid else ("features",):
        seen = fight.observe(onlooker, observation=kind)
        least, most = seen["observation"].min(), seen["observation"].max()
        require(ObservationKind(scenario, kind).low <= least <= most <= 1, f"{kind} out of bounds")
        require(seen["action_mask"].any() == (onlooker == fight.actor), "only the actor may have legal actions")
    for viewer in (onlooker, None):
        require(abs(fight.observe(viewer, observation="entities")["units"]).max() <= 1, "entities out of bounds")
    require(position_of(fight).fingerprint() == before, "observing changed the fight")
    return fight.observe(observation="features")["action_mask"]


def _check_refusal(fight: Fight, action: int) -> None:
    before = position_of(fight).fingerprint()
    try:
        fight.apply(action)
    except IllegalAction:
        require(position_of(fight).fingerprint() == before, "an illegal action changed the fight")
    else:
        raise BrokenGame(f"action {action} was played although it was masked")


def _check_environment(scenario: Scenario, seed: int, actions: list[int], fight: Fight) -> None:
    env, script, earned = FightEnv(scenario, "features", None, "raise"), iter(actions), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        require(not truncated and (terminated or reward == 0), "rewards and endings must come together, at the end")
        earned[agent] = reward
        env.step(None if terminated else next(script))
    require(env.fight.to_dict() == fight.to_dict(), "the same seed and actions gave another fight")
    for agent in env.possible_agents:
        side = SIDES[scenario.members[scenario.ids.index(agent)].side]
        due = 0 if fight.result == "draw" else 1 if fight.result == side else -1
        require(earned.get(agent) == due, f"{agent} got {earned.get(agent)} for the result {fight.result}")


def _check_batch(scenario: Scenario, seed: int, size: int = 3, steps: int = 20) -> None:
    batch, observing, chance = Batch(scenario, size, seed), ObservationKind(scenario, "features"), Random(seed)
    batch.restart()
    singles = [Fight(batch.position(slot).copy()) for slot in range(size)]
    require(len({position_of(single).fingerprint() for single in singles}) == size, "two fights share a seed")
    for _ in range(steps):
        observations, masks = batch.observe(observing)
        actions = [int(chance.choice(np.flatnonzero(mask))) for mask in masks]
        for slot, single in enumerate(singles):
            require(batch.over[slot] == (single.result is not None), "a fight in a batch ends at another time")
            if single.result is not None:
                continue
            seen = single.observe(observation="features")
            same = np.array_equal(seen["observation"], observations[slot])
            same &= np.array_equal(seen["action_mask"], masks[slot])
            require(same, "a fight in a batch differs from the same fight alone")
            single.apply(actions[slot])
        batch.step(actions)


def soak_scenario(scenario: Scenario, fights: int, seed: int, offered: set[str] | None = None) -> int:
    """Checks every position of many random fights. Returns the number of steps, and adds verbs to `offered`."""
    _ = scenario.address
    return play_at_random(scenario.game, scenario.setup, scenario.ranges, scenario.ids, fights, seed, offered)
