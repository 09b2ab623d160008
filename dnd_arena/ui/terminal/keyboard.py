"""Decodes the text that a terminal sends into inputs. What is not understood is dropped whole."""

import re
from collections.abc import Mapping
from math import inf

from dnd_arena.core.text import printable
from dnd_arena.ui.terminal.inputs import Click, Drag, Input, Key, Pasted, Wheel

ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

_CONTROLS = {
    "\r": "enter", "\n": "enter", "\r\n": "enter", "\t": "tab", "\x7f": "backspace",
    "\b": "backspace", ESC: "esc", "\x0c": "ctrl-l",
}  # fmt: skip
_SHELL_EDITING_KEYS = {
    "\x01": "home", "\x05": "end", "\x02": "left", "\x06": "right", "\x04": "delete",
    "\x0b": "ctrl-k", "\x15": "ctrl-u", "\x17": "ctrl-w", f"{ESC}\x7f": "ctrl-w",
    f"{ESC}b": "word-left", f"{ESC}[1;3D": "word-left", f"{ESC}[1;5D": "word-left",
    f"{ESC}f": "word-right", f"{ESC}[1;3C": "word-right", f"{ESC}[1;5C": "word-right",
}  # fmt: skip
_CURSOR_KEYS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_TILDE_KEYS = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
# In application mode the keypad sends ESC O and a letter; a VT52's sends ESC ? and the same letter.
_KEYPAD = dict(zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)) | {"M": "enter"}
SEQUENCES = {
    **_SHELL_EDITING_KEYS,
    **{f"{ESC}{lead}{final}": name for lead in "[O" for final, name in _CURSOR_KEYS.items()},
    **{f"{ESC}[{number}~": name for number, name in _TILDE_KEYS.items()},
    **{f"{ESC}{lead}{final}": name for lead in "O?" for final, name in _KEYPAD.items()},
    f"{ESC}[Z": "backtab",
}

_TOKEN = r"""
    \r\n | [^\x1b]
    | \x1b(?:
        \[M(?:[^\x1b]{3}|[^\x1b]{0,2}(?=\x1b))      # a mouse report in the old encoding
        | \[\[.                                     # a function key on the Linux console
        | \[[0-9]+\$(?!y)                           # a key with Shift on rxvt
        | \[(?![M\[])[0-?]*+[ -/]*+(?:[^\x1b]|(?=\x1b))
        | [O?][0-9;]*+(?:[^\x1b]|(?=\x1b))
        | [\]PX^_][^\x07\x1b]*+(?:\x07|\x1b\\|(?=\x1b[^\\]))   # a string, such as a title
        | (?![\[O?\]PX^_])[ -/]*+(?:[^\x1b]|(?=\x1b))
    )
"""
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})M", re.ASCII)
_OLD_MOUSE = re.compile(r"\x1b\[M([ -\x7f\udc80-\udcff]{3})")
_CTRL, _MOTION, _WHEEL = 16, 32, 64

# Seconds of silence.
_ALT_WAIT = 0.04  # after which ESC and a letter are two keys, not Alt and the letter
_ESC_WAIT = 0.1  # after which a lone ESC is the Esc key
_SLOW_ESC_WAIT = 0.5  # the same, once the link has been seen to split a key
_NOISE_WAIT = 0.8  # after which the start of something that is no key is dropped
_STALL = 5.0  # for which the rest of a key or a paste may still come


class Keyboard:
    """This turns a terminal's text into inputs. `terminal_keys` names its unusual sequences."""

    def __init__(self, terminal_keys: Mapping[str, str] | None = None) -> None:
        own = terminal_keys or {}
        self._names = {**SEQUENCES, **own, **_CONTROLS}
        longest_first = sorted((key for key in own if len(key) > 1), key=len, reverse=True)
        alternatives = [*map(re.escape, longest_first), _TOKEN]
        self._token = re.compile("|".join(alternatives), re.VERBOSE | re.DOTALL)
        # What follows ESC in a key.
        self._leads = {"[", "O", *(key[1] for key in longest_first if key[0] == ESC)}
        self._pending = ""
        self._heard_at = self._esc_at = -inf
        self._esc_wait = _ESC_WAIT
        self._late = False  # the ESC that begins `_pending` has already acted as the Esc key
        self._pointer = (0, 0)

    def wait(self, now: float) -> float | None:
        """Return the seconds until `feed` must be called again, with "" if nothing has come."""
        if not self._pending:
            return None
        if self._pending == ESC:
            patience = self._esc_wait
        elif self._pending[1] in self._leads and not self._may_be_a_capital_o():
            patience = _STALL
        else:
            patience = _NOISE_WAIT
        return max(self._heard_at + patience - now, 0)

    def feed(self, text: str, now: float = 0) -> list[Input]:
        """Returns the inputs that the text completes. An unfinished escape waits for the rest."""
        if not text:
            return self._give_up(now) if self.wait(now) == 0 else []
        inputs: list[Input] = []
        if text[0] in self._leads:
            if now - self._esc_at < _STALL:
                self._pending, self._late = ESC, True
        elif self._pending == ESC and now - self._heard_at >= _ALT_WAIT:
            inputs = self._give_up(now)
        self._heard_at, self._esc_at = now, -inf
        return inputs + self._decode_all(self._pending + text)

    def _may_be_a_capital_o(self) -> bool:
        return self._late and self._pending == f"{ESC}O"

    def _give_up(self, now: float) -> list[Input]:
        """Stop waiting for the rest of a sequence: a lone ESC is the Esc key, and more is noise."""
        keys: list[Input] = [Key("O")] if self._may_be_a_capital_o() else []
        if self._pending == ESC:
            keys, self._esc_at = [Key("esc")], now
        self._pending, self._late = "", False
        return keys

    def _decode_all(self, text: str) -> list[Input]:
        inputs: list[Input] = []
        at = 0
        while token := self._token.match(text, at):
            decoded, end = self._decode(token[0]), token.end()
            if token[0] == _PASTE_START:
                if (end := text.find(_PASTE_END, at)) < 0:
                    break
                decoded, end = Pasted(text[token.end() : end]), end + len(_PASTE_END)
            if self._late:  # Esc has changed the screen, so this key is no longer meant for it
                self._late, self._esc_wait = False, _SLOW_ESC_WAIT
            elif decoded is not None:
                inputs.append(decoded)
            at = end
        self._pending = text[at:]
        return inputs

    def _decode(self, token: str) -> Input | None:
        if token in self._names:
            return Key(self._names[token]) if self._names[token] else None
        if report := _MOUSE.fullmatch(token):
            return self._mouse_input(*map(int, report.groups()))
        if report := _OLD_MOUSE.fullmatch(token):
            return self._mouse_input(
                *(byte - 32 for byte in report[1].encode(errors="surrogateescape"))
            )
        return Key(token) if printable(token) == token else None

    def _mouse_input(self, button: int, column: int, row: int) -> Input | None:
        x, y = column - 1, row - 1
        (last_x, last_y), self._pointer = self._pointer, (x, y)
        if button & _WHEEL:
            return None if button & 2 else Wheel(1 if button & 1 else -1)
        if button & _MOTION:
            return Drag(x - last_x, y - last_y) if button & _CTRL else None
        return Click(x, y, right=button == 2) if button in (0, 2) else None
