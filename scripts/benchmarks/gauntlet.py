"""The Gauntlet: the solver beside a plain recursion, each act's solves, and a run's keys."""

import sqlite3
import statistics
import sys
import time
from collections import Counter, defaultdict
from contextlib import closing, contextmanager
from functools import cache
from itertools import pairwise, product

import psutil
from terminal import GAME, Program, p95, save_folder

from dnd_arena.rulesets.gauntlet.actions import Challenge, LeaveSand, Play
from dnd_arena.rulesets.gauntlet.bout import choices, preview
from dnd_arena.rulesets.gauntlet.solver import solve
from dnd_arena.storage.saved.app import BOOKMARK, Bookmark
from dnd_arena.storage.saved.gauntlet import HINTS_SEEN, RunContext
from dnd_arena.storage.store import Store
from dnd_arena.ui.screens.gauntlet.tutorial import HINTS
from tests.rulesets.gauntlet.bouts import fighter, new_run, play_until, position, reference_foe
from tests.ui.gauntlet.runs import key_for

REPEATS = 5
RUNS = 12
RUNS_AS_KEYS = 2


def recursion(who, foe):
    """Memoised, with the dice grouped by the results that they allow, as in the solver."""

    @cache
    def groups(stamina, place):
        found = Counter()
        for high, low in product(range(1, 21), repeat=2):
            if high >= low:
                bout = position((high, low), foe.intents[place].name, who, foe, stamina=stamina)
                aheads = [preview(bout, play) for play in choices(bout)]
                results = frozenset(
                    numbered(a.damage, a.result.taken, a.stamina, place) for a in aheads
                )
                found[results] += (1 if high == low else 2) / 400
        return list(found.items())

    results = []

    @cache
    def numbered(damage, taken, stamina, place):
        results.append((list(damage.chances.items()), taken, stamina, place))
        return len(results) - 1

    @cache
    def next_round(hp, stamina, foe_hp, place):
        if hp <= 0:
            return -who.max_hp
        weights = foe.intents[place].next
        total = sum(w * value(hp, stamina, foe_hp, foe.place_of(n)) for n, w in weights.items())
        return total / sum(weights.values())

    @cache
    def after(hp, foe_hp, result):
        chances, taken, stamina, place = results[result]
        return sum(
            chance
            * (hp if dealt >= foe_hp else next_round(hp - taken, stamina, foe_hp - dealt, place))
            for dealt, chance in chances
        )

    @cache
    def value(hp, stamina, foe_hp, place):
        return sum(
            share * max(after(hp, foe_hp, result) for result in allowed)
            for allowed, share in groups(stamina, place)
        )

    return value(who.max_hp, who.stamina, foe.hp, 0)


def timed(work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - began, result


def against_recursion():
    sys.setrecursionlimit(20_000)
    who, foes = fighter(), [reference_foe(name) for name in ("Brute", "Duelist")]
    plain, fast = [], []
    for _ in range(REPEATS):
        seconds, expected = timed(lambda: [recursion(who, foe) for foe in foes])
        plain.append(seconds)
        seconds, got = timed(lambda: [solve(who, foe, 40).start_value(40) for foe in foes])
        fast.append(seconds)
        assert all(abs(a - b) < 1e-9 for a, b in zip(expected, got, strict=True))
    slow, quick = statistics.median(plain), statistics.median(fast)
    print(f"Two reference bouts, median of {REPEATS}: a memoised recursion {slow:.2f} s")
    print(f"  the solver {quick * 1e3:.0f} ms, {slow / quick:.0f}x as fast (target 15x)")


def solves_by_act(runs):
    times = defaultdict(list)
    for match in runs:
        for step in match.steps:
            if isinstance(step.action, Challenge):
                bout = step.state.bout
                both = [
                    timed(solve, bout.fighter, bout.foe, bout.hp, death)[0]
                    for death in (False, True)
                ]
                times[step.state.act].append(both)
    print(f"The bouts of {len(runs)} runs by normal: median and worst solve")
    for act, pairs in sorted(times.items()):
        value, death = (
            f"{statistics.median(t) * 1e3:4.0f} {max(t) * 1e3:4.0f} ms"
            for t in zip(*pairs, strict=True)
        )
        print(f"  act {act}: {value}; with the chance of death {death}")


def keys(runs):
    """Replays the bouts of some runs as keys, each in a game that has just started."""
    answers, megabytes = defaultdict(list), 0
    for match in runs:
        for start, step in enumerate(match.steps):
            if isinstance(step.action, Challenge):
                with game_before(match, start) as program:
                    for kind, seconds in bout_keys(program, match.steps[start - 1 :]):
                        answers[kind].append(seconds)
                    memory = psutil.Process(program.child.pid).memory_info().rss
                megabytes = max(megabytes, memory / 1e6)
                answers["a bare commit of one page"] += bare_commits(8)
    print("Keys on a pty: how many, median, 95th percentile (target 10 ms)")
    for kind, seconds in answers.items():
        median, slow = statistics.median(seconds) * 1e3, p95(seconds) * 1e3
        print(f"  {kind:34}{len(seconds):4} {median:5.1f} {slow:5.1f} ms")
    print(f"Memory, at most: {megabytes:.0f} MB (target 120 MB)")


@contextmanager
def game_before(match, step):
    """The game, resuming the run just before that step."""
    twin = new_run(match.seed.text).play_back(match.actions[: step - 1])
    with save_folder() as home:
        with closing(Store(home)) as store:
            saved = store.matches.add(twin, RunContext((None, None), "seeded"))
            store.notes.put(HINTS_SEEN, list(HINTS))  # each costs one more commit, once
            store.notes.put(BOOKMARK, Bookmark("gauntlet", saved.id))
        with closing(Program([*GAME, "--speed=instant"], home, "help")) as program:
            program.output(0.6)
            yield program


def bout_keys(program, steps):
    """The kind of each key and its seconds, from the gate in `steps[0]` until the sand is left."""
    program.child.send("m")
    program.output(0.005)
    for _ in range(8):
        yield "while the market is being solved", answer(program, "j")
    program.output(0.7)
    names = [foe.name for foe in steps[0].state.offers]
    dare = ("\r", "2" if steps[1].action.dare else "1") if steps[0].state.dare else ()
    for key in ("r", str(names.index(steps[1].action.foe) + 1), *dare):
        program.child.send(key)
        program.output(0.4)  # twice this is longer than a held key's first repeat
    yield "entering a bout", answer(program, "\r")
    program.output(0.35)
    for before, step in pairwise(steps[1:]):
        if not isinstance(step.action, Play):
            break
        seconds = answer(program, key_for(before.state.bout, step.action))
        yield "a round, saved first", seconds
        if step.state.phase != "bout":
            yield "  of those, a bout's last", seconds
        program.output(0.03)
    if isinstance(step.action, LeaveSand):
        yield "leaving the sand", answer(program, " ")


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
            seconds.append(timed(sql.execute, "REPLACE INTO bare VALUES (1, ?)", (number,))[0])
    return seconds


def answer(program, key):
    """Seconds until the first frame after a key. Frames of finished odds may follow it."""
    program.output(0.002)
    began = time.perf_counter()
    program.child.send(key)
    program.child.read_nonblocking(65536, 5)
    return time.perf_counter() - began


def run():
    against_recursion()
    runs = [play_until(new_run(seed), lambda state: False) for seed in range(RUNS)]
    solves_by_act(runs)
    keys(sorted(runs, key=lambda match: -match.state.number)[:RUNS_AS_KEYS])
