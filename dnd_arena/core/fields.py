"""Checking the names and numbers that users give. An error names a valid choice if one is near."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import TypeAlias, TypeVar

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import INVISIBLE, printable

T = TypeVar("T")
NameT = TypeVar("NameT", bound=str)

# A side before its mode has read it: canonical field names and their values as text.
Fields: TypeAlias = Mapping[str, str]

_IGNORED_IN_NAMES = re.compile(rf"[\s_\u2010-\u2015{INVISIBLE}-]")


def fold_name(name: str) -> str:
    """Strips a name of its case, spaces, hyphens and underscores, for comparing it."""
    return _IGNORED_IN_NAMES.sub("", unicodedata.normalize("NFKC", name)).casefold()


def quoted(text: object) -> str:
    """Outside text, made safe and short enough for an error message."""
    shown = printable(str(text)).strip()
    return f"'{shown[:57]}...'" if len(shown) > 60 else f"'{shown}'"


def choose(what: str, text: str, options: Mapping[str, T]) -> T:
    """Returns the option that `text` names, or raises InputError with the nearest name."""
    if text in options:
        return options[text]
    folded = {fold_name(name): name for name in options}
    if fold_name(text) in folded:
        return options[folded[fold_name(text)]]
    nearest = _near_name(fold_name(text)[:80], folded)
    hint = f" (nearest: {folded[nearest]})" if nearest else ""
    raise InputError(f"unknown {what} {quoted(text)}{hint}; choose from {', '.join(options)}")


def _near_name(text: str, names: Collection[str]) -> str | None:
    """The name that the text misspells, shortens or spells out, if there is one."""
    from difflib import get_close_matches

    # Many a longer word has a short name's letters in it by chance, as `count` has `con`.
    comparable = [name for name in names if len(name) > 3 or len(text) <= len(name) + 1]
    overlapping = [
        name
        for name in names
        if min(len(name), len(text)) >= 3 and (text in name or text.startswith(name))
    ]
    near = get_close_matches(text, comparable, n=1, cutoff=0.65)
    return next(iter(near or get_close_matches(text, overlapping, n=1, cutoff=0)), None)


def choose_name(what: str, text: str, names: Iterable[NameT]) -> NameT:
    return choose(what, text, {name: name for name in names})


def whole_number(what: str, text: str, low: int, high: int) -> int:
    """Parses a whole number from low to high, or raises an InputError that names what it is."""
    problem = f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(text)}"
    if not re.fullmatch(r"\s*[+-]?([0-9]{1,30}|[1-9][0-9]{0,2}(,[0-9]{3}){1,9})\s*", text):
        raise InputError(problem)
    number = int(text.strip().replace(",", ""))
    if not low <= number <= high:
        raise InputError(f"{problem} (nearest: {min(max(number, low), high):,})")
    return number


def known_fields(pairs: Iterable[tuple[object, object]], names: Iterable[str]) -> dict[str, str]:
    """Check the keys of typed, TOML or Python pairs against `names`.

    A list reads as `a+b+c`, and None leaves a field out.
    """
    allowed = list(names)
    fields: dict[str, str] = {}
    for key, value in pairs:
        name = choose_name("field", str(key), allowed)
        if name in fields:
            raise InputError(f"the field {name} is given twice")
        if value is not None:
            items = value if isinstance(value, list | tuple) else [value]
            fields[name] = "+".join(_field_text(name, item) for item in items)
    return fields


def _field_text(name: str, value: object) -> str:
    # `Real` admits numpy's numbers, and a table library makes 3.0 of a 3.
    if isinstance(value, bool) or not isinstance(value, str | Real):
        raise InputError(f"the field {name} must be text, a number or a list of them")
    try:
        return value.strip() if isinstance(value, str) else str(value).removesuffix(".0")
    except ValueError:
        raise InputError(f"the field {name} has far too many digits") from None
