"""The arena's floor: two fighters on the sand, under a crowd that reacts to their blows."""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from dnd_arena.core.splitmix import mix
from dnd_arena.core.text import Line, Role, Text, line
from dnd_arena.core.typeset import merged, width_of
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets.base import Block, Widget

SPRITE_ROWS = 5
LEAST_ROWS = SPRITE_ROWS + 3  # with the crowd, the wall and the ground

_GAP = 2  # columns from the middle to a fighter who stands back


class Mood(Enum):
    """Each value is the share of the crowd that reacts, in tenths, then how they look."""

    CALM = (1, " O ", Role.MUTED)
    CHEERING = (4, "\\o/", Role.GOOD)
    ROARING = (8, "\\O/", Role.GOLD)
    GASPING = (5, "(o)", Role.WARNING)
    MOURNING = (9, " . ", Role.FRAME)


class Figure(NamedTuple):
    """One fighter as it is drawn now."""

    rows: Sequence[Text]  # at most SPRITE_ROWS, facing the middle
    forward: int = 0  # columns towards the other fighter; negative recoils
    label: Text = ""  # floats behind its head, such as the damage that it took


class Sand(Widget):
    """`left` and `right` are drawn on the sand at each end. Plain mode gets only those two."""

    def __init__(
        self,
        fighters: tuple[Figure, Figure],
        mood: Mood = Mood.CALM,
        moment: int = 0,
        shout: Text = "",
        rows: int = LEAST_ROWS,
        left: Widget | None = None,
        right: Widget | None = None,
        end_width: int = 24,
    ) -> None:
        """A new `moment` moves the crowd. `shout` is written on the wall."""
        self._fighters, self._mood, self._moment, self._shout = fighters, mood, moment, shout
        self._rows, self._ends, self._end_width = rows, (left, right), end_width

    def height(self, width: int) -> int:
        return self._rows

    def draw(self, canvas: Canvas) -> None:
        width = canvas.width
        tiers = 1 + (canvas.height - LEAST_ROWS + 1) // 2
        for tier in range(tiers):
            canvas.put(0, tier, _crowd_row(width, tier, self._mood, self._moment % 4))
        canvas.put(0, tiers, Role.FRAME(("────┬────" * width)[:width]))
        if self._shout:
            canvas.put((width - width_of(self._shout)) // 2 - 1, tiers, (" ", self._shout, " "))
        spare = canvas.height - tiers - 1 - SPRITE_ROWS
        top = tiers + 1 + spare // 2
        for y in range(top + SPRITE_ROWS, canvas.height):
            canvas.put(0, y, _ground(width, y - top))
        for seat, figure in enumerate(self._fighters):
            _draw_figure(canvas, figure, top, on_left=seat == 0)
        for x, end in zip((1, width - self._end_width - 1), self._ends, strict=True):
            if end is not None:
                end.draw(canvas.part(x, top, self._end_width, SPRITE_ROWS))
        for seat, figure in enumerate(self._fighters):  # last, since an end's margin may reach it
            _draw_label(canvas, figure, top, on_left=seat == 0)

    def blocks(self) -> Iterable[Block]:
        return [block for end in self._ends if end is not None for block in end.blocks()]


def _columns(canvas: Canvas, figure: Figure, on_left: bool) -> range:
    width, middle = max(map(width_of, figure.rows), default=0), canvas.width // 2
    distance = _GAP - figure.forward
    left = middle - distance - width if on_left else middle + distance
    return range(left, left + width)


def _draw_figure(canvas: Canvas, figure: Figure, top: int, on_left: bool) -> None:
    left = _columns(canvas, figure, on_left).start
    for y, row in enumerate(figure.rows, top + SPRITE_ROWS - len(figure.rows)):
        x = left
        for span in line(row):
            # Margins are not drawn, so that a blade can reach into the other fighter's picture.
            margin = len(span.text) - len(span.text.lstrip())
            canvas.put(x + margin, y, span.role(span.text.strip()))
            x += width_of(span)


def _draw_label(canvas: Canvas, figure: Figure, top: int, on_left: bool) -> None:
    if figure.label:
        columns = _columns(canvas, figure, on_left)
        x = columns.start - width_of(figure.label) if on_left else columns.stop + 1
        canvas.put(x, top, figure.label)


@lru_cache(maxsize=64)
def _crowd_row(width: int, tier: int, mood: Mood, moment: int) -> Line:
    share, look, role = mood.value
    seats: list[Text] = [" " * (tier % 2)]
    for seat in range(width // 3):
        place = 1 + seat + 1000 * tier
        if mix(place) % 9 == 0:
            seats.append("   ")
        elif mix(place + 100_000 * (1 + moment * (mood is not Mood.CALM))) % 10 < share:
            seats.append(role(look))
        else:
            seats.append(Role.MUTED(" o "))
    return merged(line(seats))


@lru_cache(maxsize=32)
def _ground(width: int, row: int) -> Line:
    return line(Role.FRAME("".join(".·.,     "[mix(1 + x + 1000 * row) % 9] for x in range(width))))
