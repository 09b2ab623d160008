"""The inputs that a screen can get: keys, lines, pastes and the mouse."""

from typing import NamedTuple, TypeAlias

NAMED_KEYS = (
    *("enter", "esc", "tab", "backtab", "backspace", "delete"),
    *("ctrl-k", "ctrl-l", "ctrl-u", "ctrl-w", "word-left", "word-right"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
)


class Key(NamedTuple):
    name: str  # one printable character, or one of NAMED_KEYS


class Typed(NamedTuple):
    """A line of input in plain mode."""

    text: str


class Pasted(NamedTuple):
    text: str


class Click(NamedTuple):
    x: int
    y: int
    right: bool = False


class Drag(NamedTuple):
    """The pointer moved by this many cells with its button and Ctrl held."""

    dx: int
    dy: int


class Wheel(NamedTuple):
    steps: int  # negative is up


Input: TypeAlias = Key | Typed | Pasted | Click | Drag | Wheel
