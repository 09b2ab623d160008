import os
from collections import deque
from concurrent.futures import Executor, Future
from contextlib import nullcontext

import psutil
import pytest

from dnd_arena.core.dice import Seed
from dnd_arena.lab import extras, pools, simulation
from dnd_arena.lab import runner as runner_module
from dnd_arena.lab.job import Job, LabError
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import WORTH_COMPILING, last_tally, simulate
from dnd_arena.lab.tally import StoppingRule, Tally

JOB, SEED = Job.find("level=2,str=12", "level=2"), Seed.of("dragon")


def final(runner, goal, engine="python", job=JOB):
    return last_tally(simulate(job, SEED, goal, runner, engine))


def test_workers_and_chunks_do_not_change_the_result():
    goals = StoppingRule(300), StoppingRule(error=0.04)
    expected = [final(Runner(1), goal) for goal in goals]
    assert expected[0] == simulation.tally_matches(JOB.matchup(), SEED, range(300))
    for jobs, chunk_size in ((1, 1), (1, 1000), (2, 7)):
        with Runner(jobs, chunk_size=chunk_size) as runner:
            assert [final(runner, goal) for goal in goals] == expected


def test_every_tally_on_the_way_is_that_of_the_first_so_many_matches():
    for tally in simulate(JOB, SEED, StoppingRule(50), Runner(1, chunk_size=20)):
        assert tally == simulation.play(JOB, SEED, "python", range(tally.n))


@pytest.mark.parametrize("foe", ["level=2", "level=3", "level=12"])
def test_a_target_error_is_met_without_much_waste(foe):
    job = Job.find("level=2", foe)
    tally = final(Runner(1), StoppingRule(error=0.015), job=job)
    assert 0.006 < tally.error <= 0.015
    assert abs(tally.odds.win - job.matchup().odds().win) < 0.025


def test_a_count_caps_a_target_error():
    assert final(Runner(1), StoppingRule(150, error=0.001)).n == 150


@pytest.mark.parametrize(
    ("n", "mode", "has_numba", "compiled"),
    [
        (WORTH_COMPILING, "arena", True, True),
        (WORTH_COMPILING - 1, "arena", True, False),
        (WORTH_COMPILING, "arena", False, False),
        (WORTH_COMPILING, "heroes", True, False),
    ],
)
def test_numba_is_chosen_for_large_arena_jobs(monkeypatch, n, mode, has_numba, compiled):
    chosen = []
    monkeypatch.setattr(extras, "installed", lambda _: has_numba)
    monkeypatch.setattr(simulation, "play", lambda *job: chosen.append(job[2]) or Tally(wins=1))
    next(simulate(Job.find(mode=mode), SEED, StoppingRule(n), Runner(1)))
    assert simulation.compiles(chosen[0]) == compiled


class Counting(Executor):
    submitted = 0

    def submit(self, function, *args):
        self.submitted += 1
        future = Future()
        future.set_result(function(*args))
        return future


@pytest.fixture
def pool(monkeypatch):
    executor = Counting()
    monkeypatch.setattr(pools, "cores", lambda: 2)
    monkeypatch.setattr(pools, "processes", lambda n: nullcontext(pools.Pool(executor.submit, n)))
    return executor


def test_few_chunks_are_out_at_once_however_long_the_series(pool):
    next(Runner(2, chunk_size=1).run(len, range(10**12)))
    assert pool.submitted == 6


@pytest.mark.parametrize(("count", "shared"), [(100, False), (1000, True)])
def test_workers_start_only_for_work_that_proves_long(pool, monkeypatch, count, shared):
    monkeypatch.setattr(runner_module, "_timed", lambda work, places: (work(places), 0.01))
    chunks = list(Runner().run(list, range(count)))
    assert [place for chunk in chunks for place in chunk] == list(range(count))
    assert bool(pool.submitted) == shared


def test_a_killed_worker_process_is_reported():
    with Runner(2, chunk_size=1) as runner, pytest.raises(LabError, match="was killed"):
        tallies = simulate(JOB, SEED, StoppingRule(10**6), runner, "python")
        next(tallies)
        psutil.Process(runner._open_pool(False).submit(os.getpid).result()).kill()
        deque(tallies, maxlen=0)
