"""The Replays list and the viewer."""

import re
from contextlib import closing

import pytest

import dnd_arena
from dnd_arena.app.main_menu import MainMenu
from dnd_arena.core.dice import Seed
from dnd_arena.storage.lookup import find_matchup
from dnd_arena.storage.matches import Matches
from dnd_arena.storage.store import Store
from dnd_arena.ui.terminal.inputs import Pasted
from tests.modes.arena.screens.careers import caspian, stored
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


def save_fights(*fights):
    with closing(Store()) as store:
        for a, b, mode in fights:
            store.matches.add(find_matchup(a, b, mode).play(Seed.of(1)))


def titles(player):
    return [entry.label for entry in player.screen.entries()[:-1]]


@pytest.fixture
def mixed():
    save_fights(
        ("name=Zoë,level=3", "name=Bo,level=5", "arena"),
        ("wizard,name=ZOË", "rogue", "heroes"),
        ("wizard,name=100%", "rogue", "heroes"),
    )


def test_the_list_is_filtered_by_mode_and_by_name(mixed):
    player = Player().press("f", "/").type("zoë")
    assert titles(player) == ["ZOË vs. Rogue", "Zoë vs. Bo"]
    assert re.search(r"arena +1 .*heroes +1 .*terrain +0", player.press("v").text, re.DOTALL)
    assert titles(player.click("heroes")) == ["ZOË vs. Rogue"]
    assert "1 match in heroes with the name zoë" in player.press("a", "esc").text
    assert titles(player.press("/").type("%")) == ["100% vs. Rogue"]
    assert "No match fits" in player.press("/").type("'; --").text
    assert len(titles(player.press("/", "enter", "v", "a"))) == 3


def test_plain_mode_filters_too(mixed):
    player = Player(plain=True)
    player.say("f", "v", "heroes", "/")
    assert "Zoë vs. Bo" not in player.say("zoë") and titles(player) == ["ZOË vs. Rogue"]


def test_a_row_has_the_levels_and_the_exact_odds():
    sides = [f"name=N{n},level={n},str=12,dex=12,con=12,hp=20,weapon=mace,armor=+2" for n in (3, 5)]
    save_fights((*sides, "arena"), ("wizard", "rogue", "heroes"))
    text = Player().press("f").text
    assert re.search(rf"arena +Level 3 v 5 +{dnd_arena.odds(*sides).win:.1%}", text)
    assert re.search(r"heroes +classic +77.5%", text)


def test_a_career_fight_has_the_odds_that_were_shown_before_it():
    stored(caspian())
    player = Player(speed=1).press("d").type("5")
    (odds,) = re.findall(r"(\S+%) to win", player.text)
    assert odds in Player(first=MainMenu).press("f").text


@pytest.mark.parametrize("name", ["Bo", "Bo (the Bold)", "x" * 40])
def test_the_winner_of_two_namesakes_is_marked(name):
    strong, weak = f"name={name},level=20", f"name={name},level=1"
    save_fights((strong, weak, "arena"), (weak, strong, "arena"))
    assert re.findall(r"% .*\(([AB])\) +[\d:-]+ +│", Player().press("f").text) == ["B", "A"]


def test_a_page_reads_only_its_own_matches(home, monkeypatch):
    fill(home, fights=40)
    read, preview = [], Matches.preview
    monkeypatch.setattr(Matches, "preview", lambda *given: read.append(given) or preview(*given))
    monkeypatch.setattr(Matches, "load", pytest.fail)
    Player().press("f", "down", "down")
    assert len(read) == 15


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
