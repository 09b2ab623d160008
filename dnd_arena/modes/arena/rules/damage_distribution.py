"""How a target's hit points wear down under one fighter's attacks, as exact distributions.

An attack makes 0, 1 or (on a critical) several damage rolls, and all damage rolls are alike. So
the question splits in two small ones: how many rolls the attacks have made, and whether the
target outlasts that many rolls.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul, sub

from dnd_arena.modes.gladiator.gear import Weapon

# Far too small to show in any sum. In a long duel, most counts of rolls are less likely still.
_NEVER = 1e-24


def attack_chances(weapon: Weapon, attack_bonus: int, armor_class: int) -> tuple[int, int, int]:
    """Return how many faces of the d20 miss, hit, and hit critically."""
    lowest_hit = min(max(armor_class - attack_bonus, 1), 20)
    critical = 21 - max(weapon.critical_from, lowest_hit)
    return lowest_hit - 1, 21 - lowest_hit - critical, critical


def rolls_after_attack(
    made: list[float], faces: tuple[int, int, int], critical_rolls: int
) -> list[float]:
    """Given the chance of each count of damage rolls, return it after one more attack."""
    miss, hit, critical = faces[0] / 20, faces[1] / 20, faces[2] / 20
    padding = [0.0] * critical_rolls
    return [
        miss * same + hit * one_fewer + critical * several_fewer
        for same, one_fewer, several_fewer in zip(
            made + padding, [0.0, *made, *padding], padding + made, strict=False
        )
    ]


@lru_cache(maxsize=256)
def dice_totals(each_die: tuple[int, ...]) -> list[int]:
    """Count the ways in which dice with these sides make each total, lowest first."""
    ways = [1]
    for sides in each_die:
        sums = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, sums, [0] * sides + sums))
    return ways


class DamageDistribution:
    """Gives the chances of a target's hit points after any number of damage rolls."""

    def __init__(self, weapon: Weapon, strength_modifier: int, hp_chances: Sequence[float]) -> None:
        """`hp_chances[h]` is the chance that the target starts with h hit points."""
        self._dice = tuple(weapon.each_die)
        self._lowest = len(self._dice) + weapon.bonus + strength_modifier  # before the minimum
        # After k rolls, _tails[k][-h] is the chance of at least h hit points.
        self._tails = [list(accumulate(reversed(hp_chances[1:])))]
        self._standing = [1.0]

    def standing(self, rolls: int) -> list[float]:
        """Return the chance of surviving 0, 1, ... damage rolls, up to `rolls` or to none."""
        while len(self._standing) <= rolls and self._tails[-1]:
            tail = self._after_a_roll(self._tails[-1])
            self._tails.append(tail)
            if tail:
                self._standing.append(tail[-1])
        return self._standing

    def standing_with_fewer(self, fewer: int) -> list[float]:
        """Return all of `standing` for a target that starts with `fewer` hit points less."""
        self.standing(len(self._tails[0]))
        return [tail[-1 - fewer] for tail in self._tails if len(tail) > fewer]

    def hp_left(self, rolls: int) -> dict[int, float]:
        """Return the chance of each number of hit points above 0 after that many rolls."""
        tail = self._tails[rolls]
        return {
            len(tail) - i: at_least - (tail[i - 1] if i else 0) for i, at_least in enumerate(tail)
        }

    def _after_a_roll(self, tail: list[float]) -> list[float]:
        """Given the chance of at least each hit point total, returns it after one more roll."""
        worn = tail
        raised = max(1 - self._lowest, 0)  # how many of the lowest totals are raised to 1 damage
        if raised:
            worn = tail = tail + [tail[-1]] * raised
        for sides in self._dice:
            sums = list(accumulate(worn))
            worn = [(a - b) / sides for a, b in zip(sums, [0.0] * sides + sums, strict=False)]
        if not raised:
            return worn[: max(len(tail) - self._lowest, 0)]
        # The sums took those totals for 0 damage or less, so move each one's share to 1.
        worn, ways = worn[raised:-1], dice_totals(self._dice)
        every_way = sum(ways)
        for place, count in enumerate(ways[:raised]):
            taken_for = tail[raised - place :]
            worn = [
                w + count * (right - wrong) / every_way
                for w, wrong, right in zip(worn, taken_for, tail, strict=False)
            ]
        return worn


class AttackSequence:
    """Tracks the chance that a target is still standing as attacks on it are added."""

    def __init__(
        self, faces: tuple[int, int, int], critical_rolls: int, damage: DamageDistribution
    ) -> None:
        self.damage = damage
        self.rolls_made = [1.0]  # the chance of each number of damage rolls so far
        self.standing = 1.0  # the chance that the target has outlasted them
        self._faces = faces
        self._critical_rolls = critical_rolls

    def restarted(self) -> "AttackSequence":
        return AttackSequence(self._faces, self._critical_rolls, self.damage)

    def attack(self) -> None:
        """Adds one more attack, and updates the chance that the target is still standing."""
        self.rolls_made = made = rolls_after_attack(
            self.rolls_made, self._faces, self._critical_rolls
        )
        standing = self.damage.standing(len(made))
        del made[len(standing) :]
        while made and made[-1] < _NEVER:
            made.pop()
        self.standing = sum(map(mul, made, standing))
