"""The game on a pty, beside a minimal blessed program: start-up, keys, idling and memory."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import pexpect
import psutil
import pyte

from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.saved import Careers
from dnd_arena.modes.gladiator.gear import ARMORS, WEAPONS
from dnd_arena.storage.store import Store

GAME = [sys.executable, "-m", "dnd_arena"]
MINIMAL = [
    sys.executable,
    "-c",
    """
import io, sys, tty
from blessed import Terminal
term = Terminal(stream=io.StringIO(), force_styling=True)  # so that it sends no query
tty.setcbreak(0)
print(term.enter_fullscreen + term.hide_cursor + term.home + term.clear + "Quit", flush=True)
while sys.stdin.read(1):
    print(term.move_xy(0, 2) + "key", flush=True)
""",
]
UP, DOWN, LEFT, RIGHT = "\x1b[A", "\x1b[B", "\x1b[D", "\x1b[C"
LAP = [RIGHT] * 3 + [UP] * 3 + [LEFT] * 3 + [DOWN] * 3
STARTS = 41
IDLE_SECONDS = 10
# The keys that lead to a screen, and those that then move its cursor.
SCREENS = {
    "main menu": ("", [DOWN]),
    "weapon shop": ("bb", [DOWN]),
    "ladder": ("d", [UP] * 19 + [DOWN] * 19),
    "skirmish": ("la", LAP),
    "tactics": ("ma", LAP),
}


class Program:
    def __init__(self, command: Sequence[str], home: Path, first: str = "Quit") -> None:
        environment = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "DND_ARENA_HOME": str(home)}
        began = time.perf_counter()
        self.child = pexpect.spawn(command[0], list(command[1:]), env=os.environ | environment)
        self.child.delaybeforesend = None
        self.child.expect_exact(first)
        self.first_frame = time.perf_counter() - began

    def output(self, quiet: float) -> list[tuple[float, bytes]]:
        """Each piece with the time at which it came, until there has been none for `quiet`."""
        pieces = []
        try:
            while True:
                piece = self.child.read_nonblocking(65536, quiet)
                pieces.append((time.perf_counter(), piece))
        except pexpect.TIMEOUT:
            return pieces

    def press(self, key: str) -> tuple[float, int]:
        """The seconds until the screen was whole, and the bytes that it took."""
        began = time.perf_counter()
        self.child.send(key)
        pieces = self.output(0.04)
        return (pieces[-1][0] - began if pieces else 0), sum(len(piece) for _, piece in pieces)

    def close(self) -> None:
        self.child.close(force=True)


@contextmanager
def save_folder(fights: int = 0) -> Iterator[Path]:
    """A veteran with all twenty levels open."""
    veteran = Fighter("Caspian", 20, 18, 14, 16, 170, WEAPONS[-1], ARMORS[-1])
    career = Career(CareerSeed("1"), veteran, best_win=19)
    with tempfile.TemporaryDirectory() as name, closing(Store(Path(name))) as store:
        Careers(store).add(career)
        duel = career.fight(20)[1]
        store.transaction(lambda: [store.matches.add(duel) for _ in range(fights)])
        yield Path(name)


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def start_up() -> None:
    with save_folder() as fresh, save_folder(10_000) as old:
        cases = ((MINIMAL, fresh), (GAME, fresh), (GAME, old))
        times: list[list[float]] = [[] for _ in cases]
        for _ in range(STARTS):
            for case, taken in zip(cases, times, strict=True):
                with closing(Program(*case)) as program:
                    taken.append(program.first_frame)
    minimal, game, veteran = map(statistics.median, times)
    print(f"First frame, median of {STARTS}: minimal {minimal * 1e3:.0f} ms")
    print(f"  the game {game * 1e3:.0f} ms, {game / minimal:.2f}x of that (target 1.5x)")
    print(f"  with 10,000 fights {veteran * 1e3:.0f} ms, {veteran / game:.2f}x of none (target 1x)")


def keys() -> None:
    print("Cursor moves: 95th percentile (target 10 ms), median bytes (target 300), memory (60 MB)")
    cases = {"minimal": (MINIMAL, "", [DOWN])} | {k: (GAME, *v) for k, v in SCREENS.items()}
    for name, (command, path, moves) in cases.items():
        with save_folder() as home, closing(Program([*command, "--seed=1"], home)) as program:
            for key in path:
                program.child.send(key)
                program.output(1)
            while program.output(2.5 if path[:1] in ("l", "m") else 0.1):
                pass  # the computer may open the battle
            answers = [program.press(moves[count % len(moves)]) for count in range(120)]
            seconds, sizes = zip(*(answer for answer in answers if answer[1]), strict=True)
            megabytes = psutil.Process(program.child.pid).memory_info().rss / 1e6
        shown = f"{p95(seconds) * 1e3:5.1f} ms {statistics.median(sizes):5.0f} B"
        shown += f" (most {max(sizes):4})"
        print(f"  {name:12}{shown} {megabytes:5.0f} MB")


def ladder_at_work() -> None:
    """A key pressed as the ladder opens, while its twenty odds are still being worked out."""
    delays = []
    with save_folder() as home, closing(Program(GAME, home)) as program:
        for _ in range(40):
            program.child.send("d")
            opening = program.child.read_nonblocking(65536, 5)
            time.sleep(0.005)
            began = time.perf_counter()
            program.child.send(UP)
            screen = pyte.Screen(80, 24)
            stream = pyte.ByteStream(screen)
            for came, piece in [(began, opening), *program.output(0.15)]:
                stream.feed(piece)
                if any("A level 19 foe" in row for row in screen.display):
                    delays.append(came - began)
                    break
            else:
                raise AssertionError("the key did not move the cursor")
            program.press("r")
    print(f"A key during the ladder's odds: {p95(delays) * 1e3:.1f} ms (target 10 ms)")


def idling() -> None:
    with save_folder() as home, closing(Program(GAME, home)) as program:
        program.output(0.5)
        process = psutil.Process(program.child.pid)
        before = sum(process.cpu_times()[:2])
        written = sum(len(piece) for _, piece in program.output(IDLE_SECONDS))
        share = (sum(process.cpu_times()[:2]) - before) / IDLE_SECONDS
    print(f"Idle for {IDLE_SECONDS} s: {written} bytes (target 0), {share:.1%} CPU (target 1%)")


def run() -> None:
    start_up()
    keys()
    ladder_at_work()
    idling()
