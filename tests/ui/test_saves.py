"""What a player sees when the game is killed, the disk fails, or two games share a folder."""

import dataclasses
from contextlib import nullcontext
from importlib import import_module

import pytest
from msgspec.structs import replace

from dnd_arena.app.launch import report_crash
from dnd_arena.modes.arena.rules.career import CareerSeed
from tests.modes.arena.rules.fighters import fighter
from tests.modes.arena.screens.careers import caspian, living, stored
from tests.storage.faults import edit, full_disk
from tests.storage.samples import doomed, opening
from tests.ui.harness import Player, Terminal, run_script


def words(player):
    return " ".join(player.text.replace("│", " ").split())


def test_after_kill_9_a_purchase_stays_and_a_fight_goes_on_to_the_same_death():
    stored(replace(doomed(), fighter=fighter(hp=1, weapon="Dagger"), gold=10))
    with Terminal("--speed", "0.01") as game:
        game.expect("Q. Quit")
        game.press("b", "b", "d").expect("Bought Mace")
        game.press("r", "r", "d", "20", "enter").expect("Fight anyway?")
        game.insist("y", "Initiative")
    assert living() is None
    with Terminal("--speed", "0.01") as game:
        game.expect("The fight that you left goes on")
        assert "Mace" in game.text
        game.press("enter").expect("You have died")
    assert "You have died" in Player().text


def test_a_full_disk_is_reported_and_play_goes_on_unranked_if_the_player_chooses():
    stored(caspian(gold=50))
    player = Player().press("b", "b")
    with full_disk(at=0):
        player.press("s")
        assert "Cannot save" in words(player) and "NOT SAVING" in player.text
        assert "Bought Greatsword" in player.press("u").text
        assert "Not ranked: it went on unsaved" in player.press("r", "r", "c").text
        assert living() == caspian(gold=50)
    assert player.press("x", "d").type("1").screen.title == "Victory"
    assert (living().owned[-1], living().fights, living().ranked) == ("Greatsword", 1, False)


def test_a_damaged_file_is_named_and_takes_no_line_of_a_script(home):
    home.mkdir()
    (home / "saves.sqlite3").write_bytes(b"not a database" * 100)
    played = run_script(["a", "b", "y"])
    assert str(home / "saves.damaged-1.sqlite3") in played.stdout
    assert living() is not None


def test_a_newer_file_is_reported_and_left_alone(home):
    stored(caspian())
    edit(home / "saves.sqlite3", "PRAGMA user_version = 99")
    before = (home / "saves.sqlite3").read_bytes()
    player = Player()
    assert "newer version" in words(player)
    assert player.press("x", "a", "b", "y", "r", "d").type("1").screen.title == "Victory"
    assert (home / "saves.sqlite3").read_bytes() == before


def test_a_second_game_cannot_bring_back_the_dead():
    stored(doomed())
    first, second = Player(), Player().press("d")
    first.press("d").type("20").press("y")
    assert "Another game" in words(second.type("1").press("y"))
    assert "No living character" in second.press("x").text
    assert living() is None and second.app.store.matches.count_finished() == 1


def test_two_games_cannot_spend_the_same_gold():
    stored(caspian(gold=40))
    first, second = Player().press("b", "b"), Player().press("b", "b")
    first.press("s")
    assert "Another game" in words(second.press("p"))
    assert (living().gold, living().owned[-1]) == (0, "Greatsword")


def test_a_bookmark_that_cannot_be_opened_does_not_keep_the_game_from_starting(home):
    stored(caspian())
    Player(speed=1).press("d").type("1")
    edit(home / "saves.sqlite3", "UPDATE matches SET script = '{'")
    assert "cannot be resumed" in Player().text
    assert "cannot be resumed" not in Player().text


@pytest.mark.parametrize("keys", ["gczz1", "hbzz3", "ia99662222s1"])
def test_a_fight_of_any_mode_goes_on_after_a_restart(keys):
    left = Player(speed=1).press(*keys).wait(2.1)
    assert 0 < left.screen.timeline.position < left.screen.timeline.last
    returned = Player(speed=1)
    assert returned.screen.timeline.position == left.screen.timeline.position
    assert returned.press("enter").screen.title == left.press("enter").screen.title
    returned.press("x")
    assert Player().screen.title == "Main Menu"


@pytest.mark.parametrize("keys", ["gczz1", "hbzz3", "ia99662222s1"])
def test_its_result_offers_to_play_again_even_after_a_restart(keys):
    assert "f play again" in Player().press(*keys).text
    returned = Player()
    assert "After 2 fights" in returned.press("f").text
    assert returned.app.store.matches.count_finished() == 2


def test_a_crash_in_a_resumed_match_does_not_repeat_at_the_next_start():
    player = Player(speed=1).press(*"gczz1")
    report_crash(RuntimeError("in its screen"), player.app, player.screen)
    assert Player().screen.title == "Main Menu"


@pytest.mark.posix("a limit on file size")
@pytest.mark.parametrize("saving", [True, False])
def test_a_secret_seed_is_shown_only_if_the_end_of_its_match_was_saved(saving, monkeypatch):
    descriptor = import_module("dnd_arena.modes.skirmish.mode")
    monkeypatch.setattr(descriptor, "MODE", dataclasses.replace(descriptor.MODE, secret_seed=True))
    player = Player()
    store = player.app.store
    saved = store.matches.add(opening())
    saved.match.concede(0)
    with nullcontext() if saving else full_disk(at=0):
        store.matches.update(saved)
    store.take_notices()
    assert store.may_reveal(saved.match.seed.text) == saving
    assert ("stays secret" in words(player.press("f", "a"))) != saving
    assert (player.press("x").screen.title == "Export") == saving


@pytest.mark.posix("a limit on file size")
@pytest.mark.parametrize("saving", [True, False])
def test_a_careers_seed_is_shown_only_if_the_death_was_saved(saving):
    stored(replace(doomed(), origin=CareerSeed("Secret")))
    player = Player(size=(160, 48)).press("d").type("20")
    with nullcontext() if saving else full_disk(at=0):
        player.press("y")
        death = player.text if saving else player.press("u").text
    assert "You have died" in death and ("Secret" in death) == saving
    assert (living() is None) == saving


@pytest.mark.parametrize("gear", ["weapon", "armor"])
def test_the_shop_opens_for_a_career_whose_gear_is_in_no_table(home, gear):
    stored(caspian())
    change = f"json_set(value, '$.fighter.{gear}.name', 'Odd')"
    edit(home / "saves.sqlite3", f"UPDATE careers SET value = {change}")
    for counter in "ab":
        assert "gold" in Player().press("b", counter).text
