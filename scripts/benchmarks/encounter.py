"""How quickly an encounter's odds come: one against one beside icepool, and groups."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from dnd_arena.core.dice import Seed
from dnd_arena.modes.encounter.rules.odds import exact
from dnd_arena.storage.lookup import find_matchup
from tests.modes.encounter.oracles import icepool_win

KNIGHT = "hp=300,ac=28,init=3,dr=3,attacks=sword +24/+19/+14/+9/+24 (1d8+11/17-20 plus 1d6 fire)"
WYRM = "hp=300,ac=27,regeneration=5,attacks=bite +25 (2d8+10) and 4 claws +20 (2d6+5)"
GUARDS = "count=8,hp=44,ac=19,init=1,attacks=longsword +9/+4 (1d8+5/19-20)"
BEASTS = "count=8,hp=45,ac=15,attacks=2 claws +8 (1d6+4) and bite +3 (1d8+2)"
ENDLESS = "count=30,hp=5000,ac=20,regeneration=200,attacks=4 claws +10 (1d6+4)"
COMMANDS = {
    "1 against 1, 300 hp and five attacks": (KNIGHT, WYRM),
    "8 against 8, 45 hp": (GUARDS, BEASTS),
    "8 against 8, 300 hp and five attacks": (f"count=8,{KNIGHT}", f"count=8,{WYRM}"),
    "30 against 30, 120 attacks, 100 rounds": (ENDLESS, ENDLESS),
}


def processor_time() -> float:
    return time.process_time() + os.times().children_user + os.times().children_system


def timed(work: Callable[[], Any], runs: int) -> tuple[float, Any]:
    """The best processor time, with that of child processes, of so many runs, and the result."""
    times = []
    for _ in range(runs):
        began = processor_time()
        result = work()
        times.append(processor_time() - began)
    return min(times), result


def run() -> None:
    setup = find_matchup(KNIGHT, WYRM, "encounter").start(Seed.of(1)).setup
    ours, (odds, _) = timed(partial(exact, setup), 5)
    theirs, win = timed(partial(icepool_win, *(group[0] for group in setup.groups)), 1)
    print("Exact odds at 300 hit points and five attacks a side (target: 10x icepool)")
    print(
        f"  the game {ours * 1000:.1f} ms, icepool {theirs * 1000:,.0f} ms: {theirs / ours:,.0f}x"
    )
    print(f"  A wins {odds.win:.6f}; the two differ by {abs(odds.win - win):.0e}")
    print("The whole odds command (targets: 1 s for one against one, 5 s for eight against eight)")
    for title, sides in COMMANDS.items():
        command = [sys.executable, "-m", "dnd_arena", "odds", "--mode", "encounter", *sides]
        seconds, _ = timed(partial(subprocess.check_output, command), 1 if ENDLESS in sides else 3)
        print(f"  {title:42}{seconds:6.2f} s")


if __name__ == "__main__":
    run()
