"""Reading `key=value` sides and their TOML form, with errors that name the nearest valid choice."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypeVar

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import printable

T = TypeVar("T")

# A side before its mode has read it: canonical field names and their values as text.
Fields: TypeAlias = Mapping[str, str]

_NEXT_FIELD = re.compile(r",(?=[^,=]*=)")


def fold_name(name: str) -> str:
    """The form in which names compare: no case, spaces, hyphens or underscores."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", name)).casefold()


def quoted(text: object) -> str:
    """Outside text, made safe and short enough for an error message."""
    shown = printable(str(text)).strip()
    return f"'{shown[:57]}...'" if len(shown) > 60 else f"'{shown}'"


def choose(what: str, text: str, options: Mapping[str, T]) -> T:
    """The option that `text` names."""
    folded = {fold_name(name): name for name in options}
    if fold_name(text) in folded:
        return options[folded[fold_name(text)]]
    from difflib import get_close_matches

    nearest = get_close_matches(fold_name(text)[:80], folded, n=1, cutoff=0)
    hint = f" (nearest: {folded[nearest[0]]})" if nearest else ""
    raise InputError(f"unknown {what} {quoted(text)}{hint}; choose from {', '.join(options)}")


def choose_name(what: str, text: str, names: Iterable[str]) -> str:
    return choose(what, text, {name: name for name in names})


def whole_number(what: str, text: str, low: int, high: int) -> int:
    problem = f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(text)}"
    if not re.fullmatch(r"\s*[+-]?([0-9]{1,30}|[1-9][0-9]{0,2}(,[0-9]{3}){1,9})\s*", text):
        raise InputError(problem)
    number = int(text.strip().replace(",", ""))
    if not low <= number <= high:
        raise InputError(f"{problem} (nearest: {min(max(number, low), high):,})")
    return number


def split_fields(text: str, bare_field: str | None = None) -> list[tuple[str, str]]:
    """Split `a=1,b=x, y` into pairs. Leading text with no key belongs to `bare_field`."""
    pairs = []
    for part in _NEXT_FIELD.split(text):
        part = part.strip().strip(",")
        key, equals, value = part.partition("=")
        if equals:
            pairs.append((key, value))
        elif part.strip():
            if bare_field is None:
                raise InputError(f"{quoted(part)} is not of the form field=value")
            pairs.append((bare_field, part))
    return pairs


def known_fields(pairs: Iterable[tuple[str, object]], names: Iterable[str]) -> dict[str, str]:
    """Check the keys of typed or TOML pairs against `names`. A TOML list reads as `a+b+c`."""
    allowed = list(names)
    fields: dict[str, str] = {}
    for key, value in pairs:
        name = choose_name("field", key, allowed)
        if name in fields:
            raise InputError(f"the field {name} is given twice")
        items = value if isinstance(value, list) else [value]
        if not all(type(item) in (str, int, float) for item in items):
            raise InputError(f"the field {name} must be text, a number or a list of them")
        fields[name] = "+".join(str(item).strip() for item in items)
    return fields
