"""Tactics: what a cursor move costs, and how long the computer takes over a turn."""

import io
import math
import os
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing, redirect_stdout
from pathlib import Path
from unittest import mock

from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import bot_action
from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.sides import Side
from dnd_arena.storage.store import Store
from dnd_arena.ui.app import App
from dnd_arena.ui.machine import StateMachine
from dnd_arena.ui.match.opening import start_session
from dnd_arena.ui.screen import Exit
from dnd_arena.ui.settings import DisplayOptions
from dnd_arena.ui.terminal.blessed_driver import BlessedDriver
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.terminal.renderer import Renderer

GAMES = 25
TARGET_MS = 50
LAP = ["right"] * 5 + ["down"] * 3 + ["left"] * 5 + ["up"] * 3


def cursor_moves(map_name: str, size: tuple[int, int]) -> tuple[list[float], list[int]]:
    """The CPU milliseconds and the bytes of each move, at the start of five games."""
    times, sizes = [], []
    with mock.patch.dict(os.environ, FORCE_COLOR="1"):  # although its output goes to no terminal
        driver = BlessedDriver("xterm-256color")
    with tempfile.TemporaryDirectory() as home, closing(Store(Path(home))) as store:
        app = App(store, DisplayOptions(speed=math.inf, theme="dark"))
        for seed in map(Seed.of, range(5)):
            match = MODE.new_match(
                MODE.make_setup(Side(map=map_name), None, "standard", seed), seed
            )
            battle = start_session(app, match, (None, None), lambda: Exit(app))
            machine = StateMachine(app, battle, lambda: Exit(app))
            renderer = Renderer("dark", 256, "utf-8")
            # The first frame, and the first move, which opens the panels, are not counted.
            for place, key in enumerate(["up", "down", *LAP * 2]):
                with redirect_stdout(io.StringIO()) as written:
                    began = time.process_time()
                    machine.feed(Key(key))
                    grid = machine.draw(*size)
                    driver.paint(renderer.changes(grid), grid, fresh=not place)
                    spent = 1000 * (time.process_time() - began)
                if place > 1 and written.getvalue():
                    times.append(spent)
                    sizes.append(len(written.getvalue().encode()))
    return times, sizes


def cursor() -> None:
    print("Tactics: a cursor move, from the key to the terminal's bytes, in 256 colours")
    print(f"{'window':8}{'map':11}{'median':>8}{'95th percentile':>17}  target")
    for size in ((80, 24), (160, 48)):
        for map_name in STANDARD.map_choices:
            times, sizes = cursor_moves(map_name, size)
            target = "  under 300 B and 5 ms" if size == (80, 24) else ""
            measured = (
                f"{statistics.median(sizes):6.0f} B{statistics.quantiles(times, n=20)[-1]:14.1f} ms"
            )
            print(f"{'x'.join(map(str, size)):8}{map_name:11}{measured}{target}")


def turn_times(level: str, map_name: str) -> list[float]:
    """The milliseconds spent choosing in each turn, defences included, with drawn teams."""
    spent: Counter[tuple[int, int, int]] = Counter()
    for game in range(GAMES):
        seed = Seed.of(game)
        match = MODE.new_match(MODE.make_setup(Side(map=map_name), None, "standard", seed), seed)
        while match.decision is not None:
            began = time.process_time()
            action = bot_action(MODE, match, level)
            spent[game, match.state.round, match.state.turn] += 1000 * (time.process_time() - began)
            match.act(action)
    return list(spent.values())


def computer() -> None:
    print(f"Tactics: CPU time to choose a character's turn, over {GAMES} games against itself")
    print(f"{'player':8}{'map':11}{'mean':>9}{'slowest':>11}  target")
    for level in ("easy", "normal", "hard"):
        for map_name in STANDARD.map_choices:
            times = turn_times(level, map_name)
            target = f"  a mean under {TARGET_MS} ms" if level == "hard" else ""
            mean, slowest = sum(times) / len(times), max(times)
            print(f"{level:8}{map_name:11}{mean:6.1f} ms{slowest:8.1f} ms{target}")


def run() -> None:
    cursor()
    computer()


if __name__ == "__main__":
    run()
