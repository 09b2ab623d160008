"""Weapons and armor. Fight codes index these tables, so they only ever grow at the end."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name

MAX_DICE = 20
MAX_SIDES = 100
MAX_ARMOR = 100


class Weapon(Value, frozen=True):
    name: Name
    dice: Annotated[int, Meta(ge=1, le=MAX_DICE)]
    sides: Annotated[int, Meta(ge=1, le=MAX_SIDES)]
    critical_from: Annotated[int, Meta(ge=1, le=20)]
    critical_rolls: Annotated[int, Meta(ge=2, le=3)]

    @property
    def damage(self) -> str:
        return f"{self.dice}d{self.sides}"

    @property
    def critical(self) -> str:
        faces = "20" if self.critical_from == 20 else f"{self.critical_from}-20"
        return f"{faces}/x{self.critical_rolls}"


class Armor(Value, frozen=True):
    name: Name
    bonus: Annotated[int, Meta(ge=0, le=MAX_ARMOR)]
    max_dex: Annotated[int, Meta(ge=0, le=MAX_ARMOR)] | None


Item: TypeAlias = Weapon | Armor

# Prices are in half gold pieces, as all money is.
WEAPON_PRICES = {
    Weapon("Unarmed Strike", 1, 3, 20, 2): 0,
    Weapon("Brass Knuckles", 1, 4, 20, 2): 2,
    Weapon("Dagger", 1, 4, 19, 2): 4,
    Weapon("Mace", 1, 6, 20, 2): 10,
    Weapon("Handaxe", 1, 6, 20, 3): 12,
    Weapon("Shortsword", 1, 6, 19, 2): 13,
    Weapon("Scimitar", 1, 6, 18, 2): 14,
    Weapon("Morningstar", 1, 8, 20, 2): 16,
    Weapon("Spear", 1, 8, 20, 3): 18,
    Weapon("Longsword", 1, 8, 19, 2): 19,
    Weapon("Greatclub", 1, 10, 20, 2): 22,
    Weapon("Halberd", 1, 10, 20, 3): 24,
    Weapon("Bastard Sword", 1, 10, 19, 2): 25,
    Weapon("Greataxe", 1, 12, 20, 3): 32,
    Weapon("Greatsword", 2, 6, 19, 2): 40,
}
ARMOR_PRICES = {
    Armor("Unarmored", 0, None): 0,
    Armor("Padded Armor", 1, 8): 10,
    Armor("Leather Armor", 2, 6): 20,
    Armor("Hide Armor", 3, 4): 30,
    Armor("Studded Leather", 3, 5): 50,
    Armor("Scale Mail", 4, 3): 100,
    Armor("Chain Shirt", 4, 4): 200,
    Armor("Chainmail", 5, 2): 300,
    Armor("Breastplate", 5, 3): 400,
    Armor("Splint Mail", 6, 0): 450,
    Armor("Banded Mail", 6, 1): 500,
    Armor("Half-Plate", 7, 0): 1200,
    Armor("Full Plate", 8, 1): 2000,
}
WEAPONS = tuple(WEAPON_PRICES)
ARMORS = tuple(ARMOR_PRICES)
WEAPONS_BY_NAME = {weapon.name: weapon for weapon in WEAPONS}
ARMORS_BY_NAME = {armor.name: armor for armor in ARMORS}


def price(item: Item) -> int:
    return WEAPON_PRICES[item] if isinstance(item, Weapon) else ARMOR_PRICES[item]


def gold(halves: int) -> str:
    return f"{halves // 2:,}{'.5' if halves % 2 else ''}"
