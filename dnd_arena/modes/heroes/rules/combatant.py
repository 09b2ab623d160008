"""The stats that a hero or monster takes into a duel."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name

Stat = Annotated[int, Meta(ge=0, le=100)]
PositiveStat = Annotated[int, Meta(ge=1, le=100)]


class Weapon(Value, frozen=True):
    """Deals (bonus + a roll from low to high) x blades, and sometimes three times that."""

    name: Name
    attack: Stat | None  # None always hits
    bonus: Stat
    low: PositiveStat
    high: PositiveStat
    blades: PositiveStat = 1
    triple_percent: Stat = 0

    def __post_init__(self) -> None:
        if self.low > self.high:
            raise InputError(f"the lowest roll of {self.name} is above its highest")

    def hitting_faces(self, armor: int) -> int:
        """Return how many faces of the d20 hit a target with this armor."""
        return 20 if self.attack is None else min(max(21 + self.attack - armor, 0), 20)

    def damage(self, roll: int, tripled: bool = False) -> int:
        return (self.bonus + roll) * self.blades * (3 if tripled else 1)

    def with_bonus(self, bonus: int) -> Self:
        """Return the weapon with a bonus to its attack, or to damage if it always hits."""
        if self.attack is None:
            return replace(self, bonus=self.bonus + bonus)
        return replace(self, attack=self.attack + bonus)

    @property
    def attack_text(self) -> str:
        return "always hits" if self.attack is None else str(self.attack)

    @property
    def damage_text(self) -> str:
        roll = f"1d{self.high}" if self.low == 1 else f"({self.low} to {self.high})"
        text = f"{self.bonus} + {roll}" if self.bonus else roll
        if self.blades > 1:
            text = f"({text}) x {self.blades}"
        return f"{text}, {self.triple_percent}% x 3" if self.triple_percent else text


class Combatant(Value, frozen=True):
    name: Name
    kind: Name  # such as Dwarf Fighter
    hit_points: PositiveStat
    armor: Stat
    weapon: Weapon
