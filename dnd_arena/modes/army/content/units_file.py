"""Reads a content file that gives its units as a list of `[[unit]]` tables."""

from collections.abc import Mapping
from typing import Any

from dnd_arena.core.content import ENTRY_LIMIT
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name, known_fields, quoted, whole_number
from dnd_arena.core.text import clean_name, join_with_and
from dnd_arena.modes.army.rules.units import STAT_LIMIT, check_unit_name

_REQUIRED_KEYS = ("name", "hit_points", "attack", "cooldown")


def as_content(table: Mapping[str, Any]) -> dict[str, Any]:
    """The `[army]` table of a content file that holds the same units."""
    units, seen = {}, set()
    for number, entry in enumerate(_unit_tables(table), 1):
        try:
            name, stats = _read_unit(entry)
            if fold_name(name) in seen:
                raise InputError(f"the name {quoted(name)} is used twice")
        except InputError as error:
            raise InputError(f"unit {number}: {error}") from None
        seen.add(fold_name(name))
        units[name] = stats
    return {"units": units}


def _unit_tables(table: Mapping[str, Any]) -> list[dict[str, Any]]:
    form = f"start each unit with a [[unit]] line, then give its {join_with_and(_REQUIRED_KEYS)}"
    entries = []
    for key, value in table.items():
        try:
            choose_name("key", key, ["unit"])
        except InputError as error:
            raise InputError(f"{error}: {form}") from None
        entries += value if isinstance(value, list) else [value]
    if not entries or not all(isinstance(entry, dict) for entry in entries):
        raise InputError(f"no units found: {form}")
    if len(entries) > ENTRY_LIMIT:
        raise InputError(f"there are {len(entries):,} kinds of unit; the limit is {ENTRY_LIMIT}")
    return entries


def _read_unit(entry: Mapping[str, Any]) -> tuple[str, dict[str, int]]:
    pairs = (
        ("hit_points" if fold_name(key) == "hp" else key, value) for key, value in entry.items()
    )
    fields = known_fields(pairs, (*_REQUIRED_KEYS, "cost"))
    stats = {
        key: whole_number(key, text, 1, STAT_LIMIT) for key, text in fields.items() if key != "name"
    }
    if missing := [key for key in _REQUIRED_KEYS if key not in fields]:
        raise InputError(f"it lacks {join_with_and(missing)}")
    name = clean_name(fields["name"])
    check_unit_name(name)
    return name, stats
