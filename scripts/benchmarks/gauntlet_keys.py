"""Whole runs of the Gauntlet, sent to the game on a pty as keys: their answers, and its memory."""

import sqlite3
import statistics
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from itertools import pairwise

import psutil
import pyte
from terminal import GAME, Program, p95, save_folder

from dnd_arena.core.match import Match
from dnd_arena.modes.gauntlet.rules.actions import (
    Buy,
    Challenge,
    Heal,
    Learn,
    LeaveSand,
    Place,
    TakeTrophy,
    UseTrick,
    Yield,
)
from dnd_arena.modes.gauntlet.rules.ruleset import treatments
from dnd_arena.modes.gauntlet.saved import RunContext
from dnd_arena.storage.saved import BOOKMARK, Bookmark
from dnd_arena.storage.store import Store
from tests.modes.gauntlet.screens.runs import round_keys

ENTER, REDRAW = "\r", "\x0c"
# A brisk player, whose keys land while the bout is being solved. Outside a bout, a quicker Enter
# counts as held.
PAUSE, DELIBERATE = 0.15, 0.8
KINDS = {
    Place: "a round",
    UseTrick: "a trick",
    Challenge: "entering a bout",
    LeaveSand: "leaving the sand",
}
IDLE_KEY = "\x0b"  # Ctrl-K, which does nothing outside a text field


def keys(runs):
    """Times every key of each run, in a game with a new save file."""
    looks, acts, commits, began = [], defaultdict(list), [], psutil.cpu_times()
    for match in runs:
        with game_at_first_gate(match) as window:
            for action, seconds in played(match, window):
                kind = KINDS.get(type(action), "a reward, a ware or the surgeon")
                (acts[kind] if action else looks).append(seconds)
        commits += bare_commits(120)
    every_act = [seconds for kind in acts.values() for seconds in kind]
    rows = {
        "every key": looks + every_act,
        "those that only look": looks,
        "those that act, and so save first": every_act,
        **{f"  {kind}": seconds for kind, seconds in acts.items()},
        "no key: a bare commit of one page": commits,
    }
    print("Keys on a pty: how many, median, 95th percentile")
    for kind, seconds in rows.items():
        median, slow = statistics.median(seconds) * 1e3, p95(seconds) * 1e3
        print(f"  {kind:34}{len(seconds):4} {median:5.1f} {slow:5.1f} ms")
    print(f"  the slowest key of all: {max(looks + every_act) * 1e3:.0f} ms")
    over = (p95(every_act) - p95(commits)) * 1e3
    print(
        f"  a key that acts, over a bare commit, at the 95th percentile: {over:+.1f} ms (target 5)"
    )
    if hasattr(began, "steal"):  # only Linux counts it
        now = psutil.cpu_times()
        stolen, worked = now.steal - began.steal, now.user + now.system - began.user - began.system
        print(f"  time lost to the host of this virtual machine: {stolen / (stolen + worked):.0%}")


def memory(runs):
    """Each run as keys in one game, which is left to solve every bout and judge every offer."""
    peaks = []
    for match in runs:
        with game_at_first_gate(match) as window:
            peak = max(peak_until_idle(window) for action, _ in played(match, window) if action)
            for key in "vo":
                window.answer(key)
                peak = max(peak, peak_until_idle(window))
            assert "Were Worth" in window.text
            peaks.append(f"{peak / 1e6:.0f} MB")
    print(f"Memory at its peak, in each whole run: {', '.join(peaks)} (target 200 MB)")


def played(match, window):
    """Press the run's keys. Gives each one's action, or None if it only looks, and its seconds."""
    for before, step in pairwise(match.steps[1:]):
        leading, acting, trailing = keys_for(before.state, step.action, window.text)
        yield from ((None, window.answer(key)) for key in leading)
        seconds = window.answer(acting)
        yield step.action, window.answer("y") if "certain death" in window.text else seconds
        yield from ((None, window.answer(key)) for key in trailing)
    assert f"{match.state.score:,}" in window.text, "a key was lost:\n" + window.text


