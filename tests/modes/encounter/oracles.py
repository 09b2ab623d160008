"""Two models of the rules that share no code with the game: icepool's, and a plain simulation."""

import random
from statistics import fmean

from icepool import Die, d, d20
from icepool import map as map_dice


def _dice(roll, times=1):
    return roll.count * times @ d(roll.sides) + roll.bonus * times


def _attack(attack, bonus, victim):
    def lands(face):
        return face == 20 or (face != 1 and face + bonus >= victim.ac)

    def damage(times):
        weapon = _dice(attack.damage, times).map(lambda n: max(max(n, 1) - victim.dr, 0))
        return sum(map(_dice, attack.extra), weapon)

    plain, critical = damage(1), damage(attack.multiplier)
    threat = d20.map(lambda face: critical if lands(face) else plain)
    return d20.map(lambda n: 0 if not lands(n) else threat if n >= attack.threat else plain)


def _turn(attacker, victim):
    swings = [_attack(each, bonus, victim) for each in attacker.attacks for bonus in each.bonuses]
    return sum(swings[1:], swings[0]).simplify()


def _a_acts_first(a, b):
    def first(roll_a, roll_b, coin):
        return (roll_a + a.init, a.init, coin) > (roll_b + b.init, b.init, 1.5)

    return float(map_dice(first, d20, d20, d(2)).probability(True))


def joint_odds(a, b):
    """Win, loss, draw and rounds, by following both creatures' hit points together."""
    turns = [
        {n: float(p) for n, p in zip(die.outcomes(), die.probabilities(), strict=True)}
        for die in (_turn(a, b), _turn(b, a))
    ]
    wins, draw, rounds = [0, 0], 0, 0
    for order, chance in (((0, 1), _a_acts_first(a, b)), ((1, 0), 1 - _a_acts_first(a, b))):
        states = {(a.hp, b.hp): chance}
        for _ in range(100):
            rounds += sum(states.values())
            for seat in order:
                who, after = (a, b)[seat], {}
                for hp, p in states.items():
                    own = min(hp[seat] + who.regeneration, who.hp)
                    for damage, q in turns[seat].items():
                        if (other := hp[1 - seat] - damage) <= 0:
                            wins[seat] += p * q
                        else:
                            key = (other, own) if seat else (own, other)
                            after[key] = after.get(key, 0) + p * q
                states = after
        draw += sum(states.values())
    return *wins, draw, rounds


def icepool_win(a, b):
    """A's chance in icepool's own arithmetic, from the turn in which each creature would fall."""

    def standing(victim, attacker):
        damage, hp, chances = _turn(attacker, victim), Die([victim.hp]), [1]
        for _ in range(100):
            hp = (hp - damage).map(
                lambda n: min(n + victim.regeneration, victim.hp) if n > 0 else 0
            )
            chances.append(float(hp.probability(">", 0)))
            if chances[-1] < 1e-13:
                break
        return chances + [0] * (101 - len(chances))

    mine, theirs, first = standing(a, b), standing(b, a), _a_acts_first(a, b)
    return sum(
        (theirs[n] - theirs[n + 1]) * (first * mine[n] + (1 - first) * mine[n + 1])
        for n in range(100)
    )


def simulated(groups, spread, fights):
    """A's share of wins, the mean rounds, and each creature's share of falls."""
    dice = random.Random(1)
    results = [_fight(groups, spread, dice) for _ in range(fights)]
    return [fmean(column) for column in zip(*results, strict=True)]


def _fight(groups, spread, dice):
    def roll(damage):
        return sum(dice.randint(1, damage.sides) for _ in range(damage.count)) + damage.bonus

    def lands(face, bonus, ac):
        return face == 20 or (face != 1 and face + bonus >= ac)

    everyone = [
        {"side": side, "is": kind, "hp": kind.hp}
        for side, group in enumerate(groups)
        for kind in group
        for _ in range(kind.count)
    ]
    order = sorted(
        everyone, key=lambda c: (-dice.randint(1, 20) - c["is"].init, -c["is"].init, dice.random())
    )
    rounds = 0
    while rounds < 100 and len({c["side"] for c in everyone if c["hp"] > 0}) == 2:
        rounds += 1
        for actor in (c for c in order if c["hp"] > 0):
            actor["hp"] = min(actor["hp"] + actor["is"].regeneration, actor["is"].hp)
            for attack, bonus in ((a, n) for a in actor["is"].attacks for n in a.bonuses):
                foes = [c for c in everyone if c["side"] != actor["side"] and c["hp"] > 0]
                if not foes:
                    break
                foe = dice.choice(foes) if spread else min(foes, key=lambda c: c["hp"])
                face, ac = dice.randint(1, 20), foe["is"].ac
                if lands(face, bonus, ac):
                    critical = face >= attack.threat and lands(dice.randint(1, 20), bonus, ac)
                    times = attack.multiplier if critical else 1
                    damage = max(sum(roll(attack.damage) for _ in range(times)), 1)
                    foe["hp"] -= max(damage - foe["is"].dr, 0) + sum(map(roll, attack.extra))
    won = all(c["hp"] <= 0 for c in everyone if c["side"] == 1)
    return won, rounds, *(c["hp"] <= 0 for c in everyone)
