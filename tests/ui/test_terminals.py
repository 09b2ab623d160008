"""The real command on real ptys: every kind of terminal, and every way of leaving."""

import base64
import os
import re
import signal
import sys
import time
from itertools import product

import pytest
from pyte.graphics import FG_BG_256

from dnd_arena.ui.terminal.themes import pen_for
from tests.modes.arena.screens.careers import caspian, living, stored
from tests.ui.harness import COMMAND, Player, Terminal

# Device attributes, status and mode reports, XTGETTCAP, XTVERSION, colours and window sizes.
QUERY = re.compile(
    rb"\x1b\[[>=]?0?c|\x1b\[\??\d*n|\$p|\x1bP[+$]q|\x1b\[>0?q|\x1b\].*;\?|\x1b\[1\dt"
)
COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:[349][0-8]|10[0-7])[;m]")


def is_cooked(game):
    import termios

    input_flags, _, _, flags, *_ = termios.tcgetattr(game.child.child_fd)
    return bool(flags & termios.ICANON and flags & termios.ECHO and input_flags & termios.IXON)


def assert_restored(game):
    for mode in (1049, 1000, 1002, 1006, 2004):
        assert game.raw.rfind(b"\x1b[?%dl" % mode) > game.raw.rfind(b"\x1b[?%dh" % mode) >= 0
    assert game.raw.rfind(b"\x1b[?25h") > game.raw.rfind(b"\x1b[?25l")
    assert is_cooked(game)


@pytest.mark.parametrize("term", ["xterm-256color", "tmux-256color", "screen", "linux", "vt100"])
def test_it_plays_without_queries_on(term):
    with Terminal(term=term) as game:
        game.expect("Q. Quit")
        game.press("down", "down", "enter").expect("No Character Found")
        game.press("x", "q")
        assert game.finish() == 0
        assert not QUERY.search(game.raw)
        assert bool(COLOUR.search(game.raw)) == (term != "vt100")
        assert (b"38;5;" in game.raw) == ("256" in term)
        assert game.raw.isascii() == (term == "vt100")


def shown_looks(game):
    """Of a space, only the paper shows."""
    cells = (game.screen.buffer[y][x] for y in range(23) for x in range(80))
    return [
        (c.data, c.bg, c.reverse, (c.fg, c.bold) if c.data != " " or c.reverse else None)
        for c in cells
    ]


def meant_looks(grid, theme):
    def colour(number):
        return "default" if number is None else FG_BG_256[number]

    for y, x in product(range(23), range(80)):
        cell, pen = grid.cells[y][x], pen_for(grid.roles[y][x], grid.tints[y][x], theme, 256)
        ink = (colour(pen.ink), pen.bold) if cell != " " or pen.reverse else None
        yield cell, colour(pen.paper), pen.reverse, ink


@pytest.mark.parametrize("theme", ["dark", "monochrome"])
def test_the_terminal_shows_every_cell_in_its_own_pen(theme, home):
    twin = Player()
    flags = ("--seed=1", "--speed=instant", f"--theme={theme}")
    with Terminal(*flags, env={"DND_ARENA_HOME": str(home / "other")}) as game:
        game.expect("Q. Quit")
        for key in ("down", "l", "a", "up", "right", "up", "left", "?"):
            meant = list(meant_looks(twin.press(key).grid, theme))
            game.press(key)
            while shown_looks(game) != meant and game.read(10):
                pass
            assert shown_looks(game) == meant
    twin.close()


def wait_for_bytes(game, wanted):
    deadline = time.monotonic() + 60
    while wanted not in game.raw:
        assert time.monotonic() < deadline, game.raw
        game.read()


def test_a_vt52_gets_curses_and_its_own_sequences():
    with Terminal(term="vt52") as game:
        wait_for_bytes(game, b"Quit")
        game.press("\x1bB", "\x1bB", "enter")
        wait_for_bytes(game, b"Found")
        game.press("x", "q")
        assert game.finish() == 0
        assert b"\x1bY" in game.raw and b"\x1b[" not in game.raw and is_cooked(game)


