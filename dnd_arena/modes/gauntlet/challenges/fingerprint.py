"""Tells whether two players have the same content, from a number that fits in a code."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import chain
from typing import TypeAlias

from msgspec import Struct, json
from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Value
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.setup import Content

FINGERPRINT_BYTES = 3
_ONLY_SHOWN = ("line", "advice", "sprite")  # these fields are only shown, and change no run

# Returns the contents that the receiver's files make. It is called only if the game's own fails.
OwnContent: TypeAlias = Callable[[], Iterable[Content]]


class Fingerprint(Value, frozen=True):
    digest: int
    built_in: bool  # whether the code was made with the game's own content


def fingerprint_of(content: Content) -> Fingerprint:
    digest = _digest(content)
    return Fingerprint(digest, _find(digest, [MODE.content]) is not None)


def content_with(fingerprint: Fingerprint, own: OwnContent) -> Content:
    """Returns the content that has this fingerprint, or raises InputError with the cause."""
    if found := _find(fingerprint.digest, [MODE.content]):
        return found
    if fingerprint.built_in:
        raise InputError(
            "this code is from another version of the game, whose foes or items differ; "
            "both players need the same version"
        )
    if found := _find(fingerprint.digest, own()):
        return found
    raise InputError(
        "this code needs the sender's content file, and the same version of the game; "
        "give that file with --content"
    )


def _forms(content: Content) -> Iterator[Content]:
    """Yields the content, and then the content narrowed to each school, as `school=` does."""
    return chain([content], (replace(content, schools=(school,)) for school in content.schools))


def _find(digest: int, contents: Iterable[Content]) -> Content | None:
    forms = chain.from_iterable(map(_forms, contents))
    return next((form for form in forms if _digest(form) == digest), None)


@lru_cache(maxsize=32)
def _digest(content: Content) -> int:
    data = json.encode(_what_matters(content))
    return int.from_bytes(blake2b(data, digest_size=FINGERPRINT_BYTES).digest())


def _what_matters(value: object) -> object:
    """Returns the data to hash. Defaults are left out, so a new field changes no fingerprint."""
    if isinstance(value, tuple):
        return list(map(_what_matters, value))
    if not isinstance(value, Struct):
        return value
    names = value.__struct_fields__
    defaults = dict(zip(reversed(names), reversed(value.__struct_defaults__), strict=False))
    return {
        name: _what_matters(field)
        for name in sorted(names)
        if name not in _ONLY_SHOWN and (field := getattr(value, name)) != defaults.get(name, ...)
    }
