"""Reading units from content: the presets in units.toml, and a user's own in either form."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dnd_arena.core.content import Section, merged
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, known_fields, quoted
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name, clean_name
from dnd_arena.modes.army.rules.units import Catalogue, Stat, Unit, check_unit_name, fair_cost

_FILE = Path(__file__).with_name("units.toml")


class UnitEntry(Value, frozen=True):
    """Holds a unit as a content file gives it, where the cost is optional."""

    name: Name
    hit_points: Stat
    attack: Stat
    cooldown: Stat
    cost: Stat | None = None

    def __post_init__(self) -> None:
        check_unit_name(self.name)

    def unit(self) -> Unit:
        stats = self.hit_points, self.attack, self.cooldown
        return Unit(self.name, *stats, self.cost or fair_cost(*stats))


def content_text() -> str:
    return _FILE.read_text(encoding="utf-8")


def add_units(catalogue: Catalogue, section: Section) -> Catalogue:
    units = section.sections("kind of content", ["units"]).get("units")
    entries = units.entries(UnitEntry) if units else {}
    return merged(catalogue, {name: entry.unit() for name, entry in entries.items()})


def _presets() -> Catalogue:
    section = Section.of_file(_FILE).sections("mode", ["army"])["army"]
    presets = add_units({}, section)
    section.raise_mistakes()
    return presets


PRESETS = _presets()


def as_content(table: Mapping[str, Any]) -> dict[str, Any]:
    """Convert a file of `[[unit]]` tables to the `[army]` table that holds the same units."""
    units: dict[str, dict[str, str]] = {}
    for number, entry in enumerate(_unit_tables(table), 1):
        try:
            fields = known_fields(entry.items(), ("hp", *UnitEntry.__struct_fields__))
            name = clean_name(fields.pop("name", ""))
            if name in units:
                raise InputError(f"the name {quoted(name)} is used twice")
        except InputError as error:
            raise InputError(f"unit {number}: {error}") from None
        units[name] = fields
    return {"units": units}


def _unit_tables(table: Mapping[str, Any]) -> list[dict[str, Any]]:
    entries = []
    for key, value in table.items():
        choose_name("key", key, ["unit"])
        entries += value if isinstance(value, list) else [value]
    if not entries or not all(isinstance(entry, dict) for entry in entries):
        raise InputError("no units found: start each with a [[unit]] line, then its name and stats")
    return entries
