"""Rolls damage under the first rules, or gives the exact chance of each total."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from dnd_arena.core.dice import Dice
from dnd_arena.modes.gladiator.gear import Weapon


class Damage(Struct, frozen=True, cache_hash=True):
    """Damage made of some rolls of a weapon, each with a bonus, and a flat amount."""

    weapon: Weapon
    bonus: int
    rolls: int
    flat: int

    def roll(self, dice: Dice) -> int:
        totals = (sum(map(dice.roll, self.weapon.each_die)) for _ in range(self.rolls))
        return self.flat + sum(_one_roll(total, self.weapon, self.bonus) for total in totals)

    @property
    def chances(self) -> dict[int, float]:
        """The chance of each possible total, from the least to the most."""
        return _chances(self)

    @property
    def least(self) -> int:
        return next(iter(self.chances))

    @property
    def most(self) -> int:
        return next(reversed(self.chances))


def _one_roll(dice_total: int, weapon: Weapon, bonus: int) -> int:
    return max(dice_total + weapon.bonus + bonus, 1)


@lru_cache(maxsize=2048)
def _chances(damage: Damage) -> dict[int, float]:
    ways = _ways(damage.weapon, damage.bonus, damage.rolls)
    every = sum(ways.values())
    return {total + damage.flat: ways[total] / every for total in sorted(ways)}


@lru_cache(maxsize=512)
def _ways(weapon: Weapon, bonus: int, rolls: int) -> Counter[int]:
    """Counts the ways in which the dice can fall for each total."""
    if rolls == 0:
        return Counter({0: 1})
    if rolls > 1:
        return _summed(_ways(weapon, bonus, rolls - 1), _ways(weapon, bonus, 1))
    totals = Counter({0: 1})
    for sides in weapon.each_die:
        totals = _summed(totals, Counter(range(1, sides + 1)))
    ways = Counter[int]()
    for total, count in totals.items():
        ways[_one_roll(total, weapon, bonus)] += count
    return ways


def _summed(a: Counter[int], b: Counter[int]) -> Counter[int]:
    ways = Counter[int]()
    for x, x_ways in a.items():
        for y, y_ways in b.items():
            ways[x + y] += x_ways * y_ways
    return ways
