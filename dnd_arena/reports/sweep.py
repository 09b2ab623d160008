"""A sweep laid out in text: a table for one field, a heat map for two."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text, percent, unstyled
from dnd_arena.core.typeset import clip, fit, width_of
from dnd_arena.lab.sweep import Sweep
from dnd_arena.reports.odds import span_of
from dnd_arena.reports.tables import bar, table

_LABEL_LIMIT = 24
_WIDEST_CELL = 7


def sweep_table(sweep: Sweep) -> list[Text]:
    """The finished rows of a sweep of one field."""
    (axis,) = sweep.axes
    draws = any(cell.odds.draw for cell in sweep.cells)
    rows: list[Sequence[Text]] = [
        (
            clip(value, _LABEL_LIMIT),
            Role.STRONG(percent(cell.odds.win)),
            bar(cell.odds.win, 1, 30 if sweep.exact else 16, Role.SIDE_A),
            *([percent(cell.odds.draw)] if draws else []),
            span_of(cell.tally.interval) if cell.tally else "",
        )
        for value, cell in zip(axis.values, sweep.cells, strict=False)
    ]
    header = (axis.name, "A wins", "", *["Draw"] * draws, "" if sweep.exact else "95% interval")
    return table(rows, header, f"{'>' if axis.numeric else '<'}><>>")


class HeatLayout:
    """How a sweep of two fields fits a width. Columns with long names are numbered instead."""

    def __init__(self, sweep: Sweep, width: int) -> None:
        self._down, self._across = _, across = sweep.axes
        self._width = width
        names = (self._down.name, *self._down.values)
        self.margin = min(max(map(width_of, names)), _LABEL_LIMIT) + 1
        room, count = width - self.margin, len(across.values)
        longest = max(map(width_of, across.values))
        self.numbered = not across.numeric and (longest + 1) * count > room
        self.headings = [str(n + 1) for n in range(count)] if self.numbered else across.values
        figure = 3 if any(cell.odds.win == 1 for cell in sweep.cells) else 2
        least = 1 + max(figure, *map(width_of, self.headings))
        self.cell = max(least, min(room // count, _WIDEST_CELL))
        self.columns = max(room // self.cell, 1)  # that fit side by side

    def label(self, text: Text) -> Text:
        return fit(text, self.margin - 1, ">" if self._down.numeric else "<"), " "

    def heading(self, columns: Sequence[int]) -> Text:
        names = "".join(self.padded(self.headings[column]) for column in columns)
        return self.label(Role.MUTED(self._down.name)), Role.MUTED(names)

    def bands(self) -> list[range]:
        """The columns, in as many runs as it takes to fit them."""
        columns = range(len(self._across.values))
        return [columns[start : start + self.columns] for start in columns[:: self.columns]]

    def legend(self) -> list[Text]:
        if not self.numbered:
            return []
        names = [(Role.MUTED(f"{n}."), " ", name) for n, name in enumerate(self._across.values, 1)]
        abreast = max(self._width // (max(map(width_of, names)) + 2), 1)
        return table([names[start : start + abreast] for start in range(0, len(names), abreast)])

    def padded(self, text: str) -> str:
        after = (self.cell - 2) // 2
        return unstyled(fit(text + " " * min(after, self.cell - width_of(text)), self.cell, ">"))
