"""Long work is cut into stretches, and stops once nobody waits for it."""

import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest

import quintain
from quintain.agents.arena import bouts
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.agents.arena.workers import Workers
from quintain.agents.search import searcher, searches
from quintain.envs.engine.jit import interruption
from quintain.envs.engine.jit.compiling import interruptible
from quintain.envs.engine.jit.interruption import stretches
from quintain.envs.fights.fight import position_of
from quintain.envs.loading.scenarios import load_scenario


@pytest.mark.parametrize("total", [0, 1, 5, 100_000])
def test_stretches_cover_every_item_once(total):
    assert [item for part in stretches(total, 4) for item in range(total)[part]] == list(range(total))


def test_an_interrupt_stops_a_search_on_another_thread(monkeypatch):
    searching, ended, endings = threading.Event(), threading.Event(), []
    simulate, position = searches.simulate, position_of(quintain.new_fight("trinakum", seed=0))
    monkeypatch.setattr(searches, "simulate", lambda *arguments: (simulate(*arguments), searching.set())[0])

    def job(number):
        if number == 0:
            searching.wait()
            raise KeyboardInterrupt
        try:
            searcher.Searcher(5_000_000).advise(position, np.zeros(position.scratchpad.choices, bool))
        except CancelledError as error:
            endings.append(error)
        ended.set()

    workers = Workers(2)
    with pytest.raises(KeyboardInterrupt):
        workers.map(job, [0, 1])
    ended.wait()
    assert len(endings) == 1
    assert workers.map(lambda total: len(list(stretches(total, 1))), [1, 1, 1]) == [1, 1, 1]


def test_an_interrupt_frees_a_worker_that_waits_for_the_compiler():
    compiling, finished, freed = threading.Event(), threading.Event(), threading.Event()

    def job(number):
        if number == 0:
            compiling.wait()
            raise KeyboardInterrupt
        with pytest.raises(CancelledError):
            interruptible(lambda: (compiling.set(), finished.wait()))()
        freed.set()

    with pytest.raises(KeyboardInterrupt):
        Workers(2).map(job, [0, 1])
    was_freed = freed.wait(30)
    finished.set()
    assert was_freed


def test_where_the_cuts_fall_changes_no_result(monkeypatch):
    def results():
        position = position_of(quintain.new_fight("trinakum", seed=0))
        advice = searcher.Searcher(400).advise(position, np.zeros(position.scratchpad.choices, bool))
        bout = bouts.play_bout(load_scenario("trinakum"), PLAIN, RANDOM, (0, 1), range(400), 0)
        return [np.asarray(each).tolist() for each in (*advice, bout.results, bout.uses)]

    monkeypatch.setattr(interruption, "STRETCH", 0)
    one_at_a_time = results()
    monkeypatch.setattr(bouts, "FIRST_STRETCH", 400)
    monkeypatch.setattr(searcher, "FIRST_UNTIMED", 400)
    assert results() == one_at_a_time
