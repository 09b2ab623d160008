"""The Replays screen with 10,000 saved matches, against the same screen with 100."""

import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from dnd_arena.app.replays import Replays
from dnd_arena.core.dice import Seed
from dnd_arena.storage.lookup import find_matchup
from dnd_arena.storage.matches import MatchFilter
from dnd_arena.storage.store import Store
from dnd_arena.ui.app import App
from dnd_arena.ui.frame import draw_frame
from dnd_arena.ui.screen import Exit
from dnd_arena.ui.settings import DisplayOptions

FEW, MANY = 100, 10_000
# Each case's filter, and the key that is then pressed.
CASES = {
    "first page": (MatchFilter(), "home"),
    "last page": (MatchFilter(), "left"),
    "one mode": (MatchFilter(mode="heroes"), "home"),
    "a name": (MatchFilter(name="a"), "home"),
    "a name that no side has": (MatchFilter(name="nobody"), "home"),
}


def show(app: App, only: MatchFilter, key: str) -> None:
    screen = Replays(app, lambda: Exit(app), only)
    screen.on_key(key)
    draw_frame(screen, 80, 24)


def best_seconds(work: Callable[[], None]) -> float:
    runs = []
    for _ in range(9):
        began = time.process_time()
        work()
        runs.append(time.process_time() - began)
    return min(runs)


def measure(count: int) -> list[float]:
    matchups = [find_matchup(mode=mode) for mode in ("arena", "heroes", "terrain", "army")]
    matches = [matchups[seed % len(matchups)].play(Seed.of(seed)) for seed in range(FEW)]
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        store.transaction(lambda: [store.matches.add(each) for each in matches * (count // FEW)])
        app = App(store, DisplayOptions())
        return [best_seconds(partial(show, app, *case)) for case in CASES.values()]


def run() -> None:
    print(f"Opening and drawing Replays with {MANY:,} matches, in CPU time, best of 9")
    for name, few, many in zip(CASES, measure(FEW), measure(MANY), strict=True):
        print(f"  {name:<24} {many * 1e3:5.1f} ms, {many / few:.1f}x of that with {FEW}")
