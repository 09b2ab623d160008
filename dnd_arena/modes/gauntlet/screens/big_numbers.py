"""Draws numbers three rows tall, and the dice that show them."""

from collections.abc import Iterable, Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import fit, width_of
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import Block, Widget

# The digits lie side by side, three columns each. ASCII lacks half blocks, so it uses segments.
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
DIE_WIDTH = 9


def big_number(number: int, ascii_only: bool) -> list[str]:
    places = [4 * int(digit) for digit in str(number)]
    font = _SEGMENTS if ascii_only else _BLOCKS
    return [" ".join(row[place : place + 3] for place in places) for row in font]


class BigDice(Widget):
    """Draws the d20s, each with its key above and a word below. Plain mode leaves them out."""

    def __init__(
        self, dice: Sequence[int], words: Sequence[Text], ascii_only: bool, numbered: bool = False
    ) -> None:
        self._dice, self._words = dice, words
        self._ascii_only, self._numbered = ascii_only, numbered

    def height(self, width: int) -> int:
        return 5

    def draw(self, canvas: Canvas) -> None:
        inside, edge = DIE_WIDTH - 2, Role.FRAME
        for place, (face, word) in enumerate(zip(self._dice, self._words, strict=False)):
            die = canvas.part(place * (DIE_WIDTH - 1), 0, DIE_WIDTH, 5)
            role = Role.CRITICAL if face == 20 else Role.STRONG
            die.put(0, 0, edge(f"{'┬' if place else '┌'}{'─' * inside}┐"))
            for y, row in enumerate(big_number(face, self._ascii_only), 1):
                die.put(0, y, (edge("│"), fit(role(row), inside, "^"), edge("│")))
            die.put(0, 4, edge(f"{'┴' if place else '└'}{'─' * inside}┘"))
            die.put((DIE_WIDTH - width_of(word)) // 2, 4, word)
            if self._numbered:
                die.put(3, 0, Role.KEY(f" {place + 1} "))
                die.clickable(Key(str(place + 1)))

    def blocks(self) -> Iterable[Block]:
        return ()
