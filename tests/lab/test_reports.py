import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.chances import (
    cell_text,
    fine_percent,
    interval_text,
    points_at_most,
    signed_points,
)
from dnd_arena.lab.reports.odds import hp_buckets

spreads = st.dictionaries(st.integers(1, 1000), st.floats(1e-12, 0.5), max_size=30)


@given(spreads, spreads)
def test_the_chart_has_few_rows_and_loses_no_chance(a, b):
    buckets = hp_buckets((a, b))
    assert len(buckets) <= 10
    for seat, side in enumerate((a, b), 1):
        assert sum(bucket[seat] for bucket in buckets) == pytest.approx(sum(side.values()))


def test_a_cell_is_never_rounded_to_certain():
    chances = (0, 1e-9, 0.005, 0.5, 0.9999, 1)
    assert [*map(cell_text, chances)] == ["0", "<0.1", "0.5", "50", ">99.9", "100"]


def test_small_risks_can_be_told_apart():
    assert [cell_text(1 - death) for death in (0.014, 0.0094, 0.054)] == ["98.6", "99.1", "94.6"]
    chances = (1e-16, 0.0002, 0.0095, 0.82, 0.986, 0.9905, 0.9998, 1 - 1e-16)
    shown = "<0.001% 0.020% 0.95% 82.0% 98.6% 99.05% 99.980% >99.999%"
    assert [*map(fine_percent, chances)] == shown.split()


@given(st.floats(0, 1, exclude_min=True, exclude_max=True), st.integers(1, 3))
def test_a_cell_is_true_to_a_twentieth_of_the_rarer_outcome_or_its_last_digit(chance, decimals):
    text, exact = cell_text(chance, decimals), 100 * chance
    shown = float(text.lstrip("<>"))
    assert 0 < shown < 100
    if text[0] in "<>":
        assert (exact < shown) == (text[0] == "<")
    else:
        assert abs(shown - exact) <= 1e-9 + max(min(exact, 100 - exact) / 20, 10**-decimals / 2)


def test_points():
    assert [*map(signed_points, (0.189, -0.0031, 1e-15))] == ["+18.9", "-0.31", "0"]
    bounds = [*map(points_at_most, (0.02, 0.02001, 0.01, 0.2, 1.234e-6))]
    assert bounds == ["2 points", "2.1 points", "1 point", "20 points", "0.00013 points"]


def test_a_narrow_interval_gets_more_decimals():
    assert interval_text((0.4, 0.6)) == "40.0% to 60.0%"
    assert interval_text((0.50001, 0.50009)) == "50.001% to 50.009%"


def test_an_interval_ends_at_never_or_always_only_if_it_does():
    assert interval_text((0, 0.008)) == "0% to 0.8%"
    assert interval_text((0.00018, 0.0056)) == "0.02% to 0.56%"
    assert interval_text((0.9944, 0.99982)) == "99.44% to 99.98%"


def test_an_estimate_is_not_rounded_out_of_its_interval():
    assert fine_percent(0.80921, (0.80911, 0.80931)) == "80.921%"
