"""Plays whole runs, and prints the Gauntlet's balance beside its targets.

Run it with the Python of .venv-test. It exits with 1 if a target is missed.
"""

import os
import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import click
from dnd_arena.modes.gauntlet.rules.moves import BASIC_MOVES

from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import bot_dice
from dnd_arena.core.ruleset import Decision
from dnd_arena.modes.gauntlet import bots
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.actions import Buy, Heal, Play
from dnd_arena.modes.gauntlet.rules.setup import BOUTS_IN_ACT
from dnd_arena.modes.gauntlet.sides import Side

CONTENT = MODE.content
SCHOOLS = [school.name for school in CONTENT.schools]
NEVER = {
    "weapons": {Buy(ware.name) for ware in CONTENT.weapons},
    "armor": {Buy(ware.name) for ware in CONTENT.armors},
    "the surgeon's care": {Heal(hp) for hp in range(201)},
}


class Player(NamedTuple):
    level: str
    tier: int = 1
    never_buys: str = ""


class Run(NamedTuple):
    school: str
    title: bool
    bouts: list  # each foe's name, the rounds, the hit points lost and the result
    plays: list
    perks: list  # the weapon, the armor, and then all else
    unspent: float
    dares: int  # that it took


def play(player, number):
    """The schools take turns, and every player meets the same seeds."""
    seed, school = Seed.of(number), SCHOOLS[number % len(SCHOOLS)]
    side = Side(player.level, school, player.tier)
    match = MODE.new_match(MODE.make_setup(side, None, "standard", seed), seed)
    barred = NEVER.get(player.never_buys, ())
    while match.decision:
        allowed = Decision(0, [action for action in match.decision.actions if action not in barred])
        match.act(bots.choose(player.level, match.state, allowed, bot_dice(seed, len(match.steps))))
    state = match.state
    return Run(
        school,
        state.phase == "champion",
        [(past.foe.name, past.rounds, past.hp_lost, past.result) for past in state.history],
        [action for action in match.actions if isinstance(action, Play)],
        [perk.name for perk in state.gladiator.perks[1:]],
        state.gold / max(state.earned, 1),
        sum(past.dare is not None for past in state.history),
    )


def titles(runs):
    return 100 * statistics.mean(run.title for run in runs)


def measures(runs):
    """Each one's name and value, and the least and the most that it may be."""
    hard, normal, easy = (runs[Player(level)] for level in ("hard", "normal", "easy"))
    yield "Titles at tier 1: random", titles(runs[Player("random")]), 0, 0.99
    yield "Titles at tier 1: easy", titles(easy), 5, 25
    yield "Titles at tier 1: normal", titles(normal), 35, 65
    yield "Titles at tier 1: hard", titles(hard), 70, 90
    yield "Titles at tier 5: hard", titles(runs[Player("hard", 5)]), 15, 40
    survivors = statistics.mean(len(run.bouts) > BOUTS_IN_ACT for run in easy)
    yield "easy survives act 1", 100 * survivors, 70.01, 100
    for level, its_runs in (("hard", hard), ("normal", normal)):
        for school in SCHOOLS:
            own = titles([run for run in its_runs if run.school == school])
            yield f"{school} against the mean: {level}", own - titles(its_runs), -10, 10
    yield "Rounds in a bout, median", statistics.median(b[1] for r in hard for b in r.bouts), 5, 8
    plays = [each for run in hard for each in run.plays]
    moves = Counter(each.move for each in plays)
    for move in BASIC_MOVES:
        yield f"hard plays {move.name}", 100 * moves[move.name] / len(plays), 4, 100
    higher = [each.attack > each.defence for each in plays if each.attack != each.defence]
    yield "hard attacks with the higher die", 100 * statistics.mean(higher), 30, 70
    for ware in NEVER:
        cost = titles(normal) - titles(runs[Player("normal", 1, ware)])
        yield f"Never buying {ware} costs normal", cost, 5, 100
    champions = [run for run in hard if run.title]
    for kind in ("weapons", "armors", "talents"):
        names = {each.name for each in getattr(CONTENT, kind)}
        owned = Counter(name for run in champions for name in run.perks if name in names)
        name, count = owned.most_common(1)[0]
        yield f"Champions with {name}, of the {kind}", 100 * count / len(champions), 0, 49.99
    unspent = statistics.median(run.unspent for run in champions)
    yield "Gold unspent at the title, median", 100 * unspent, 0, 19.99


def print_details(runs):
    """Where to look for a foe out of line, or a build that wins by itself or never does."""
    for player, its_runs in runs.items():
        if player.level == "random" or player.never_buys:
            continue
        deaths = Counter(len(run.bouts) for run in its_runs if not run.title)
        dares = statistics.mean(run.dares for run in its_runs)
        print(f"\n{player.level}, tier {player.tier}: {dares:.1f} dares a run.", end=" ")
        print("Deaths by bout:", sorted(deaths.items()))
    hard = [*runs[Player("hard")], *runs[Player("hard", 5)]]
    print("\nFoe, for hard at tier 1        Bouts  Rounds  Hp lost  Deaths")
    for foe in CONTENT.foes:
        if bouts := [b for run in runs[Player("hard")] for b in run.bouts if b[0] == foe.name]:
            rounds, lost = (statistics.mean(bout[place] for bout in bouts) for place in (1, 2))
            deaths = sum(bout[3] == "died" for bout in bouts)
            print(f"{foe.name:30}{len(bouts):6}{rounds:8.1f}{lost:9.1f}{deaths:8}")
    print("\nHeld at the end, by hard        Runs  Titles")
    for perk in (
        *CONTENT.weapons,
        *CONTENT.armors,
        *CONTENT.charms,
        *CONTENT.talents,
        *CONTENT.trophies,
    ):
        holders = [run for run in hard if perk.name in run.perks]
        print(f"{perk.name:30}{len(holders):6}" + (f"{titles(holders):7.0f}%" if holders else ""))


@click.command(help=__doc__)
@click.option("--runs", "count", default=400, show_default=True, help="For each player.")
@click.option("--jobs", default=os.cpu_count(), help="Processes. The default is one a core.")
@click.option("--details", is_flag=True, help="Also each foe, and each item's share of titles.")
def main(count, jobs, details):
    players = [*map(Player, ("random", "easy", "normal", "hard")), Player("hard", 5)]
    players += [Player("normal", 1, ware) for ware in NEVER]
    with ProcessPoolExecutor(jobs) as pool:
        # One seed's runs go to one worker, which then estimates their shared offers once.
        by_seed = list(pool.map(partial(play_all, players), range(count)))
    runs = dict(zip(players, zip(*by_seed, strict=True), strict=True))
    missed = False
    for name, value, least, most in measures(runs):
        met = least <= value <= most
        missed |= not met
        print(f"{name:48}{value:6.1f}   {least:.0f} to {most:.0f}{'' if met else '   MISSED'}")
    if details:
        print_details(runs)
    sys.exit(missed)


def play_all(players, number):
    return [play(player, number) for player in players]


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    main()
