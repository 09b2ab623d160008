"""How army battles scale: the cost of a battle and its record, against a tenth of its size."""

import time
import tracemalloc
from collections.abc import Callable

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.match import Match
from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.army.content import PRESETS
from dnd_arena.modes.army.mode import RULES
from dnd_arena.modes.army.rules.army import Army, Battle
from dnd_arena.modes.army.rules.units import Unit

TARGET = 12
WALL = Unit("Wall", hit_points=10_000, attack=1, cooldown=1, cost=1)


def stacks(size: int) -> Battle:
    a, b = (Army.of(name, [(PRESETS[name], size)]) for name in ("Marine", "Vulture"))
    return Battle("stack", (a, b))


def mixed_lines(size: int) -> Battle:
    dice, units = Dice(1), list(PRESETS.values())
    a, b = (Army.of(name, [(dice.choice(units), 1) for _ in range(size)]) for name in "AB")
    return Battle("line", (a, b))


def walls(size: int) -> Battle:
    return Battle("line", (Army.of("A", [(WALL, size)]), Army.of("B", [(WALL, size)])))


CASES: list[tuple[str, Callable[[int], Battle], int]] = [
    ("stack, Marines against Vultures", stacks, 1_000_000),
    ("line, mixed units", mixed_lines, 10_000),
    ("line, 10,000 hit points and attack 1", walls, 1_000_000),
]


def record(battle: Battle) -> bytes:
    return write_record(Match(RULES, battle, Seed.of(1)))


def seconds(battle: Battle) -> float:
    """The best of as many runs as fit in a second."""
    runs: list[float] = []
    while sum(runs) < 1:
        began = time.process_time()
        record(battle)
        runs.append(time.process_time() - began)
    return min(runs)


def peak_bytes(battle: Battle) -> int:
    tracemalloc.start()
    record(battle)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def run() -> None:
    print(f"Army battles against a tenth of their size (target: at most about x{TARGET})")
    print(f"{'':36}{'a side':>10}{'ms':>9}{'time':>7}{'memory':>8}{'record, KB':>12}")
    for title, build, size in CASES:
        small, large = build(size // 10), build(size)
        data = record(large)
        read_record(data, find_rules)  # raises unless it replays
        took = seconds(large)
        slower, larger = took / seconds(small), peak_bytes(large) / peak_bytes(small)
        print(
            f"{title:36}{size:>10,}{took * 1000:>9,.1f}{f'x{slower:.1f}':>7}"
            f"{f'x{larger:.1f}':>8}{len(data) / 1000:>12,.0f}"
        )


if __name__ == "__main__":
    run()
