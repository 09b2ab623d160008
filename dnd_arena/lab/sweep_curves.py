"""A sweep drawn as curves, and the difference between two of them."""

from collections.abc import Sequence
from math import hypot, nan
from typing import TYPE_CHECKING

from dnd_arena.core.chance_text import signed_points
from dnd_arena.lab.axes import Axis
from dnd_arena.lab.plots import COLOURS, GUIDE_LINE, as_percent, name_columns, shortened
from dnd_arena.lab.sweep import Cell, Sweep

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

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
    """A pair is compared first; then names, rather than numbers; then the fewer values."""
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
        _difference(bottom, sweep, compared, along)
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
    """Each point is a height, and the two ends of its interval."""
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


def _difference(axes: "Axes", sweep: Sweep, compared: Axis, along: Axis) -> None:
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
    """The whole range; or the end of it, if every chance is crowded there."""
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
