import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.mode import MatchSummary
from dnd_arena.lab.tally import Tally, wilson

results = st.lists(
    st.tuples(st.sampled_from([0, 1, None]), st.integers(1, 5), st.integers(1, 3)), min_size=2
)


def tallies(matches):
    return [
        Tally.of(i, winner, MatchSummary(*measure)) for i, (winner, *measure) in enumerate(matches)
    ]


# Newcombe's (1998) examples of the score method.
@pytest.mark.parametrize(
    ("count", "n", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_wilson_gives_the_textbook_intervals(count, n, interval):
    assert wilson(count, n) == pytest.approx(interval, abs=5e-5)


@given(st.integers(1, 10**12))
def test_a_clean_sweep_lies_inside_its_interval(n):
    assert wilson(0, n)[0] == 0 and wilson(n, n)[1] == 1


@given(results, st.randoms())
def test_the_order_of_adding_leaves_no_trace(matches, random):
    parts = tallies(matches)
    assert sum(random.sample(parts, len(parts)), Tally()) == sum(parts, Tally())


@given(results)
def test_a_tally_agrees_with_the_matches_themselves(matches):
    tally = sum(tallies(matches), Tally())
    winners, rounds, _ = zip(*matches, strict=True)
    assert (tally.wins, tally.losses, tally.draws) == tuple(map(winners.count, (0, 1, None)))
    assert tally.longest.place == rounds.index(max(rounds))
    decided = [(margin, i) for i, (winner, _, margin) in enumerate(matches) if winner is not None]
    assert (tally.closest and tally.closest.place) == (min(decided)[1] if decided else None)
    reach = 1.959964 * statistics.stdev(rounds) / len(rounds) ** 0.5
    assert tally.rounds_interval[1] == pytest.approx(statistics.mean(rounds) + reach)


def test_the_closest_run_is_the_narrowest_title_and_not_a_death():
    assert sum(tallies([(1, 9, 0), (0, 9, 7), (0, 9, 3), (1, 9, 0)]), Tally()).closest.place == 2