def keys_for(state, action, shown):
    """The keys before an action, its own and those after it. Each gate has a look at the market."""
    match action:
        case Place() | UseTrick():
            *leading, acting = round_keys(state.bout, action, shown)
            return leading, acting.replace("enter", ENTER), ""
        case Yield():
            return "y", "y", ""
        case Challenge(foe, dare):
            answer_to_dare = ENTER + "2" * dare if state.dare else ""
            return "mm" + pointing_at(foe, state.offers) + answer_to_dare, ENTER, ""
        case Learn(name) | TakeTrophy(name):
            cards = state.trophies if state.phase == "trophy" else state.talents
            return pointing_at(name, cards), ENTER, ""
        case Buy(name):
            return "m" + pointing_at(name, state.stock), ENTER, "m"
        case Heal(hp):
            return "", "sf"[treatments(state).index(hp)], ""
        case LeaveSand():
            return "", ENTER, ""
    raise ValueError(f"no keys for {action}")


def pointing_at(name, things):
    place = [thing.name for thing in things].index(name)
    return str(place + 1) if place else ""


def peak_until_idle(window):
    process, peak, worked = psutil.Process(window.program.child.pid), 0, None
    while worked != (worked := process.cpu_times()):
        for _ in range(5):
            window.follow(0.01)
            peak = max(peak, process.memory_info().rss)
    return peak


@contextmanager
def game_at_first_gate(match):
    twin = Match(match.rules, match.setup, match.seed).play_back(match.actions[:1])
    with save_folder() as home:
        with closing(Store(home)) as store:
            saved = store.matches.add(twin, RunContext((None, None), "seeded"))
            store.notes.put(BOOKMARK, Bookmark("gauntlet", saved.id))
        with closing(Program([*GAME, "--speed=instant"], home, "help")) as program:
            program.output(0.6)
            yield Window(program)


class Window:
    """Follows the screen, to tell the answer to a key from a frame that only brings a review."""

    def __init__(self, program):
        self.program, self._screen = program, pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._last_key = ""
        program.child.send(REDRAW)

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def follow(self, quiet):
        for _, piece in self.program.output(quiet):
            self._stream.feed(piece)

    def answer(self, key):
        """Seconds from the key until its frame arrives."""
        guarded = key == "y" or (key == ENTER and not self._in_bout)
        if key == self._last_key:  # at this pace, it would be taken for a doubled key
            self.program.child.send(IDLE_KEY)
        self._last_key = key
        self.follow(DELIBERATE if guarded else PAUSE)
        before, began = self._what_keys_change(), time.perf_counter()
        self.program.child.send(key)
        while time.perf_counter() < began + 5:
            answered = None
            for came, piece in self.program.output(0.02):
                self._stream.feed(piece)
                if answered is None and self._what_keys_change() != before:
                    answered = came
            if answered:
                return answered - began
        raise AssertionError(f"{key!r} had no answer:\n{self.text}")

    @property
    def _in_bout(self):
        return ", round " in self._screen.display[0]

    def _what_keys_change(self):
        """All of a bout's screen. Of any other, the title, the status line and what is selected."""
        rows, cells = self._screen.display, self._screen.buffer
        selected = [(x, y) for y in range(24) for x in range(80) if cells[y][x].reverse]
        return rows if self._in_bout else (rows[0], rows[-2], selected)


def bare_commits(count):
    """Seconds that SQLite alone takes to put any change safely on the disk, at a player's pace."""
    seconds = []
    with (
        save_folder() as home,
        closing(sqlite3.connect(home / "bare", isolation_level=None)) as sql,
    ):
        sql.execute("CREATE TABLE bare (id INTEGER PRIMARY KEY, number)")
        for number in range(count):
            time.sleep(0.03)
            began = time.perf_counter()
            sql.execute("REPLACE INTO bare VALUES (1, ?)", (number,))
            seconds.append(time.perf_counter() - began)
    return seconds
