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

from dnd_arena.rulesets.gauntlet.actions import (
    Buy,
    Challenge,
    Heal,
    Learn,
    LeaveSand,
    Play,
    TakeTrophy,
)
from dnd_arena.rulesets.gauntlet.bout import choices, preview
from dnd_arena.rulesets.gauntlet.rules import treatments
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
KEY_GUARD_SECONDS = 0.8  # an Enter that follows another sooner is taken for a held key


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
    answers = defaultdict(list)
    for match in runs:
        for start, step in enumerate(match.steps):
            if isinstance(step.action, Challenge):
                with game_before(match, start) as program:
                    for kind, seconds in bout_keys(program, match.steps[start - 1 :]):
                        answers[kind].append(seconds)
                answers["a bare commit of one page"] += bare_commits(8)
    print("Keys on a pty: how many, median, 95th percentile (target 10 ms)")
    for kind, seconds in answers.items():
        median, slow = statistics.median(seconds) * 1e3, p95(seconds) * 1e3
        print(f"  {kind:34}{len(seconds):4} {median:5.1f} {slow:5.1f} ms")


def memory(runs):
    """Each run as keys in one game, which is left to finish every forecast and review."""
    peaks = []
    for match in runs:
        with game_before(match, 2) as program:
            process, peak = psutil.Process(program.child.pid), 0
            for before, step in pairwise(match.steps[1:]):
                for key in keys_for(before.state, step.action):
                    program.output(KEY_GUARD_SECONDS if key == "\r" else 0)
                    program.child.send(key)
                    peak = max(peak, peak_until_idle(program, process))
            program.child.send("i")
            program.child.expect_exact("Constitution")  # the ending's build, so no key was lost
            peaks.append(f"{peak / 1e6:.0f} MB")
    print(f"Memory at its peak, in each whole run: {', '.join(peaks)} (target 120 MB)")


def keys_for(state, action):
    """The keys of an action. Before a bout they look at the market, and then choose the foe."""
    match action:
        case Play():
            return key_for(state.bout, action)
        case Challenge(foe, dare):
            answer_to_dare = ("2\r" if dare else "1\r") if state.dare else ""
            return f"mm{[each.name for each in state.offers].index(foe) + 1}\r{answer_to_dare}"
        case Learn(name) | TakeTrophy(name):
            cards = state.trophies if state.phase == "trophy" else state.talents
            return f"{[card.name for card in cards].index(name) + 1}\r"
        case Buy(name):
            return "m" + "j" * [ware.name for ware in state.stock].index(name) + "\rm"
        case Heal(hp):
            return "sf"[treatments(state).index(hp)]
        case LeaveSand():
            return " "
    raise ValueError(f"no keys for {action}")


def peak_until_idle(program, process):
    peak, worked = 0, None
    while worked != (worked := process.cpu_times()):
        for _ in range(5):
            program.output(0.01)
            peak = max(peak, process.memory_info().rss)
    return peak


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
    for key in keys_for(steps[0].state, steps[1].action)[1:-1]:
        program.child.send(key)
        program.output(KEY_GUARD_SECONDS / 2)  # a number comes between any two Enters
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
    longest = sorted(runs, key=lambda match: -match.state.number)[:RUNS_AS_KEYS]
    keys(longest)
    memory(longest)
