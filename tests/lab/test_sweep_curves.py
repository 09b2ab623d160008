import math

import pytest

from dnd_arena import odds
from dnd_arena.core.dice import Seed
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.sweep import Sweep, parse_axes
from dnd_arena.lab.sweep_plots import compared_axis, draw_comparison
from dnd_arena.lab.tally import StoppingRule


def sweep_of(*vary):
    job = Job.find("level=2")
    return Sweep(job, parse_axes(job.find_mode(), vary))


@pytest.mark.parametrize(
    ("vary", "compared"),
    [
        (("a.weapon=dagger,mace,spear,halberd", "b.level=1..3"), "a.weapon"),
        (("a.str=10,14,18", "b.level=1..20"), "a.str"),
        (("a.armor=*", "a.weapon=mace,spear"), "a.weapon"),
        (("a.weapon=*", "b.level=1..20"), None),
        (("a.weapon=dagger,mace,spear", "b.weapon=dagger,mace,spear"), None),
    ],
)
def test_a_few_values_get_curves_whichever_axis_they_are_on(vary, compared):
    for order in (vary, vary[::-1]):
        axis = compared_axis(sweep_of(*order))
        assert (axis and axis.name) == compared


@pytest.mark.parametrize("order", [1, -1])
def test_the_curves_are_the_odds_and_the_lower_panel_their_difference(order):
    figures = pytest.importorskip("matplotlib.figure")
    sweep = sweep_of(*("a.weapon=dagger,greataxe", "b.level=3,1,2")[::order])
    list(sweep.fill(Runner(1), Seed.of(1), StoppingRule()))
    dagger, greataxe = (
        [odds(f"level=2,weapon={weapon}", f"level={level}").win for level in (1, 2, 3)]
        for weapon in ("dagger", "greataxe")
    )

    def heights():
        draw_comparison(figure := figures.Figure(), sweep, compared_axis(sweep))
        top, bottom = figure.axes
        return [list(line.get_ydata()) for line in (*top.lines[:2], bottom.lines[0])]

    assert heights() == [dagger, greataxe, [b - a for a, b in zip(dagger, greataxe, strict=True)]]
    del sweep.cells[1:]  # as after Ctrl-C
    assert [sum(not math.isnan(y) for y in line) for line in heights()] == [1, 0, 0]
