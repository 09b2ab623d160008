"""How kind the dice were in a fight."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from dnd_arena.core.ruleset import Value
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.damage_distribution import attack_chances, dice_totals
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.ruleset import Attack, Event, Setup

# Each verdict holds below its number of standard deviations.
_VERDICTS = ((-1.5, "cursed"), (-0.5, "unlucky"), (0.5, "fair"), (1.5, "lucky"))


class Luck(Value, frozen=True):
    """Compares the damage that each side dealt with the average for as many attacks."""

    damage: tuple[int, int]
    expected: tuple[float, float]
    deviations: float  # how far the balance lies in side A's favour

    @property
    def verdict(self) -> str:
        return next((word for limit, word in _VERDICTS if self.deviations < limit), "blessed")


@lru_cache(maxsize=256)
def _roll_moments(each_die: tuple[int, ...], bonus: int) -> tuple[float, float]:
    """Return the mean and the variance of one damage roll."""
    rolls = total = squares = 0
    for dice_total, ways in enumerate(dice_totals(each_die), len(each_die)):
        damage = kernel.damage_of(dice_total, bonus)
        rolls, total, squares = rolls + ways, total + ways * damage, squares + ways * damage**2
    return total / rolls, (rolls * squares - total**2) / rolls**2


def attack_moments(attacker: Fighter, target: Fighter) -> tuple[float, float]:
    """Return the mean and the variance of one attack's damage, counting misses."""
    weapon = attacker.weapon
    roll_mean, roll_variance = _roll_moments(tuple(weapon.each_die), attacker.damage_bonus)
    _, hit, critical = attack_chances(weapon, attacker.attack_bonus, target.armor_class)
    rolls_mean = (hit + critical * weapon.critical_rolls) / 20
    rolls_variance = (hit + critical * weapon.critical_rolls**2) / 20 - rolls_mean**2
    return rolls_mean * roll_mean, rolls_mean * roll_variance + rolls_variance * roll_mean**2


def luck_of(setup: Setup, events: Sequence[Event]) -> Luck:
    """Compares the damage that each side dealt with the average for as many attacks."""
    a, b = setup.fighters
    moments = attack_moments(a, b), attack_moments(b, a)
    damage, expected, variance = [0, 0], [0.0, 0.0], 0.0
    for event in events:
        if isinstance(event, Attack):
            damage[event.attacker] += event.damage
            expected[event.attacker] += moments[event.attacker][0]
            variance += moments[event.attacker][1]
    balance = (damage[0] - expected[0]) - (damage[1] - expected[1])
    deviations = balance / sqrt(variance) if variance else 0.0
    return Luck((damage[0], damage[1]), (expected[0], expected[1]), deviations)
