"""The Replays list and the viewer."""

import pytest

import dnd_arena
from dnd_arena.ui.terminal.inputs import Pasted
from tests.storage.samples import fill
from tests.ui.harness import Player, Terminal

SIDES = ("name=Ada,level=9", "name=Bo,level=9")


@pytest.fixture
def fight():
    return dnd_arena.fight(*SIDES, seed=3)


@pytest.fixture
def viewer(fight):
    return Player(speed=1).press("f").feed(Pasted(f"{fight.code}\n")).press("enter")


def test_it_plays_pauses_and_steps_both_ways(viewer):
    start = viewer.press("home").text
    assert "Round 0 of" in start and viewer.wait(9).text == start
    assert "Round 2 of" in viewer.press(" ").wait(4.1).text
    assert "Step 3 of" in viewer.press("left").text
    assert viewer.press("right", *["left"] * 9).text == start
    assert "Step 2 of" in viewer.press(">", ".", ">", ".", "<", ",").text


def test_it_jumps_to_any_round_and_the_end(viewer, fight):
    assert "Round 4 (Ada vs. Level 9)" in viewer.press("g").type("4").text
    assert "Round 5 of" in viewer.press("down").text
    assert "Round 3 of" in viewer.press("up", "up").text
    assert "must be a whole number from 1 to" in viewer.press("g").type("999").text
    end = viewer.press("esc", "end").text
    assert fight.log[-1] in end and "To replay it" in end and "The end" in end


def test_it_exports_the_record_and_asks_before_replacing_a_file(viewer, fight, tmp_path):
    path = tmp_path / "fight.json"
    viewer.press(" ", "x").feed(Pasted(str(path))).press("enter")
    assert path.read_text() == fight.json
    path.write_text("mine")
    viewer.press("x").feed(Pasted(str(path))).press("enter", "n")
    assert path.read_text() == "mine"
    assert "Cannot write" in viewer.press("x").type("/no/such/folder/x.json").text


def test_a_seed_shows_what_the_command_would():
    player = Player().press("f", "z").type("dragon")
    assert dnd_arena.fight(seed="dragon").log[-1] in player.text


def test_a_seed_is_shown_only_if_typing_it_gives_the_same_fight(viewer):
    assert "Seed:" not in viewer.press("end").text  # its sides were given
    assert "Seed: dragon" in Player().press("f", "z").type("dragon").text


def test_a_damaged_code_or_file_gets_a_message_and_the_text_stays(fight, tmp_path):
    player = Player().press("f", "z").type(fight.code[:-1])
    assert "damaged" in player.text
    assert player.type(fight.code[-1]).screen.title == "Replay: Ada vs. Bo"
    path = tmp_path / "cut.json"
    path.write_text(fight.json[:300])
    assert "cut short" in " ".join(Player().press("f", "z").type(str(path)).text.split())


def test_past_matches_are_listed_in_pages_the_latest_first(home):
    fill(home, fights=20)
    player = Player().press("f")
    assert "Page 1 of 2" in player.text and "Bo vs." not in player.text
    assert player.press("right", "f").screen.title.startswith("Replay: Bo vs.")
    assert "Page 2 of 2" in player.press("esc").text


def test_plain_mode_steps_and_says_each_line_once(fight):
    player = Player(plain=True, speed=1)
    player.say("f", fight.code, "0")
    assert fight.log[4] in player.say(".") and fight.log[4] not in player.say(".")
    assert fight.log[-1] in player.say("")


def test_on_a_terminal_replay_opens_the_viewer_and_leaves_the_code_behind(fight):
    with Terminal("replay", fight.code) as game:
        game.expect("Replay: Ada vs. Bo")
        game.press("end").expect("The end")
        game.press("q")
        assert game.finish() == 0
        assert fight.code.encode() in game.raw.rpartition(b"\x1b[?1049l")[2]
