"""The table of commands that a screen declares.

The hint row, the keys in help, clicks on the hint row, key presses and the lines of plain mode
are all answered from that one table::

    def commands(self) -> Sequence[Command]:
        return [
            Command("↑↓", "move", self._move, values=UP_DOWN),
            Command("y", "yield", self._yield, words=["yield"], guard=Guard.RISKY),
            Command("Esc", "back", self._back, also="q r"),
        ]
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple, Protocol

from dnd_arena.core.fields import fold_name
from dnd_arena.ui.terminal.inputs import NAMED_KEYS
from dnd_arena.ui.widgets import Scroll, Widget

UP_DOWN = {"up": -1, "k": -1, "down": 1, "j": 1}
LEFT_RIGHT = {"left": -1, "right": 1}
ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}  # as (x, y)


class _Screen(Protocol):
    """This stands for `Screen`, whose module imports this one."""

    def body(self) -> Widget: ...


class Guard(Enum):
    """How carefully a key is checked for having been pressed by accident."""

    HARMLESS = auto()  # it can be undone, so every press counts
    FINAL = auto()  # a doubled or held key is ignored
    RISKY = auto()  # so is one that was pasted, or typed before the screen appeared


class Hint(NamedTuple):
    """A key and its label, as the hint row and help show them."""

    key: str
    label: str


class Command(NamedTuple):
    """One thing that a player can do on a screen. If two share a key, the first one acts."""

    key: str  # as it is shown: "t", "Enter", or a name for a group of keys such as "↑↓"
    label: str  # an empty label keeps the command out of the hint row and help
    action: Callable[..., _Screen | None] | None = None  # None lists a key handled elsewhere
    also: str = ""  # further keys that do the same, between spaces: "q space"
    words: Sequence[str] = ()  # lines that do the same in plain mode
    values: Mapping[str, object] | None = None  # for a group: what `action` gets for each key
    guard: Guard | None = None  # None leaves it to `Screen.is_final`
    only: Literal["keys", "lines", None] = None  # only full screen, or only plain mode

    def takes(self, key: str) -> bool:
        """Return whether pressing the key runs this command."""
        if self.action is None:
            return False
        if self.values is not None:
            return key in self.values
        return key in map(key_named, (self.key, *self.also.split()))

    def takes_word(self, text: str) -> bool:
        """Return whether a line of plain mode is one of this command's words."""
        return fold_name(text) in map(fold_name, self.words)

    def run(self, key: str = "") -> _Screen | None:
        """Run the action, and return the next screen or None."""
        assert self.action is not None
        return self.action() if self.values is None else self.action(self.values[key])


def key_named(word: str) -> str | None:
    """Return the key that a word in the hint row, or a line in plain mode, stands for."""
    word = word.strip().lower()
    if len(word) == 1 or word in NAMED_KEYS:
        return word
    return {"": "enter", "space": " ", "back": "esc", "escape": "esc"}.get(word)


def hints_of(commands: Iterable[Command], plain: bool) -> list[Hint]:
    """Return the hints to show for a table. Plain mode has no arrow keys, so it lists none."""
    if plain:
        listed = (c for c in commands if c.only != "keys" and c.key.isascii())
    else:
        listed = (c for c in commands if c.only != "lines")
    return [Hint(command.key, command.label) for command in listed if command.label]


def scrolling(scroll: Scroll, page_label: str = "") -> list[Command]:
    """Return commands that scroll by a row with the arrows, and by a page with Space."""
    return [
        Command("↑↓", "scroll", scroll.move, values=UP_DOWN, guard=Guard.HARMLESS),
        Command(
            "Space", page_label, lambda: scroll.move(scroll.page), guard=Guard.HARMLESS, only="keys"
        ),
    ]


def paging(noun: str, turn: Callable[[int], _Screen | None]) -> list[Command]:
    """Return commands that call `turn` with 1 for the next page, or -1 for the previous one."""
    steps = {**LEFT_RIGHT, "pageup": -1, "pagedown": 1, "<": -1, ">": 1}
    return [
        Command("←→", noun, turn, values=steps),
        Command(">", f"next {noun}", only="lines"),
        Command("<", f"previous {noun}", only="lines"),
    ]
