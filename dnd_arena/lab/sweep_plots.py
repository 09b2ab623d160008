"""A sweep as a picture."""

from collections.abc import Sequence
from math import ceil, nan
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dnd_arena.core.text import percent
from dnd_arena.lab.axes import Axis
from dnd_arena.lab.plots import COLOURS, as_percent, plot_to_file
from dnd_arena.lab.sweep import Sweep, whole_percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_INK = COLOURS[0]
_CHANCE = "Chance that A wins"
_MOST_LABELS = 30


def write_plot(sweep: Sweep, caption: Sequence[str], path: Path) -> None:
    first = sweep.axes[0]
    is_curve = len(sweep.axes) == 1 and first.numeric
    height = 5 if is_curve else 2.8 + 0.26 * min(len(first.values), _MOST_LABELS)
    title = f"{_CHANCE}, by {' and '.join(axis.name for axis in sweep.axes)}"
    with plot_to_file(path, title, caption, height) as figure:
        axes = figure.add_subplot()
        if len(sweep.axes) == 2:
            _heat_map(figure, axes, sweep)
        else:
            (_curve if is_curve else _bars)(axes, sweep)


def _curve(axes: "Axes", sweep: Sweep) -> None:
    (axis,) = sweep.axes
    points = sorted(zip(map(int, axis.values), sweep.cells, strict=False), key=lambda p: p[0])
    xs = [x for x, _ in points]
    marker = "o" if len(xs) <= 50 else ""
    axes.plot(xs, [cell.odds.win for _, cell in points], color=_INK, marker=marker, clip_on=False)
    if intervals := [cell.tally.interval for _, cell in points if cell.tally]:
        lows, highs = zip(*intervals, strict=True)
        axes.fill_between(xs, lows, highs, color=_INK, alpha=0.15, linewidth=0)
    axes.axhline(0.5, color="#888888", linewidth=0.8, linestyle="--")
    axes.set(xlabel=axis.name, ylabel=_CHANCE, ylim=(0, 1))
    axes.yaxis.set_major_formatter(as_percent)
    axes.locator_params("x", integer=True, nbins=20 if max(xs) < 1000 else 8, steps=[1, 2, 5, 10])
    axes.grid()


def _bars(axes: "Axes", sweep: Sweep) -> None:
    (axis,) = sweep.axes
    axes.barh(range(len(sweep.cells)), [cell.odds.win for cell in sweep.cells], color=_INK)
    for row, cell in enumerate(sweep.cells):
        end = cell.odds.win
        if cell.tally:
            low, end = cell.tally.interval
            axes.plot([low, end], [row, row], color="black", marker="|", linewidth=1)
        if len(axis.values) <= _MOST_LABELS:
            axes.text(end + 0.01, row, percent(cell.odds.win), va="center", size=9)
    axes.axvline(0.5, color="#888888", linewidth=0.8, linestyle="--", zorder=0.9)
    axes.set_yticks(*_ticks(axis))
    axes.set(xlabel=_CHANCE, ylabel=axis.name, xlim=(0, 1), ylim=(len(axis.values) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(as_percent)
    axes.grid(axis="x")


def _heat_map(figure: "Figure", axes: "Axes", sweep: Sweep) -> None:
    down, across = sweep.axes
    rows = sweep.rows()
    grid = [[nan if chance is None else chance for chance in row] for row in rows]
    # Red against blue stays distinct with the common kinds of colour blindness.
    image = axes.imshow(grid, cmap="RdBu", vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    figure.colorbar(image, format=as_percent, fraction=0.04, pad=0.02)
    if max(len(down.values), len(across.values)) <= _MOST_LABELS:
        for y, row in enumerate(rows):
            for x, chance in enumerate(row):
                if chance is not None:
                    ink = "white" if abs(chance - 0.5) > 0.3 else "black"
                    axes.text(x, y, whole_percent(chance), ha="center", va="center", size=8, c=ink)
    places, names = _ticks(across)
    crowded = len(names) * max(map(len, names)) > 64
    slant: Any = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    axes.set_xticks(places, names, **slant)
    axes.set_yticks(*_ticks(down))
    axes.set(xlabel=across.name, ylabel=down.name)


def _ticks(axis: Axis) -> tuple[range, list[str]]:
    places = range(0, len(axis.values), ceil(len(axis.values) / _MOST_LABELS))
    names = (axis.values[place] for place in places)
    return places, [name if len(name) <= 30 else f"{name[:27]}..." for name in names]
