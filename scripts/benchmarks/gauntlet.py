"""The Gauntlet: the solver beside a plain recursion, each act's solves, and a run's keys."""

import statistics
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from itertools import product

from dnd_arena.modes.gauntlet.rules.solver import solve
from gauntlet_keys import keys, memory

from dnd_arena.modes.gauntlet.rules.actions import Challenge
from dnd_arena.modes.gauntlet.rules.bout import choices, preview
from tests.modes.gauntlet.rules.bouts import fighter, new_run, play_until, position, reference_foe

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


def run():
    against_recursion()
    runs = [play_until(new_run(seed), lambda state: False) for seed in range(RUNS)]
    solves_by_act(runs)
    longest = sorted(runs, key=lambda match: -match.state.number)[:RUNS_AS_KEYS]
    keys(longest)
    memory(longest)
