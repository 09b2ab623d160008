"""The numbers here follow from the scenes' characters: Ann has Sword 50, Bow 60 and all 25s."""

import pytest
from msgspec.structs import replace

from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.character import Armor, Trait
from dnd_arena.modes.tactics.rules.orders import orders
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from dnd_arena.modes.tactics.rules.unit import DAMAGE
from dnd_arena.modes.tactics.screens.aim import keyed_orders, short_name
from dnd_arena.modes.tactics.screens.battle import hints_for
from tests.modes.tactics.rules.scenes import SWORD, at, blessed, person, slow
from tests.modes.tactics.screens.games import (
    about_to_hit,
    drawn_at,
    in_scene,
    last_action,
    playing,
    row_with,
    state_of,
)

ARCHER = [person(in_hand=Hand.RANGED)]
PAIR = [slow(), slow("Yan")]


def test_an_action_shows_its_chance_and_damage_and_then_waits():
    player = in_scene("A...oa ......", ARCHER, [slow(armor=Armor("Mail", 2))]).press("1")
    assert "60% cover" in player.text
    assert "26%" in row_with(player, "Hits")  # (35 + 60 / 2) x 40%
    assert "7-10 physical" in row_with(player, "Damage")  # 4-7, + 25 / 5, - 2
    assert last_action(player) is None
    assert last_action(player.press("enter")) == actions.Attack("Ranged: Standard", 1)


def test_the_forecast_counts_the_best_defence():
    player = playing(about_to_hit()).press("1")
    assert "45%" in row_with(player, "Melee Parry stops")
    assert "33%" in row_with(player, "Gets through")  # 60% x 55%


@pytest.mark.parametrize(
    "give",
    [
        lambda player: player.press("2", "tab", "enter"),
        lambda player: player.press("2", "down", "left", "2"),
        lambda player: player.press("down", "enter", "2"),
        lambda player: player.press("tab", "tab", "enter", "down", "enter"),
        lambda player: player.click("2 Aimed").point(at("a2")).point(at("a2")),
        lambda player: player.point(at("a2"), right=True).click("2. Aimed"),
        lambda player: player.click("(Y)an").click("(Y)an").click("2. Aimed"),
    ],
)
def test_every_way_of_giving_an_order_gives_the_same_one(give):
    player = in_scene("Aa b.", b=PAIR)
    assert last_action(give(player)) == actions.Attack("Melee: Aimed", 2)


@pytest.mark.parametrize(
    ("picture", "keys", "reason"),
    [
        ("A..a", ["1"], "Too far: 3 away, range 1"),
        ("Aa", ["x", "x", "1"], "Too close: 1 away"),
        ("A#a ...", ["x", "x", "1"], "Target in full cover"),
        ("Aa", ["x", "x", "x", "x", "3"], "Needs 2 pips, has 1"),
        ("Aa", ["x", "x", "r"], "Fully loaded"),
        ("Aa", ["6"], "Karate Chop: needs Karate"),
        ("Aa", ["h"], "Heal: needs Magic"),
        ("Aa", ["4"], "needs a magical weapon"),
        ("A#a ...", ["right"], "The wall on b1 is in the way"),
        ("A.........a", ["right"] * 9, "It is 9 steps to j1"),
    ],
)
def test_an_unavailable_order_says_why_and_cannot_be_confirmed(picture, keys, reason):
    player = in_scene(picture, size=(120, 24)).press(*keys)
    assert reason.lower() in player.text.lower()
    before = state_of(player)
    assert state_of(player.press("enter")) == before


def test_a_move_takes_two_clicks_and_can_be_taken_back():
    player = in_scene("A....a").point(at("e1"))
    assert "4 steps to e1" in player.text and "In range from there" in player.text
    assert state_of(player.point(at("e1"))).actor.square == at("e1")
    assert state_of(player.press("u")).actor.square == at("a1")
    assert "nothing to take back" in player.press("1", "enter", "u").text


def test_the_menu_of_a_distant_enemy_offers_the_move_that_reaches_it():
    player = in_scene("A#..a .....").press("tab", "enter", "enter")
    assert state_of(player).actor.square in (at("d1"), at("e2"))


def test_a_throw_is_never_the_menus_first_choice_and_warns_of_its_price():
    player = in_scene("A..a")
    assert "for 2 pips and the weapon" in player.press("t").text
    assert last_action(player.press("esc", "enter", "enter")) == actions.Move(at("c1"))


