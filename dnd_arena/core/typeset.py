"""Measuring, clipping, padding and wrapping text, in terminal cells."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from dnd_arena.core.glyphs import GLYPHS
from dnd_arena.core.text import Line, Role, Span, Text, line, printable

_UNUSUAL = re.compile(f"[^ -~{GLYPHS}]")
# Joiners and variation selectors change a cluster's width on some terminals and not on others.
_JOINERS = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f]")


def is_simple(text: str) -> bool:
    """Return whether every terminal draws each character of the text in one cell."""
    return not _UNUSUAL.search(text)


def cells(text: str) -> Sequence[str]:
    """Split text into one string for each terminal cell, dropping control characters.

    A wide character takes two cells, and the second is the empty string.
    """
    return _measured_cells(text) if _UNUSUAL.search(text) else text


@lru_cache(maxsize=1024)
def _measured_cells(text: str) -> tuple[str, ...]:
    import wcwidth  # slow to import, and most text is simple

    graphemes = wcwidth.iter_graphemes(_JOINERS.sub("", printable(text)))
    return tuple(cell for each in graphemes for cell in (each, "")[: wcwidth.width(each)])


def width_of(text: Text) -> int:
    if isinstance(text, str):
        return len(cells(text))
    if type(text) is Span:
        return len(cells(text.text))
    return _line_width(line(text))


def _line_width(spans: Line) -> int:
    return len(cells("".join([span.text for span in spans])))


def _split(text: str, width: int) -> tuple[str, str]:
    parts = cells(text)
    if 0 < width < len(parts) and not parts[width]:
        width -= 1
    return "".join(parts[:width]), "".join(parts[width:])


def clip(text: Text, width: int) -> Line:
    """Cut the text to at most `width` cells, ending it with an ellipsis if any was cut."""
    spans = line(text)
    if _line_width(spans) <= width:
        return spans
    shown, room = [], width - 1
    for span in spans if width > 0 else ():
        if (size := width_of(span.text)) > room:
            shown.append(Span(_split(span.text, room)[0] + "…", span.role))
            break
        shown.append(span)
        room -= size
    return tuple(shown)


def fit(text: Text, width: int, align: str = "<") -> Line:
    """Clip or pad the text to exactly `width` cells."""
    spans = line(text)
    spare = width - _line_width(spans)
    if spare < 0:
        spans = clip(spans, width)
        spare = width - _line_width(spans)
    before = 0 if align == "<" else spare // 2 if align == "^" else spare
    return (Span(" " * before), *spans, Span(" " * (spare - before)))


def recolour(text: Text, role: Role) -> Line:
    return tuple(Span(span.text, role) for span in line(text))


def joined(parts: Iterable[Text], separator: Text = "  ") -> Line:
    gap = line(separator)
    return line(*[piece for part in parts for piece in (*gap, part)][len(gap) :])


def merged(spans: Iterable[Span]) -> Line:
    """Join neighbouring spans that have the same role, which makes a line quicker to draw."""
    alike = groupby(spans, key=attrgetter("role"))
    return tuple([Span("".join([span.text for span in group]), role) for role, group in alike])


def wrap(text: Text, width: int, hang: int = 0) -> Sequence[Line]:
    """Break the text at spaces. Lines after the first are indented by `hang`."""
    spans = line(text)
    return [spans] if _line_width(spans) <= width else _wrapped(spans, max(width, hang + 2), hang)


@lru_cache(maxsize=512)
def _wrapped(spans: Line, width: int, hang: int) -> tuple[Line, ...]:
    """Have wcwidth break the bare text, and then give each character its role back."""
    import wcwidth

    letters = [Span(letter, span.role) for span in spans for letter in "".join(cells(span.text))]
    text, indent = "".join([letter.text for letter in letters]), " " * hang
    rows: list[Line] = []
    end = 0
    for row in wcwidth.wrap(
        text, width, subsequent_indent=indent, break_on_hyphens=False, line_break="ascii"
    ):
        margin = indent if rows else ""
        start = text.index(row[len(margin) :], end)
        end = start + len(row) - len(margin)
        rows.append(merged([Span(margin), *letters[start:end]]))
    return tuple(rows) or ((),)
