"""The exact odds against published values, the icepool library, and the fights themselves."""

from fractions import Fraction

import icepool
import pytest

import dnd_arena
from dnd_arena.core.dice import Seed
from dnd_arena.modes.arena.rules.luck import Luck, attack_moments, luck_of
from dnd_arena.modes.arena.rules.odds import odds, outlook
from dnd_arena.modes.arena.rules.ruleset import Attack, Initiative, Setup
from dnd_arena.modes.arena.rules.sides import Side, make_setup, parse_side
from tests.modes.arena.rules.fighters import MODIFIERS, armor_class, dice_of, duel, fighter

CASPIAN = fighter(4, (15, 14, 12), 31, "Shortsword", "Scale Mail")
PAIRS = [
    (
        fighter(1, (14, 14, 14), 12, "Shortsword", "Scale Mail"),
        fighter(1, (9, 12, 10), 10, "Greataxe"),
        0.774606379,
    ),
    (CASPIAN, fighter(4, (8, 18, 10), 28, "Scimitar", "Half-Plate"), 0.957209019),
    (
        fighter(10, (18, 12, 14), 80, "Greatsword", "Full Plate"),
        fighter(12, (16, 16, 12), 75, "Halberd", "Breastplate"),
        0.836366327,
    ),
]
OPPONENTS = [
    (fighter(1, (14, 14, 14), 12, "Unarmed Strike"), 1, 0.975916399),
    (CASPIAN, 6, 0.820243921),
]


def attack_die(attacker, target):
    weapon, str_mod = attacker.weapon, MODIFIERS[attacker.strength]
    damage = (sum(map(icepool.d, dice_of(weapon))) + weapon.bonus + str_mod).map(
        lambda n: max(1, n)
    )

    def result(natural):
        if natural < 20 and natural + attacker.level + str_mod < armor_class(target):
            return 0
        return weapon.critical_rolls @ damage if natural >= weapon.critical_from else damage

    return icepool.d20.map(result)


def standing(attacker, target, attacks):
    """The chance that the target outlasts 0, 1, ... attacks."""
    die, taken, chances = attack_die(attacker, target), icepool.Die([0]), []
    for _ in range(attacks):
        chances.append(float(taken.probability("<", target.hp)))
        taken = (taken + die).map(lambda total: min(total, target.hp))
    return chances


def icepool_odds(a, b, attacks=70):
    edge = MODIFIERS[a.dexterity] - MODIFIERS[b.dexterity]
    lead = (icepool.d20 - icepool.d20 + edge).map(lambda by: by or edge or icepool.Reroll)
    first = float(lead.probability(">", 0))
    a_stands, b_stands = standing(b, a, attacks), standing(a, b, attacks)
    return sum(
        (b_stands[n - 1] - b_stands[n]) * (first * a_stands[n - 1] + (1 - first) * a_stands[n])
        for n in range(1, attacks)
    )


@pytest.mark.parametrize(("a", "b", "win"), PAIRS, ids=["level 1", "level 4", "level 10"])
def test_two_fighters(a, b, win):
    exact = odds(Side.of(a), Side.of(b))
    assert exact.win == pytest.approx(win, abs=5e-10)
    assert exact.win == pytest.approx(icepool_odds(a, b), abs=1e-9)
    assert (exact.loss, exact.draw) == (pytest.approx(1 - exact.win), 0)
    assert odds(Side.of(b), Side.of(a)).win == pytest.approx(exact.loss, abs=1e-11)


def from_book(level, scores, hp, weapon, **defence):
    fields = dict(zip(("level", "str", "dex", "con", "hp"), (level, *scores, hp), strict=True))
    side = parse_side({key: str(v) for key, v in (fields | defence | {"weapon": weapon}).items()})
    return make_setup(side, None, "", Seed.of(0)).fighters[0]


BOOK_FIGHTERS = [
    from_book(4, (14, 3, 10), 14, "scythe", ac=13),
    from_book(3, (12, 30, 10), 9, "1d8+1 19-20", armor="+0/+1"),
    from_book(5, (10, 5, 10), 12, "1d8+1d6", ac=9),
    from_book(9, (3, 10, 3), 8, "2d4-1 15-20/x4", armor="+1"),
    from_book(12, (6, 10, 10), 7, "1d6+2d3+1d4-6/x6", ac=1),
    from_book(1, (30, 10, 30), 6, "1d2-20", ac=12),
]


@pytest.mark.parametrize("place", range(len(BOOK_FIGHTERS)))
def test_what_rule_books_have(place):
    a, b = BOOK_FIGHTERS[place], BOOK_FIGHTERS[place - 1]
    win = odds(Side.of(a), Side.of(b)).win
    assert win == pytest.approx(icepool_odds(a, b), abs=1e-10)
    assert sum(outlook(Side.of(a), Side.of(b)).winner_hp[0].values()) == pytest.approx(win)
    die = attack_die(a, b)
    assert attack_moments(a, b) == pytest.approx((float(die.mean()), float(die.variance())))
    wins = sum(1 - duel(a, b, seed).outcome.winner for seed in range(1000))
    assert wins / 1000 == pytest.approx(win, abs=4 * (win * (1 - win) / 1000) ** 0.5)


@pytest.mark.parametrize(("hero", "level", "win"), OPPONENTS, ids=["level 1", "level 6"])
def test_any_opponent_of_a_level_in_theory_and_in_fights(hero, level, win):
    sides = Side.of(hero), Side(level=level)
    assert odds(*sides).win == pytest.approx(win, abs=5e-10)
    fights = 2000
    losses = sum(
        duel(*make_setup(*sides, "standard", Seed.of(seed)).fighters, seed).outcome.winner
        for seed in range(fights)
    )
    assert 1 - losses / fights == pytest.approx(win, abs=4 * (win * (1 - win) / fights) ** 0.5)


def test_no_duel_is_certain():
    chances = dnd_arena.odds("level=20,hp=1000,weapon=20d100", "level=1,hp=1")
    assert 0 < chances.loss < 1e-9 and chances.win < 1


@pytest.mark.parametrize("strength", [8, 9, 20])
@pytest.mark.parametrize("weapon", ["Unarmed Strike", "Scimitar", "Greataxe", "Greatsword"])
@pytest.mark.parametrize("armor", ["Unarmored", "Full Plate"])
def test_luck_knows_an_attacks_mean_and_variance(strength, weapon, armor):
    a, b = fighter(1, (strength, 10, 10), weapon=weapon), fighter(1, (10, 12, 10), armor=armor)
    die = attack_die(a, b)
    assert attack_moments(a, b) == pytest.approx((float(die.mean()), float(die.variance())))


def test_luck_is_the_balance_of_damage_in_standard_deviations():
    setup = Setup((fighter(), fighter()))
    events = [
        Initiative((2, 1), 0),
        Attack(1, 0, 15, True, False, (6,), 6, 4),
        Attack(1, 1, 2, False, False, (), 0, 10),
    ]
    luck = luck_of(setup, events)
    mean = Fraction(11 + 2, 20) * Fraction(7, 2)  # 9 to 19 hit once, and a 20 twice
    assert (luck.damage, luck.expected) == ((6, 0), pytest.approx((mean, mean)))
    assert luck.deviations == pytest.approx(6 / (2 * attack_die(*setup.fighters).variance()) ** 0.5)


def test_the_words_for_luck():
    words = [Luck((0, 0), (0, 0), deviations).verdict for deviations in (-2, -1, 0, 1, 2)]
    assert words == ["cursed", "unlucky", "fair", "lucky", "blessed"]
