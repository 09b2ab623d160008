"""The gear that the shop sells and that a side can name, with its prices."""

from collections.abc import Mapping
from dataclasses import dataclass

from dnd_arena.core.fields import fold_name
from dnd_arena.modes.gladiator.gear import ARMOR_PRICES, WEAPON_PRICES, Armor, Item, Weapon

# Common weapons of the rule books, which a side can name although the shop has none.
UNSOLD_WEAPONS = (
    Weapon("Battleaxe", 1, 8, 20, 3),
    Weapon("Club", 1, 6, 20, 2),
    Weapon("Falchion", 2, 4, 18, 2),
    Weapon("Flail", 1, 8, 20, 2),
    Weapon("Glaive", 1, 10, 20, 3),
    Weapon("Heavy Flail", 1, 10, 19, 2),
    Weapon("Heavy Mace", 1, 8, 20, 2),
    Weapon("Heavy Pick", 1, 6, 20, 4),
    Weapon("Kukri", 1, 4, 18, 2),
    Weapon("Lance", 1, 8, 20, 3),
    Weapon("Quarterstaff", 1, 6, 20, 2),
    Weapon("Rapier", 1, 6, 18, 2),
    Weapon("Scythe", 2, 4, 20, 4),
    Weapon("Sickle", 1, 6, 20, 2),
    Weapon("Trident", 1, 8, 20, 2),
    Weapon("Warhammer", 1, 8, 20, 3),
)


@dataclass(frozen=True)
class Catalogue:
    """Maps each item on sale to its price in half gold pieces."""

    weapons: Mapping[Weapon, int]
    armors: Mapping[Armor, int]

    def price(self, item: Item) -> int | None:
        """Return the item's price, or None if it is not on sale."""
        return self.weapons.get(item) if isinstance(item, Weapon) else self.armors.get(item)

    @property
    def weapons_by_name(self) -> dict[str, Weapon]:
        """Return every weapon that a side can name, with those on sale first."""
        sold = {weapon.name: weapon for weapon in self.weapons}
        taken = {fold_name(name) for name in sold}
        return sold | {w.name: w for w in UNSOLD_WEAPONS if fold_name(w.name) not in taken}

    @property
    def armors_by_name(self) -> dict[str, Armor]:
        return {armor.name: armor for armor in self.armors}


STANDARD = Catalogue(WEAPON_PRICES, ARMOR_PRICES)
