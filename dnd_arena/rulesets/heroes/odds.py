"""Exact odds of a duel, from the chance of passing through each pair of hit points."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import product

from dnd_arena.core.mode import Odds, Outlook
from dnd_arena.rulesets.heroes.combatant import Combatant
from dnd_arena.rulesets.heroes.duel import Duel


def damage_chances(attacker: Combatant, target: Combatant) -> dict[int, Fraction]:
    """The chance of each amount of damage from one attack. A miss is 0."""
    weapon = attacker.weapon
    hit = Fraction(weapon.hitting_faces(target.armor), 20)
    triple = Fraction(weapon.triple_percent, 100)
    rolls = range(weapon.low, weapon.high + 1)
    chances = defaultdict(Fraction, {0: 1 - hit})
    for roll in rolls:
        chances[weapon.damage(roll)] += hit * (1 - triple) / len(rolls)
        chances[weapon.damage(roll, tripled=True)] += hit * triple / len(rolls)
    return {damage: chance for damage, chance in chances.items() if chance}


def odds(duel: Duel) -> Odds:
    _, (wins, losses) = _solve(duel)
    return Odds(win=float(sum(wins.values())), loss=float(sum(losses.values())))


def outlook(duel: Duel) -> Outlook:
    rounds, endings = _solve(duel)
    wins, losses = ({hp: float(ending[hp]) for hp in sorted(ending)} for ending in endings)
    return Outlook(float(rounds), (wins, losses))


@lru_cache(maxsize=64)
def _solve(duel: Duel) -> tuple[Fraction, list[dict[int, Fraction]]]:
    """The expected rounds, and each seat's chance of winning with each number of hit points."""
    a, b = duel.combatants
    by_a, by_b = damage_chances(a, b), damage_chances(b, a)
    progress = 1 - by_a.get(0, Fraction()) * by_b.get(0, Fraction())
    rounds = Fraction()
    endings: list[dict[int, Fraction]] = [defaultdict(Fraction), defaultdict(Fraction)]
    reached = defaultdict(Fraction, {(a.hit_points, b.hit_points): Fraction(1)})
    while reached:
        # Hit points only fall, so nothing that is left can lead to the greatest pair.
        hp_a, hp_b = max(reached)
        visits = reached.pop((hp_a, hp_b)) / progress  # two misses repeat the round
        rounds += visits
        for (to_b, chance_a), (to_a, chance_b) in product(by_a.items(), by_b.items()):
            chance = visits * chance_a * chance_b
            left_a, left_b = hp_a - to_a, hp_b - to_b
            if left_a > 0 and left_b > 0:
                if to_a or to_b:
                    reached[left_a, left_b] += chance
                continue
            for first in (0, 1):
                before, after = (hp_a, hp_b), (left_a, left_b)
                if after[1 - first] <= 0:
                    endings[first][before[first]] += chance / 2
                else:
                    endings[1 - first][after[1 - first]] += chance / 2
    return rounds, endings
