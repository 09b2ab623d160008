"""What plain mode prints: each screen once, and after that only what changes."""

from collections.abc import Sequence
from itertools import takewhile
from weakref import WeakKeyDictionary

from dnd_arena.core.text import Text, printable, unstyled
from dnd_arena.ui.machine import StateMachine
from dnd_arena.ui.screen import Hint, Screen
from dnd_arena.ui.widgets import Block, Scroll


class Transcript:
    def __init__(self) -> None:
        self._screen: Screen | None = None  # the one whose heading was printed last
        self._playing: Screen | None = None  # one whose log may have grown since it was printed
        self._printed: list[list[str]] = []
        self._logs: WeakKeyDictionary[Scroll, Sequence[Text]] = WeakKeyDictionary()

    def forget(self) -> None:
        """Have the screen printed whole again."""
        self._screen = None

    def new_lines(self, machine: StateMachine) -> list[str]:
        """What has not been printed yet. Call it after every input and every tick."""
        screen, delay = machine.screen, machine.screen.delay()
        left = None if screen.covers else self._playing
        lines = self._rest_of_log(left) if left and left is not screen else []
        self._playing = screen if delay is not None and screen.scroll else None
        lines += machine.take_notices()
        if screen.message:
            lines.append(unstyled(screen.message))
            screen.message = ""
        if delay != 0 and not machine.done:  # work between keys is printed when it is over
            lines += self._screen_lines(screen, awaits_input=delay is None)
        return [printable(text).rstrip() for text in lines]

    def _rest_of_log(self, screen: Screen) -> list[str]:
        """The last events of a screen that has been left, which come before the next heading."""
        lines = [
            text
            for block in screen.body().blocks()
            if block.log is not None
            for text in self._new_end(block.log, block.lines[: len(block.lines) - block.closing])
        ]
        return [*self._heading(screen), *lines] if lines else []

    def _heading(self, screen: Screen) -> list[str]:
        if screen is self._screen:
            return []
        self._screen, self._printed = screen, []
        return ["", f"== {screen.title} =="]

    def _screen_lines(self, screen: Screen, awaits_input: bool) -> list[str]:
        """Until there is something to type, only the logs."""
        hints = [*screen.line_hints(), Hint("?", "help")]
        prompt = "  ".join(f"[{hint.key}] {hint.label}" for hint in hints)
        lines = self._heading(screen)
        if lines and not awaits_input:
            lines.append(prompt)
        printed = []
        for block in (*screen.body().blocks(), Block([screen.status()]), Block([prompt])):
            if block.log is not None:
                lines += self._new_end(block.log, block.lines)
            elif awaits_input:
                rows = [text for text in map(unstyled, block.lines) if text]
                printed.append([_unpadded(row) for row in rows])
                if printed[-1] not in self._printed:
                    lines += self._changed_rows(rows) if block.by_row else rows
        if awaits_input:
            self._printed = printed
        return lines

    def _changed_rows(self, rows: list[str]) -> list[str]:
        """Those that the block's last printing lacked, under its title if it has one."""
        now = set(map(_unpadded, rows))
        before = max(self._printed, key=lambda block: len(now.intersection(block)), default=[])
        changed = [row for row in rows if _unpadded(row) not in before]
        titled = changed and rows[0].endswith(":") and rows[0] not in changed
        return [rows[0], *changed] if titled else changed

    def _new_end(self, log: Scroll, lines: Sequence[Text]) -> list[str]:
        pairs = zip(self._logs.get(log, ()), lines, strict=False)
        known = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        self._logs[log] = lines
        return [unstyled(text) for text in lines[known:]]


def _unpadded(row: str) -> str:
    """A row has not changed merely because its table's columns have moved."""
    return " ".join(row.split())
