"""The manual's screens and pictures, each made by playing the game. scripts/pictures runs this.

In a page, the code block after `.. screen: NAME` is that scene as text. A page that shows
`pictures/NAME.svg` gets it in colour.
"""

import os
import re
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path
from unittest import mock

from pyte.graphics import FG_BG_256

from dnd_arena.modes.gauntlet.bots.rounds import best_for_this_round
from dnd_arena.modes.gauntlet.rules.actions import Place
from dnd_arena.modes.gauntlet.saved import HINTS_SEEN
from dnd_arena.modes.gauntlet.screens.tutorial import HINTS
from dnd_arena.storage.notes import StorageKey
from dnd_arena.ui.terminal.themes import pen_for
from tests.modes.arena.screens.careers import caspian, stored
from tests.modes.gauntlet.screens.runs import fight, play, round_keys
from tests.ui.harness import Player

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.rst", *sorted(ROOT.glob("docs/*.rst"))]
_SCREEN = re.compile(r"(\.\. screen: (\S+)\n\n\.\. code:: text\n\n)(?:(?:   .*)?\n)*?(?=\n\S|\Z)")
_CELL_WIDTH, _CELL_HEIGHT = 9, 18


def _veteran():
    stored(caspian(gold=187, fights=14))
    return Player(speed=1)


def _tactics_shot():
    """The ranger walks up to a fence, and takes aim. The first game's hints have been seen."""
    player = Player(seed="248598794601958339", theme="monochrome")
    player.app.store.notes.put(
        StorageKey("tactics hints", object), ["pips", "stance", "pools", "cover", "aimed"]
    )
    return player.press("m", "a", *["right"] * 4, "down", "enter", "2")


def _gauntlet_bout():
    """A placing in the second round of a first bout, with the hints already seen."""
    player = Player(seed="16959191396827140518")
    player.app.store.notes.put(HINTS_SEEN, list(HINTS))
    player.press("p", "n", "2", "enter", "enter", "1", "enter")
    while True:
        bout = player.screen.state.bout
        if isinstance(action := best_for_this_round(bout), Place) and bout.round == 2:
            return player.press(*round_keys(bout, action, player.text)[:2])
        play(player, action)


SCENES = {
    "gauntlet": _gauntlet_bout,
    "gauntlet-review": lambda: fight(_gauntlet_bout(), best_for_this_round).press("v"),
    "tactics": _tactics_shot,
    "army-battle": lambda: Player(speed=1).press(*"ia99662222s1").wait(3.5),
    "army-chart": lambda: Player().press(*"ia99662222s1"),
    "terrain-odds": lambda: Player(seed="8").press(*"hbzz"),
    "trial": lambda: Player().press(*"gb132x"),
    "skirmish": lambda: Player().press(*"lfbada"),
    "skirmish-briefing": lambda: Player().press(*"leb"),
    "skirmish-shop": lambda: Player().press(*"lbaefnap", "down", "down"),
    "lab-heat-map": lambda: Player().press(*"nb"),
    "fight": lambda: _veteran().press("d").type("6").wait(6.1),
    "ladder": lambda: _veteran().press("d"),
    "shop": lambda: _veteran().press("b", "b"),
}


def scene(name):
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, DND_ARENA_HOME=home):
        player = SCENES[name]()
        grid = player.grid
        player.close()
    return grid


def with_screens(page):
    def block(found):
        return found[1] + "".join(f"   {row}".rstrip() + "\n" for row in scene(found[2]).lines())

    return _SCREEN.sub(block, page.read_text("utf-8"))


def svg(grid):
    papers, inks = [], []
    for y in range(grid.height):
        styles = zip(grid.roles[y], grid.tints[y], strict=True)
        pens = [pen_for(role, tint, "dark", 256) for role, tint in styles]
        for pen, run in groupby(range(grid.width), key=pens.__getitem__):
            columns = list(run)
            ink, paper = (pen.paper, pen.ink) if pen.reverse else (pen.ink, pen.paper)
            left, top = columns[0] * _CELL_WIDTH, y * _CELL_HEIGHT
            if FG_BG_256[paper] != "000000":
                size = f'width="{len(columns) * _CELL_WIDTH}" height="{_CELL_HEIGHT}"'
                papers.append(f'<rect x="{left}" y="{top}" {size} fill="#{FG_BG_256[paper]}"/>')
            # Every character is placed, so that the columns line up in any font.
            if marked := [x for x in columns if grid.cells[y][x].strip()]:
                places = " ".join(str(x * _CELL_WIDTH) for x in marked)
                look = f'fill="#{FG_BG_256[ink]}"' + ' font-weight="bold"' * pen.bold
                text = escape("".join(grid.cells[y][x] for x in marked))
                inks.append(f'<text x="{places}" y="{top + 14}" {look}>{text}</text>')
    size = f'width="{grid.width * _CELL_WIDTH}" height="{grid.height * _CELL_HEIGHT}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
    return "\n".join([opening, f"<rect {size}/>", *papers, *inks, "</svg>\n"])


def current_files():
    """What each page and picture should hold."""
    files = {page: with_screens(page) for page in PAGES}
    for name in sorted(set(re.findall(r"pictures/([\w-]+)\.svg", "".join(files.values())))):
        files[ROOT / "docs" / "pictures" / f"{name}.svg"] = svg(scene(name))
    return files


if __name__ == "__main__":
    for path, text in current_files().items():
        if not path.exists() or path.read_text("utf-8") != text:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")
            print(f"Wrote {path.relative_to(ROOT)}")
