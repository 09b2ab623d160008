"""The characters beyond ASCII that screens may draw, each with its stand-in.

All are one cell wide and are in the Linux console's font.
"""

import unicodedata
from functools import lru_cache

_STAND_INS = {
    "─": "-", "│": "|", "┌": "+", "┐": "+", "└": "+", "┘": "+", "├": "+", "┤": "+", "┬": "+",
    "┴": "+", "┼": "+", "═": "=", "║": "|", "╔": "+", "╗": "+", "╚": "+", "╝": "+",
    "█": "#", "▓": "%", "▒": ":", "░": ".", "▀": '"', "▄": "_", "▌": "|", "▐": "|", "■": "#",
    "·": ".", "•": "*", "○": "o", "♦": "*", "±": "~", "…": "~",
    "►": ">", "◄": "<", "▲": "^", "▼": "v", "→": ">", "←": "<", "↑": "^", "↓": "v",
}  # fmt: skip
GLYPHS = "".join(_STAND_INS)
_TO_ASCII = str.maketrans(_STAND_INS)


def encodable(text: str, encoding: str) -> str:
    """The text as near as the encoding can write it, in as many cells."""
    if text.isascii() or encoding.lower().replace("-", "") == "utf8":
        return text
    return "".join(_nearest(character, encoding) for character in text.translate(_TO_ASCII))


@lru_cache(maxsize=4096)
def _nearest(character: str, encoding: str) -> str:
    if character.encode(encoding, errors="ignore"):
        return character
    from wcwidth import wcwidth

    cells = max(wcwidth(character), 0)
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() and cells == 1 else "?" * cells
