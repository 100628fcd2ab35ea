"""The game's own rules, as the functions that `runtime/rules.zig` calls."""

from typing import Any

from quintain.envs.authoring.defaults.rules import nothing_wrong
from quintain.envs.engine.entry import SOUND, server
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.exporting import Program
from quintain.envs.engine.jit.primitives import address_of, reader
from quintain.envs.spec.game import Game


def rules_program(game: Game) -> Program:
    return Program(f"{game.name}-rules", {"game_serve": server(game.rules)}, game.checks == "always")


def input_program(game: Game) -> Program:
    """These meet what a caller has written, so they are always compiled with checks."""
    state_at, setup_at = reader(game.rules.state), reader(game.rules.setup)
    own_check, own_infer, vigour = game.rules.check, game.infer, game.rules.vigour
    own_arrange = game.fielding.arrange if game.fielding else nothing_wrong
    own_origin = game.origin or (_at_the_actor if game.has_grid else _nowhere)

    def check(state: int, setup: int) -> int:
        return own_check(state_at(state), setup_at(setup))

    def infer(state: int, setup: int, given: int) -> int:
        own_infer(state_at(state), setup_at(setup), state_at(given))
        return 0

    def arrange(opening_address: int, setup_address: int) -> int:
        opening: Any = state_at(opening_address)
        setup: Any = setup_at(setup_address)
        fault = own_arrange(opening, setup)
        for index in range(setup.unit_count if fault == SOUND else 0):
            if setup.companion_of[index] == NOBODY:  # a companion is out by now, and keeps what it was prepared with
                setup.full_vigour[index] = vigour(opening, setup, index)
        return fault

    def origin(state: int, setup: int) -> int:
        return address_of(own_origin(state_at(state), setup_at(setup)))

    functions: Any = {"game_check": check, "game_infer": infer, "game_arrange": arrange, "game_origin": origin}
    return Program(f"{game.name}-input", functions, checked=True, seldom_run=True)


@rule
def _at_the_actor(state: Any, setup: Any) -> Any:
    return state.units[state.actor].at


@rule
def _nowhere(state: Any, setup: Any) -> Any:
    return setup.rows
