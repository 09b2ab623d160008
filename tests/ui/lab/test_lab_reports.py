import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.lab.sweep import whole_percent
from dnd_arena.reports.odds import hp_buckets, span_of

spreads = st.dictionaries(st.integers(1, 1000), st.floats(1e-12, 0.5), max_size=30)


@given(spreads, spreads)
def test_the_chart_has_few_rows_and_loses_no_chance(a, b):
    buckets = hp_buckets((a, b))
    assert len(buckets) <= 10
    for seat, side in enumerate((a, b), 1):
        assert sum(bucket[seat] for bucket in buckets) == pytest.approx(sum(side.values()))


def test_a_figure_is_never_rounded_to_certain():
    chances = (0, 1e-9, 0.005, 0.5, 0.9999, 1)
    assert [*map(whole_percent, chances)] == ["0", "<1", "1", "50", "99", "100"]


def test_a_narrow_interval_gets_more_decimals():
    assert span_of((0.4, 0.6)) == "40.0% to 60.0%"
    assert span_of((0.50001, 0.50009)) == "50.001% to 50.009%"
