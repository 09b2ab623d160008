"""A part's odds as text. A sweep of parts shows the mode's own figure, since most are won."""

from collections.abc import Sequence
from math import nan
from pathlib import Path

from dnd_arena.core.chances import fine_percent
from dnd_arena.core.mode import Part
from dnd_arena.core.tables import COLUMN_GAP, bar, table
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import clip, width_of
from dnd_arena.lab.job import Job
from dnd_arena.lab.parts import PartSweep
from dnd_arena.lab.plots import COLOURS, MOST_LABELS, name_columns, plot_to_file, ticks
from dnd_arena.lab.reports.odds import side_lines

_LABEL_LIMIT = 24


def part_sides(job: Job, part: Part) -> list[Text]:
    """Each side as it was given, and under it the numbers that the rules made of it."""
    pairs = zip(side_lines(job), part.sides_as_used(), strict=True)
    return [line for given, used in pairs for line in (given, *(f"   {each}" for each in used))]


def _main_figure(sweep: PartSweep) -> tuple[str, list[list[float | None]]]:
    """The label of the first figure, and its values: a row for each value of the first axis."""
    key, label = next(iter(sweep.part_odds.figures.items()))
    rows = sweep.series(sweep.axes[0])
    return label, [[getattr(cell.odds, key) if cell else None for cell in row] for row in rows]


def part_sweep_table(sweep: PartSweep, width: int) -> list[Text]:
    return _one_axis_table(sweep) if len(sweep.axes) == 1 else _two_axes(sweep, width)


def _one_axis_table(sweep: PartSweep) -> list[Text]:
    (axis,), labels = sweep.axes, sweep.part_odds.figures.values()
    figures = [list(sweep.figures(cell.odds).values()) for cell in sweep.cells]
    most = max(first for first, *_ in figures)
    rows: list[Sequence[Text]] = [
        (
            clip(value, _LABEL_LIMIT),
            fine_percent(cell.odds.win),
            *(f"{each:z.2f}" for each in reversed(own)),
            bar(own[0], most, 16, Role.SIDE_B),
        )
        for value, cell, own in zip(axis.values, sweep.cells, figures, strict=False)
    ]
    header = axis.name, "Wins", *reversed(list(labels)), ""
    return table(rows, header, ("<", ">")[axis.numeric] + ">" * (len(labels) + 1))


def _two_axes(sweep: PartSweep, width: int) -> list[Text]:
    """The longer axis runs down the page. The other is cut into as many tables as it needs."""
    (down, across), (label, grid) = sweep.axes, _main_figure(sweep)
    if len(across.values) >= len(down.values):
        down, across, grid = across, down, [list(row) for row in zip(*grid, strict=True)]
    headings: list[Text] = [clip(value, _LABEL_LIMIT) for value in across.values]
    if len(headings) == 2 and across.field != sweep.part_odds.opponent:
        headings.append("Change")
        grid = [[a, b, None if a is None or b is None else b - a] for a, b in grid]
    names: list[Text] = [clip(value, _LABEL_LIMIT) for value in down.values]
    room = width - max(map(width_of, names))
    abreast = max(room // (max(6, *map(width_of, headings)) + COLUMN_GAP), 1)
    lines: list[Text] = [Role.TITLE(f"{label}, by {down.name} and {across.name}")]
    for band in (slice(start, start + abreast) for start in range(0, len(headings), abreast)):
        rows: list[list[Text]] = [
            [name, *("" if each is None else f"{each:z.2f}" for each in row[band])]
            for name, row in zip(names, grid, strict=True)
        ]
        lines += ["", *table(rows, ["", *headings[band]], "<" + ">" * abreast)]
    return lines


def write_part_plot(sweep: PartSweep, caption: Sequence[str], path: Path) -> None:
    """Saves a plot of the sweep's main figure: bars for one axis, or a heat map for two."""
    down, (label, rows) = sweep.axes[0], _main_figure(sweep)
    grid = [[nan if each is None else each for each in row] for row in rows]
    title = f"{label}, by {' and '.join(axis.name for axis in sweep.axes)}"
    with plot_to_file(path, title, caption, 2.8 + 0.2 * min(len(grid), 2 * MOST_LABELS)) as figure:
        axes = figure.add_subplot()
        if len(sweep.axes) == 1:
            axes.barh(range(len(grid)), [row[0] for row in grid], color=COLOURS[0])
            axes.set(xlabel=label, ylim=(len(grid) - 0.4, -0.6))
        else:
            image = axes.imshow(grid, cmap="Reds", aspect="auto", interpolation="nearest")
            figure.colorbar(image, label=label, fraction=0.04, pad=0.02)
            name_columns(axes, sweep.axes[1].values)
            axes.set(xlabel=sweep.axes[1].name)
        axes.set_yticks(*ticks(down.values, 2 * MOST_LABELS))
        axes.set(ylabel=down.name)
