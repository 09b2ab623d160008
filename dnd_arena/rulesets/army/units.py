"""Kinds of unit: the presets, and the user's own from a TOML file."""

import re
from collections.abc import Mapping
from math import isqrt
from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name, known_fields, quoted, whole_number
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name, clean_name, join_with_and

FIGURE_LIMIT = 10_000
OWN_UNITS_LIMIT = 500

Stat = Annotated[int, Meta(ge=1, le=FIGURE_LIMIT)]


class Unit(Value, frozen=True):
    name: Name
    hit_points: Stat
    attack: Stat
    cooldown: Stat
    cost: Stat

    @property
    def plural_name(self) -> str:
        if re.search(r"(s|x|z|ch|sh)$", self.name):
            return f"{self.name}es"
        return re.sub(r"(?<=[^aeiou])y$", "ie", self.name) + "s"

    def named(self, count: int) -> str:
        return self.name if count == 1 else self.plural_name

    def counted(self, count: int) -> str:
        return f"{count:,} {self.named(count)}"


Catalogue: TypeAlias = Mapping[str, Unit]

# Codes hold places in this table, so it only ever grows at the end. To re-balance a unit, add it
# again: the last entry of each name is the preset.
EVERY_PRESET = (
    Unit("SCV", 60, 5, 15, 55),
    Unit("Marine", 40, 6, 15, 50),
    Unit("Firebat", 50, 16, 22, 75),
    Unit("Ghost", 45, 10, 22, 55),
    Unit("Vulture", 80, 20, 30, 90),
    Unit("Goliath", 125, 12, 22, 105),
    Unit("Siege Tank", 150, 30, 37, 140),
    Unit("Wraith", 120, 8, 30, 70),
    Unit("Battlecruiser", 500, 25, 30, 255),
)
PRESETS: Catalogue = {unit.name: unit for unit in EVERY_PRESET}

_REQUIRED_KEYS = ("name", "hit_points", "attack", "cooldown")


def fair_cost(hit_points: int, attack: int, cooldown: int) -> int:
    """What the presets cost: 12.5 x sqrt(hit points x attack / cooldown), to the nearest 5."""
    fives = (isqrt(25 * hit_points * attack // cooldown) + 1) // 2
    return min(max(5 * fives, 1), FIGURE_LIMIT)


def with_own_units(catalogue: Catalogue, table: Mapping[str, Any]) -> Catalogue:
    """The catalogue plus a file's `[[unit]]` tables. A unit replaces a preset of its name."""
    own: dict[str, Unit] = {}
    for number, entry in enumerate(_unit_tables(table), 1):
        try:
            unit = _read_unit(entry)
            if fold_name(unit.name) in own:
                raise InputError(f"the name {quoted(unit.name)} is used twice")
        except InputError as error:
            raise InputError(f"unit {number}: {error}") from None
        own[fold_name(unit.name)] = unit
    units = {fold_name(name): unit for name, unit in catalogue.items()} | own
    return {unit.name: unit for unit in units.values()}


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
    if len(entries) > OWN_UNITS_LIMIT:
        raise InputError(
            f"there are {len(entries):,} kinds of unit; the limit is {OWN_UNITS_LIMIT}"
        )
    return entries


def _read_unit(entry: Mapping[str, Any]) -> Unit:
    pairs = (
        ("hit_points" if fold_name(key) == "hp" else key, value) for key, value in entry.items()
    )
    fields = known_fields(pairs, (*_REQUIRED_KEYS, "cost"))
    figures = {
        key: whole_number(key, text, 1, FIGURE_LIMIT)
        for key, text in fields.items()
        if key != "name"
    }
    if missing := [key for key in _REQUIRED_KEYS if key not in fields]:
        raise InputError(f"it lacks {join_with_and(missing)}")
    name = clean_name(fields["name"])
    if re.search(r"^[\d\s_.-]|[,+=]", name):  # an army's text could not name it
        raise InputError(f"the name {quoted(name)} must start with a letter and hold no , + or =")
    hit_points, attack, cooldown = (figures[key] for key in _REQUIRED_KEYS[1:])
    cost = figures.get("cost") or fair_cost(hit_points, attack, cooldown)
    return Unit(name, hit_points, attack, cooldown, cost)
