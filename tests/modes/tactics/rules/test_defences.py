"""Answering an attack. Ann (0) keeps her pips, and Zed (1) attacks her."""

import pytest
from msgspec.structs import replace

from dnd_arena.modes.tactics.rules import actions, events
from dnd_arena.modes.tactics.rules.actions import Attack, Decline, Defence, Defend
from dnd_arena.modes.tactics.rules.character import Armor, Shield
from dnd_arena.modes.tactics.rules.ruleset import automatic_defence, defences
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from tests.modes.tactics.rules.scenes import HIT, LEAST, MISS, Scene, person, slow

SWING = Attack(actions.MELEE_STANDARD, 0)


def expert(**changes):
    shield = Shield("Buckler", 7)
    character = person(dexterity=27, brawling=21, karate=91, sword=51, shield=shield, **changes)
    return replace(character, skills=replace(character.skills, shield=61))


def under_attack(defender, name=actions.MELEE_STANDARD):
    ranged = name.startswith("Ranged")
    attacker = slow(in_hand=Hand.RANGED if ranged else Hand.MELEE)
    scene = Scene("A.a" if ranged else "Aa", [defender], [attacker]).wait()
    scene.do(Attack(name, 0), HIT)
    return scene


@pytest.mark.parametrize(
    ("defence", "percent"),
    [
        (Defence.DODGE, 25 + 27),
        (Defence.BRAWLING_PARRY, 30 + 10),
        (Defence.MELEE_PARRY, 30 + 25),
        (Defence.KARATE_PARRY, 30 + 45),
        (Defence.SHIELD_BLOCK, 30 + 30 + 7),
    ],
)
def test_each_defence_costs_a_pip_and_stops_all_or_nothing(defence, percent):
    for rolls, left in [((percent * 10,), 75), ((percent * 10 + 1, LEAST), 75 - (10 - 3))]:
        scene = under_attack(expert(armor=Armor("Mail", 3)))
        assert scene.status.seat == 0
        scene.do(Defend(defence), *rolls)
        assert (scene.units[0].left(Stat.PHYSICAL), scene.units[0].pips) == (left, 2)
        assert scene.status.seat == 1


def test_declining_keeps_the_pip_and_takes_the_blow():
    scene = under_attack(person())
    assert scene.do(Decline(), LEAST)[0] == events.Declined(0)
    assert (scene.units[0].left(Stat.PHYSICAL), scene.units[0].pips) == (65, 3)


@pytest.mark.parametrize(
    ("defender", "attack", "expected"),
    [
        (person(), actions.PUNCH, [Defence.DODGE, Defence.MELEE_PARRY]),
        (person(in_hand=Hand.RANGED), actions.PUNCH, [Defence.DODGE]),
        (expert(), actions.MELEE_HEAVY, list(Defence)),
        (expert(), actions.RANGED_STANDARD, [Defence.DODGE, Defence.SHIELD_BLOCK]),
        (expert(), actions.THROW, [Defence.DODGE, Defence.SHIELD_BLOCK]),
    ],
)
def test_only_the_defences_that_suit_are_offered(defender, attack, expected):
    offered = under_attack(defender, attack).status.actions
    assert list(offered) == [*map(Defend, expected), Decline()]


def test_an_aimed_attack_halves_each_chance():
    scene = under_attack(expert(), actions.MELEE_AIMED)
    assert list(defences(scene.state).values()) == [260, 200, 270, 370, 330]


def test_the_automatic_defence_is_the_likeliest():
    assert automatic_defence(under_attack(expert()).state) == Defend(Defence.KARATE_PARRY)
    shot = under_attack(expert(), actions.RANGED_STANDARD)
    assert automatic_defence(shot.state) == Defend(Defence.SHIELD_BLOCK)


def test_a_miss_asks_for_no_answer():
    scene = Scene("Aa").wait()
    scene.do(SWING, MISS)
    assert (scene.status.seat, scene.units[0].pips) == (1, 3)


def test_nobody_defends_before_their_first_turn():
    happened = Scene("Aa").do(Attack(actions.PUNCH, 1), HIT, LEAST)
    assert [type(event) for event in happened] == [events.Attacked, events.Damaged]


def test_one_kept_pip_answers_one_hit():
    scene = Scene("Aa")
    scene.do(Attack(actions.MELEE_HEAVY, 1), MISS)
    scene.wait().do(SWING, HIT)
    scene.do(Defend(Defence.DODGE), HIT)
    assert isinstance(scene.do(SWING, HIT, LEAST)[-1], events.Damaged)


def test_a_last_pip_s_attack_is_answered_before_the_turn_passes():
    scene = Scene("Aa").wait()
    scene.do(Attack(actions.MELEE_HEAVY, 0), MISS)
    scene.do(SWING, HIT)
    assert (scene.state.round, scene.state.active, scene.status.seat) == (1, 1, 0)
    assert scene.do(Defend(Defence.DODGE), HIT)[-1] == events.TurnBegan(0, 3)
