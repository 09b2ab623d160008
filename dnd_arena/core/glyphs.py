"""The characters beyond ASCII that screens may draw, each with its ASCII substitute.

All are one cell wide and are in the Linux console's font.
"""

import unicodedata
from functools import lru_cache

_SUBSTITUTES = {
    "─": "-", "│": "|", "┌": "+", "┐": "+", "└": "+", "┘": "+", "├": "+", "┤": "+", "┬": "+",
    "┴": "+", "┼": "+", "═": "=", "║": "|", "╔": "+", "╗": "+", "╚": "+", "╝": "+",
    "█": "#", "▓": "%", "▒": ":", "░": ".", "▀": '"', "▄": "_", "▌": "|", "▐": "|", "■": "#",
    "·": ".", "•": "*", "○": "o", "♦": "*", "±": "~", "…": "~",
    "►": ">", "◄": "<", "▲": "^", "▼": "v", "→": ">", "←": "<", "↑": "^", "↓": "v",
}  # fmt: skip
GLYPHS = "".join(_SUBSTITUTES)
_TO_ASCII = str.maketrans(_SUBSTITUTES)


def encodable(text: str, encoding: str, ascii_frames: bool = False) -> str:
    """The text as near as the encoding can write it, in as many cells.

    `ascii_frames` replaces the glyphs whatever the encoding, and leaves other letters alone.
    """
    if text.isascii():
        return text
    if encoding.lower().replace("-", "") == "utf8":
        return text.translate(_TO_ASCII) if ascii_frames else text
    return "".join(
        _nearest_encodable(character, encoding) for character in text.translate(_TO_ASCII)
    )


@lru_cache(maxsize=4096)
def _nearest_encodable(character: str, encoding: str) -> str:
    if character.encode(encoding, errors="ignore"):
        return character
    from wcwidth import wcwidth

    cells = max(wcwidth(character), 0)
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() and cells == 1 else "?" * cells
