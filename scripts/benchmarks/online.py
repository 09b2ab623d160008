"""Loads a real server on loopback with simultaneous three-a-side matches.

Each match makes one action a second while the round trips are timed, and is then played out at
full speed. A round trip runs from sending an action to receiving its step, which the server
sends once it is on disk. A bare commit in the same folder is timed too, to show the disk's share.
"""

import asyncio
import gc
import secrets
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from websockets.asyncio.client import connect

from dnd_arena.core.dice import Seed
from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.tactics.bots import choose
from dnd_arena.modes.tactics.online.address import Address
from dnd_arena.modes.tactics.online.protocol import (
    Act,
    End,
    Error,
    Join,
    Played,
    Start,
    Turn,
    read_server_message,
    write,
)
from dnd_arena.modes.tactics.online.rolls import MirroredMatch
from dnd_arena.modes.tactics.rules.actions import Action, Attack, Defend, Move, Stance

PACED_SECONDS = {20: 15, 200: 45}
GIVE_UP_SECONDS = 240
TARGET_MS = 50


class Seat:
    """While trips are timed it runs no rules, so that the load's own work is not in them."""

    def __init__(self, start: Start) -> None:
        self.start = start
        self.unread: list[Played] = []
        self._mirror: MirroredMatch | None = None

    def catch_up(self) -> MirroredMatch:
        self._mirror = self._mirror or MirroredMatch(self.start, self.unread[0])
        for played in self.unread:
            self._mirror.follow(played)
        self.unread.clear()
        return self._mirror

    def best_action(self, turn: Turn) -> Action:
        match = self.catch_up().match
        return choose("easy", match.state, match.decision, Seed.of(turn.step).keyed("bot"))


def quick_action(turn: Turn) -> Action:
    """Defend or attack if possible, or else walk towards an enemy."""
    if blow := next((act for act in turn.actions if isinstance(act, Attack | Defend)), None):
        return blow
    x, y = next(unit.square for unit in turn.units if unit.seat != turn.seat and not unit.out)
    moves = [action for action in turn.actions if isinstance(action, Move)]
    return min(moves, key=lambda move: abs(move.to[0] - x) + abs(move.to[1] - y), default=Stance())


class Load:
    def __init__(self, address: Address, matches: int) -> None:
        self.address = address
        self.matches = matches
        self.trips: list[float] = []
        self.seated = asyncio.Barrier(2 * matches + 1)
        self.began = 0.0

    async def play(self, number: int) -> tuple[Seat, End]:
        paced = PACED_SECONDS[self.matches]
        async with connect(self.address.url, proxy=None, open_timeout=60) as server:
            await server.send(write(Join(secrets.token_urlsafe(24), "Bot", room=str(number))))
            sent_at = None
            async for data in server:
                match read_server_message(data):
                    case Start() as start:
                        seat = Seat(start)
                        await self.seated.wait()
                        self.began = self.began or time.perf_counter()
                    case Played() as played:
                        if sent_at is not None:
                            self.trips.append(time.perf_counter() - sent_at)
                        sent_at = None
                        seat.unread.append(played)
                    case Turn(step) as turn if turn.seat == start.seat and step <= paced:
                        await self.wait_until(step + number / self.matches)
                        message, sent_at = write(Act(step, quick_action(turn))), time.perf_counter()
                        await server.send(message)
                    case Turn(step) as turn if turn.seat == start.seat:
                        await self.wait_until(paced + 2)
                        await server.send(write(Act(step, seat.best_action(turn))))
                    case End() as end:
                        return seat, end
                    case Error(_, message):
                        raise RuntimeError(message)
        raise RuntimeError("the server closed the connection")

    async def wait_until(self, second: float) -> None:
        await asyncio.sleep(self.began + second - time.perf_counter())


def megabytes(process: subprocess.Popen[str]) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1000


async def measure(process: subprocess.Popen[str], address: Address, matches: int) -> str:
    load = Load(address, matches)
    players = asyncio.gather(
        *(load.play(number) for number in range(matches) for _ in "AB"), return_exceptions=True
    )
    await load.seated.wait()
    idle = peak = megabytes(process)
    gc.disable()  # in this process only, as timeit does: its pauses are not the server's
    await asyncio.sleep(PACED_SECONDS[matches] + 2)
    gc.enable()
    while not players.done():
        peak = max(peak, megabytes(process))
        await asyncio.sleep(0.5)

    results = players.result()
    finished = verified = 0
    for pair in zip(results[::2], results[1::2], strict=True):
        if not any(isinstance(result, BaseException) for result in pair):
            finished += 1
            a, b = (write_record(seat.catch_up().verify(end)) for seat, end in pair)
            verified += a == b and read_record(a, find_rules).outcome is not None
    cuts = [1000 * cut for cut in statistics.quantiles(load.trips, n=100)]
    return (
        f"{matches:>7} {finished:>8} {verified:>8} {len(load.trips):>7,} {cuts[49]:>9.1f} "
        f"{cuts[94]:>7.1f} {cuts[94] / TARGET_MS:>9.2f} {idle:>9.0f} {peak:>8.0f}"
    )


def bare_commit_ms(folder: str) -> float:
    """Return the 95th percentile of the time that SQLite alone takes to put one row on disk."""
    times = []
    with closing(sqlite3.connect(Path(folder, "bare.sqlite3"), isolation_level=None)) as sql:
        sql.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE steps (message TEXT)"
        )
        for _ in range(100):
            began = time.perf_counter()
            sql.execute("INSERT INTO steps VALUES (?)", ("x" * 300,))
            times.append(1000 * (time.perf_counter() - began))
    return statistics.quantiles(times, n=100)[94]


def run() -> None:
    print(f"Targets: every match finishes and verifies; at 200, p95 is under {TARGET_MS} ms.")
    print(
        "Matches Finished Verified   Timed Median ms  p95 ms of target Seated MB  Peak MB Disk ms"
    )
    for matches in PACED_SECONDS:
        with tempfile.TemporaryDirectory() as folder:
            serve = ["serve", "--port", "0", "--file", str(Path(folder, "server.sqlite3"))]
            command = [sys.executable, "-m", "dnd_arena", *serve]
            quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            with subprocess.Popen(command, text=True, **quiet) as process:
                try:
                    address = Address.of(process.stdout.readline().split()[-1])
                    work = asyncio.wait_for(measure(process, address, matches), GIVE_UP_SECONDS)
                    print(asyncio.run(work), f"{bare_commit_ms(folder):>7.1f}")
                finally:
                    process.terminate()
    print("Memory is the server's resident size, with every match seated and at its highest.")
    print("Disk is the p95 of a bare commit. If it is 0.0, set TMPDIR to a folder on a real disk.")


if __name__ == "__main__":
    run()
