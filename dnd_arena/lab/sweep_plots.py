"""A sweep as a picture: curves, bars or a heat map, whichever suits its fields."""

from collections.abc import Callable, Sequence
from functools import partial
from math import hypot, nan
from pathlib import Path
from typing import TYPE_CHECKING

from dnd_arena.core.chances import cell_text, fine_percent, signed_points
from dnd_arena.lab.plots import (
    COLOURS,
    GUIDE_LINE,
    MOST_LABELS,
    as_percent,
    name_columns,
    plot_to_file,
    shortened,
    ticks,
)
from dnd_arena.lab.sweep import Axis, Cell, Sweep

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D


def write_plot(sweep: Sweep, caption: Sequence[str], path: Path) -> None:
    """Saves a plot of the sweep as a curve, bars or a heat map, whichever suits its axes."""
    first = sweep.axes[0]
    draw: Callable[[Figure, Sweep], None]
    height = 2.8 + 0.26 * min(len(first.values), MOST_LABELS)
    if len(sweep.axes) == 1:
        draw, height = (draw_curve, 5) if first.numeric else (_draw_bars, height)
    elif compared := compared_axis(sweep):
        draw = partial(draw_comparison, compared=compared)
        height = 7 if len(compared.values) == 2 else 5.5
    else:
        draw = _draw_heat_map
    varied = " and ".join(axis.name for axis in sweep.axes)
    title = f"{sweep.base.profile.chance_label}, by {varied}"
    with plot_to_file(path, title, caption, height) as figure:
        draw(figure, sweep)


def _draw_bars(figure: "Figure", sweep: Sweep) -> None:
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


def _draw_heat_map(figure: "Figure", sweep: Sweep) -> None:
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


_MARKERS = "osD^vP"
_MOST_MARKERS = 50


def compared_axis(sweep: Sweep) -> Axis | None:
    """Of two axes, the one whose few values each get a curve. None if a heat map reads better."""
    for compared, along in sorted((sweep.axes, sweep.axes[::-1]), key=_preference):
        count, length = len(compared.values), len(along.values)
        if count <= len(COLOURS) and length > 1 and (along.numeric or count == 2 or count < length):
            return compared
    return None


def _preference(axes: Sequence[Axis]) -> tuple[bool, bool, int]:
    """Ranks the axis that would get the curves: a pair, then names, then fewer values."""
    count = len(axes[0].values)
    return count != 2, axes[0].numeric, count


def draw_curve(figure: "Figure", sweep: Sweep) -> None:
    """A sweep of one numeric field."""
    (along,), axes = sweep.axes, figure.add_subplot()
    _curve(axes, along, [row[0] for row in sweep.series(along)], 0)
    _chance_axis(axes, sweep)
    _bottom_axis(axes, along)


def draw_comparison(figure: "Figure", sweep: Sweep, compared: Axis) -> None:
    """A curve for each value of `compared`. Under just two, a panel shows their difference."""
    (along,) = (axis for axis in sweep.axes if axis != compared)
    if len(compared.values) == 2:
        top, bottom = figure.subplots(2, sharex=True, height_ratios=(3, 2))
        _draw_difference(bottom, sweep, compared, along)
    else:
        top = bottom = figure.add_subplot()
    lines = [_curve(top, along, cells, place) for place, cells in enumerate(sweep.series(compared))]
    names = [shortened(value) for value in compared.values]
    top.legend(
        lines, names, title=compared.name, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False
    )
    _chance_axis(top, sweep)
    _bottom_axis(bottom, along)


def _places(along: Axis) -> list[int]:
    """Where each value stands on the bottom axis."""
    return [*map(int, along.values)] if along.numeric else [*range(len(along.values))]


def _plot(
    axes: "Axes", along: Axis, points: Sequence[tuple[float, float, float]], place: int
) -> "Line2D":
    """Draws one curve. Each point is a height, and the two ends of its shaded interval."""
    xs, ys, lows, highs = zip(
        *sorted((x, *point) for x, point in zip(_places(along), points, strict=True)), strict=True
    )
    marker = _MARKERS[place] if len(xs) <= _MOST_MARKERS else ""
    # Names have no order, so their line only leads the eye.
    style = "-" if along.numeric else ":"
    (line,) = axes.plot(xs, ys, style, color=COLOURS[place], marker=marker, ms=4, clip_on=False)
    axes.fill_between(xs, lows, highs, color=COLOURS[place], alpha=0.15, linewidth=0)
    return line


def _point(cell: Cell | None) -> tuple[float, float, float]:
    if cell is None:
        return nan, nan, nan
    win = cell.odds.win
    return (win, *cell.tally.interval) if cell.tally else (win, win, win)


def _curve(axes: "Axes", along: Axis, cells: Sequence[Cell | None], place: int) -> "Line2D":
    return _plot(axes, along, [*map(_point, cells)], place)


def _draw_difference(axes: "Axes", sweep: Sweep, compared: Axis, along: Axis) -> None:
    points = []
    for first, second in zip(*sweep.series(compared), strict=True):
        (a, a_low, a_high), (b, b_low, b_high) = _point(first), _point(second)
        # Newcombe's interval for a difference, which takes the two samples as independent.
        below, above = hypot(b - b_low, a_high - a), hypot(b_high - b, a - a_low)
        points.append((b - a, b - a - below, b - a + above))
    _plot(axes, along, points, len(COLOURS) - 1)
    gains = zip(sweep.differences(compared), _places(along), strict=True)
    if known := [(gain, x) for gain, x in gains if gain]:
        gain, x = max(known, key=lambda point: abs(point[0]))
        offset = (0, 6 if gain > 0 else -14)
        axes.annotate(
            signed_points(gain), (x, gain), offset, textcoords="offset points", ha="center"
        )
    before, after = map(shortened, compared.values)
    axes.set_title(f"What {after} gains over {before}", size=10, loc="left")
    axes.axhline(0, **GUIDE_LINE)
    axes.set_ylabel("Percentage points")
    axes.yaxis.set_major_formatter(
        lambda gain, _: f"{round(100 * gain, 9):+g}" if round(gain, 11) else "0"
    )
    axes.margins(y=0.2)
    axes.grid()


def _chance_axis(axes: "Axes", sweep: Sweep) -> None:
    axes.axhline(0.5, **GUIDE_LINE)
    axes.set(ylabel=sweep.base.profile.chance_label, ylim=_chance_limits(sweep))
    axes.yaxis.set_major_formatter(as_percent)
    axes.grid()


def _chance_limits(sweep: Sweep) -> tuple[float, float]:
    """Returns the range of the chance axis: 0 to 1, or one end if all chances lie there."""
    _, lows, highs = zip(*map(_point, sweep.cells), strict=True)
    if 0.75 < min(lows) < 1 - 1e-6:
        return 1 - 1.1 * (1 - min(lows)), 1
    return 0, 1.1 * max(highs) if 1e-6 < max(highs) < 0.25 else 1


def _bottom_axis(axes: "Axes", along: Axis) -> None:
    axes.set_xlabel(along.name)
    if along.numeric:
        ticks = 22 if max(_places(along)) < 1000 else 8
        axes.locator_params("x", integer=True, nbins=ticks, steps=[1, 2, 5, 10])
    else:
        name_columns(axes, along.values)
