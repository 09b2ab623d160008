"""Numbers three rows tall, and the dice that show them."""

from collections.abc import Iterable

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import fit
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Block, Widget

# Side by side, three columns each. ASCII has no half blocks, so it gets seven segments.
_BLOCKS = (
    "█▀█ ▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ",
    "█ █  █  █▀▀  ▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ",
)
_SEGMENTS = (
    " _       _   _       _   _   _   _   _  ",
    "| |  |   _|  _| |_| |_  |_    | |_| |_| ",
    "|_|  |  |_   _|   |  _| |_|   | |_|  _| ",
)
DIE_WIDTH = 11


def big_number(number: int, ascii_only: bool) -> list[str]:
    places = [4 * int(digit) for digit in str(number)]
    font = _SEGMENTS if ascii_only else _BLOCKS
    return [" ".join(row[place : place + 3] for place in places) for row in font]


class BigDice(Widget):
    """Two d20s, each with a word under it. Plain mode leaves them out."""

    def __init__(self, dice: tuple[int, int], words: tuple[Text, Text], ascii_only: bool) -> None:
        self._dice, self._words, self._ascii_only = dice, words, ascii_only

    def height(self, width: int) -> int:
        return 5

    def draw(self, canvas: Canvas) -> None:
        inside, edge = DIE_WIDTH - 2, Role.FRAME
        for x, face, word in zip((0, DIE_WIDTH), self._dice, self._words, strict=True):
            role = Role.CRITICAL if face == 20 else Role.STRONG
            canvas.put(x, 0, edge(f"┌{'─' * inside}┐"))
            for y, row in enumerate(big_number(face, self._ascii_only), 1):
                canvas.put(x, y, (edge("│"), fit(role(row), inside, "^"), edge("│")))
            canvas.put(x, 4, edge(f"└{'─' * inside}┘"))
            canvas.put(x + 2, 4, word)

    def blocks(self) -> Iterable[Block]:
        return ()
