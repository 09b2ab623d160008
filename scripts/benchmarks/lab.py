"""The lab's speed beside icepool, d20 and C, on arena duels at levels 1, 10 and 20."""

import ctypes
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, pairwise, product
from math import inf
from pathlib import Path
from timeit import timeit

import d20
import icepool

from dnd_arena.core.dice import Seed
from dnd_arena.core.splitmix import SERIES_STREAM, derive
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import last_tally, simulate
from dnd_arena.lab.tally import StoppingRule, Tally, wilson
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.odds import NEGLIGIBLE
from dnd_arena.modes.gladiator.scores import modifier

DUELS = {
    1: (
        "level=1,str=14,dex=14,con=14,hp=12,weapon=shortsword,armor=scale mail",
        "level=1,str=9,dex=12,con=10,hp=10,weapon=greataxe,armor=unarmored",
    ),
    10: (
        "level=10,str=18,dex=12,con=14,hp=80,weapon=greatsword,armor=full plate",
        "level=10,str=16,dex=16,con=12,hp=75,weapon=halberd,armor=breastplate",
    ),
    20: (
        "level=20,str=18,dex=12,con=14,hp=155,weapon=greatsword,armor=full plate",
        "level=20,str=16,dex=16,con=14,hp=160,weapon=greataxe,armor=breastplate",
    ),
}
SEED = Seed.of(1)
TURNS = 7

# The same duel on the same dice, so it must count the same wins.
C_LOOP = """
#include <stdint.h>
typedef struct { int64_t hp, bonus, ac, dex, might, dice, sides, crit_from, crit_rolls, extra; }
    Fighter;
#define GAMMA 0x9E3779B97F4A7C15u
static inline uint64_t mix(uint64_t z) {
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}
static inline int64_t roll(uint64_t *state, uint64_t sides) {
    return (mix(*state += GAMMA) >> 1) % sides + 1;
}
static inline int64_t strike(uint64_t *state, const Fighter *f, int64_t ac) {
    int64_t natural = roll(state, 20), damage = 0;
    if (natural < 20 && natural + f->bonus < ac) return 0;
    for (int64_t rolls = natural >= f->crit_from ? f->crit_rolls : 1; rolls--;) {
        int64_t total = f->might;
        for (int64_t dice = f->dice; dice--;) total += roll(state, f->sides);
        damage += total < 1 ? 1 : total;
    }
    return damage;
}
int64_t wins(uint64_t series, int64_t n, const Fighter *a, const Fighter *b) {
    int64_t won = 0;
    for (int64_t i = 0; i < n; i++) {
        uint64_t state = mix(mix(series + i * GAMMA) ^ 0xA4093822299F31D0u);
        int64_t lead = 0;
        while (!lead) {
            lead = roll(&state, 20) + a->dex;
            lead -= roll(&state, 20) + b->dex;
            if (!lead) lead = a->dex - b->dex;
        }
        const Fighter *first = lead > 0 ? a : b, *second = lead > 0 ? b : a;
        int64_t first_hp = first->hp, second_hp = second->hp;
        while ((second_hp -= strike(&state, first, second->ac)) > 0
               && (first_hp -= strike(&state, second, first->ac)) > 0) {}
        won += (second_hp <= 0) == (lead > 0);
    }
    return won;
}
"""


def best_times(rivals: dict[str, tuple[Callable[[], object], int]]) -> dict[str, float]:
    """Each rival's shortest time over its count. They take turns, so a busy spell hits all."""
    best = dict.fromkeys(rivals, inf)
    for _, (name, (work, items)) in product(range(TURNS), rivals.items()):
        best[name] = min(best[name], timeit(work, number=1) / items)
    return best


def attack_die(attacker: Fighter, target: Fighter) -> icepool.Die:
    weapon = attacker.weapon
    damage = (weapon.dice @ icepool.d(weapon.sides) + attacker.strength_modifier).clip(1, None)

    def dealt(natural: int) -> icepool.Die | int:
        if natural < 20 and natural + attacker.attack_bonus < target.armor_class:
            return 0
        return weapon.critical_rolls @ damage if natural >= weapon.critical_from else damage

    return icepool.d20.map(dealt)


