"""A sweep laid out in text: a table for one field, a heat map for two."""

from collections.abc import Sequence
from math import ceil

from dnd_arena.core.chances import (
    MOST_DECIMALS,
    cell_text,
    fine_percent,
    interval_text,
    points_at_most,
    signed_points,
)
from dnd_arena.core.dice import Seed
from dnd_arena.core.tables import bar, table
from dnd_arena.core.text import Role, Text, plural, unstyled
from dnd_arena.core.typeset import clip, fit, width_of
from dnd_arena.lab.reports.odds import side_lines, sides_as_used
from dnd_arena.lab.sweep import Sweep

_LABEL_LIMIT = 24


def sweep_method(sweep: Sweep, series: Seed) -> str:
    """How the cells were worked out, for a heading."""
    if sweep.exact:
        return "exact odds"
    most = max(tally.n for tally in sweep.tallies)
    reach = points_at_most(max(tally.error for tally in sweep.tallies))
    bound = "" if all(tally.n == most for tally in sweep.tallies) else "up to "
    return (
        f"{bound}{plural(most, *sweep.base.profile.match_noun)} a cell from seed {series.text}; "
        f"95% intervals reach up to {reach} either way"
    )


def sweep_sides(sweep: Sweep) -> list[Text]:
    """Each side with its numbers: once, or for the first and last cell if they vary."""
    if sweep.base.find_mode().side_heading:  # such sides are too long to show more than once
        point = next(sweep.points())
        varied = " and ".join(map("{0.name}={1}".format, sweep.axes, point))
        return [*sides_as_used(sweep.job_at(point)), Role.MUTED(f"Shown with {varied}.")]
    cells, lines = sweep.sides_as_used(), list[Text]()
    for seat, given in enumerate(side_lines(sweep.heading_job())):
        first, last = cells[0][seat], cells[-1][seat]
        if all(cell[seat] == first for cell in cells):
            lines += [given, *(f"   {numbers}" for numbers in first)]
        else:
            lines += [
                given,
                f"   First cell: {'; '.join(first)}",
                f"   Last cell: {'; '.join(last)}",
            ]
    return lines


def sweep_table(sweep: Sweep) -> list[Text]:
    """The finished rows of a sweep of one field."""
    (axis,) = sweep.axes
    draws = any(cell.odds.draw for cell in sweep.cells)
    rows: list[Sequence[Text]] = [
        (
            clip(value, _LABEL_LIMIT),
            Role.STRONG(fine_percent(cell.odds.win, cell.interval)),
            bar(cell.odds.win, 1, 30 if sweep.exact else 16, Role.SIDE_A),
            *([fine_percent(cell.odds.draw)] if draws else []),
            interval_text(cell.interval),
        )
        for value, cell in zip(axis.values, sweep.cells, strict=False)
    ]
    wins = sweep.base.profile.outcome_labels[0]
    header = (axis.name, wins, "", *["Draw"] * draws, "" if sweep.exact else "95% interval")
    return table(rows, header, f"{'>' if axis.numeric else '<'}><>>")


class HeatLayout:
    """How a sweep of two fields fits a width. Columns with long names are numbered instead."""

    def __init__(self, sweep: Sweep, width: int, numbers: bool = True, widest: int = 9) -> None:
        """Without `numbers` the cells are only shaded, and can be narrower."""
        self._down, self._across = _, across = sweep.axes
        self._width = width
        names = (self._down.name, *self._down.values)
        self.margin = min(max(map(width_of, names)), _LABEL_LIMIT) + 1
        room, count = width - self.margin, len(across.values)
        longest = max(map(width_of, across.values))
        self.numbered = not across.numeric and (longest + 1) * count > room
        self.headings = [str(n + 1) for n in range(count)] if self.numbered else across.values
        # A cell is as wide as ">99.9" and a space, and gets more decimals where there is room.
        self._decimals = min(max(room // count - 5, 1), MOST_DECIMALS)
        texts = (self.number(cell.odds.win) for cell in sweep.cells if numbers)
        least = 1 + max(2, *map(len, texts), *map(width_of, self.headings))
        self.cell = max(least, min(room // count, widest))
        self.columns = max(room // self.cell, 1)  # that fit side by side

    def number(self, chance: float | None) -> str:
        return cell_text(chance, self._decimals)

    def label(self, text: Text) -> Text:
        return fit(text, self.margin - 1, ">" if self._down.numeric else "<"), " "

    def heading(self, columns: Sequence[int]) -> Text:
        names = "".join(self.padded(self.headings[column]) for column in columns)
        return self.label(Role.MUTED(self._down.name)), Role.MUTED(names)

    def bands(self) -> list[range]:
        """The columns, in as few even groups as will fit."""
        columns = range(len(self._across.values))
        size = ceil(len(columns) / ceil(len(columns) / self.columns))
        return [columns[start : start + size] for start in columns[::size]]

    def legend(self) -> list[Text]:
        if not self.numbered:
            return []
        names = [(Role.MUTED(f"{n}."), " ", name) for n, name in enumerate(self._across.values, 1)]
        abreast = max(self._width // (max(map(width_of, names)) + 2), 1)
        return table([names[start : start + abreast] for start in range(0, len(names), abreast)])

    def padded(self, text: str) -> str:
        return unstyled(fit((" ", text), self.cell, "^" if self.cell > 3 else ">"))


def difference_table(sweep: Sweep) -> list[Text]:
    """If one of two fields has just two values: what the second gains over the first."""
    pair = next((axis for axis in sweep.axes if len(axis.values) == 2), None)
    if pair is None:
        return []
    (along,) = (axis for axis in sweep.axes if axis != pair)
    first, second = (clip(value, _LABEL_LIMIT) for value in pair.values)
    columns = zip(along.values, *sweep.series(pair), sweep.differences(pair), strict=True)
    largest = max(abs(gain or 0) for gain in sweep.differences(pair))
    rows: list[Sequence[Text]] = [
        (
            clip(value, _LABEL_LIMIT),
            fine_percent(before.odds.win),
            fine_percent(after.odds.win),
            role(signed_points(gain)),
            role("■" * round(12 * abs(gain) / (largest or 1))),
        )
        for value, before, after, gain in columns
        if before and after and gain is not None
        for role in [Role.GOOD if gain > 0 else Role.BAD if gain < 0 else Role.MUTED]
    ]
    header = (along.name, first, second, "Points", "")
    title = Role.TITLE(f"What {pair.name} {pair.values[1]} gains over {pair.values[0]}")
    return [title, *table(rows, header, f"{'>' if along.numeric else '<'}>>><", 80)] if rows else []
