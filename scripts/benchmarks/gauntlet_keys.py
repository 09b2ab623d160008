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

from dnd_arena.modes.gauntlet.rules.actions import (
    Buy,
    Challenge,
    Heal,
    Learn,
    LeaveSand,
    Play,
    TakeTrophy,
)
from dnd_arena.modes.gauntlet.rules.ruleset import treatments
from dnd_arena.modes.gauntlet.saved import RunContext
from dnd_arena.storage.saved import BOOKMARK, Bookmark
from dnd_arena.storage.store import Store
from tests.modes.gauntlet.rules.bouts import new_run
from tests.modes.gauntlet.screens.runs import key_for

ENTER, REDRAW = "\r", "\x0c"
# A brisk player, whose keys land while odds are being solved. A quicker Enter counts as held.
PAUSE, PAUSE_BEFORE_ENTER = 0.15, 0.8
KINDS = {Play: "a round", Challenge: "entering a bout", LeaveSand: "leaving the sand"}
IDLE_KEY = "\x0b"  # Ctrl-K, which does nothing outside a text field


def keys(runs):
    """Times every key of each run, in a game with a new save file."""
    looks, acts, commits, began = [], defaultdict(list), [], psutil.cpu_times()
    for match in runs:
        with game_at_first_gate(match) as program:
            window = Window(program)
            for before, step in pairwise(match.steps[1:]):
                leading, acting, trailing = keys_for(before.state, step.action)
                looks += map(window.answer, leading)
                acts[KINDS.get(type(step.action), "a reward, a ware or the surgeon")].append(
                    window.answer(acting)
                )
                looks += map(window.answer, trailing)
            check_that_no_key_was_lost(program)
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
    over = (p95(every_act) - p95(commits)) * 1e3
    print(
        f"  a key that acts, over a bare commit, at the 95th percentile: {over:+.1f} ms (target 5)"
    )
    if hasattr(began, "steal"):  # only Linux counts it
        now = psutil.cpu_times()
        stolen, worked = now.steal - began.steal, now.user + now.system - began.user - began.system
        print(f"  time lost to the host of this virtual machine: {stolen / (stolen + worked):.0%}")


def memory(runs):
    """Each run as keys in one game, which is left to finish every forecast and review."""
    peaks = []
    for match in runs:
        with game_at_first_gate(match) as program:
            process, peak = psutil.Process(program.child.pid), 0
            for before, step in pairwise(match.steps[1:]):
                for key in "".join(keys_for(before.state, step.action)):
                    program.output(PAUSE_BEFORE_ENTER if key == ENTER else 0)
                    program.child.send(key)
                    peak = max(peak, peak_until_idle(program, process))
            check_that_no_key_was_lost(program)
            peaks.append(f"{peak / 1e6:.0f} MB")
    print(f"Memory at its peak, in each whole run: {', '.join(peaks)} (target 120 MB)")


def keys_for(state, action):
    """The keys before an action, its own and those after it. Each gate has a look at the market."""
    match action:
        case Play():
            return "", key_for(state.bout, action), ""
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
            return "", " ", ""
    raise ValueError(f"no keys for {action}")


def pointing_at(name, things):
    place = [thing.name for thing in things].index(name)
    return str(place + 1) if place else ""


def check_that_no_key_was_lost(program):
    program.child.send("i")
    program.child.expect_exact("Constitution")  # the ending's build


def peak_until_idle(program, process):
    peak, worked = 0, None
    while worked != (worked := process.cpu_times()):
        for _ in range(5):
            program.output(0.01)
            peak = max(peak, process.memory_info().rss)
    return peak


@contextmanager
def game_at_first_gate(match):
    twin = new_run(match.seed.text).play_back(match.actions[:1])
    with save_folder() as home:
        with closing(Store(home)) as store:
            saved = store.matches.add(twin, RunContext((None, None), "seeded"))
            store.notes.put(BOOKMARK, Bookmark("gauntlet", saved.id))
        with closing(Program([*GAME, "--speed=instant"], home, "help")) as program:
            program.output(0.6)
            yield program


class Window:
    """Follows the screen, to tell the answer to a key from a frame that only brings new odds."""

    def __init__(self, program):
        self._program, self._screen = program, pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._last_key = ""
        program.child.send(REDRAW)

    def answer(self, key):
        """Seconds from the key until its frame arrives."""
        if key == self._last_key:  # at this pace, it would be taken for a doubled key
            self._program.child.send(IDLE_KEY)
        self._last_key = key
        for quiet in (PAUSE_BEFORE_ENTER if key == ENTER else PAUSE, 0):
            for _, piece in self._program.output(quiet):
                self._stream.feed(piece)
        before, began = self._what_keys_change(), time.perf_counter()
        self._program.child.send(key)
        while time.perf_counter() < began + 5:
            answered = None
            for came, piece in self._program.output(0.02):
                self._stream.feed(piece)
                if answered is None and self._what_keys_change() != before:
                    answered = came
            if answered:
                return answered - began
        raise AssertionError(f"{key!r} had no answer:\n" + "\n".join(self._screen.display))

    def _what_keys_change(self):
        """The title, the status line and what is selected. None of them shows odds."""
        rows, cells = self._screen.display, self._screen.buffer
        selected = [(x, y) for y in range(24) for x in range(80) if cells[y][x].reverse]
        return rows[0], rows[-2], selected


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
