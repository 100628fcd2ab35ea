"""Versioned ids in Gymnasium's and PettingZoo's registries."""

import gymnasium
import pettingzoo

from quintain.envs.loading.registry import TASKS, VERSIONS


def register_ids() -> None:
    for game, version in VERSIONS.items():
        name, options = f"quintain/{game}-v{version}", {"game": game}
        gymnasium.register(name, "quintain:make_gym", vector_entry_point="quintain:make_vec", kwargs=options)
        if hasattr(pettingzoo, "register"):  # from 1.27
            pettingzoo.register("aec", name, "quintain:make", kwargs=options)
            pettingzoo.register("parallel", name, "quintain:make_parallel", kwargs=options)
    for name, task in TASKS.items():
        name, options = f"quintain/{name}", task.options()
        gymnasium.register(name, "quintain:make_gym", vector_entry_point="quintain:make_vec", kwargs=options)
