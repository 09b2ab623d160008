"""Careers played through the real command."""

import re

from tests.modes.arena.screens.careers import living
from tests.ui.harness import Terminal, run_script


def test_a_newcomer_plays_from_the_first_menu_to_death_on_a_pty():
    with Terminal("--seed", "1", "--speed", "instant") as game:
        game.expect("Main Menu")
        game.press("a", "a", "Caspian", "enter", "b").expect("Keep this roll?")
        game.press("n", "y", "r", "d", "1", "enter").expect("You earn 300 experience and 25 gold")
        game.insist("x", "Main Menu")
        game.press("b", "b", "s").expect("Bought Greatsword")
        game.press("r", "r")
        level = 1
        while True:
            level += 1
            game.press("d", str(level), "enter")
            ending = game.expect("Victory", "You have died", "Fight anyway?")
            if ending == "Fight anyway?":
                ending = game.insist("y", "Victory", "You have died")
            if ending != "Victory":
                break
            game.insist("x", "Main Menu")
        assert "R.I.P." in game.text and living() is None
        game.insist("x", "No living character")
        game.press("e").expect("Slain by")
        assert re.search(rf"Caspian +seeded +dead +\d+ +{level - 1} +{level}", game.text)
        game.press("r", "q")
        assert game.finish() == 0


def test_a_script_plays_a_career_through_a_pipe():
    lines = ["a", "a", "Caspian", "b", "n", "y", "r", "d", "1", "", "b", "b", "Greatsword", "r"]
    played = run_script([*lines, "r", "c", "", "q"], "--seed", "1")
    assert (played.returncode, played.stderr) == (0, "")
    assert not re.search(r"[\x00-\x09\x0b-\x1f│─█■]", played.stdout)
    assert played.stdout.count("Round 1 (Caspian vs. Level 1); 10hp remaining") == 1
    for said in (
        "You earn 300 experience",
        "Weapon: Greatsword",
        "Gold: 5\n",
        "dnd-arena replay DA1-",
    ):
        assert said in played.stdout


def test_a_script_as_people_save_it_plays_as_a_clean_one(tmp_path):
    def played(lines, folder):
        return run_script(lines, "--seed", "1", env={"DND_ARENA_HOME": str(tmp_path / folder)})

    clean = played(["a", "b", "y", "r", "d", "1", ""], "clean")
    messy = played(["\ufeffA\r", " b \r", "Y\r", "R\r", "d\r", " 1\r", "\r"], "messy")
    assert (messy.returncode, messy.stdout) == (0, clean.stdout)


def test_the_end_of_input_exits_0_and_a_wrong_line_is_named():
    played = run_script(["zap", "a", "a"])
    assert played.returncode == 0
    assert "'zap' is not a choice here; choose from p, a, b, c, d" in played.stdout
