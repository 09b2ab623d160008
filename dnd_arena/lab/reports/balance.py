"""A mode's balance as text, as JSON and as a plot."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from dnd_arena.core.tables import table
from dnd_arena.core.text import Role, Text
from dnd_arena.lab.balance import Balance, Column, Target
from dnd_arena.lab.plots import COLOURS, as_percent, plot_to_file, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_VERDICTS = {True: Role.GOOD("met"), False: Role.BAD("MISSED"), None: Role.MUTED("no data")}
_ROW_INCHES = 0.17


def _figure(target: Target) -> str:
    return _cell(target.figure, "z.1%" if target.is_share else ",g")


def _cell(value: object, style: str) -> str:
    return "-" if value is None else format(value, style)


def balance_report(balance: Balance) -> list[Text]:
    """The tables, and last the targets, where they stay in sight."""
    lines: list[Text] = []
    for key, (title, columns) in balance.headings.items():
        rows = [
            [row["name"], *(_cell(row[each.key], each.style) for each in columns)]
            for row in balance.tables[key]
        ]
        align = "<" + "".join(">" if each.style else "<" for each in columns)
        lines += [*table(rows, [title, *(each.heading for each in columns)], align), ""]
    if balance.remarks:
        lines += [*table(balance.remarks, ["Out of line", "", ""]), ""]
    if targets := balance.targets:
        figures = [(t.name, _figure(t), f"{t.n:,}", t.wanted, _VERDICTS[t.met]) for t in targets]
        lines += table(figures, ["Measure", "Figure", "Of", "Target", ""], "<>>")
        lines += ["", f"Targets met: {sum(bool(each.met) for each in targets)} of {len(targets)}."]
    return lines


def balance_json(balance: Balance) -> dict[str, Any]:
    targets = [
        {"name": each.name, "figure": each.figure, "n": each.n, "target": each.wanted}
        | {"least": each.least, "most": each.most, "under": each.under, "met": each.met}
        for each in balance.targets
    ]
    about = {"mode": balance.mode, "n": balance.n, "seed": balance.seed, "parts": balance.parts}
    remarks = [each._asdict() for each in balance.remarks]
    return about | {"met": balance.met, "targets": targets, **balance.tables, "remarks": remarks}


def write_balance_plot(balance: Balance, title: str, caption: str, path: Path) -> None:
    """One panel for the targets that are shares, and one for each plotted column of a table."""
    shares = [each for each in balance.targets if each.is_share and each.figure is not None]
    panels = [
        (column, values)
        for key, (_, columns) in balance.headings.items()
        for column in columns
        if column.plotted and (values := _values(balance.tables[key], column))
    ]
    heights = [len(each) + 5 for each in (shares, *(values for _, values in panels))]
    with plot_to_file(path, title, [caption], 1 + _ROW_INCHES * sum(heights)) as figure:
        first, *others = figure.subplots(len(heights), squeeze=False, height_ratios=heights).flat
        _draw_targets(first, shares)
        for axes, (column, values) in zip(others, panels, strict=True):
            axes.barh(range(len(values)), list(values.values()), color=COLOURS[0])
            _label(axes, [shortened(name) for name in values], column.plotted, "%" in column.style)


def _values(rows: list[dict[str, Any]], column: Column) -> dict[str, float]:
    known = [row for row in rows if row[column.key] is not None]
    return {row["name"]: row[column.key] for row in sorted(known, key=lambda r: -r[column.key])}


def _draw_targets(axes: "Axes", targets: list[Target]) -> None:
    for place, target in enumerate(targets):
        low, high = target.least or 0, target.most or target.under or 1
        axes.barh(place, high - low, left=low, color="#dddddd")
        colour, marker = (COLOURS[0], "o") if target.met else (COLOURS[1], "X")
        axes.plot([target.figure or 0], [place], marker, color=colour, clip_on=False)
    _label(axes, [each.name for each in targets], "Each figure, and its target in grey", True)


def _label(axes: "Axes", names: list[str], measure: str, is_share: bool) -> None:
    axes.set_yticks(range(len(names)), names, size=8)
    axes.set(ylim=(max(len(names), 1) - 0.4, -0.6), xlabel=measure)
    axes.grid(axis="x")
    if is_share:
        axes.xaxis.set_major_formatter(as_percent)
