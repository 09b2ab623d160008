"""The army's content: the preset units in units.toml, and users' units in the same form."""

import tomllib
from pathlib import Path

from dnd_arena.core.content import Section, merged
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.modes.army.rules.units import Catalogue, Stat, Unit, check_unit_name, fair_cost


class UnitEntry(Value, frozen=True):
    """A unit as a content file gives it."""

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
    return Path(__file__).with_name("units.toml").read_text(encoding="utf-8")


def add_units(catalogue: Catalogue, section: Section) -> Catalogue:
    units = section.sections("kind of content", ["units"]).get("units")
    entries = units.entries(UnitEntry) if units else {}
    return merged(catalogue, {name: entry.unit() for name, entry in entries.items()})


def _presets() -> Catalogue:
    section = Section("units.toml", tomllib.loads(content_text())["army"], "army")
    presets = add_units({}, section)
    section.raise_mistakes()
    return presets


PRESETS = _presets()
