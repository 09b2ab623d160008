"""Reads the Gauntlet's content: the package's own files, and a user's on top of them."""

import tomllib
from collections.abc import Mapping
from functools import cache, partial
from importlib.resources import files
from typing import Any, TypeVar

from msgspec import json
from msgspec.structs import asdict, replace

from dnd_arena.core.content import Section
from dnd_arena.core.fields import choose, fold_name
from dnd_arena.core.text import SafeText
from dnd_arena.modes.gauntlet.content.upgrade import upgraded_foe, upgraded_hardship, upgraded_perk
from dnd_arena.modes.gauntlet.rules.foes import TIERS, Foe
from dnd_arena.modes.gauntlet.rules.items import (
    ArmorWare,
    Handicap,
    Perk,
    School,
    Trophy,
    Ware,
    WeaponWare,
    parse_strike,
)
from dnd_arena.modes.gauntlet.rules.round import RoundRules
from dnd_arena.modes.gauntlet.rules.setup import MAX_ENTRIES, MAX_SCHOOLS, Content, Hardship, Terms
from dnd_arena.modes.gladiator.notation import OnDoubt, parse_armor

T = TypeVar("T")

_FILES = ("run", "gear", "charms", "talents", "trophies", "handicaps", "foes")
_PERK_KINDS = ("schools", "weapons", "armors", "charms", "talents", "trophies", "handicaps")
_KINDS = ("round", "terms", "tiers", *_PERK_KINDS, "foes")


class _GearEntry(Ware, frozen=True, kw_only=True):
    """A weapon or armor in a content file. With no `stats`, it has the arena's of that name."""

    stats: SafeText = ""


def content_text() -> str:
    folder = files(__package__)
    return "\n".join((folder / f"{name}.toml").read_text(encoding="utf-8") for name in _FILES)


@cache
def built_in() -> Content:
    section = Section("the Gauntlet", tomllib.loads(content_text())["gauntlet"], "gauntlet")
    content = with_content(None, section)
    section.raise_mistakes()
    assert content is not None
    return content


def with_content(base: Content | None, section: Section) -> Content | None:
    """Returns the content with a `[gauntlet]` table added, or None after noting its mistakes."""
    noted = len(section.mistakes)
    tables = section.sections("kind of content", _KINDS)

    def added(kind: str, entries: Mapping[str, T], limit: int = MAX_ENTRIES) -> tuple[T, ...]:
        known = {each.name: each for each in getattr(base, kind, ())}
        upgrade: Any = upgraded_foe if kind == "foes" else upgraded_perk
        new = {
            name: upgrade(entry, partial(section.note_flaw, f"{kind}.{name}"))
            for name, entry in entries.items()
        }
        return tuple(section.added(kind, known, new, limit).values())

    def read(kind: str, struct: type[T]) -> dict[str, T]:
        return tables[kind].entries(struct) if kind in tables else {}

    def gear(kind: str) -> dict[str, Any]:
        wares = {}
        for name, entry in read(kind, _GearEntry).items():
            with section.checking(key := f"{kind}.{name}.stats"):
                wares[name] = _ware(entry, kind == "weapons", partial(section.note_flaw, key))
        return wares

    weapons, armors = added("weapons", gear("weapons")), added("armors", gear("armors"))
    schools = read("schools", School)
    for name, school in schools.items():
        for field, wares in (("weapon", weapons), ("armor", armors)):
            with section.checking(f"schools.{name}.{field}"):
                choose(field, getattr(school, field), {ware.name: ware for ware in wares})
    parts = (
        _changed(base and base.terms, Terms, tables.get("terms")),
        _hardships(base, tables.get("tiers")),
        added("schools", schools, MAX_SCHOOLS),
        weapons,
        armors,
        added("charms", read("charms", Ware)),
        added("talents", read("talents", Perk)),
        added("trophies", read("trophies", Trophy)),
        added("handicaps", read("handicaps", Handicap)),
        added("foes", read("foes", Foe)),
        _changed(base and base.round, RoundRules, tables.get("round")),
    )
    if len(section.mistakes) > noted:
        return None
    try:
        return Content(*parts)
    except ValueError as error:
        section.note("", error)
        return None


def _ware(entry: _GearEntry, is_weapon: bool, on_doubt: OnDoubt) -> Ware:
    fields = asdict(entry)
    stats = fields.pop("stats") or entry.name
    if is_weapon:
        return WeaponWare(weapon=replace(parse_strike(stats, on_doubt), name=entry.name), **fields)
    return ArmorWare(
        armor=replace(parse_armor(stats, on_doubt=on_doubt), name=entry.name), **fields
    )


def _changed(base: object, kind: type[object], section: Section | None) -> Any:
    """Returns a copy of `base` in which the keys that a file's table gives are replaced."""
    if section is None:
        return base
    given = {fold_name(key) for key in section.table}
    inherited = json.decode(json.encode(base)) or {}
    table = {key: value for key, value in inherited.items() if fold_name(key) not in given}
    return Section(section.source, table | dict(section.table), section.key, section.mistakes).read(
        kind
    )


def _hardships(base: Content | None, section: Section | None) -> tuple[Hardship, ...]:
    tiers = dict(enumerate(base.hardships, 2)) if base else {}
    names = [str(tier) for tier in range(2, TIERS + 1)]
    for tier, table in section.sections("tier", names).items() if section else ():
        if hardship := table.read(Hardship):
            tiers[int(tier)] = upgraded_hardship(hardship)
    return tuple(tiers[tier] for tier in sorted(tiers))
