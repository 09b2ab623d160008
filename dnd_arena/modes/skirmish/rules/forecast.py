"""What one fighter's weapon does to another: the numbers to roll under, and the exact odds."""

from collections import defaultdict
from collections.abc import Sequence

from dnd_arena.core.ruleset import Value
from dnd_arena.modes.skirmish.rules.units import Fighter, Kind, Weapon

DIE = 100
CERTAIN = DIE * DIE  # chances that depend on both rolls are counted out of this
CRITICAL_MULTIPLIER = 3


def _faces_under(number: int) -> int:
    return min(max(number - 1, 0), DIE)


class AttackForecast(Value, frozen=True):
    hit_under: int
    critical_under: int
    damage: int

    @property
    def critical_damage(self) -> int:
        return CRITICAL_MULTIPLIER * self.damage

    @property
    def hit_percent(self) -> int:
        return _faces_under(self.hit_under)

    @property
    def critical_percent(self) -> int:
        """Return the percentage of hits that are critical."""
        return _faces_under(self.critical_under)

    def outcomes(self) -> tuple[tuple[int, int], ...]:
        """Return (damage, chance out of CERTAIN) for a miss, a hit and a critical hit."""
        hit, critical = self.hit_percent, self.critical_percent
        return (
            (0, (DIE - hit) * DIE),
            (self.damage, hit * (DIE - critical)),
            (self.critical_damage, hit * critical),
        )

    def kill_chance(self, hp: int) -> int:
        """Return the chance, out of CERTAIN, of killing a target with `hp` left."""
        return sum(chance for damage, chance in self.outcomes() if damage >= hp)

    def expected_damage(self, hp: int) -> int:
        """Return the mean hit points taken from a target with `hp` left, times CERTAIN."""
        return sum(min(damage, hp) * chance for damage, chance in self.outcomes())


def forecast_attack(
    attacker: Fighter, weapon: Weapon, target: Fighter, shelter: int = 0
) -> AttackForecast:
    defense = target.magic_defense if weapon.kind is Kind.STAFF else target.defense
    return AttackForecast(
        hit_under=attacker.hit(weapon) - target.avoid - shelter,
        critical_under=attacker.critical - target.dodge,
        damage=max(attacker.damage(weapon) - defense, 0),
    )


def hp_left_after(hp: int, attacks: Sequence[AttackForecast]) -> dict[int, int]:
    """Return the chance of each number of hit points left, of CERTAIN ** len(attacks)."""
    chances = {hp: 1}
    for attack in attacks:
        before, chances = chances, defaultdict(int)
        for damage, share in attack.outcomes():
            for left, chance in before.items():
                chances[left - damage if left > damage else 0] += chance * share
    return chances
