"""A chart of a bout's or a run's value, round by round, with the mistakes marked."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil, floor
from typing import NamedTuple

from dnd_arena.core.text import Role
from dnd_arena.modes.gauntlet.review import NOTICEABLE, BoutReview, ReviewedChoice
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Block, Widget

_AXIS = 5


class _Bar(NamedTuple):
    label: str
    value: float
    cost: float
    steps: list[int]


def _round_of(choice: ReviewedChoice) -> int:
    return choice.bout.round


class ValueChart(Widget):
    """Draws a bar for each round's value, with the cost of its mistake hatched on top."""

    flexible = True

    def __init__(self, reviews: Sequence[BoutReview], marked_step: int | None) -> None:
        self._marked, self._whole_run = marked_step, len(reviews) > 1
        self._bars = [] if self._whole_run else [_Bar("start", reviews[0].expected, 0, [])]
        for review in reviews:
            for place, (number, group) in enumerate(groupby(review.choices, _round_of)):
                label, choices = str(number), list(group)
                if self._whole_run:
                    label = "" if place else str(review.number)
                self._bars.append(
                    _Bar(
                        label,
                        choices[-1].value,
                        sum(each.cost for each in choices),
                        [each.step for each in choices],
                    )
                )

    def height(self, width: int) -> int:
        return 4

    def draw(self, canvas: Canvas) -> None:
        bars, rows = self._fitted(canvas.width - _AXIS), canvas.height - 1
        if not bars:
            return
        top = ceil(max(bar.value + bar.cost for bar in bars))
        bottom = floor(min(bar.value for bar in bars))
        bottom -= max((top - bottom) // 6, 1)
        if self._whole_run and top > 0:  # otherwise a death would flatten the other bars
            bottom = max(bottom, 0)
        canvas.put(0, 0, Role.MUTED(f"{top:>{_AXIS - 1}}"))
        canvas.put(0, rows - 1, Role.MUTED(f"{bottom:>{_AXIS - 1}}"))
        pitch = min((canvas.width - _AXIS) // len(bars), 6)
        thick, free_from = max(pitch - 1, 1), 0
        for place, bar in enumerate(bars):
            x, scale = _AXIS + place * pitch, 2 * rows / (top - bottom)
            halves = max(round((bar.value - bottom) * scale), 1)
            lost = ceil(halves / 2) + max(round(bar.cost * scale / 2), 1) * (bar.cost >= NOTICEABLE)
            role = (
                Role.KEY
                if self._marked in bar.steps
                else Role.BAD
                if bar.value < 0
                else Role.SIDE_A
            )
            for y in range(rows):
                if 2 * y < halves:
                    mark = role(("█" if 2 * y + 1 < halves else "▄") * thick)
                    canvas.put(x, rows - 1 - y, mark)
                elif y < lost:
                    canvas.put(x, rows - 1 - y, Role.WARNING("░" * thick))
            label = bar.label if len(bar.label) < pitch or bar.label.isdecimal() else "0"
            if label and x >= free_from:
                free_from = canvas.put(x, rows, Role.MUTED(label.center(thick).rstrip())) + 1

    def blocks(self) -> Iterable[Block]:
        if self._whole_run:
            return ()
        return [Block(["Value by round: " + ", ".join(f"{bar.value:z.1f}" for bar in self._bars)])]

    def _fitted(self, width: int) -> list[_Bar]:
        """Returns the bars, with neighbours merged if there are more bars than columns."""
        size = ceil(len(self._bars) / width) or 1
        groups = (self._bars[at : at + size] for at in range(0, len(self._bars), size))
        return [
            _Bar(
                next((bar.label for bar in group if bar.label), ""),
                group[-1].value,
                sum(bar.cost for bar in group if bar.cost >= 1 or not self._whole_run),
                [step for bar in group for step in bar.steps],
            )
            for group in groups
        ]
