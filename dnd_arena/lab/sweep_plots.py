"""A sweep as a picture: curves, bars or a heat map, whichever suits its fields."""

from collections.abc import Callable, Sequence
from functools import partial
from math import nan
from pathlib import Path
from typing import TYPE_CHECKING

from dnd_arena.core.chance_text import cell_text, fine_percent
from dnd_arena.lab.plots import (
    COLOURS,
    GUIDE_LINE,
    MOST_LABELS,
    as_percent,
    name_columns,
    plot_to_file,
    ticks,
)
from dnd_arena.lab.sweep import Sweep
from dnd_arena.lab.sweep_curves import compared_axis, draw_comparison, draw_curve

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def write_plot(sweep: Sweep, caption: Sequence[str], path: Path) -> None:
    first = sweep.axes[0]
    draw: Callable[[Figure, Sweep], None]
    height = 2.8 + 0.26 * min(len(first.values), MOST_LABELS)
    if len(sweep.axes) == 1:
        draw, height = (draw_curve, 5) if first.numeric else (_bars, height)
    elif compared := compared_axis(sweep):
        draw = partial(draw_comparison, compared=compared)
        height = 7 if len(compared.values) == 2 else 5.5
    else:
        draw = _heat_map
    varied = " and ".join(axis.name for axis in sweep.axes)
    title = f"{sweep.base.profile.chance_label}, by {varied}"
    with plot_to_file(path, title, caption, height) as figure:
        draw(figure, sweep)


def _bars(figure: "Figure", sweep: Sweep) -> None:
    (axis,), axes = sweep.axes, figure.add_subplot()
    axes.barh(range(len(sweep.cells)), [cell.odds.win for cell in sweep.cells], color=COLOURS[0])
    for row, cell in enumerate(sweep.cells):
        end = cell.odds.win
        if cell.tally:
            low, end = cell.tally.interval
            axes.plot([low, end], [row, row], color="black", marker="|", linewidth=1)
        if len(axis.values) <= MOST_LABELS:
            axes.text(end + 0.01, row, fine_percent(cell.odds.win), va="center", size=9)
    axes.axvline(0.5, zorder=0.9, **GUIDE_LINE)
    axes.set_yticks(*ticks(axis.values))
    axes.set(
        xlabel=sweep.base.profile.chance_label,
        ylabel=axis.name,
        xlim=(0, 1),
        ylim=(len(axis.values) - 0.4, -0.6),
    )
    axes.xaxis.set_major_formatter(as_percent)
    axes.grid(axis="x")


def _heat_map(figure: "Figure", sweep: Sweep) -> None:
    (down, across), axes = sweep.axes, figure.add_subplot()
    rows = sweep.rows()
    grid = [[nan if chance is None else chance for chance in row] for row in rows]
    # Red against blue stays distinct with the common kinds of colour blindness.
    image = axes.imshow(grid, cmap="RdBu", vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    figure.colorbar(image, format=as_percent, fraction=0.04, pad=0.02)
    if max(len(down.values), len(across.values)) <= MOST_LABELS:
        size = min(130 / len(across.values), 8)  # so that >99.9 fits a cell
        for y, row in enumerate(rows):
            for x, chance in enumerate(row):
                if chance is not None:
                    ink = "white" if abs(chance - 0.5) > 0.3 else "black"
                    axes.text(x, y, cell_text(chance), ha="center", va="center", size=size, c=ink)
    name_columns(axes, across.values)
    axes.set_yticks(*ticks(down.values))
    axes.set(xlabel=across.name, ylabel=down.name)
