"""Putting gear on a fighter and taking it off, whatever it costs."""

from collections.abc import Iterable

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.modes.skirmish.rules.catalogue import TUNIC
from dnd_arena.modes.skirmish.rules.units import Armor, Fighter, Item, Shield, Weapon, hands_problem


def equipped(fighter: Fighter, item: Item) -> Fighter:
    """The fighter with the item.

    It replaces the old armor or shield, or with both hands full a weapon of its own kind.
    """
    if item in fighter.gear:
        raise InputError(f"{fighter.name} already has the {item.name}")
    weapons, shield = fighter.weapons, fighter.shield
    match item:
        case Armor():
            return replace(fighter, armor=item)
        case Shield():
            shield = item
        case Weapon():
            alike = [weapon for weapon in weapons if weapon.kind is item.kind]
            if alike and hands_problem((*weapons, item), shield):
                weapons = tuple(item if weapon is alike[0] else weapon for weapon in weapons)
            else:
                weapons = (*weapons, item)
    if problem := hands_problem(weapons, shield):
        raise InputError(f"{fighter.name} cannot take the {item.name}: {problem}")
    return replace(fighter, weapons=weapons, shield=shield)


def unequipped(fighter: Fighter, item: Item) -> Fighter:
    weapons = tuple(weapon for weapon in fighter.weapons if weapon != item)
    shield = None if item == fighter.shield else fighter.shield
    if problem := hands_problem(weapons, shield):
        raise InputError(f"{fighter.name} must return the shield first: {problem}")
    armor = TUNIC if item == fighter.armor else fighter.armor
    return replace(fighter, weapons=weapons, shield=shield, armor=armor)


def carrying(fighter: Fighter, items: Iterable[Item]) -> Fighter:
    """The fighter with exactly these items, given in any order."""
    fighter = replace(fighter, weapons=(), shield=None, armor=TUNIC)
    for item in sorted(items, key=lambda item: isinstance(item, Shield)):
        before, fighter = fighter.gear, equipped(fighter, item)
        for old in before:
            if old != TUNIC and old not in fighter.gear:
                both = f"the {old.name} and the {item.name}"
                raise InputError(f"{fighter.name} has no room for both {both}")
    return fighter


def upgraded_with(fighter: Fighter, item: Item) -> Fighter:
    """As `equipped`, but a weapon always takes the place of one of its own kind."""
    if isinstance(item, Weapon) and item not in fighter.weapons:
        for old in fighter.weapons:
            if old.kind is item.kind:
                weapons = tuple(item if weapon is old else weapon for weapon in fighter.weapons)
                return replace(fighter, weapons=weapons)
    return equipped(fighter, item)
