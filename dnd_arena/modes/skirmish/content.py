"""Reading skirmish content: the game's own in content.toml, and a user's on top of it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from dnd_arena.core.content import Section
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.grid import square_name
from dnd_arena.core.text import join_with_and, plural
from dnd_arena.modes.skirmish.rules.catalogue import (
    ArmorEntry,
    CampaignEntry,
    Catalogue,
    Character,
    Enemy,
    Scenario,
    ShieldEntry,
    WeaponEntry,
)
from dnd_arena.modes.skirmish.rules.feasibility import goal_problems
from dnd_arena.modes.skirmish.rules.gear import carrying
from dnd_arena.modes.skirmish.rules.ground import map_problem, steps_from
from dnd_arena.modes.skirmish.rules.layout import lay_out, squares_of
from dnd_arena.modes.skirmish.rules.party import Market, check_armed

ENTRY_LIMIT = 200  # in each table

_FILE = Path(__file__).with_name("content.toml")
_TABLES: Mapping[str, Any] = {
    "weapons": WeaponEntry,
    "armor": ArmorEntry,
    "shields": ShieldEntry,
    "characters": Character,
    "enemies": Enemy,
    "scenarios": Scenario,
    "campaigns": CampaignEntry,
}


def content_text() -> str:
    return _FILE.read_text(encoding="utf-8")


@cache
def built_in() -> Catalogue:
    """The game's own content. A test makes the checks that `extended` would."""
    section = Section.of_file(_FILE).sections("mode", ["skirmish"])["skirmish"]
    catalogue, _ = _read(Catalogue(), section)
    section.raise_mistakes()
    return catalogue


def extended(base: Catalogue, section: Section) -> Catalogue:
    """`base` with a file's entries. Mistakes are noted in the section."""
    catalogue, broken = _read(base, section)
    _Checker(catalogue, section, broken).check()
    return catalogue


def _read(base: Catalogue, section: Section) -> tuple[Catalogue, set[str]]:
    """The merged catalogue, and the folded names of the entries that had mistakes."""
    tables, broken = {name: getattr(base, name) for name in _TABLES}, set[str]()
    for name, table in section.sections("table", list(_TABLES)).items():
        entries = table.entries(_TABLES[name])
        broken |= {*map(fold_name, table.table)} - {*map(fold_name, entries)}
        added = section.added(name, tables[name], entries, ENTRY_LIMIT)
        if len(added) <= ENTRY_LIMIT:
            tables[name] = added
    return Catalogue(**tables), broken


class _Checker:
    """Checks what entries say of each other: the game's own too, since a file may replace any."""

    def __init__(self, catalogue: Catalogue, section: Section, broken: set[str]) -> None:
        self._catalogue, self._section, self._broken = catalogue, section, broken

    def check(self) -> None:
        catalogue = self._catalogue
        self._check_gear_names()
        for name, character in catalogue.characters.items():
            self._check_gear(f"characters.{name}.gear", character)
            self._check_names(f"characters.{name}.upgrades", character.upgrades, self._sold_item)
        for name, enemy in catalogue.enemies.items():
            self._check_gear(f"enemies.{name}.gear", enemy)
        # A scenario is laid out only from sound parts, so that one mistake is reported once.
        sound = not self._section.mistakes
        for name, scenario in catalogue.scenarios.items():
            if self._check_scenario(f"scenarios.{name}", scenario) and sound:
                with self._section.checking(f"scenarios.{name}"):
                    self._check_playable(f"scenarios.{name}", scenario)
        for name, campaign in catalogue.campaigns.items():
            self._check_names(f"campaigns.{name}.missions", campaign.missions, catalogue.scenario)

    def _check_names(self, key: str, names: Iterable[str], find: Callable[[str], object]) -> bool:
        """Returns whether all were found."""
        before, usable = len(self._section.mistakes), True
        for name in names:
            if fold_name(name) in self._broken:
                usable = False
                continue
            with self._section.checking(key):
                find(name)
        return usable and len(self._section.mistakes) == before

    def _check_gear_names(self) -> None:
        tables: dict[str, str] = {}
        for table in ("weapons", "armor", "shields"):
            for name in getattr(self._catalogue, table):
                if (first := tables.setdefault(fold_name(name), table)) != table:
                    self._section.note(f"{table}.{name}", f"{first} has an entry of this name")

    def _sold_item(self, name: str) -> None:
        (item,) = self._catalogue.items([name])
        if self._catalogue.gear[item.name].price is None:
            raise InputError(f"the {item.name} has no price, so a character cannot buy it")

    def _check_gear(self, key: str, owner: Character | Enemy) -> None:
        items = self._catalogue.items
        find = self._sold_item if isinstance(owner, Character) else lambda name: items([name])
        if self._check_names(key, owner.gear, find):
            with self._section.checking(key):
                check_armed((carrying(owner.unequipped(1), items(owner.gear)),))

    def _check_scenario(self, key: str, scenario: Scenario) -> bool:
        catalogue, check = self._catalogue, self._check_names
        found = [check(f"{key}.party", scenario.party, catalogue.character)]
        squares = {f"{key}.starts": scenario.starts}
        for table in ("allies", "enemies"):
            for place, placed in enumerate(getattr(scenario, table), 1):
                found.append(check(f"{key}.{table}[{place}].unit", [placed.unit], catalogue.enemy))
                squares[f"{key}.{table}[{place}].at"] = placed.at
        if problem := map_problem(scenario.rows):
            self._section.note(f"{key}.map", problem)
            return False
        for at, names in squares.items():
            found.append(check(at, names, lambda name: squares_of(scenario, [name])))
        return all(found)

    def _check_playable(self, key: str, scenario: Scenario) -> None:
        market = Market(self._catalogue, scenario)
        names = market.suggested_names()
        if len(names) != market.party_size:
            given = f"party names {len(names)}" if scenario.party else f"{len(names)} can be hired"
            raise InputError(f"starts has {plural(market.party_size, 'square')}, but {given}")
        recruits = market.party_of(names)
        cost = sum(market.price(item) for name in names for item in market.usual_gear(name))
        if cost > scenario.gold:
            whose = (
                "its party" if scenario.party else "with no party given, the first characters go"
            )
            self._section.note(
                f"{key}.gold",
                f"{scenario.gold:,} does not buy the usual gear of "
                f"{join_with_and([recruit.name for recruit in recruits])} ({whose}); "
                f"set gold to {cost:,} or more, or set party to characters with cheaper gear",
            )
            return
        setup = lay_out(self._catalogue, scenario, market.suggested_party(), (None, None))
        to_exit = steps_from(setup.ground, setup.ground.exits)
        for unit in setup.units:
            if to_exit and unit.seat == 0 and unit.start not in to_exit:
                raise InputError(f"there is no way from {square_name(unit.start)} to an exit")
        for problem in goal_problems(setup, market):
            self._section.note_flaw(key, problem)
