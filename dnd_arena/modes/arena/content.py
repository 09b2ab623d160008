"""Weapons and armor in content files: reading a user's, and writing out the game's own."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from dnd_arena.core.content import Section, merged
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name, quoted
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name, SafeText, single_line
from dnd_arena.modes.arena.rules.catalogue import STANDARD, Catalogue
from dnd_arena.modes.gladiator.gear import Armor, ArmorBonus, Weapon, gold
from dnd_arena.modes.gladiator.notation import has_dice, parse_critical, parse_damage

ItemT = TypeVar("ItemT", Weapon, Armor)

MAX_PRICE = 1_000_000

_HEADER = f"""\
# The arena's weapons and armor. Copy an entry, change it, and use the file with --content FILE.
# An entry with a built-in's name takes its place. Opponents always carry the standard gear.
#
# price     gold, from 0 to {MAX_PRICE:,}, in steps of 0.5
# damage    such as "2d6", "1d8+1" or "1d8+1d6"
# critical  such as "19-20/x2" or "x4"; "20/x2" if left out
# bonus     what the armor adds to armor class
# max_dex   the most DexMod that counts in it; no cap if left out
"""


class WeaponEntry(Value, frozen=True):
    name: Name
    damage: SafeText
    price: SafeText  # text, since the loader's numbers are whole and gold has halves
    critical: SafeText = "20/x2"


class ArmorEntry(Value, frozen=True):
    name: Name
    bonus: ArmorBonus
    price: SafeText
    max_dex: ArmorBonus | None = None


def add_gear(catalogue: Catalogue, section: Section) -> Catalogue:
    """Return the catalogue with a file's gear added. Mistakes are noted in the section."""
    kinds = section.sections("kind of content", ("weapons", "armor"))
    weapons = _read_weapons_and_prices(kinds["weapons"]) if "weapons" in kinds else {}
    armors = _armors(kinds["armor"]) if "armor" in kinds else {}
    return Catalogue(_merged(catalogue.weapons, weapons), _merged(catalogue.armors, armors))


def _read_weapons_and_prices(section: Section) -> dict[Weapon, int]:
    checks: dict[str, Callable[[str], object]] = {
        "name": _check_weapon_name,
        "damage": parse_damage,
        "critical": partial(parse_critical, on_doubt=lambda _: None),  # noted below
        "price": _parse_price,
    }
    found = {}
    for name, entry in _checked_entries(section, WeaponEntry, checks).items():
        on_doubt = partial(section.note_flaw, f"{name}.critical")
        lowest, rolls = parse_critical(entry.critical, on_doubt)
        weapon = parse_damage(entry.damage)
        weapon = replace(weapon, name=name, critical_from=lowest, critical_rolls=rolls)
        found[weapon] = _parse_price(entry.price)
    return found


def _armors(section: Section) -> dict[Armor, int]:
    entries = _checked_entries(section, ArmorEntry, {"price": _parse_price}).values()
    return {Armor(e.name, e.bonus, e.max_dex): _parse_price(e.price) for e in entries}


EntryT = TypeVar("EntryT", WeaponEntry, ArmorEntry)


def _checked_entries(
    section: Section, kind: type[EntryT], checks: Mapping[str, Callable[[str], object]]
) -> dict[str, EntryT]:
    """Return the section's entries, or none at all if any has a mistake.

    The texts are checked in the raw tables, so that one mistake in an entry hides no other.
    """
    before = len(section.mistakes)
    entries = section.entries(kind)
    for name, table in section.table.items():
        given = {"name": name} | table if isinstance(table, dict) else {}
        for key, value in given.items():
            if (check := checks.get(fold_name(key))) and not isinstance(value, dict | list):
                with section.checking(f"{name}.{key}"):
                    check(single_line(str(value)))
    return entries if len(section.mistakes) == before else {}


def _check_weapon_name(name: str) -> None:
    if has_dice(name):
        raise InputError(f"{quoted(name)} would be read as dice in a side; give it another name")


def _parse_price(text: str) -> int:
    """Read a price such as `6.5`, and return it in half gold pieces."""
    if not re.fullmatch(r"-?([0-9]{1,30}|[0-9]{1,3}(,[0-9]{3}){1,9})(\.[0-9]{1,30})?", text):
        raise InputError(f"it must be a number of gold pieces, such as 6.5, not {quoted(text)}")
    halves = 2 * float(text.replace(",", ""))
    nearest = min(max(round(halves), 0), 2 * MAX_PRICE)
    if halves != nearest:
        raise InputError(
            f"it must be from 0 to {MAX_PRICE:,} in steps of 0.5, not {quoted(text)} "
            f"(nearest: {gold(nearest)})"
        )
    return nearest


def _merged(stock: Mapping[ItemT, int], added: Mapping[ItemT, int]) -> dict[ItemT, int]:
    old, new = ({item.name: (item, cost) for item, cost in p.items()} for p in (stock, added))
    return dict(merged(old, new).values())


def content_text() -> str:
    """Return the standard gear, written as a content file."""

    def row(name: str, stats: str, halves: int) -> str:
        key = f'"{name}"' if " " in name else name
        return f"{key:<17} = {{ {stats}, price = {halves / 2:g} }}"

    lines = [_HEADER, "[arena.weapons]"]
    for weapon, halves in STANDARD.weapons.items():
        stats = f'damage = "{weapon.damage}", critical = "{weapon.critical}"'
        lines.append(row(weapon.name, stats, halves))
    lines += ["", "[arena.armor]"]
    for armor, halves in STANDARD.armors.items():
        cap = "" if armor.max_dex is None else f", max_dex = {armor.max_dex}"
        lines.append(row(armor.name, f"bonus = {armor.bonus}{cap}", halves))
    return "\n".join(lines) + "\n"