def test_tab_enter_enter_keeps_the_weapon_when_only_a_throw_is_legal():
    player = in_scene(
        "A~a .~. ...", [person(strength=2, dexterity=2, health=2, intelligence=60)]
    ).press("tab", "enter", "enter")
    assert last_action(player) is None and "too far" in player.text
    assert last_action(player.press("t")) == actions.Attack(actions.THROW, 1)


@pytest.mark.parametrize(
    ("weapon", "stops"),
    [(SWORD, ["d1", "a1", "d1"]), (blessed(Stat.ARMOR, 4, 2), ["d1", "b1", "a1"])],
)
def test_tab_stops_only_on_friends_whom_an_order_can_help(weapon, stops):
    team = [person(melee=weapon), slow("Bo", intelligence=4), slow("Cy", intelligence=4)]
    player = in_scene("AB.aC", team)
    assert [player.press("tab").screen.view.cursor for _ in stops] == [*map(at, stops)]


def test_a_boon_and_a_heal_go_to_a_friend_and_show_what_they_give():
    cleric = person(melee=blessed(Stat.ARMOR, 4, 2), magic=50, heals=1)
    player = in_scene("ABa", [cleric, slow("Bo", intelligence=4)]).press("5", "tab")
    assert "+4 armor, 2 turns" in player.text
    assert last_action(player.press("enter")) == actions.Boost("Blessing", 1)
    assert "No damage to heal" in player.press("h").text


def test_a_heal_shows_exactly_what_it_gives_back():
    match = about_to_hit(b=[slow(magic=50, heals=2)])
    match.play_back([actions.Attack("Melee: Standard", 1), actions.Decline(), actions.Stance()])
    player = playing(match).press("h")
    before = state_of(player).actor.left(Stat.PHYSICAL)
    assert f"{before}/75" in row_with(player, "│ Physical")
    shown = row_with(player, " physical  ")
    gained = state_of(player.press("enter")).actor.left(Stat.PHYSICAL) - before
    assert gained and f"+{gained} physical" in shown


def test_the_map_marks_reach_and_both_ends_of_the_range_without_colour():
    player = in_scene("A............a", ARCHER, theme="monochrome")
    marks = "".join(drawn_at(player, (x, 0))[1] for x in range(1, 13))
    assert marks == "+•++++++:···"  # Movement 8, range 2 to 9
    player.press("1")
    assert "".join(drawn_at(player, (x, 0))[1] for x in range(1, 12)) == "·:······:··"


def test_all_seven_parts_are_there_at_every_size():
    for size in ((80, 23), (80, 24), (100, 30), (160, 50)):
        player = in_scene("A..a", size=size, theme="monochrome")
        parts = ("►[A]nn", "+ move 8", ": range 1", "(Z)ed Extra", "Ann's turn", "m Move•")
        for part in (*parts, "••• 3 pips  Mental 75/75", "c team", "Esc leave"):
            assert part in player.text


@pytest.mark.parametrize("name", STANDARD.roster)
def test_each_of_a_characters_orders_has_its_own_key_and_fits(name):
    for hand in Hand:
        player = in_scene(
            "A.a", [replace(STANDARD.roster[name], in_hand=hand)], [slow(dexterity=1)]
        )
        keyed = keyed_orders(state_of(player))
        assert list(keyed.values()) == orders(state_of(player))
        assert not set(keyed) & set("wasdqecu")
        for key, order in keyed.items():
            assert f"{key} {short_name(order.name)}" in player.text
        assert "…" not in player.press("tab", "enter").text


def test_hints_teach_pips_and_defending_once():
    player = in_scene("A..a")
    assert "Pips pay for actions" in player.text
    assert "pips that you keep" in player.press("right", "enter").text
    player.press("f", "f")
    assert "Hint" not in in_scene("A..a").press("right", "enter").text


def test_a_free_order_names_no_price():
    text = in_scene("A..a").press("f").text
    assert "confirm Defensive Stance?" in text and "─ Defensive Stance ─" in text


def test_a_hint_explains_the_digit_of_a_hurt_character():
    applies, text = hints_for(state := state_of(in_scene("Aa")))["tenths"]
    hurt = state.units[1].gain(Trait(DAMAGE, Stat.PHYSICAL, -1))
    assert not applies(state) and applies(replace(state, units=(state.units[0], hurt)))
    assert "six tenths" in text
