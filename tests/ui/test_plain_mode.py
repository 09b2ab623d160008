"""What plain mode prints, in what order, and how little of it."""

import subprocess
import sys

import pytest

from dnd_arena.ui.plain import wrapped_at_spaces
from dnd_arena.ui.screen import Exit, Screen
from dnd_arena.ui.widgets import LabelledValues, Panel, Row
from tests.modes.arena.screens.careers import caspian, stored
from tests.ui.harness import COMMAND, Player, Terminal, run_script


@pytest.fixture
def player():
    player = Player(plain=True)
    yield player
    player.close()


@pytest.mark.parametrize("word", ["?", "help", " HELP "])
def test_the_prompt_offers_help_and_either_word_opens_it(player, word):
    assert player.said[-1].endswith("[?] help")
    assert "== Help: Main Menu ==" in player.say(word)


def test_help_is_still_a_name(player):
    assert "Name: Help" in player.say("a", "a", "Help")


def test_a_screen_that_stays_prints_only_the_rows_that_changed(player):
    whole = player.say("o")
    assert player.say("a").split() == ["a.", "Theme", "light"]
    assert "b. Speed" in whole


class Twins(Screen):
    title, hp = "Twins", (9, 5)

    def body(self):
        rows = (LabelledValues(("AC", "10"), ("HP", str(hp))) for hp in self.hp)
        return Row(*(Panel(row, title=name) for row, name in zip(rows, "AB", strict=True)))

    def on_key(self, key):
        self.hp = (5, 5)


def test_a_changed_row_comes_under_its_title_even_if_another_block_has_it():
    player = Player(plain=True, first=Twins)
    assert player.say("x") == "A:\nHP: 5"
    player.close()


def test_an_empty_line_prints_the_whole_screen_again():
    assert run_script(["o", "a", ""]).stdout.count("b. Speed") == 2


def test_at_instant_speed_the_result_follows_the_last_round():
    stored(caspian())
    out = run_script(["d", "1"], "--seed", "1").stdout
    marks = ["== Caspian vs.", "Round 1 ", " dies.", "== Victory ==", "You earn"]
    assert sorted(marks, key=out.index) == marks and out.count("Round 1 ") == 1


def test_a_long_line_breaks_between_words_and_a_command_does_not():
    assert wrapped_at_spaces("You earn 12,300 gold", 12) == ["You earn", "  12,300", "  gold"]
    assert wrapped_at_spaces("dnd-arena replay 1 level=3", 20) == ["dnd-arena replay 1 level=3"]


def test_a_narrow_terminal_gets_whole_words():
    with Terminal("--plain", size=(31, 200)) as game:
        game.expect("Q. Quit")
        game.press("?", "enter").expect("[Enter] back")
        assert set(game.text.split()) <= set(game.raw.decode().split())


class Hasty(Screen):
    """Warns as it goes, and is gone before anything could draw it."""

    title = "Hasty"

    def __init__(self, app, steps=3):
        super().__init__(app)
        self._steps = steps

    def body(self):
        return Panel()

    def delay(self):
        return 0

    def on_tick(self):
        self.app.store.notices.append(f"Warning {self._steps}.")
        return Hasty(self.app, self._steps - 1) if self._steps else Exit(self.app)


@pytest.mark.parametrize("plain", [True, False])
def test_no_notice_depends_on_the_screen_that_raised_it(plain):
    player, shown = Player(plain=plain, first=Hasty), ""
    while not player.machine.done:
        shown += player.text
        player.press("enter")
    shown += "".join(player.said)
    assert [shown.count(f"Warning {number}.") for number in range(4)] == [1] * 4
    player.close()


@pytest.mark.posix("ulimit")
def test_a_fight_that_cannot_be_saved_says_so():
    stored(caspian())
    run = subprocess.run(
        ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, "-B", *COMMAND[1:]],
        input="d\n1\nu\n\n",
        capture_output=True,
        encoding="utf-8",
    )
    assert run.stdout.index("Cannot save to") < run.stdout.index("You earn")


def test_a_script_in_utf_8_is_read_so_whatever_the_code_page():
    script = ["a", "a", "Milić", "b", "y"]
    assert run_script(script, env={"PYTHONIOENCODING": "ascii"}).returncode == 0
    assert "Name: Milić" in run_script(["c"]).stdout
