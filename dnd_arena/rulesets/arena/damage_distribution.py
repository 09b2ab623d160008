"""How a target's hit points wear down under one fighter's attacks, as exact distributions.

An attack makes 0, 1 or (on a critical) 2 or 3 damage rolls, and all damage rolls are alike. So
the question splits in two small ones: how many rolls the attacks have made, and whether the
target outlasts that many rolls.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from dnd_arena.rulesets.arena import kernel
from dnd_arena.rulesets.gladiator.gear import Weapon

# Far too small to show in any sum. In a long duel, most counts of rolls are less likely still.
_NEVER = 1e-24


def attack_chances(weapon: Weapon, attack_bonus: int, armor_class: int) -> tuple[int, int, int]:
    """How many faces of the d20 miss, hit, and hit critically."""
    lowest_hit = min(max(armor_class - attack_bonus, 1), 20)
    critical = 21 - max(weapon.critical_from, lowest_hit)
    return lowest_hit - 1, 21 - lowest_hit - critical, critical


class DamageDistribution:
    """A target under damage rolls, worked out only as far as it is asked."""

    def __init__(self, weapon: Weapon, might: int, hp_chances: Sequence[float]) -> None:
        """`hp_chances[h]` is the chance that the target starts with h hit points."""
        self._weapon = weapon
        self._might = might
        # After k rolls, _tails[k][-h] is the chance of at least h hit points.
        self._tails = [list(accumulate(reversed(hp_chances[1:])))]
        self._standing = [1.0]

    def standing(self, rolls: int) -> list[float]:
        """The chance of outlasting 0, 1, ... damage rolls: to `rolls` at least, or till none."""
        while len(self._standing) <= rolls and self._tails[-1]:
            tail = self._after_a_roll(self._tails[-1])
            self._tails.append(tail)
            if tail:
                self._standing.append(tail[-1])
        return self._standing

    def hp_left(self, rolls: int) -> dict[int, float]:
        """The chance of each number of hit points above 0, after a number of rolls outlasted."""
        tail = self._tails[rolls]
        return {
            len(tail) - i: at_least - (tail[i - 1] if i else 0) for i, at_least in enumerate(tail)
        }

    def _after_a_roll(self, tail: list[float]) -> list[float]:
        dice, sides = self._weapon.dice, self._weapon.sides
        least = kernel.damage_of(dice, self._might)
        worn = tail
        for _ in range(dice):
            sums = list(accumulate(worn))
            worn = [(a - b) / sides for a, b in zip(sums, [0.0] * sides + sums, strict=False)]
        if dice + self._might < least:
            # One die with StrMod -1: its lowest face deals 1, like the face above it.
            worn = [w + (b - a) / sides for w, a, b in zip(worn[1:], tail[1:], tail, strict=False)]
        return worn[: max(len(tail) - least, 0)]


class AttackSequence:
    """A run of attacks on one target."""

    def __init__(
        self, faces: tuple[int, int, int], critical_rolls: int, wear: DamageDistribution
    ) -> None:
        self.wear = wear
        self.rolls_made = [1.0]  # the chance of each number of damage rolls so far
        self.standing = 1.0  # the chance that the target has outlasted them
        self._faces = faces
        self._chances = [count / 20 for count in faces]
        self._padding = [0.0] * critical_rolls

    def afresh(self) -> "AttackSequence":
        return AttackSequence(self._faces, len(self._padding), self.wear)

    def attack(self) -> None:
        miss, hit, critical = self._chances
        made, padding = self.rolls_made, self._padding
        standing = self.wear.standing(len(made) + len(padding))
        self.rolls_made = made = [
            miss * same + hit * one_fewer + critical * several_fewer
            for same, one_fewer, several_fewer, _ in zip(
                made + padding, [0.0, *made, *padding], padding + made, standing, strict=False
            )
        ]
        while made and made[-1] < _NEVER:
            made.pop()
        self.standing = sum(map(mul, made, standing))
