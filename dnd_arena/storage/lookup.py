"""From what a user types to a matchup: sides, `me`, variants and content."""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from pkgutil import resolve_name

from dnd_arena.core.errors import ContentWarning, InputError
from dnd_arena.core.fields import Fields, choose_name, fold_name
from dnd_arena.core.matchup import BOT_FIELD, BotSide, GivenSide, Matchup, read_fields
from dnd_arena.core.mode import AnyMode
from dnd_arena.modes import DEFAULT_MODE, MODE_NAMES, get_manifest, get_mode
from dnd_arena.storage.content import ContentFile, mode_with_content, read_content
from dnd_arena.storage.store import store_that_warns


def find_matchup(
    a: GivenSide = None,
    b: GivenSide = None,
    mode: str = DEFAULT_MODE,
    variant: str | None = None,
    content: Iterable[Path] = (),
) -> Matchup:
    """Returns the matchup for the sides, mode, variant and content files that a user gave."""
    files = find_content(mode, content)
    found = mode_with_content(mode, files)
    variant = find_variant(found, variant)
    fields = side_fields(found, "A", a), side_fields(found, "B", b)
    return Matchup.of(found, variant, *fields, (file.option for file in files))


def find_content(mode: str, content: Iterable[Path]) -> tuple[ContentFile, ...]:
    files = read_content(content)
    for flaw in mode_with_content(mode, files).content_flaws:
        warnings.warn(flaw, ContentWarning, stacklevel=1)
    return files


def find_variant(mode: AnyMode, variant: str | None) -> str:
    if variant is None:
        return mode.variants[0]
    return choose_name(f"{mode.name} variant", variant, mode.variants)


def side_fields(mode: AnyMode, label: str, side: GivenSide) -> Fields | None:
    """The fields that a side's text, its file or `me` gives, before the mode has checked them."""
    if side is None:
        return None
    try:
        if isinstance(side, BotSide):
            return _with_bot(mode, side)
        if not isinstance(side, str):
            return read_fields(mode, side)
        first, rest = (*re.split(r"[,;\s]", side.strip(), maxsplit=1), "")[:2]
        if fold_name(first) == "me" and (own_side := get_manifest(mode.name).own_side):
            return _own_fields(own_side, read_fields(mode, rest))
        return read_fields(mode, side)
    except InputError as error:
        raise InputError(f"side {label}: {error}") from None


def with_field(mode_name: str, side: GivenSide, field: str, value: str) -> GivenSide:
    """Adds a field to side A, for an option such as --scenario that is short for one."""
    mode = get_mode(mode_name)
    if field not in mode.fields:
        having = " or ".join(name for name in MODE_NAMES if field in get_mode(name).fields)
        raise InputError(f"the {mode.name} mode takes no --{field}; try --mode {having}")
    fields = side_fields(mode, "A", side.rest if isinstance(side, BotSide) else side) or {}
    if field in fields:
        raise InputError(f"side A has a {field} already, so leave out --{field}")
    fields = {**fields, field: value}
    return side._replace(rest=fields) if isinstance(side, BotSide) else fields


def _with_bot(mode: AnyMode, side: BotSide) -> Fields:
    if mode.bots is None:
        raise InputError(f"the {mode.name} mode has no decisions for a bot to make")
    fields = read_fields(mode, side.rest)
    if BOT_FIELD in fields:
        raise InputError(f"the field {BOT_FIELD} is given twice")
    return {BOT_FIELD: side.bot, **fields}


def _own_fields(own_side: str, changes: Fields) -> Fields:
    with store_that_warns() as store:
        fields: Fields | None = resolve_name(own_side)(store, changes)
        if fields is None:
            missing = "there is no living character to be 'me'; run dnd-arena to create one"
            raise InputError(" ".join([*store.take_notices(), missing]))
        return fields
