"""Weapons and armor, and the shop's tables of them."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name

MAX_DICE = 20
MAX_SIDES = 100
MAX_DICE_TERMS = 4
MIN_DAMAGE_BONUS = -20
MAX_DAMAGE_BONUS = 100
MAX_CRITICAL_ROLLS = 6
MAX_ARMOR = 100

DiceCount = Annotated[int, Meta(ge=1, le=MAX_DICE)]
DieSides = Annotated[int, Meta(ge=1, le=MAX_SIDES)]
ArmorBonus = Annotated[int, Meta(ge=0, le=MAX_ARMOR)]


# Fields at their defaults are left out of JSON, so a record of plain gear has the same bytes
# in every release.
class Weapon(Value, frozen=True, omit_defaults=True):
    name: Name
    dice: DiceCount
    sides: DieSides
    critical_from: Annotated[int, Meta(ge=1, le=20)]
    critical_rolls: Annotated[int, Meta(ge=2, le=MAX_CRITICAL_ROLLS)]
    bonus: Annotated[int, Meta(ge=MIN_DAMAGE_BONUS, le=MAX_DAMAGE_BONUS)] = 0  # to damage
    extra_dice: tuple[tuple[DiceCount, DieSides], ...] = ()  # the 1d6 of 1d8+1d6

    def __post_init__(self) -> None:
        if len(self.extra_dice) >= MAX_DICE_TERMS:
            raise ValueError(f"a weapon may have at most {MAX_DICE_TERMS} kinds of dice")
        if sum(count for count, _ in self.all_dice) > MAX_DICE:
            raise ValueError(f"a weapon may have at most {MAX_DICE} dice in all")

    @property
    def all_dice(self) -> tuple[tuple[int, int], ...]:
        """The count and the sides of each kind of die."""
        return (self.dice, self.sides), *self.extra_dice

    @property
    def each_die(self) -> list[int]:
        """The sides of every die in a damage roll."""
        return [sides for count, sides in self.all_dice for _ in range(count)]

    @property
    def dice_text(self) -> str:
        return "+".join(f"{count}d{sides}" for count, sides in self.all_dice)

    @property
    def damage(self) -> str:
        return self.dice_text + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def critical(self) -> str:
        faces = "20" if self.critical_from == 20 else f"{self.critical_from}-20"
        return f"{faces}/x{self.critical_rolls}"


class Armor(Value, frozen=True, omit_defaults=True):
    name: Name
    bonus: ArmorBonus
    max_dex: ArmorBonus | None
    # A flat armor class, to which neither the bonus nor Dexterity adds.
    ac: Annotated[int, Meta(ge=1, le=MAX_ARMOR)] | None = None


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
