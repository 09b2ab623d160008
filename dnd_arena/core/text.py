"""Text with named roles, and the cleaning of text that comes from outside."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Annotated, TypeAlias, final

from msgspec import Meta, Struct

from dnd_arena.core.errors import InputError

NAME_LIMIT = 40

# Controls, line separators, direction overrides, the byte order mark and lone surrogates.
_UNSAFE = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff"
_UNSAFE_CHARACTER = re.compile(f"[{_UNSAFE}]")
SAFE_PATTERN = rf"\A[^{_UNSAFE}]*\Z"
# For a character class: what web pages and chats slip into copied text, such as zero-width spaces.
INVISIBLE = r"\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"

SafeText = Annotated[str, Meta(pattern=SAFE_PATTERN)]
Name = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT, pattern=SAFE_PATTERN)]


class Role(Enum):
    """What a piece of text means. A theme decides how each role looks."""

    PLAIN = auto()
    STRONG = auto()
    MUTED = auto()
    TITLE = auto()
    KEY = auto()
    FRAME = auto()
    SELECTED = auto()
    DAMAGE_DEALT = auto()
    DAMAGE_TAKEN = auto()
    CRITICAL = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()
    GOLD = auto()
    MAGIC = auto()
    SIDE_A = auto()
    SIDE_B = auto()
    UNIT_A = auto()  # a piece on a board, as a block of its side's colour
    UNIT_B = auto()

    __hash__ = object.__hash__  # Enum's own is written in Python, and a frame takes hundreds

    def __call__(self, text: object) -> "Span":
        return Span(str(text), self)


@final
class Span(Struct, frozen=True, gc=False):  # quicker to make than a NamedTuple
    text: str
    role: Role = Role.PLAIN


Line: TypeAlias = tuple[Span, ...]
Text: TypeAlias = "str | Span | Sequence[Text]"

SIDE_ROLES = (Role.SIDE_A, Role.SIDE_B)
UNIT_ROLES = (Role.UNIT_A, Role.UNIT_B)


def line(*parts: Text) -> Line:
    """Flatten strings, spans and sequences of them into one line."""
    return tuple(_flatten(parts, []))


def _flatten(parts: Sequence[Text], spans: list[Span]) -> list[Span]:
    for part in parts:
        if type(part) is Span:  # a failing `isinstance` is slow for a Struct
            spans.append(part)
        elif isinstance(part, str):
            spans.append(Span(part))
        else:
            _flatten(part, spans)
    return spans


def unstyled(text: Text) -> str:
    return "".join([span.text for span in line(text)])


def damage_role(attacker: int, viewer: int) -> Role:
    return Role.DAMAGE_DEALT if attacker == viewer else Role.DAMAGE_TAKEN


def printable(text: str) -> str:
    """The text without anything that a terminal would act on."""
    return text if text.isprintable() else _UNSAFE_CHARACTER.sub("", text)


def single_line(text: str) -> str:
    """Printable text on one line, with single spaces and composed accents."""
    return " ".join(unicodedata.normalize("NFC", printable(" ".join(text.split()))).split())


def clean_name(text: str) -> str:
    name = single_line(text)
    if not name:
        raise InputError("the name is empty")
    if len(name) > NAME_LIMIT:
        raise InputError(f"the name has {len(name)} characters; the limit is {NAME_LIMIT}")
    return name


def percent(chance: float) -> str:
    """A chance to one decimal. What is nearer than that to never or always is <0.1% or >99.9%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def range_text(numbers: Iterable[int], form: str = ",") -> str:
    """Such as `3 to 7`, or `3` if they are all the same."""
    ordered = sorted(numbers)
    return " to ".join(dict.fromkeys(f"{end:{form}}" for end in (ordered[0], ordered[-1])))


def sentence(text: str) -> str:
    """An error's message, with its capital and its full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def join_with_and(items: Sequence[str]) -> str:
    """The items as a phrase: a, b and c."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def distinct_names(a: str, b: str) -> tuple[str, str]:
    """Two sides' names, marked (A) and (B) if they are the same."""
    return (f"{a} (A)", f"{b} (B)") if a.casefold() == b.casefold() else (a, b)
