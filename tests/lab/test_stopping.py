"""A target error keeps its bound and is unbiased, by exact sums over every possible series."""

from math import exp, lgamma, log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.dice import Seed
from dnd_arena.lab import simulation
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import last_tally, simulate
from dnd_arena.lab.tally import StoppingRule, Tally


def binomial(n, chance):
    """Each tally of n matches that is not negligible, with its probability."""
    for wins in range(n + 1):
        ways = lgamma(n + 1) - lgamma(wins + 1) - lgamma(n - wins + 1)
        probability = exp(ways + wins * log(chance) + (n - wins) * log(1 - chance))
        if probability > 1e-9:
            yield Tally(wins, n - wins), probability


def mean_result(goal, chance, tally, count):
    ends = ((tally + part, weight) for part, weight in binomial(count - tally.n, chance))
    return sum(
        weight
        * (
            end.odds.win
            if goal.target_met(end)
            else mean_result(goal, chance, end, goal.count(end))
        )
        for end, weight in ends
    )


@pytest.mark.parametrize(
    ("error", "chance"), [(0.02, 0.0145), (0.02, 0.002), (0.02, 0.99), (0.01, 0.005), (0.05, 0.1)]
)
def test_the_mean_result_is_the_true_chance(error, chance):
    goal = StoppingRule(error=error)
    mean = sum(
        weight * mean_result(goal, chance, Tally(), goal.count(pilot))
        for pilot, weight in binomial(goal.pilot_size, chance)
    )
    assert abs(mean - chance) < 0.001 * min(chance, 1 - chance)


@given(st.floats(1e-6, 0.25), st.floats(0, 1))
def test_the_count_chosen_on_no_evidence_is_enough_for_any_result(error, share):
    n = StoppingRule(error=error).count(Tally())
    tally = Tally(wins := round(share * n), n - wins)
    low, high = tally.interval
    assert max(wins / n - low, high - wins / n) <= error * (1 + 1e-9)


@pytest.mark.parametrize("won_in_pilot", [False, True])
def test_a_misleading_pilot_is_left_out_and_cannot_break_the_bound(monkeypatch, won_in_pilot):
    seed, goal = Seed.of(1), StoppingRule(error=0.02)

    def play(job, series, engine, places):
        wins = sum(place % 3 == 0 if series == seed else won_in_pilot for place in places)
        return Tally(wins, len(places) - wins)

    monkeypatch.setattr(simulation, "play", play)
    tally = last_tally(simulate(Job.find(), seed, goal, Runner(1)))
    assert tally == play(None, seed, None, range(tally.n))
    assert 0.018 < tally.error <= 0.02


def test_there_is_no_pilot_where_it_could_save_nothing():
    goals = StoppingRule(1000), StoppingRule(100, 0.0001), StoppingRule(error=0.2)
    assert [goal.pilot_size for goal in goals] == [0, 0, 0]
