"""The gear that fight codes index and opponents carry. Never change a line of it.

The shop has tables of its own, in `gladiator.gear`. Those can be rebalanced, or replaced by a
user's content, and every code and seed still gives the fight that it gave.
"""

from dnd_arena.modes.gladiator.gear import Armor, Weapon

# The cost in half gold pieces, then the item's fields.
_WEAPON_ROWS = (
    (0, "Unarmed Strike", 1, 3, 20, 2),
    (2, "Brass Knuckles", 1, 4, 20, 2),
    (4, "Dagger", 1, 4, 19, 2),
    (10, "Mace", 1, 6, 20, 2),
    (12, "Handaxe", 1, 6, 20, 3),
    (13, "Shortsword", 1, 6, 19, 2),
    (14, "Scimitar", 1, 6, 18, 2),
    (16, "Morningstar", 1, 8, 20, 2),
    (18, "Spear", 1, 8, 20, 3),
    (19, "Longsword", 1, 8, 19, 2),
    (22, "Greatclub", 1, 10, 20, 2),
    (24, "Halberd", 1, 10, 20, 3),
    (25, "Bastard Sword", 1, 10, 19, 2),
    (32, "Greataxe", 1, 12, 20, 3),
    (40, "Greatsword", 2, 6, 19, 2),
)
_ARMOR_ROWS = (
    (0, "Unarmored", 0, None),
    (10, "Padded Armor", 1, 8),
    (20, "Leather Armor", 2, 6),
    (30, "Hide Armor", 3, 4),
    (50, "Studded Leather", 3, 5),
    (100, "Scale Mail", 4, 3),
    (200, "Chain Shirt", 4, 4),
    (300, "Chainmail", 5, 2),
    (400, "Breastplate", 5, 3),
    (450, "Splint Mail", 6, 0),
    (500, "Banded Mail", 6, 1),
    (1200, "Half-Plate", 7, 0),
    (2000, "Full Plate", 8, 1),
)

FROZEN_WEAPONS = tuple(Weapon(*row[1:]) for row in _WEAPON_ROWS)
FROZEN_ARMORS = tuple(Armor(*row[1:]) for row in _ARMOR_ROWS)
WEAPON_COSTS = tuple(row[0] for row in _WEAPON_ROWS)
ARMOR_COSTS = tuple(row[0] for row in _ARMOR_ROWS)
