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
    """Whether every terminal draws each character in one cell."""
    return not _UNUSUAL.search(text)


def cells(text: str) -> Sequence[str]:
    """One string for each cell, with no control character. A wide character's second is empty."""
    return _measured_cells(text) if _UNUSUAL.search(text) else text


@lru_cache(maxsize=1024)
def _measured_cells(text: str) -> tuple[str, ...]:
    from wcwidth import wcwidth

    found: list[str] = []
    for character in _JOINERS.sub("", printable(text)):
        if (size := wcwidth(character)) > 0:
            found += [character, ""][:size]
        elif found and size == 0:
            found[-1 if found[-1] else -2] += character
    return tuple(found)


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
    """At most `width` cells of the text, ending in an ellipsis if any was cut."""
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
    """The text clipped or padded to exactly `width` cells."""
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
    """The same line in the fewest spans, which is quicker to draw."""
    alike = groupby(spans, key=attrgetter("role"))
    return tuple([Span("".join([span.text for span in group]), role) for role, group in alike])


def wrap(text: Text, width: int, hang: int = 0) -> Sequence[Line]:
    """Break the text at spaces. Lines after the first are indented by `hang`."""
    spans = line(text)
    return [spans] if _line_width(spans) <= width else _wrapped(spans, max(width, hang + 2), hang)


@lru_cache(maxsize=512)
def _wrapped(spans: Line, width: int, hang: int) -> tuple[Line, ...]:
    rows: list[list[Span]] = [[]]
    used = 0
    for word in _words(spans):
        size = sum([len(cells(span.text)) for span in word])
        if used + size <= width:
            rows[-1] += word
            used += size
            continue
        blank = word[0].text.isspace()
        if blank or size <= width - hang:
            rows.append([Span(" " * hang)])
            used = hang
            if blank:
                continue
        for span in word:
            text, role = span.text, span.role
            while used + width_of(text) > width:  # a word longer than a line
                head, text = _split(text, width - used)
                rows[-1].append(Span(head, role))
                rows.append([Span(" " * hang)])
                used = hang
            rows[-1].append(Span(text, role))
            used += width_of(text)
    return tuple(merged(row) for row in rows if any(span.text.strip() for span in row)) or ((),)


def _words(spans: Line) -> list[list[Span]]:
    """Runs of spaces, and words, each of which may change role in its middle."""
    words: list[list[Span]] = []
    for span in spans:
        for piece in re.findall(r" +|[^ ]+", span.text):
            if not words or piece[0] == " " or words[-1][0].text[0] == " ":
                words.append([])
            words[-1].append(Span(piece, span.role))
    return words