def test_the_curses_driver_takes_names_clicks_and_resizes():
    with Terminal("--driver", "curses", term="screen-256color") as game:
        game.expect("Q. Quit")
        game.press("a", "a", "Þorgeir 李雷").expect("Name: Þorgeir 李雷")
        game.resize(30, 5)
        game.expect("Too small")
        game.resize(80, 24)
        game.expect("Name: Þorgeir 李雷")
        game.press("enter").expect("b. Roll for Stats")
        game.press(
            "\x1b[M "
            + chr(32 + 20)
            + chr(32 + game.text.count("\n", 0, game.text.index("b. Roll")) + 1)
        )
        game.expect("Keep this roll?")
        game.press("y").expect("is ready")
        assert living().fighter.name == "Þorgeir 李雷"


@pytest.mark.parametrize(
    ("term", "flags"), [("dumb", []), ("", []), ("nonesuch", []), ("xterm", ["--plain"])]
)
def test_plain_mode_writes_no_escape(term, flags):
    with Terminal(*flags, term=term) as game:
        game.expect("Q. Quit")
        assert (b"TERM" in game.raw and b"so this is plain mode" in game.raw) == (not flags)
        game.press("\x13c", "enter").expect("No Character Found")  # after Ctrl-S
        game.child.sendeof()
        assert game.finish() == 0 and is_cooked(game)
        assert b"\x1b" not in game.raw


@pytest.mark.parametrize(
    ("term", "many_colours"), [("konsole-256color", True), ("screen.nonesuch", False)]
)
def test_an_unknown_relative_of_xterm_gets_the_full_screen(term, many_colours):
    with Terminal(term=term) as game:
        game.expect("► p. The Gauntlet")
        assert COLOUR.search(game.raw) and (b"38;5;" in game.raw) == many_colours


@pytest.mark.parametrize("driver", ["blessed", "curses"])
def test_ctrl_s_the_keypad_a_paste_and_a_slow_arrow_under(driver):
    with Terminal("--driver", driver, term="screen", env={"COLORTERM": "truecolor"}) as game:
        game.expect("Q. Quit")
        game.press("\x13", "\x1b[200~q\x1b[201~", "esc", "[B", "a").expect("a. Name Character")
        game.press("a", "\x1bOq\x1bOk", "left", "ф").expect("Name: 1ф+")
        assert game.screen.buffer[0][1].bg == "blue"


def test_the_mouse_and_unicode_frames_can_be_turned_off_for_good():
    stored(caspian())
    with Terminal() as game:
        game.expect("Q. Quit")
        game.press("o", "g", "f").expect("+------")
        assert game.raw.rfind(b"\x1b[?1000l") > game.raw.rfind(b"\x1b[?1000h")
    with Terminal() as game:
        game.expect("Q. Quit")
        assert game.raw.isascii() and b"\x1b[?1000h" not in game.raw
        game.screen.reset()
        game.press("\x0c").expect("Q. Quit")  # Ctrl-L


def test_a_key_copies_the_command_that_replays_a_fight(cli):
    command = cli("fight", "--seed=1").out.splitlines()[-1].removeprefix("Replay: ")
    with Terminal("fight", "--seed=1") as game:
        game.expect("c copy")
        game.press("c").expect("Sent to the clipboard")
        [copied] = re.findall(rb"\x1b\]52;c;(.*?)\x07", game.raw)
        assert base64.b64decode(copied).decode() == command.partition(" --rules")[0]


def test_no_color_keeps_the_full_screen_and_an_ascii_locale_gets_ascii():
    with Terminal(env={"NO_COLOR": "1", "LC_ALL": "C", "PYTHONUTF8": "0"}) as game:
        game.expect("> p. The Gauntlet")
        assert b"\x1b[?1049h" in game.raw and game.raw.isascii() and not COLOUR.search(game.raw)