def chance_to_win(a: Fighter, b: Fighter, a_stands: list[float], b_stands: list[float]) -> float:
    """From each side's chance to be standing after 0, 1, ... attacks."""
    edge = modifier(a.dexterity) - modifier(b.dexterity)
    leads = [own + edge - other or edge for own, other in product(range(20), repeat=2)]
    first = sum(lead > 0 for lead in leads) / sum(lead != 0 for lead in leads)
    return sum(
        (b_before - b_after) * (first * a_before + (1 - first) * a_after)
        for (a_before, a_after), (b_before, b_after) in zip(
            pairwise(a_stands), pairwise(b_stands), strict=True
        )
    )


def standing_by_loop(a: Fighter, b: Fighter) -> list[list[float]]:
    """Hit points worn down attack by attack, stopping where the lab's own sums stop."""
    blows = [attack_die(b, a), attack_die(a, b)]
    left = [icepool.Die([a.hp]), icepool.Die([b.hp])]
    stands = [[1.0], [1.0]]
    while stands[0][-1] * stands[1][-1] > NEGLIGIBLE:
        for seat in (0, 1):
            left[seat] = (left[seat] - blows[seat]).clip(0, None)
            stands[seat].append(1 - left[seat].quantity(0) / left[seat].denominator())
    return stands


def odds_by_loop(a: Fighter, b: Fighter) -> float:
    return chance_to_win(a, b, *standing_by_loop(a, b))


def odds_by_time_to_sum(a: Fighter, b: Fighter, rounds: int) -> float:
    stands = []
    for target, attacker in ((a, b), (b, a)):
        needed = attack_die(attacker, target).time_to_sum(target.hp, rounds, rounds + 1)
        stands.append([float(needed.probability(">", n)) for n in range(rounds + 1)])
    return chance_to_win(a, b, *stands)


def d20_wins(a: Fighter, b: Fighter, n: int) -> int:
    fighters = (a, b)
    initiatives = [f"1d20{modifier(fighter.dexterity):+}" for fighter in fighters]
    damages = [f"{fighter.weapon.damage}{fighter.strength_modifier:+}" for fighter in fighters]
    needs = (b.armor_class - a.attack_bonus, a.armor_class - b.attack_bonus)
    edge = modifier(a.dexterity) - modifier(b.dexterity)
    won = 0
    for _ in range(n):
        while not (lead := d20.roll(initiatives[0]).total - d20.roll(initiatives[1]).total or edge):
            pass
        hp = [a.hp, b.hp]
        for turn in count(lead < 0):
            seat, natural = turn % 2, d20.roll("1d20").total
            weapon = fighters[seat].weapon
            if natural == 20 or natural >= needs[seat]:
                for _ in range(weapon.critical_rolls if natural >= weapon.critical_from else 1):
                    hp[1 - seat] -= max(1, d20.roll(damages[seat]).total)
            if hp[1 - seat] <= 0:
                won += seat == 0
                break
    return won


def build_c_loop(folder: Path) -> Callable[[Fighter, Fighter, int], int] | None:
    compiler = shutil.which("cc")
    if compiler is None:
        return None
    library = folder / "duel.so"
    command = [compiler, "-O3", "-shared", "-fPIC", "-xc", "-", "-o", library]
    subprocess.run(command, input=C_LOOP, text=True, check=True)
    wins = ctypes.CDLL(str(library)).wins
    wins.restype = ctypes.c_int64
    series, figures = ctypes.c_uint64(derive(SEED.number, SERIES_STREAM)), ctypes.c_int64 * 10
    return lambda a, b, n: wins(
        series, ctypes.c_int64(n), figures(*a.combatant()), figures(*b.combatant())
    )


def lab_tally(job: Job, n: int, engine: str, jobs: int = 1) -> Tally:
    with Runner(jobs) as runner:
        return last_tally(simulate(job, SEED, StoppingRule(n), runner, engine))


