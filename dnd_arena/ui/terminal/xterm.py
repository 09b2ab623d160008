"""xterm's escapes for the mouse, pastes and the clipboard. blessed would send a query first."""

from binascii import b2a_base64

_MOUSE_MODES = (1000, 1002, 1006)  # clicks, drags, and their extended encoding
_BRACKETED_PASTE = 2004


def mouse_reports(on: bool) -> str:
    return "".join(_mode(number, on) for number in _MOUSE_MODES)


def bracketed_paste(on: bool) -> str:
    return _mode(_BRACKETED_PASTE, on)


def copy_to_clipboard(text: str) -> str:
    """OSC 52. A terminal that does not allow it gives no sign."""
    return f"\x1b]52;c;{b2a_base64(text.encode(errors='replace'), newline=False).decode()}\x07"


def _mode(number: int, on: bool) -> str:
    return f"\x1b[?{number}{'h' if on else 'l'}"
