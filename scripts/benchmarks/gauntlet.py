"""The Gauntlet: the solver beside a plain one, the runs of `normal`, and their keys."""

import statistics
import time
from collections import defaultdict

from gauntlet_keys import keys, memory
from gauntlet_plain import plain_value

from dnd_arena.core.dice import Seed
from dnd_arena.modes.gauntlet.rules.actions import Challenge
from dnd_arena.modes.gauntlet.solver import one_round
from dnd_arena.modes.gauntlet.solver.exact import Solution
from dnd_arena.storage.lookup import find_matchup
from tests.modes.gauntlet.rules.bouts import BRUTE, effect, fighter, foe, intent, trick

REPEATS = 3
RUNS = 12
RUNS_AS_KEYS = 2
BUILDS = (
    fighter(effect("attack spare 0", strikes=1), tricks=[trick("nudge", 2)]),
    fighter(effect("keep 15+", damage=3), tricks=[trick("shift", 6)]),
    fighter(effect("pair", strikes=1), tricks=[trick("copy", cost=2)]),
)
BOSS = foe(
    intent(name="Prowl", threat=19, ac=18, chip=1, next={"Maul": 1, "Snarl": 1}),
    intent(name="Maul", threat=22, damage=13, ac=16, chip=2, next={"Prowl": 2, "Snarl": 1}),
    intent(name="Snarl", damage=4, ac=20, next={"Leap": 1}, if_hit={"Maul": 1}),
    intent(name="Leap", threat=24, damage=18, next={"Prowl": 1}, effects=(effect(turns=True),)),
    hp=80,
)


def timed(work, *arguments):
    began = time.process_time()
    result = work(*arguments)
    return time.process_time() - began, result


def solver_value(who, against, hp=None):
    """From nothing: no round is remembered from an earlier bout."""
    one_round._remembered.clear()
    *_, solution = Solution(who, against, hp or who.max_hp).solve_in_steps()
    return solution.start_value(hp or who.max_hp)


def against_plain_solver():
    bouts = [(who, against) for who in BUILDS for against in (BRUTE, BOSS)]
    plain, fast = [], []
    for _ in range(REPEATS):
        seconds, expected = timed(lambda: [plain_value(*bout) for bout in bouts])
        plain.append(seconds)
        seconds, got = timed(lambda: [solver_value(*bout) for bout in bouts])
        fast.append(seconds)
        assert all(abs(a - b) < 1e-9 for a, b in zip(expected, got, strict=True))
    slow, quick = statistics.median(plain), statistics.median(fast)
    print(f"{len(bouts)} bouts, median CPU time of {REPEATS}: a plain numpy solver {slow:.2f} s")
    print(f"  the solver {quick:.2f} s, {slow / quick:.1f}x as fast (target 4x)")


def runs_by_normal():
    matchup = find_matchup("normal", mode="gauntlet")
    matchup.play(Seed.of("warm-up"))
    times, runs = zip(*(timed(matchup.play, Seed.of(seed)) for seed in range(RUNS)), strict=True)
    titles = sum(match.outcome.winner == 0 for match in runs)
    print(f"{RUNS} runs by normal, with {titles} titles: CPU time of a run")
    print(f"  median {statistics.median(times):.2f} s, worst {max(times):.2f} s (target 1 s)")
    return runs


def solves_by_act(runs):
    times = defaultdict(list)
    for step in (step for match in runs for step in match.steps):
        if isinstance(step.action, Challenge):
            bout = step.state.bout
            times[step.state.act].append(timed(solver_value, bout.fighter, bout.foe, bout.hp)[0])
    print("Their bouts: how many, and the median and worst solve (target for act 3: median 1 s)")
    for act, each in sorted(times.items()):
        print(f"  act {act}: {len(each):3} {statistics.median(each):5.2f} {max(each):5.2f} s")


def run():
    against_plain_solver()
    runs = runs_by_normal()
    solves_by_act(runs)
    longest = sorted(runs, key=lambda match: -match.state.number)[:RUNS_AS_KEYS]
    keys(longest)
    memory(longest)