def twice_at_once(work: Callable[[], object]) -> None:
    with ThreadPoolExecutor(2) as pool:
        for started in [pool.submit(work) for _ in range(2)]:
            started.result()


def peak_memory(n: int) -> int:
    """The peak resident size of a whole `simulate` process."""
    # The small parent is there because a child's peak starts from its parent's.
    measure = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-m", "dnd_arena", "simulate", *DUELS[1], "--engine=numba", f"-n{n}"]
    return int(subprocess.check_output([sys.executable, "-c", measure, *command]))


def measure(level: int, c_wins: Callable[[Fighter, Fighter, int], int] | None) -> dict[str, float]:
    """Seconds for one answer or one duel, each way. Every rival is checked against the lab."""
    job = Job.find(*DUELS[level])
    matchup = job.matchup()
    a, b = matchup.play(SEED).setup.fighters
    exact = matchup.odds().win
    # time_to_sum must be told how far to go, and is given the least that will do.
    by_time_to_sum = partial(odds_by_time_to_sum, a, b, len(standing_by_loop(a, b)[0]) - 1)
    assert abs(odds_by_loop(a, b) - exact) < 1e-9 and abs(by_time_to_sum() - exact) < 1e-9
    few, some, many = (n // (level + 3) for n in (4_000, 40_000, 40_000_000))
    low, high = wilson(d20_wins(a, b, few), few)
    assert abs(exact - (low + high) / 2) < 1.5 * (high - low)
    wins = lab_tally(job, many, "numba").wins
    rivals = {
        "odds": (lambda: [matchup.odds() for _ in range(50)], 50),
        "time_to_sum": (by_time_to_sum, 1),
        "loop": (lambda: odds_by_loop(a, b), 1),
        "d20": (lambda: d20_wins(a, b, few), few),
        "python": (lambda: lab_tally(job, some, "python"), some),
        "numba": (lambda: lab_tally(job, many, "numba"), many),
        "threads": (lambda: lab_tally(job, many, "numba", jobs=2), many),
    }
    if c_wins is not None:
        assert c_wins(a, b, many) == wins
        rivals["c"] = (lambda: c_wins(a, b, many), many)
        rivals["c threads"] = (lambda: twice_at_once(lambda: c_wins(a, b, many // 2)), many)
    return best_times(rivals)


RATIOS = (
    ("Exact odds, against icepool's time_to_sum", "time_to_sum", "odds", 100),
    ("Exact odds, against a tuned icepool loop", "loop", "odds", 10),
    ("Python engine, against d20", "d20", "python", 8),
    ("numba engine, against d20", "d20", "numba", 1000),
    ("numba engine, against C at -O3", "c", "numba", 0.7),
    ("numba engine, two threads against one", "numba", "threads", 1.7),
    ("C, two threads against one", "c", "c threads", None),  # the most that the machine gives
)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        c_wins = build_c_loop(Path(folder))
        columns = [measure(level, c_wins) for level in DUELS]

    def row(title: str, cells: list[str], note: str = "") -> None:
        print(f"{title:<44}{''.join(f'{cell:>11}' for cell in cells)}  {note}".rstrip())

    row("Times as fast", [f"level {level}" for level in DUELS], "target")
    for title, slow, fast, target in RATIOS:
        if slow not in columns[0]:
            row(title, [], "not measured: no C compiler")
            continue
        ratios = [times[slow] / times[fast] for times in columns]
        cells = [f"{ratio:,.{0 if ratio > 20 else 2}f}" for ratio in ratios]
        missed = "  MISSED" if target and min(ratios) < target else ""
        row(title, cells, f"at least {target:,}{missed}" if target else "")
    row("Exact odds, microseconds", [f"{times['odds'] * 1e6:,.0f}" for times in columns])
    for engine in ("python", "numba"):
        row(f"Duels a second, {engine}", [f"{1 / times[engine]:,.0f}" for times in columns])
    growth = peak_memory(50_000_000) / peak_memory(50_000)
    row("Peak memory at 1,000 times the -n", [f"{growth:.2f}", "", ""], "about 1")


if __name__ == "__main__":
    run()
