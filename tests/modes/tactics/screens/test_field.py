"""What can be read from the battle screen at a glance."""

import pytest
from msgspec.structs import replace

from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Attack, Move, Stance
from dnd_arena.modes.tactics.rules.character import Blow
from dnd_arena.modes.tactics.rules.objectives import GuardLeader
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from dnd_arena.modes.tactics.screens.labels import most_hurt_stat
from dnd_arena.ui.terminal.canvas import Tint
from tests.modes.tactics.rules.scenes import SWORD, Scene, at, hold, person, slow
from tests.modes.tactics.screens.games import (
    about_to_hit,
    drawn_at,
    in_scene,
    playing,
    row_with,
    scene_match,
    state_of,
    tint_at,
)

SWING = actions.MELEE_STANDARD


def striker(damage, make=person, **changes):
    """One whose swing deals exactly that much, and in these tests never misses."""
    return make(melee=replace(SWORD, blow=Blow(damage - 5, damage - 5, accuracy=100)), **changes)


def test_in_colour_reach_and_range_are_tints_and_the_ground_is_unmarked():
    player = in_scene("A............a", [person(in_hand=Hand.RANGED)])
    squares = [(x, 0) for x in range(1, 11)]
    both = [Tint.REACH_AND_RANGE] * 7
    assert [tint_at(player, s) for s in squares] == [Tint.REACH, *both, Tint.RANGE, Tint.NONE]
    assert {drawn_at(player, square) for square in squares} == {" · "}
    player.app.colours = 0
    assert drawn_at(player, at("b1")) == " + "


def test_danger_counts_the_enemies_that_could_attack_each_square():
    player = in_scene("A" + "." * 12 + "ab", b=[slow(), slow("Yan")], theme="monochrome")
    player.press("v")
    row = [drawn_at(player, (x, 0)) for x in range(3, 11)]
    assert row == [" + ", " ! ", " 2 ", " 2 ", " 2 ", " 2 ", " : ", " : "]
    player.app.theme = "dark"
    assert [tint_at(player, at(name)) for name in ("d1", "e1")] == [Tint.REACH, Tint.RANGE]
    assert tint_at(player.press("v"), at("e1")) is Tint.REACH


def test_health_is_that_of_the_hurt_pool_although_another_is_smaller():
    brute = slow(strength=35, health=30, force=24, esteem=17)  # 95 physical, 58 social
    match = scene_match("Aa" + "." * 10, [striker(36)], [brute]).play_back([Attack(SWING, 1)])
    player = playing(match).press("left")
    assert drawn_at(player, at("b1")) == "(Z6"
    player.size = (160, 48)
    assert " ■■■■■■■·····  59/95  physical" in row_with(player, "59/95  physical")


def test_a_drained_attribute_counts_as_health_when_it_is_the_worst():
    scene = Scene("Aa").wound(1, Stat.PHYSICAL, 20)
    assert most_hurt_stat(scene.units[1]) is Stat.PHYSICAL
    assert most_hurt_stat(scene.wound(1, Stat.STRENGTH, 20).units[1]) is Stat.STRENGTH


@pytest.mark.parametrize(("below", "shown"), [("###", "▓▓▓"), ("##.", "-20")])
def test_a_damage_number_erases_no_wall(below, shown):
    picture = " ".join(row + "#" * 9 for row in ("###", "Aa#", below))
    player = playing(scene_match(picture, [striker(20)]).play_back([Attack(SWING, 1)]))
    walls = [square for square, kind in state_of(player).ground.terrain.items() if kind.cover]
    assert {drawn_at(player, square) for square in walls} == {"▓▓▓"}
    assert drawn_at(player, at("c3")) == shown


def enemy_round(**options):
    """Ann waits. Zed walks up and hits her twice; Yan swaps weapons and waits."""
    match = scene_match("A..ab", b=[striker(12, slow), slow("Yan")])
    played = [Stance(), Move(at("b1")), *[Attack(SWING, 0), actions.Decline()] * 2]
    return playing(match.play_back([*played, actions.Swap(), Stance()]), **options)


def test_the_enemys_round_stands_in_a_line_for_each_turn():
    player = enemy_round()
    assert "Zed moves to b1; attacks Ann 2 times: 24 physical." in player.text
    assert "Yan swaps weapons; keeps 2 pips." in player.text
    assert "takes 12 physical damage" in player.press("pageup", "pageup").text


def test_the_whole_last_round_is_one_key_away_all_through_the_turn():
    player = enemy_round().press("x", "x")
    assert "Zed moves to b1;" not in player.text
    assert "Zed moves to b1;" in player.press("i").text and "Ann keeps 3 pips." in player.text
    assert "The last round" not in player.press("esc").text and player.screen.ready


def test_plain_mode_has_danger_and_the_recap():
    player = enemy_round(plain=True)
    assert "attacks Ann 2 times: 24 physical" in player.say("recap")
    assert "Z2 .2 .2 Y2" in player.say("danger")


def test_the_zone_its_score_and_the_leaders_are_shown():
    picture = "A....a......"
    match = scene_match(picture, objective=hold("a1", "b1")).play_back([Stance(), Stance()])
    player = playing(match)
    assert drawn_at(player, at("b1")) == "░░░" and "1-0, first to 3" in player.text
    assert "Red holds the zone, 1 against 0" in player.text
    assert "Zone: a1 b1. Score: 1-0" in "\n".join(playing(match, plain=True).said)
    player = playing(scene_match(picture, objective=GuardLeader()))
    assert drawn_at(player, at("f1")) == "♦Z)" and "♦ Leader" in player.text


def test_help_at_a_defence_is_about_defences():
    assert "Choosing a defence" in playing(about_to_hit()).press("1", "enter", "?").text


def test_the_result_says_who_won_and_what_each_did_and_offers_another_game():
    match = scene_match("Aa", [striker(40)])
    player = playing(match, bots=(None, "easy")).press("1", "1", "1", "1")
    assert "You win!" in player.text and "The last team standing, in round 1." in player.text
    rows = [" ".join(row.strip("│ ").split()) for row in player.grid.lines()]
    assert "Ann 80 2 of 2 1 0 0 standing" in rows and "Zed 0 0 of 0 0 80 0 incapacitated" in rows
    session = player.press("f").screen.session
    assert (session.setup, session.bots, len(session.steps)) == (match.setup, (None, "easy"), 1)
    assert session.saved.match.seed != match.seed


def test_a_route_is_drawn_only_once_move_is_chosen():
    player = in_scene("A..........a").press("right", "right")
    assert drawn_at(player, at("b1")) == " · "
    assert drawn_at(player.press("m"), at("b1")) == " ○ "
