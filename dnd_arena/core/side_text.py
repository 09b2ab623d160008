"""A side as people type it, `name=Bob,level=9`, with commas, spaces or semicolons between."""

import re
from collections.abc import Collection
from contextlib import suppress

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, fold_name, quoted

_EQUALS = "[=\uff1d]"  # with its full-width form, as are the comma and semicolon
_PUNCTUATION = ",;\uff0c\uff1b"
_BETWEEN = rf"\s{_PUNCTUATION}&|/"
_QUOTES = (('"', '"'), ("'", "'"), ("\u201c", "\u201d"), ("\u2018", "\u2019"))
_QUOTED_VALUE = re.compile(
    r"\s*+({})(?=[{}]|\Z)".format("|".join(f"{a}[^{a}{b}]*+{b}" for a, b in _QUOTES), _BETWEEN)
)


def split_fields(
    text: str,
    bare_field: str | None = None,
    names: Collection[str] = (),
    prose_fields: Collection[str] = (),
) -> list[tuple[str, str]]:
    """Split a side into keys and values. Leading text with no key belongs to `bare_field`.

    Anything that looks like a key starts a field, so that a misspelt one is refused rather than
    read as part of a name. Prose is ended by fewer things, and a value in quotes by none.
    """
    name = "|".join(map(re.escape, names)) or "(?!)"
    after_comma = r",(?P<key>[^,=]*+)="
    known = rf"[{_BETWEEN}](?P<key>{name})\s*+{_EQUALS}"
    in_prose = [known, after_comma]
    anywhere = [
        *in_prose,
        rf"[{_BETWEEN}](?P<key>{name})\s*+:",
        rf"[{_PUNCTUATION}]\s*+(?P<key>{name})\s++(?=[0-9]++\s*+(?:[{_PUNCTUATION}]|\Z))",
        rf"[\s{_PUNCTUATION}](?P<key>[^\W\d]\w*+)\s*+(?:=|:(?=[0-9]))",
    ]
    text = "," + text
    keys_in_prose, keys = _Keys(text, in_prose), _Keys(text, anywhere)
    found = keys.next(0)
    pairs = []
    if bare := _trimmed(text[: found.start() if found else None]):
        if bare_field is None:
            raise InputError(f"{quoted(bare)} is not of the form field=value")
        pairs.append((bare_field, bare))
    while found:
        key, start = found["key"].strip(), found.end()
        in_quotes = _QUOTED_VALUE.match(text, start)
        found = (keys_in_prose if key.lower() in prose_fields else keys).next(
            in_quotes.end() if in_quotes else start
        )
        value = _trimmed(text[start : found.start() if found else None])
        if in_quotes and value == in_quotes[1]:
            value = value[1:-1]
        elif fold_name(key) == "name":
            _check_name(value, name)
        pairs.append((key, value))
    return pairs


def _check_name(value: str, any_field: str) -> None:
    """Refuse a name that has run on into a number which was meant for something else."""
    number = r"[+-]?[0-9]"
    forms = (
        rf"[{_PUNCTUATION}][^{_PUNCTUATION}0-9]*+[0-9]",
        rf"\s(?:{any_field}|lvl)\s*+{number}",
        rf"\s[0-9]++\s*+(?:{any_field})\b",
        r"\s(?:[0-9]*+d[0-9]|\+[0-9])",
    )
    if found := re.search("|".join(forms), value, re.IGNORECASE):
        raise InputError(
            f"{quoted(_trimmed(value[found.start() :]))} would be part of the name; "
            "write it as field=value, or put the whole name in quotes"
        )


def join_fields(fields: Fields, names: Collection[str], prose_fields: Collection[str]) -> str:
    """Writes the fields as text that `split_fields` reads back, with quotes where needed."""

    def written(name: str, value: str) -> str:
        forms = [f"{name}={value}", *(f"{name}={a}{value}{b}" for a, b in _QUOTES)]
        for form in forms:
            with suppress(InputError):
                if split_fields(form, None, names, prose_fields) == [(name, value)]:
                    return form
        return forms[0]

    return ",".join(written(name, value) for name, value in fields.items())


class _Keys:
    """Finds the keys in a text, from left to right, by several patterns."""

    def __init__(self, text: str, patterns: list[str]) -> None:
        self._matches = [re.compile(pattern, re.IGNORECASE).search(text) for pattern in patterns]

    def next(self, start: int) -> re.Match[str] | None:
        """The first key after `start`. Of two that overlap, `hp=` wins over `,Ada hp=`."""
        # A match that still lies ahead is not searched for again, which keeps this linear.
        self._matches = [
            match if match.start() >= start else match.re.search(match.string, start)
            for match in self._matches
            if match
        ]
        return min(filter(None, self._matches), key=re.Match.end, default=None)


def _trimmed(text: str) -> str:
    return re.sub(r"\s[&|/]\Z", "", text.strip()).strip(f"{_PUNCTUATION} ")
