"""A fighter, and the stats that follow from its scores and gear."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.gladiator.gear import Armor, Item, Weapon
from dnd_arena.modes.gladiator.scores import modifier

MAX_HP = 1000
LOWEST_SCORE = 3
HIGHEST_SCORE = 30

Score = Annotated[int, Meta(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]


def weapon_stats(weapon: Weapon) -> kernel.WeaponStats:
    critical = weapon.critical_from, weapon.critical_rolls
    return weapon.dice, weapon.sides, *critical, kernel.pack_dice(weapon.extra_dice), weapon.bonus


def armor_stats(armor: Armor) -> kernel.ArmorStats:
    if armor.ac is not None:
        return armor.ac, 0, 0
    most = kernel.NO_CAP if armor.max_dex is None else armor.max_dex
    return 10 + armor.bonus, -kernel.NO_CAP, most


class Fighter(Value, frozen=True):
    name: Name
    level: Annotated[int, Meta(ge=1, le=kernel.MAX_LEVEL)]
    strength: Score = field(name="str")
    dexterity: Score = field(name="dex")
    constitution: Score = field(name="con")
    hp: Annotated[int, Meta(ge=1, le=MAX_HP)]
    weapon: Weapon
    armor: Armor

    @property
    def scores(self) -> tuple[int, int, int]:
        return self.strength, self.dexterity, self.constitution

    @property
    def strength_modifier(self) -> int:
        return modifier(self.strength)

    @property
    def damage_bonus(self) -> int:
        """Return the number that is added to the dice of each damage roll."""
        return self.strength_modifier + self.weapon.bonus

    @property
    def attack_bonus(self) -> int:
        return self.level + self.strength_modifier

    @property
    def armor_class(self) -> int:
        return kernel.armor_class(self.dexterity, armor_stats(self.armor))

    @property
    def damage_range(self) -> tuple[int, int]:
        """Return the least and the most that one damage roll deals."""
        dice, bonus = self.weapon.each_die, self.damage_bonus
        return kernel.damage_of(len(dice), bonus), kernel.damage_of(sum(dice), bonus)

    def wearing(self, item: Item) -> "Fighter":
        """Return a copy of the fighter with the item equipped."""
        return replace(self, weapon=item) if isinstance(item, Weapon) else replace(self, armor=item)

    def combatant(self) -> kernel.Combatant:
        """Return the fighter as the tuple of integers that the kernel takes."""
        weapon, armor = weapon_stats(self.weapon), armor_stats(self.armor)
        return kernel.combatant(self.level, self.strength, self.dexterity, self.hp, weapon, armor)
