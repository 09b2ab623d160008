"""Derived stats, turn order, traits and the ways in which a character or a game ends."""

import pytest

from dnd_arena.core.ruleset import Outcome
from dnd_arena.modes.tactics.mode import measure
from dnd_arena.modes.tactics.rules import actions, events
from dnd_arena.modes.tactics.rules.actions import Attack, Boost
from dnd_arena.modes.tactics.rules.character import Trait
from dnd_arena.modes.tactics.rules.stats import ATTRIBUTES, POOLS, Fate, Stat
from tests.modes.tactics.rules.scenes import (
    HIT,
    LEAST,
    MISS,
    Scene,
    blessed,
    enchanted,
    person,
    slow,
)

HEX = Attack("Hex", 1)


def test_derived_stats_round_down():
    scores = dict(zip(ATTRIBUTES, (15, 17, 19, 22, 24, 25, 31, 33, 36), strict=True))
    unit = Scene("Aa", [person(**scores)]).units[0]
    assert [unit.left(pool) for pool in POOLS] == [53, 72, 103]
    assert (unit.initiative, unit.movement) == (25, 7)  # 77 / 3 and 71 / 9


def test_a_drain_lowers_whatever_derives_from_the_attribute():
    scene = Scene("Aa", [person(melee=enchanted(Stat.HEALTH, 10))])
    scene.do(HEX, HIT, LEAST)
    assert (scene.units[1].left(Stat.PHYSICAL), scene.units[1].movement) == (55, 7)


@pytest.mark.parametrize(("coin", "order"), [(0, (5, 0, 3, 1, 4, 2)), (1, (5, 3, 0, 4, 1, 2))])
def test_the_highest_initiative_acts_first_and_ties_alternate(coin, order):
    a = [person("Ann"), person("Bob"), slow("Cy")]
    b = [person("Xia"), person("Yan"), person("Zed", esteem=28)]
    scene = Scene("ABCabc", a, b, coin=coin).wait(5)
    assert tuple(e.unit for e in scene.events if isinstance(e, events.TurnBegan)) == order


def test_the_order_follows_initiative_from_the_next_round():
    scene = Scene("Aa", [person(melee=enchanted(Stat.DEXTERITY, 5))], [person("Zed", esteem=28)])
    scene.wait().do(HEX, HIT)
    scene.do(actions.Decline(), LEAST)
    assert scene.state.order == (1, 0)
    assert scene.wait().state.order == (0, 1)


@pytest.mark.parametrize(("traits", "pips"), [((), 3), ((Trait("Quick", Stat.PIPS, 1),), 4)])
def test_a_turn_ends_with_its_last_pip_and_kept_pips_do_not_add_up(traits, pips):
    scene = Scene("Aa", [person(traits=traits)])
    for left in range(pips, 0, -1):
        assert (scene.state.active, scene.units[0].pips) == (0, left)
        scene.do(Attack(actions.PUNCH, 1), MISS)
    assert (scene.state.active, scene.units[0].pips) == (1, 0)
    assert scene.wait().units[0].pips == pips
    assert scene.wait(2).units[0].pips == pips


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_timed_trait_expires_on_time_and_damage_stays(turns):
    scene = Scene("Aa", [person(melee=blessed(Stat.DEXTERITY, 9, turns))])
    scene.wound(0, Stat.PHYSICAL, 12).do(Boost("Blessing", 0))
    for _ in range(2 * turns):
        assert scene.units[0].left(Stat.DEXTERITY) == 34
        scene.wait()
    assert scene.events[-2:] == [events.TurnBegan(0, 3), events.BoostEnded(0, "Blessing")]
    assert scene.units[0].left(Stat.DEXTERITY) == 25
    assert scene.wait(10).units[0].traits == (Trait("Damage", Stat.PHYSICAL, -12),)


def test_a_character_kept_up_by_a_boon_falls_when_it_ends():
    scene = Scene("Aa", [person(melee=blessed(Stat.HEALTH, 10, turns=1))])
    scene.do(Boost("Blessing", 0))
    scene.wound(0, Stat.PHYSICAL, 80).wait(2)
    assert scene.events[-1] == events.WentOut(0, Fate.INCAPACITATED)
    assert scene.status == Outcome(1, "last team standing")


@pytest.mark.parametrize(
    ("harms", "limit", "fate"),
    [
        (Stat.MENTAL, 75, Fate.INSANE),
        (Stat.PHYSICAL, 75, Fate.INCAPACITATED),
        (Stat.SOCIAL, 75, Fate.DESPAIRING),
        *((attribute, 25, Fate.DEAD) for attribute in ATTRIBUTES),
    ],
)
def test_each_end_comes_at_zero_and_not_before(harms, limit, fate):
    def hexed(damage):
        scene = Scene("Aa", [person(melee=enchanted(harms, damage))], [person("Zed")])
        scene.do(HEX, HIT, LEAST)
        return scene

    assert hexed(limit - 1).units[1].fate is None
    scene = hexed(limit)
    assert scene.events[-1] == events.WentOut(1, fate)
    assert scene.status == Outcome(0, "last team standing")


def test_a_character_who_is_out_loses_its_turn_and_the_team_fights_on():
    scene = Scene("Aab", [person(melee=enchanted(Stat.MENTAL, 80))], [slow(), slow("Yan")])
    assert scene.do(HEX, HIT, LEAST)[1].left == 0
    assert scene.wait().state.active == 2
    assert scene.wait().state.order == (0, 2)


def test_the_round_limit_makes_a_draw_once_its_last_turn_is_over():
    scene = Scene("Aa", round_limit=100).wait(199)
    assert (scene.state.round, scene.status.seat) == (100, 1)
    assert scene.wait().status == Outcome(None, "round limit")
    assert measure(scene.state).margin == 0
    assert Scene("Aa").wait(202).state.round == 102


def test_the_margin_is_the_sum_of_the_winners_weakest_pools():
    scene = Scene("ABa", [person(), person("Bob")]).wound(0, Stat.SOCIAL, 70)
    assert measure(scene.wound(2, Stat.MENTAL, 75).state).margin == 5 + 75