def test_noise_does_nothing_a_click_works_and_an_idle_game_is_silent():
    with Terminal() as game:
        game.expect("? help")
        before = game.raw
        game.child.send(
            b"\xff\xfe\xc3\x1b[?62;c\x1b]11;rgb:aa/bb/cc\x07\x1b[200~aq\x1b[201~\xe2\x82"
        )
        assert not game.read(0.5) and game.raw == before
        game.click("Settings").expect("Theme")
        game.press("a").expect("light")
        assert game.screen.buffer[10][0].bg == "ffffff"


def test_any_resize_loses_nothing():
    with Terminal() as game:
        game.expect("Q. Quit")
        game.press("a", "a", "Casp").expect("Name: Casp")
        before = game.text
        for size, sign in (((2, 2), "To"), ((79, 24), "needs 80x24"), ((200, 60), "Name: Casp")):
            game.screen.reset()
            game.resize(*size)
            game.expect(sign)
        game.resize(80, 24)
        game.expect(before)
        for pause in (0.3, 0):
            game.screen.reset()
            game.resize(1, 1)
            time.sleep(pause)
            game.resize(80, 24)
            game.expect(before)


@pytest.mark.parametrize(
    ("ending", "status"), [("q", 0), ("\x03", 130), ("SIGTERM", 143), ("SIGHUP", 129)]
)
def test_the_terminal_is_restored_after(ending, status):
    with Terminal() as game:
        game.expect("Q. Quit")
        assert not is_cooked(game)
        game.press(ending) if len(ending) == 1 else game.child.kill(getattr(signal, ending))
        assert game.finish() == status
        assert_restored(game)
        assert b"Traceback" not in game.raw


@pytest.mark.parametrize("driver", ["blessed", "curses"])
def test_a_terminal_that_goes_away_ends_the_game_without_a_report(home, driver):
    # Deaf to SIGHUP, as under nohup, the game must notice the end of its input.
    deaf = "import signal, runpy; signal.signal(1, signal.SIG_IGN); signal.SIGHUP = signal.SIGUSR1;"
    script = deaf + "runpy.run_module('dnd_arena', run_name='__main__')"
    with Terminal("--driver", driver, command=[sys.executable, "-c", script]) as game:
        game.expect("Q. Quit")
        game.child.ptyproc.fileobj.close()
        assert game.child.wait() == 0
        assert not list(home.glob("crash*"))


def test_ctrl_z_restores_the_terminal_and_fg_redraws():
    with Terminal(command=["bash", "--norc", "--noediting", "-i"], env={"PS1": "shell> "}) as game:
        game.expect("shell>")
        game.press(" ".join(COMMAND), "enter").expect("Q. Quit")
        game.press("o").expect("Theme")
        game.press("\x1a")
        wait_for_bytes(game, b"Stopped")
        assert_restored(game)
        game.screen.reset()
        game.press("fg", "enter").expect("Arena: pause between")
        game.press("r").expect("Q. Quit")
        game.press("q")
        game.press("exit", "enter")


def test_an_uncaught_exception_restores_the_terminal_and_leaves_a_report(home):
    stored(caspian())
    broken = "import dnd_arena.modes.arena.screens.view as s; s.ArenaView.scene = lambda _: 1 / 0;"
    script = broken + "from dnd_arena.cli import main; main()"
    with Terminal("--seed", "dragon", command=[sys.executable, "-c", script]) as game:
        game.expect("Q. Quit")
        game.press("d", "1", "enter")
        assert game.finish() == 1
        assert_restored(game)
        [report] = home.glob("crash-*.txt")
        assert os.fsencode(report) in game.raw and b"Traceback" not in game.raw
    assert re.search(r"seed: dragon\nseed of the latest match: \d+\n", report.read_text())
    assert "ZeroDivisionError" in report.read_text()
