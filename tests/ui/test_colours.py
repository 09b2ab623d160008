"""Whatever TERM and COLORTERM say, every colour sequence is one that the terminal understands."""

import pkgutil
import re
from itertools import product

import jinxed.terminfo
import pyte
import pytest
from pyte.graphics import FG_ANSI, FG_BG_256

from dnd_arena.core.text import Role
from dnd_arena.ui.settings import THEMES
from dnd_arena.ui.terminal.blessed_driver import BlessedDriver
from dnd_arena.ui.terminal.canvas import Grid, Tint
from dnd_arena.ui.terminal.renderer import Renderer
from dnd_arena.ui.terminal.themes import pen_for

NAMES = [module.name for module in pkgutil.iter_modules(jinxed.terminfo.__path__)]
TERMS = [name.replace("_", "-") for name in NAMES if not name.startswith("_")]
EIGHT_COLOURS = r"0?|0?[017]|10|2[257]|[34][0-79]"
MANY_COLOURS = rf"[34]8(?:;5;|:5:)(?:25[0-5]|2[0-4]\d|1?\d?\d)|9[0-7]|10[0-7]|{EIGHT_COLOURS}"


def every_pen():
    grid = Grid(len(Role) + 1, len(Tint))
    for (x, role), (y, tint) in product(enumerate(Role), enumerate(Tint)):
        grid.cells[y][x], grid.roles[y][x], grid.tints[y][x] = "x", role, tint
    return grid


@pytest.mark.parametrize("colorterm", ["", "truecolor", "24bit"])
def test_every_pen_is_a_valid_sequence_on_every_terminal(colorterm, monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")  # or blessed would send nothing to pytest's capture
    monkeypatch.setenv("COLORTERM", colorterm)
    grid, colours = every_pen(), {}
    for term in TERMS:
        monkeypatch.setenv("TERM", term)
        driver = BlessedDriver()
        if not driver.knows_terminal:
            continue
        colours[term] = driver.colours
        for theme in THEMES:
            driver.paint(Renderer(theme, driver.colours, "utf-8").changes(grid), grid, fresh=True)
        sent = capsys.readouterr().out
        known = MANY_COLOURS if driver.colours > 8 else EIGHT_COLOURS
        for codes in set(re.findall(r"\x1b\[([^A-Za-z]*)m", sent)):
            assert re.fullmatch(f"(?:(?:{known});)+", f"{codes};"), (term, codes)
        assert set(re.sub(r"\x1b\[[\d;:]*[A-Za-z]|\x1b\(B|[\x0c\x0f]", "", sent)) <= set("x "), term
    meant = {"screen": 8, "xterm": 8, "tmux": 8, "linux": 8, "xterm-256color": 256, "vt100": 0}
    assert meant.items() <= colours.items()


@pytest.mark.parametrize("term", ["xterm-256color", "xterm-16color", "linux", "foot", "vt100"])
def test_a_terminal_shows_every_pen_in_its_place_and_colours(term, monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    driver, grid = BlessedDriver(term), every_pen()
    driver.paint(Renderer("dark", driver.colours, "utf-8").changes(grid), grid, fresh=True)
    screen = pyte.Screen(grid.width, grid.height)
    pyte.Stream(screen).feed(capsys.readouterr().out)

    def shown_as(number):
        if number is None:
            return "default"
        return FG_ANSI[30 + number] if number < 8 else FG_BG_256[number]

    for (x, role), (y, tint) in product(enumerate(Role), enumerate(Tint)):
        cell, pen = screen.buffer[y][x], pen_for(role, tint, "dark", driver.colours)
        assert (cell.data, cell.bold, cell.reverse) == ("x", pen.bold, pen.reverse)
        assert (cell.fg, cell.bg) == (shown_as(pen.ink), shown_as(pen.paper))
