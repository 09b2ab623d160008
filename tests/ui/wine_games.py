"""Plays through play.cmd and the curses driver under Wine. scripts/test-windows runs this.

The same keys go to a twin in this process, and after each the two must show the same screen.
"""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.ui.harness import Player, Terminal

PLAY = ["env", "-u", "TERM", "wine", "cmd", "/c", r"scripts\play.cmd"]
FLAGS = ("--driver", "curses", "--seed", "1", "--speed", "instant")
DELIBERATE = 0.8  # seconds before a key that the game guards
BOUT_ENDINGS = ("Victory", "Spared", "Death")


class Twins:
    def __init__(self, windows):
        self.windows, self.local = windows, Player(seed="1")
        self._compare()

    @property
    def title(self):
        return self.local.screen.title

    def press(self, *keys):
        for key in keys:
            if self.local.screen.risky(key):
                time.sleep(DELIBERATE)
            self.local.press(key)
            self.windows.press(key)
            self._compare()

    def _compare(self):
        try:
            self.windows.expect(self.local.text, timeout=90)
        except AssertionError as error:
            shown = str(error).partition("\n")[2]
            raise SystemExit(f"Windows shows:\n{shown}\nnot:\n{self.local.text}") from None


@contextmanager
def new_game():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DND_ARENA_HOME"] = str(Path(folder, "local"))
        home = {"DND_ARENA_HOME": f"Z:{folder}/windows"}
        with Terminal(*FLAGS, command=PLAY, env=home) as windows:
            twins = Twins(windows)
            windows.child.waitnoecho()  # Wine takes the keyboard only after the first frame
            yield twins
            twins.local.close()
            windows.press("\x03").finish()


def classic_fight(game):
    game.press("down", "down", "up", "enter", "a", *"Zoë Иван Milć", "left", "i", "enter")
    game.press("b", "y", "r", "d", "1", "enter")
    assert game.title in ("Victory", "Death") and "Zoë Иван Milić" in game.windows.text


def gauntlet_bout(game):
    game.press("p", "n")
    rounds = 0
    while game.title not in BOUT_ENDINGS:
        if ", round " in game.title:
            rounds += 1
            game.press("1", "2")
        game.press("enter")
        if "certain death" in game.local.text:
            game.press("y")
    assert rounds > 0


if __name__ == "__main__":
    for play in (classic_fight, gauntlet_bout):
        with new_game() as game:
            play(game)
            print(f"{play.__name__}: {game.title}, and every screen was as it is here.")
