"""The characters, gear, maps and formulas of a game, and how a content file adds to them."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import astuple

from dnd_arena.core.content import Section
from dnd_arena.core.fields import choose, fold_name
from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import SAFE_PATTERN, Name
from dnd_arena.modes.tactics.content.maps import (
    ZONE_MARK,
    draw_map,
    drawing_mistakes,
    squares_marked,
)
from dnd_arena.modes.tactics.rules.character import (
    Amount,
    Armor,
    Attributes,
    Blow,
    Character,
    Score,
    Shield,
    Skills,
    Trait,
    Weapon,
    require,
)
from dnd_arena.modes.tactics.rules.objectives import HoldZone, middle_zone
from dnd_arena.modes.tactics.rules.setup import Formulas, Map
from dnd_arena.modes.tactics.rules.stats import Hand, Stat

FORMULAS = Formulas(
    attack_base=35,
    skill_divisor=2,
    power_divisor=5,
    least_chance=5,
    greatest_chance=95,
    aimed_bonus=25,
    aimed_defence_divisor=2,
    heavy_penalty=10,
    heavy_multiplier=2,
    dodge_base=25,
    parry_base=30,
    heal_base=8,
    heal_attribute_divisor=3,
    punch=Blow(2, 5, accuracy=10),
    kick=Blow(5, 10, accuracy=-10),
    slap=Blow(1, 4, accuracy=10, harms=Stat.SOCIAL, power=Stat.FORCE),
    karate_chop=Blow(7, 10, accuracy=10),
    karate_kick=Blow(9, 14, accuracy=-10),
)


T = TypeVar("T")

RANDOM_MAP = "random"  # in place of a map's name, asks for one generated from the seed
# Of each kind, the game's own included. Team management has a key for each character.
LIMITS = {"weapons": 100, "armor": 100, "shields": 100, "characters": 30, "maps": 100}


class _WeaponEntry(Weapon, frozen=True):
    thrown: Blow = Blow(4, 9, 2, 4, accuracy=-15)  # for what was never meant to be thrown


class _CharacterEntry(Value, frozen=True, kw_only=True):
    """A character as a file gives it, with its gear by name."""

    name: Name
    role: Name = "Fighter"
    about: Annotated[str, Meta(max_length=120, pattern=SAFE_PATTERN)] = ""
    mental: tuple[Score, Score, Score]
    physical: tuple[Score, Score, Score]
    social: tuple[Score, Score, Score]
    skills: Skills
    traits: Annotated[tuple[Trait, ...], Meta(max_length=4)] = ()
    melee: Name
    ranged: Name
    in_hand: Hand = Hand.MELEE
    armor: Name
    shield: Name | None = None
    heals: Amount = 0

    def __post_init__(self) -> None:
        # These would be read as a square in plain mode, or as a separator in a side.
        require(not re.search(r"[\d+,=]", self.name), "a name has no digit, comma, + or =")


class _MapEntry(Value, frozen=True):
    name: Name
    drawing: str

    def __post_init__(self) -> None:
        require(
            not fold_name(self.name).startswith(RANDOM_MAP),
            f"only generated maps have names that begin with {RANDOM_MAP}",
        )


@dataclass(frozen=True)
class Catalogue:
    """The gear, characters and maps that a game can use, each by its name."""

    weapons: Mapping[str, Weapon] = field(default_factory=dict)
    armor: Mapping[str, Armor] = field(default_factory=dict)
    shields: Mapping[str, Shield] = field(default_factory=dict)
    character_entries: Mapping[str, _CharacterEntry] = field(default_factory=dict)
    drawings: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def roster(self) -> dict[str, Character]:
        return {
            name: self._build_character(entry) for name, entry in self.character_entries.items()
        }

    @cached_property
    def maps(self) -> dict[str, Map]:
        return {name: draw_map(name, drawing) for name, drawing in self.drawings.items()}

    @property
    def map_choices(self) -> tuple[str, ...]:
        return (*self.drawings, RANDOM_MAP)

    def zone_of(self, layout: Map) -> tuple[Square, ...]:
        """Return the squares to hold: those that the map's drawing marks, or its middle."""
        drawn = self.drawings[layout.name] if self.maps.get(layout.name) == layout else ""
        return squares_marked(drawn, ZONE_MARK) or middle_zone(layout)

    def extended(self, section: Section) -> "Catalogue":
        """Return this catalogue plus a file's `[tactics]` table. Mistakes go to `section`."""
        tables = section.sections("table", list(LIMITS))

        def entries(kind: str, entry_type: type[T]) -> dict[str, T]:
            return tables[kind].entries(entry_type) if kind in tables else {}

        def added(kind: str, known: Mapping[str, T], new: Mapping[str, T]) -> dict[str, T]:
            return section.added(kind, known, new, LIMITS[kind])

        weapons = {n: Weapon(*astuple(w)) for n, w in entries("weapons", _WeaponEntry).items()}
        drawings = {name: entry.drawing for name, entry in entries("maps", _MapEntry).items()}
        catalogue = Catalogue(
            added("weapons", self.weapons, weapons),
            added("armor", self.armor, entries("armor", Armor)),
            added("shields", self.shields, entries("shields", Shield)),
            added("characters", self.character_entries, entries("characters", _CharacterEntry)),
            added("maps", self.drawings, drawings),
        )
        # Gear with a mistake of its own is not also reported as unknown.
        written = {kind: set(map(fold_name, table.table)) for kind, table in tables.items()}
        for entry in catalogue.character_entries.values():
            catalogue._check_character(entry, section, written)
        for name, drawing in drawings.items():
            _check_drawing(name, drawing, section)
        return catalogue

    def _check_character(
        self, entry: _CharacterEntry, section: Section, written: Mapping[str, set[str]]
    ) -> None:
        key, complete = f"characters.{entry.name}", True
        slots: tuple[tuple[str, str | None, str, Mapping[str, object]], ...] = (
            ("melee", entry.melee, "weapons", self.weapons),
            ("ranged", entry.ranged, "weapons", self.weapons),
            ("armor", entry.armor, "armor", self.armor),
            ("shield", entry.shield, "shields", self.shields),
        )
        for slot, name, kind, gear in slots:
            if name is not None and fold_name(name) not in map(fold_name, gear):
                complete = False
                if fold_name(name) not in written.get(kind, ()):
                    with section.checking(f"{key}.{slot}"):
                        choose(kind.removesuffix("s"), name, gear)
        if complete:
            with section.checking(key):
                self._build_character(entry)

    def _build_character(self, entry: _CharacterEntry) -> Character:
        return Character(
            name=entry.name,
            role=entry.role,
            attributes=Attributes(*entry.mental, *entry.physical, *entry.social),
            skills=entry.skills,
            traits=entry.traits,
            melee=choose("weapon", entry.melee, self.weapons),
            ranged=choose("weapon", entry.ranged, self.weapons),
            in_hand=entry.in_hand,
            armor=choose("armor", entry.armor, self.armor),
            shield=None if entry.shield is None else choose("shield", entry.shield, self.shields),
            heals=entry.heals,
        )


def _check_drawing(name: str, drawing: str, section: Section) -> None:
    key = f"maps.{name}.drawing"
    with section.checking(key):
        mistakes = drawing_mistakes(drawing)
        for mistake in mistakes:
            section.note(key, mistake)
        if not mistakes:
            layout = draw_map(name, drawing)
            if zone := squares_marked(drawing, ZONE_MARK):
                HoldZone(zone).check(layout)


def standard_text() -> str:
    return Path(__file__).with_name("standard.toml").read_text("utf-8")


def _load_standard() -> Catalogue:
    section = Section("standard.toml", tomllib.loads(standard_text())["tactics"], "tactics")
    catalogue = Catalogue().extended(section)
    section.raise_mistakes()
    return catalogue


STANDARD = _load_standard()
