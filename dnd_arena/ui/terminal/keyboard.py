"""From the text that a terminal sends to inputs. Whatever is not understood is dropped whole."""

import re

from dnd_arena.core.text import printable
from dnd_arena.ui.terminal.inputs import Click, Drag, Input, Key, Pasted, Wheel

ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

_CONTROLS = {
    "\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace",
    "\x15": "ctrl-u", ESC: "esc",
}  # fmt: skip
_CURSOR_KEYS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_TILDE_KEYS = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
SEQUENCES = {
    **{f"{ESC}{lead}{final}": name for lead in "[O" for final, name in _CURSOR_KEYS.items()},
    **{f"{ESC}[{number}~": name for number, name in _TILDE_KEYS.items()},
    f"{ESC}OM": "enter",
    f"{ESC}[Z": "backtab",
}

_TOKEN = re.compile(
    r"""
    \r\n | [^\x1b]
    | \x1b(?:
        \[M...                                      # a mouse report in the old encoding
        | \[\[.                                     # a function key on the Linux console
        | \[(?![M\[])[0-?]*+[ -/]*+(?:[^\x1b]|(?=\x1b))
        | O[0-9;]*+(?:[^\x1b]|(?=\x1b))
        | [\]PX^_][^\x07\x1b]*+(?:\x07|\x1b\\|(?=\x1b[^\\]))   # a string, such as a title
        | (?![\[O\]PX^_])[ -/]*+(?:[^\x1b]|(?=\x1b))
    )
    """,
    re.VERBOSE | re.DOTALL,
)
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})M", re.ASCII)
_CTRL, _MOTION, _WHEEL = 16, 32, 64


class Keyboard:
    def __init__(self) -> None:
        self._pending = ""
        self._pointer = (0, 0)

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of a sequence before calling `give_up`."""
        if not self._pending:
            return None
        return 0.04 if self._pending == ESC else 0.5

    def feed(self, text: str) -> list[Input]:
        text = self._pending + text
        inputs: list[Input] = []
        at = 0
        while token := _TOKEN.match(text, at):
            if token[0] == _PASTE_START:
                end = text.find(_PASTE_END, at)
                if end < 0:
                    break
                inputs.append(Pasted(text[token.end() : end]))
                at = end + len(_PASTE_END)
                continue
            if (decoded := self._decode(token[0])) is not None:
                inputs.append(decoded)
            at = token.end()
        self._pending = text[at:]
        return inputs

    def give_up(self) -> list[Input]:
        """Nothing more came: a lone escape was the Esc key, and anything longer was noise."""
        pending, self._pending = self._pending, ""
        return [Key("esc")] if pending == ESC else []

    def _decode(self, token: str) -> Input | None:
        if name := _CONTROLS.get(token.removesuffix("\n") or token) or SEQUENCES.get(token):
            return Key(name)
        if report := _MOUSE.fullmatch(token):
            return self._mouse(int(report[1]), int(report[2]) - 1, int(report[3]) - 1)
        return Key(token) if printable(token) == token else None

    def _mouse(self, button: int, x: int, y: int) -> Input | None:
        (last_x, last_y), self._pointer = self._pointer, (x, y)
        if button & _WHEEL:
            return None if button & 2 else Wheel(1 if button & 1 else -1)
        if button & _MOTION:
            return Drag(x - last_x, y - last_y) if button & _CTRL else None
        return Click(x, y, right=button == 2) if button in (0, 2) else None
