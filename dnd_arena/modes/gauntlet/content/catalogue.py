"""Reading the Gauntlet's content: the package's own files, and a user's on top of them."""

import tomllib
from collections.abc import Mapping
from functools import cache, partial
from importlib.resources import files
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from dnd_arena.core.content import Section
from dnd_arena.core.fields import choose, choose_name, fold_name
from dnd_arena.core.text import SafeText
from dnd_arena.modes.gauntlet.rules.foes import TIERS, Foe
from dnd_arena.modes.gauntlet.rules.items import (
    ArmorWare,
    Handicap,
    Perk,
    School,
    Trophy,
    Ware,
    WeaponWare,
)
from dnd_arena.modes.gauntlet.rules.moves import BASIC_MOVES
from dnd_arena.modes.gauntlet.rules.setup import MAX_ENTRIES, MAX_SCHOOLS, Content, Hardship, Terms
from dnd_arena.modes.gladiator.notation import OnDoubt, parse_armor, parse_weapon

T = TypeVar("T")

_FILES = ("run", "gear", "charms", "talents", "trophies", "handicaps", "foes")
_PERK_KINDS = ("schools", "weapons", "armors", "charms", "talents", "trophies", "handicaps")
_KINDS = ("terms", "tiers", *_PERK_KINDS, "foes")


class _GearEntry(Ware, frozen=True, kw_only=True):
    """A weapon or armor as a file has it. With no `stats`, it is the arena's of the same name."""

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
    """The catalogue with a `[gauntlet]` table added, or None after noting its mistakes."""
    noted = len(section.mistakes)
    tables = section.sections("kind of content", _KINDS)

    def added(kind: str, entries: Mapping[str, T], limit: int = MAX_ENTRIES) -> tuple[T, ...]:
        known = {each.name: each for each in getattr(base, kind, ())}
        return tuple(section.added(kind, known, entries, limit).values())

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
        _terms(base, tables.get("terms")),
        _hardships(base, tables.get("tiers")),
        added("schools", schools, MAX_SCHOOLS),
        weapons,
        armors,
        added("charms", read("charms", Ware)),
        added("talents", read("talents", Perk)),
        added("trophies", read("trophies", Trophy)),
        added("handicaps", read("handicaps", Handicap)),
        added("foes", read("foes", Foe)),
    )
    if len(section.mistakes) > noted:
        return None
    try:
        content = Content(*parts)
    except ValueError as error:
        section.note("", error)
        return None
    _check_move_names(content, section)
    return content


def _ware(entry: _GearEntry, is_weapon: bool, on_doubt: OnDoubt) -> Ware:
    fields = asdict(entry)
    stats = fields.pop("stats") or entry.name
    if is_weapon:
        return WeaponWare(
            weapon=replace(parse_weapon(stats, on_doubt=on_doubt), name=entry.name), **fields
        )
    return ArmorWare(
        armor=replace(parse_armor(stats, on_doubt=on_doubt), name=entry.name), **fields
    )


def _terms(base: Content | None, section: Section | None) -> Any:
    """A file gives only the terms that it changes."""
    if section is None:
        return base and base.terms
    given = {fold_name(key) for key in section.table}
    inherited = asdict(base.terms) | {"levels": list(base.terms.levels)} if base else {}
    table = {key: value for key, value in inherited.items() if fold_name(key) not in given}
    table |= section.table
    return Section(section.source, table, section.key, section.mistakes).read(Terms)


def _hardships(base: Content | None, section: Section | None) -> tuple[Hardship, ...]:
    tiers = dict(enumerate(base.hardships, 2)) if base else {}
    names = [str(tier) for tier in range(2, TIERS + 1)]
    for tier, table in section.sections("tier", names).items() if section else ():
        if hardship := table.read(Hardship):
            tiers[int(tier)] = hardship
    return tuple(tiers[tier] for tier in sorted(tiers))


def _check_move_names(content: Content, section: Section) -> None:
    perks = [(kind, perk) for kind in _PERK_KINDS for perk in getattr(content, kind)]
    moves = [move.name for move in (*BASIC_MOVES, *(perk.move for _, perk in perks if perk.move))]
    for kind, perk in perks:
        for place, effect in enumerate(perk.effects, 1):
            with section.checking(f"{kind}.{perk.name}.effects[{place}].move"):
                if effect.move is not None:
                    choose_name("move", effect.move, moves)
