"""Exact odds of a duel, from the chance of passing through each pair of hit points."""

from collections import defaultdict
from functools import lru_cache
from itertools import product

from dnd_arena.core.mode import Odds, Outlook
from dnd_arena.modes.heroes.rules.combatant import Combatant
from dnd_arena.modes.heroes.rules.duel import Duel

_DIGITS = 13  # past these lies only rounding noise, which would spoil an even match's 0.5

_Chances = dict[int, float]


def damage_chances(attacker: Combatant, target: Combatant) -> _Chances:
    """Return the chance of each amount of damage from one attack, leaving out a miss."""
    weapon = attacker.weapon
    rolls = range(weapon.low, weapon.high + 1)
    each = weapon.hitting_faces(target.armor) / 20 / len(rolls)
    chances: _Chances = defaultdict(float)
    for roll in rolls:
        chances[weapon.damage(roll)] += each * (100 - weapon.triple_percent) / 100
        chances[weapon.damage(roll, tripled=True)] += each * weapon.triple_percent / 100
    return {damage: chance for damage, chance in chances.items() if chance}


def odds(duel: Duel) -> Odds:
    win, loss = (round(sum(ending.values()), _DIGITS) for ending in outlook(duel).winner_hp)
    return Odds(float(win), float(loss))


@lru_cache(maxsize=64)
def outlook(duel: Duel) -> Outlook:
    """Return the duel's expected rounds, and the chances of the winner's hit points left."""
    a, b = duel.combatants
    by_a, by_b = damage_chances(a, b), damage_chances(b, a)
    miss_a = 1 - a.weapon.hitting_faces(b.armor) / 20
    miss_b = 1 - b.weapon.hitting_faces(a.armor) / 20
    kills_b, kills_a = _lethal(by_a, b.hit_points), _lethal(by_b, a.hit_points)
    wins_a: _Chances = defaultdict(float)
    wins_b: _Chances = defaultdict(float)
    # The coin matters only in a round that kills, so the others are worked out with A first.
    starts = defaultdict(float, {(a.hit_points, b.hit_points): 1.0})
    answers: dict[tuple[int, int], float] = defaultdict(float)  # A has hit, and B is to attack
    rounds = 0.0
    for here in product(range(a.hit_points, 0, -1), range(b.hit_points, 0, -1)):
        if here not in starts and here not in answers:
            continue
        hp_a, hp_b = here
        # Two misses repeat the round.
        visits = (starts[here] + answers[here] * miss_b) / (1 - miss_a * miss_b)
        rounds += visits
        answering = answers[here] + visits * miss_a
        wins_a[hp_a] += visits * kills_b[hp_b] * (1 + miss_b) / 2
        wins_b[hp_b] += visits * kills_a[hp_a] * (1 + miss_a) / 2
        for damage, chance in by_a.items():
            if damage < hp_b:
                answers[hp_a, hp_b - damage] += visits * chance
                wins_b[hp_b - damage] += visits * chance * kills_a[hp_a] / 2
        for damage, chance in by_b.items():
            if damage < hp_a:
                starts[hp_a - damage, hp_b] += answering * chance
                wins_a[hp_a - damage] += visits * chance * kills_b[hp_b] / 2
    left_a, left_b = ({hp: p for hp, p in sorted(wins.items()) if p} for wins in (wins_a, wins_b))
    return Outlook(rounds, (left_a, left_b))


def _lethal(chances: _Chances, most: int) -> list[float]:
    """Return the chance that one attack kills a target with 0, 1, ... `most` hit points."""
    return [sum(p for damage, p in chances.items() if damage >= hp) for hp in range(most + 1)]
