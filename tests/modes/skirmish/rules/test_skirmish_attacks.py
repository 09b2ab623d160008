from collections import Counter
from itertools import product

import pytest

from dnd_arena.modes.skirmish.rules.actions import Attack, Fell, Hit, Missed
from dnd_arena.modes.skirmish.rules.board import forecast
from dnd_arena.modes.skirmish.rules.forecast import CERTAIN, forecast_attack
from dnd_arena.modes.skirmish.rules.ruleset import resolve
from dnd_arena.modes.skirmish.rules.units import Kind, Shield
from tests.modes.skirmish.rules.scenes import Loaded, battle, fighter, weapon

ODD = {"strength": 7, "dexterity": 11, "constitution": 3, "intelligence": 13, "wisdom": 5}


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        (Kind.SWORD, 17),
        (Kind.AXE, 17),
        (Kind.OTHER, 17),
        (Kind.TWIN_SWORDS, 21),
        (Kind.BOW, 21),
        (Kind.SPEAR, 13),
        (Kind.STAFF, 29),
    ],
)
def test_damage_of_each_kind_of_weapon(kind, damage):
    assert fighter(**ODD).damage(weapon(kind, damage=3)) == damage


def test_derived_stats_round_halves_down():
    unit = fighter(armor=(4, 9), shield=Shield("Targe", 2), luck=17, **ODD)
    assert unit.defense == 3 + 3 + 4 + 2
    assert unit.magic_defense == 5
    assert unit.hit(weapon(Kind.SWORD, hit=70)) == 103
    assert unit.avoid == 22 + 13 - 9
    assert unit.critical == 34
    assert unit.dodge == 17 + 2


def test_only_a_staff_meets_magic_defense():
    armored = fighter(armor=(6, 0), wisdom=2)  # Defense 13
    dealt = {kind: forecast_attack(fighter(), weapon(kind), armored).damage for kind in Kind}
    assert dealt.pop(Kind.STAFF) == 17 - 2
    assert dealt.pop(Kind.SPEAR) == 14 - 13
    assert set(dealt.values()) == {17 - 13}


def strike(attacker, target, *rolls):
    state = battle("A b", A=attacker, b=target).state
    return resolve(state, Attack(0, 1, 0), Loaded(*rolls))


def test_a_hit_needs_a_roll_strictly_under_the_difference():
    attacker = fighter(weapon(Kind.SWORD, hit=80))  # Hit 95 against Avoid 15
    assert isinstance(strike(attacker, fighter(), 79, 100)[1][0], Hit)
    assert strike(attacker, fighter(), 80)[1] == [Missed(0, 1, 0, roll=80)]
    assert forecast_attack(attacker, attacker.weapons[0], fighter()).hit_percent == 79


@pytest.mark.parametrize(("roll", "damage"), [(17, 30), (18, 10)])
def test_a_critical_triples_what_is_left_after_defense(roll, damage):
    # Critical 20 against Dodge 2, and Damage 17 against Defense 7.
    state, events = strike(fighter(luck=10), fighter(hp=50), 1, roll)
    assert events == [Hit(0, 1, 0, 1, roll, damage == 30, damage, 50 - damage)]
    assert state.pieces[1].hp == 50 - damage


def test_a_weak_blow_deals_nothing_and_never_heals():
    state, events = strike(fighter(luck=50), fighter(constitution=40), 1, 1)
    assert (events[0].critical, events[0].damage, state.pieces[1].hp) == (True, 0, 30)


def test_a_unit_falls_at_zero_and_nobody_strikes_back():
    state, events = strike(fighter(), fighter(hp=4), 1, 100)
    assert events[1:] == [Fell(1)]
    assert [piece.hp for piece in state.pieces] == [30, 0]


@pytest.mark.parametrize(
    ("attacker", "target"),
    [
        (fighter(weapon(Kind.SPEAR, hit=61), luck=13, **ODD), fighter(hp=20)),  # a critical kills
        (fighter(weapon(Kind.STAFF, hit=80), luck=4), fighter(hp=12)),  # any hit kills, exactly
        (fighter(weapon(Kind.AXE, hit=101), luck=60), fighter(hp=99)),  # both rolls are certain
        (fighter(weapon(Kind.AXE, hit=100), luck=51), fighter(hp=30)),  # both rolls just fail to be
        (fighter(weapon(Kind.AXE, hit=1), luck=9), fighter(hp=1)),  # no roll is under 1
        (fighter(weapon(Kind.OTHER, hit=70)), fighter(constitution=30, luck=9)),  # harmless
    ],
)
def test_a_forecast_equals_every_pair_of_rolls_resolved(attacker, target):
    state, hp = battle("A b", A=attacker, b=target).state, target.stats.hp
    seen = Counter()
    for rolls in product(range(1, 101), repeat=2):
        after, (event, *fell) = resolve(state, Attack(0, 1, 0), Loaded(*rolls))
        seen["lost"] += hp - after.pieces[1].hp
        seen["kills"] += len(fell)
        if isinstance(event, Hit):
            seen["hits"] += 1
            seen["criticals"] += event.critical
            seen[event.critical, event.damage] += 1
    odds = forecast(state, 0, 1, 0)
    assert CERTAIN == 100 * 100
    assert odds.hit_percent * 100 == seen["hits"]
    assert odds.hit_percent * odds.critical_percent == seen["criticals"]
    assert seen[True, odds.critical_damage] + seen[False, odds.damage] == seen["hits"]
    assert odds.kill_chance(hp) == seen["kills"]
    assert odds.expected_damage(hp) == seen["lost"]
