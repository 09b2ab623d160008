"""A fighter, and the figures that follow from its scores and gear."""

from typing import Annotated

from msgspec import Meta, field

from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.rulesets.arena import kernel
from dnd_arena.rulesets.gladiator.gear import Armor, Weapon
from dnd_arena.rulesets.gladiator.scores import MAX_SCORE, MIN_SCORE, modifier

MAX_HP = 1000

Score = Annotated[int, Meta(ge=MIN_SCORE, le=MAX_SCORE)]


def weapon_stats(weapon: Weapon) -> kernel.WeaponStats:
    return weapon.dice, weapon.sides, weapon.critical_from, weapon.critical_rolls


def armor_stats(armor: Armor) -> kernel.ArmorStats:
    return armor.bonus, kernel.NO_CAP if armor.max_dex is None else armor.max_dex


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
    def strength_modifier(self) -> int:
        return modifier(self.strength)

    @property
    def attack_bonus(self) -> int:
        return self.combatant()[1]

    @property
    def armor_class(self) -> int:
        return self.combatant()[2]

    @property
    def damage_range(self) -> tuple[int, int]:
        """The least and the most that one damage roll deals."""
        dice, might = self.weapon.dice, self.strength_modifier
        return kernel.damage_of(dice, might), kernel.damage_of(dice * self.weapon.sides, might)

    def combatant(self) -> kernel.Combatant:
        weapon, armor = weapon_stats(self.weapon), armor_stats(self.armor)
        return kernel.combatant(self.level, self.strength, self.dexterity, self.hp, weapon, armor)
