"""Turns a Windows console's key and mouse events into the text that a terminal would send."""

import codecs

from dnd_arena.ui.terminal.keyboard import ESC, SEQUENCES

_SEQUENCE_OF = {name: sequence for sequence, name in SEQUENCES.items()}
# By virtual-key code, which is the same on the number pad and in every layout.
_KEYS_WITHOUT_TEXT = {
    0x21: "pageup", 0x22: "pagedown", 0x23: "end", 0x24: "home", 0x25: "left", 0x26: "up",
    0x27: "right", 0x28: "down", 0x2E: "delete",
}  # fmt: skip
_WITH_CTRL = {"left": "word-left", "right": "word-right"}
_ALT_KEY = 0x12
_ALT, _CTRL, _SHIFT = 0x03, 0x0C, 0x10  # in an event's state of the modifiers
_MOVED, _WHEELED, _WHEELED_SIDEWAYS = 1, 4, 8  # in a mouse event's flags
_BUTTONS = {1: 0, 2: 2}  # the left and the right, as Windows and as xterm number them


class ConsoleEvents:
    def __init__(self) -> None:
        # A character beyond U+FFFF comes as two events.
        self._decoder = codecs.getincrementaldecoder("utf-16-le")("ignore")
        self._buttons = 0

    def key(self, down: bool, code: int, unit: str, modifiers: int, repeats: int = 1) -> str:
        """Return the text for a key event. `unit` is the UTF-16 unit that it types, or NUL."""
        if unit == "\0":
            name = _KEYS_WITHOUT_TEXT.get(code, "") if down else ""
            name = _WITH_CTRL.get(name, name) if modifiers & _CTRL else name
            return _SEQUENCE_OF.get(name, "") * repeats
        # What is typed by number, or pasted from outside the layout, comes as Alt is released.
        if not down and code != _ALT_KEY:
            return ""
        if unit == "\t" and modifiers & _SHIFT:
            return _SEQUENCE_OF["backtab"]
        text = self._decoder.decode(unit.encode("utf-16-le", "surrogatepass"))
        with_alt = down and code and modifiers & _ALT and not modifiers & _CTRL  # both is AltGr
        return (ESC + text if with_alt and text else text) * repeats

    def mouse(self, x: int, y: int, buttons: int, modifiers: int, flags: int) -> str:
        if flags & _WHEELED_SIDEWAYS:
            return ""
        if flags & _WHEELED:
            numbers = [65 if buttons & 0x8000_0000 else 64]  # the high word is a signed distance
        else:
            moved = bool(flags & _MOVED)
            reported = buttons if moved else buttons & ~self._buttons
            self._buttons = buttons
            extra = 32 * moved + 16 * bool(modifiers & _CTRL)
            numbers = [number + extra for bit, number in _BUTTONS.items() if reported & bit]
        return "".join(f"{ESC}[<{number};{x + 1};{y + 1}M" for number in numbers)
