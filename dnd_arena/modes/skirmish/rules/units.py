"""Fighters, their gear, and the stats that follow from both."""

from enum import Enum
from typing import Annotated, TypeAlias

from msgspec import Meta

from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name

Score = Annotated[int, Meta(ge=0, le=200)]
HitPoints = Annotated[int, Meta(ge=1, le=999)]


class Kind(Enum):
    """Names the kinds of weapon, which decide a weapon's range and damage formula."""

    SWORD = "sword"
    TWIN_SWORDS = "twin swords"
    AXE = "axe"
    SPEAR = "spear"
    BOW = "bow"
    STAFF = "staff"
    OTHER = "other"  # claws and bites

    __hash__ = object.__hash__  # Enum's own is written in Python, and slows every range check


MELEE = range(1, 2)
_RANGED = {Kind.BOW: range(2, 4), Kind.STAFF: range(1, 3)}


class Weapon(Value, frozen=True):
    name: Name
    kind: Kind
    damage: Score
    hit: Score

    @property
    def reach(self) -> range:
        """Return the distances at which the weapon can attack."""
        return _RANGED.get(self.kind, MELEE)

    @property
    def is_melee(self) -> bool:
        """Return whether it is a melee weapon, the only kind usable after a move."""
        return self.kind not in _RANGED


class Armor(Value, frozen=True):
    name: Name
    defense: Score
    penalty: Score


class Shield(Value, frozen=True):
    name: Name
    defense: Score


Item: TypeAlias = Weapon | Armor | Shield


class Stats(Value, frozen=True):
    strength: Score
    dexterity: Score
    constitution: Score
    intelligence: Score
    wisdom: Score
    luck: Score
    hp: HitPoints


def hands_problem(weapons: tuple[Weapon, ...], shield: Shield | None) -> str | None:
    """Return why nobody can carry these weapons with this shield, or None if they can."""
    if len(weapons) > 2:
        return "nobody carries more than two weapons"
    if shield is None:
        return None
    kinds = [weapon.kind for weapon in weapons]
    if Kind.SWORD not in kinds:
        aside = ", and twin swords do not count" if Kind.TWIN_SWORDS in kinds else ""
        return f"a shield needs a sword{aside}"
    return "a shield takes the second weapon's place" if len(weapons) == 2 else None


class Fighter(Value, frozen=True):
    name: Name
    role: Name
    stats: Stats
    armor: Armor
    weapons: tuple[Weapon, ...] = ()
    shield: Shield | None = None

    def __post_init__(self) -> None:
        if problem := hands_problem(self.weapons, self.shield):
            raise ValueError(problem)

    @property
    def gear(self) -> tuple[Item, ...]:
        return (*self.weapons, *([self.shield] if self.shield else []), self.armor)

    def damage(self, weapon: Weapon) -> int:
        stats = self.stats
        match weapon.kind:
            case Kind.SWORD | Kind.AXE | Kind.OTHER:
                return 2 * stats.strength + weapon.damage
            case Kind.TWIN_SWORDS | Kind.BOW:
                return stats.strength + stats.dexterity + weapon.damage
            case Kind.SPEAR:
                return 3 * stats.strength // 2 + weapon.damage
            case Kind.STAFF:
                return 2 * stats.intelligence + weapon.damage

    def hit(self, weapon: Weapon) -> int:
        return 3 * self.stats.dexterity + weapon.hit

    @property
    def defense(self) -> int:
        worn = self.armor.defense + (self.shield.defense if self.shield else 0)
        return self.stats.constitution + self.stats.strength // 2 + worn

    @property
    def magic_defense(self) -> int:
        return self.stats.wisdom

    @property
    def avoid(self) -> int:
        return 2 * self.stats.dexterity + self.stats.intelligence - self.armor.penalty

    @property
    def critical(self) -> int:
        return 2 * self.stats.luck

    @property
    def dodge(self) -> int:
        return self.stats.luck + self.stats.wisdom // 2
