import pytest

from dnd_arena.core.dice import Seed
from dnd_arena.core.grid import square_name
from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.sides import build_setup
from dnd_arena.ui.terminal.inputs import Click, Drag
from tests.modes.tactics.rules.scenes import at, person, slow
from tests.modes.tactics.screens.games import drawn_at, in_scene, playing, state_of

SMALL = "A.T....... ......o... ..#...a..."
WIDE = "A.T......... ......o..... ..#...a....."  # too wide for larger squares
HUGE = " ".join(["A" + "." * 25, *["." * 26] * 18, "." * 25 + "a"])


def in_view(player):
    squares = state_of(player).ground.terrain
    return {spot.target for spot in player.grid.hotspots if spot.target in squares}


def place_of(player, text):
    rows = player.grid.lines()[2:14]
    return next((row.index(text) + 1, y) for y, row in enumerate(rows, 2) if text in row[:49])


@pytest.mark.parametrize("turns", ["", "e", "ee", "eee", "q", "qe"])
def test_a_click_on_what_is_drawn_means_that_square_however_the_view_is_turned(turns):
    player = in_scene(WIDE).press(*turns)
    for picture, name in (("/▲\\", "c1"), ("▄█▄", "g2"), ("▓▓▓", "c3"), ("(Z)", "g3")):
        player.feed(Click(*place_of(player, picture)))
        assert player.screen.view.cursor == at(name)


@pytest.mark.parametrize("keys", ["", "e", "ddss", "essaa", "eewa", "qwd"])
def test_a_click_means_the_square_that_the_rulers_name(keys):
    player = in_scene(HUGE).press(*keys)
    for x, y in ((8, 4), (44, 12), (20, 9)):
        rows = player.grid.lines()
        labels = sorted((rows[2][x - 1 : x + 2].strip(), rows[y][1:4].strip()), key=str.isdigit)
        before = in_view(player)
        player.feed(Click(x, y))
        assert square_name(player.screen.view.cursor) == "".join(labels)
        assert in_view(player) == before


def test_e_turns_the_view_clockwise_and_the_arrows_follow_the_screen():
    player = in_scene(SMALL).press("e")
    (ann_x, ann_y), (zed_x, zed_y) = place_of(player, "►A◄"), place_of(player, "(Z)")
    assert ann_x > zed_x and ann_y < zed_y  # the top left corner is now the top right
    assert "north →" in player.text
    assert drawn_at(player.press("down"), at("b1")).startswith("►")


def test_keys_and_dragging_pan_as_far_as_the_edges():
    player = in_scene(HUGE)
    assert min(in_view(player)) == at("a1")
    assert min(in_view(player.press("d", "s"))) == at("c3")
    assert min(in_view(player.press("a", "w", "w"))) == at("a1")
    for _ in range(6):  # a square is three cells wide
        player.feed(Drag(-1, 0))
    assert min(in_view(player.feed(Drag(0, -3)))) == at("c4")
    assert max(in_view(player.feed(Drag(-500, -500)))) == at("z20")


def test_the_camera_follows_the_cursor_and_the_turn():
    player = in_scene(HUGE)
    assert at("z20") in in_view(player.press("tab"))
    assert at("a1") in in_view(player.press("tab"))
    assert at("z20") in in_view(player.press("f", "f"))


def test_a_large_window_has_larger_squares():
    assert len(drawn_at(in_scene(SMALL, size=(100, 24)), at("a1"))) == 5
    assert len(drawn_at(in_scene(SMALL, size=(120, 40)), at("a1"))) == 7


@pytest.mark.parametrize("name", STANDARD.map_choices)
def test_every_map_is_whole_and_large_at_160_by_48_beside_the_log(name):
    seed = Seed.of(1)
    setup = build_setup([["Dara"], ["Goro"]], "AB", name, seed=seed)
    player = playing(MODE.new_match(setup, seed), size=(160, 48))
    assert in_view(player) == set(state_of(player).ground.terrain)
    assert len(drawn_at(player, at("a1"))) * setup.map.width >= 96
    assert all(part in player.text for part in ("Dara's turn", "m Move", "move 8", name.title()))


def test_the_view_stays_still_until_a_stepping_cursor_reaches_its_edge():
    player = in_scene(HUGE)
    assert min(in_view(player.press(*["right"] * 13))) == at("a1")
    assert min(in_view(player.press("right"))) == at("e1")


@pytest.mark.parametrize(("keys", "pointer"), [("", "(Z►"), ("e", "(Z▼"), ("ee", "◄(Z")])
def test_an_enemy_out_of_view_is_pointed_to_and_a_click_goes_there(keys, pointer):
    player = in_scene(HUGE).press(*keys)
    assert at("z20") in in_view(player.click(pointer))
    assert pointer not in player.text


def test_a_pointer_hides_no_wall():
    rows = ["A" + "." * 13 + "#" + "." * 10 + "a", "." * 26]
    player = in_scene(" ".join(rows))
    assert (drawn_at(player, at("o1")), drawn_at(player, at("o2"))) == ("▓▓▓", "(Z►")


def test_the_team_view_cycles_characters_and_subpanels():
    player = in_scene("AB.a", [person(), slow("Bo", intelligence=4)]).press("x", "x", "c")
    assert "Ann the Extra" in player.text and "Initiative 25" in player.text
    assert "-1 pips" in player.press("tab").text
    assert "Untrained in Axe" in player.press("tab").text
    assert "2/2 shots, in hand" in player.press("tab").text
    assert "Bo the Extra" in player.press("c").text
    assert "Ann the Extra" in player.press("c").text
    assert "Zed the Extra" in player.press("v").text
    assert "Initiative 20" in player.click("Attributes").text
    assert "m Move" in player.press("f", "f", "esc").text
    assert state_of(player).active == 0
