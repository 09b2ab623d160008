"""Measure the tactics roster, objectives, generated maps and computer players.

Exits 1 if a target is missed. The seeds are those of `dnd-arena simulate --seed S`.
"""

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.lab.simulation import match_seed
from dnd_arena.modes.tactics.bots import choose
from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.rules import actions, events
from dnd_arena.modes.tactics.rules.objectives import HOLD, LEADER, STANDARD_GAME, VARIANTS
from dnd_arena.modes.tactics.rules.ruleset import LEADER_OUT, ZONE_HELD
from dnd_arena.modes.tactics.rules.stats import Fate
from dnd_arena.modes.tactics.sides import Side, draw_team

# A level, one below it, and the least share of games that it must win.
LADDER = (
    ("hard", "random", 0.95),
    ("hard", "easy", 0.7),
    ("hard", "normal", 0.6),
    ("normal", "easy", 0.6),
    ("easy", "random", 0.6),
)
ORDER_NAMES = {
    actions.Move: actions.MOVE,
    actions.Swap: actions.SWAP,
    actions.Reload: actions.RELOAD,
    actions.Heal: actions.HEAL,
    actions.Stance: actions.STANCE,
    actions.Decline: "Decline",
}


class Row(NamedTuple):
    title: str
    measured: str
    target: str
    met: bool


def name_of(action: actions.Action) -> str:
    if isinstance(action, actions.Attack | actions.Boost):
        return action.name
    return action.defence if isinstance(action, actions.Defend) else ORDER_NAMES[type(action)]


def same_team_games(seeds: list[Seed], a: str, b: str) -> Iterator[AnyMatch]:
    for seed in seeds:
        team = "+".join(draw_team(seed.keyed("team")))
        sides = ({"bot": level, "team": team} for level in (a, b))
        yield Matchup.of(MODE, "standard", *sides).play(seed)


def roster(seeds: list[Seed]) -> Iterator[Row]:
    """`hard` against `hard`, with teams and maps drawn from the seeds."""
    matchup = Matchup.of(MODE, "standard", {"bot": "hard"}, {"bot": "hard"})
    played, won = Counter(), Counter()
    fates = Counter(dict.fromkeys(Fate, 0))
    chosen = Counter(dict.fromkeys([*actions.PIP_COSTS, *actions.Defence], 0))
    rounds, draws = [], 0
    for match in map(matchup.play, seeds):
        rounds.append(match.state.round)
        draws += match.outcome.winner is None
        for seat, character in match.setup.lineup:
            played[character.name] += 1
            won[character.name] += match.outcome.winner == seat
        chosen.update(map(name_of, match.actions))
        fates.update(event.fate for event in match.events if isinstance(event, events.WentOut))

    median = statistics.median(rounds)
    yield Row("Median rounds", f"{median:g}", "5 to 15", 5 <= median <= 15)
    yield Row("Draws", f"{draws / len(seeds):.1%}", "under 2%", draws / len(seeds) < 0.02)
    for name in filter(played.get, STANDARD.roster):
        share = won[name] / played[name]
        yield Row(f"{name}'s teams win", f"{share:.1%}", "35 to 65%", 0.35 <= share <= 0.65)
    for heading, counts in (("Out", fates), ("Chosen", chosen)):
        for name, times in counts.most_common():
            yield Row(f"{heading}: {name}", f"{times:,}", "at least 1", times > 0)


def seats(seeds: list[Seed]) -> Iterator[Row]:
    """`hard` against `hard`, with the same team on both seats."""
    winners = Counter(match.outcome.winner for match in same_team_games(seeds, "hard", "hard"))
    for seat, label in enumerate("AB"):
        share = winners[seat] / len(seeds)
        yield Row(f"Seat {label} wins", f"{share:.1%}", "at most 60%", share <= 0.6)


def levels(seeds: list[Seed]) -> Iterator[Row]:
    """Each level against those below it, with the same team on both seats."""
    for a, b, least in LADDER:
        share = statistics.mean(match.outcome.winner == 0 for match in same_team_games(seeds, a, b))
        yield Row(f"{a} beats {b}", f"{share:.1%}", f"at least {least:.0%}", share >= least)


def swapped_team_games(seeds: list[Seed], variant: str) -> Iterator[AnyMatch]:
    """Games on generated maps. Each pair of drawn teams plays twice, once from each seat."""
    for place, seed in enumerate(seeds):
        pair_seed = seeds[place - place % 2]
        first = draw_team(pair_seed.stream(SIDE_A_STREAM))
        teams = first, draw_team(pair_seed.stream(SIDE_B_STREAM), taken=first)
        sides = (
            {"bot": "hard", "team": "+".join(team), "map": "random"}
            for team in (reversed(teams) if place % 2 else teams)
        )
        yield Matchup.of(MODE, variant, *sides).play(seed)


def fairness(seeds: list[Seed], variant: str) -> Iterator[Row]:
    """`hard` against `hard` on generated maps."""
    winners, rounds, by_objective = Counter(), [], 0
    for match in swapped_team_games(seeds, variant):
        winners[match.outcome.winner] += 1
        rounds.append(match.state.round)
        by_objective += match.outcome.reason in (ZONE_HELD, LEADER_OUT)
    for seat, label in enumerate("AB"):
        share = winners[seat] / len(seeds)
        title = f"{variant}: seat {label} wins"
        yield Row(title, f"{share:.1%}", "45 to 55%", 0.45 <= share <= 0.55)
    draws, median = winners[None] / len(seeds), statistics.median(rounds)
    yield Row(f"{variant}: draws", f"{draws:.1%}", "under 2%", draws < 0.02)
    yield Row(f"{variant}: median rounds", f"{median:g}", "5 to 15", 5 <= median <= 15)
    if variant != STANDARD_GAME:
        share = by_objective / len(seeds)
        yield Row(
            f"{variant}: won by objective", f"{share:.1%}", "at least a third", share >= 1 / 3
        )


def pursuit(seeds: list[Seed]) -> Iterator[Row]:
    """`hard` against a `hard` that is not shown the objective, with the same team on both seats."""
    for variant in (HOLD, LEADER):
        wins = 0
        for place, seed in enumerate(seeds):
            side, pursuer = Side("hard", draw_team(seed.keyed("team")), "random"), place % 2
            match = MODE.new_match(MODE.make_setup(side, side, variant, seed), seed)
            while decision := match.decision:
                objective = match.state.objective if decision.seat == pursuer else None
                state = replace(match.state, objective=objective)
                match.act(choose("hard", state, decision, seed.keyed("bot")))
            wins += match.outcome.winner == pursuer
        share = wins / len(seeds)
        yield Row(f"{variant}: pursuing it wins", f"{share:.1%}", "over 55%", share > 0.55)


def main() -> int:
    parts = {part.__name__: part for part in (roster, seats, levels, pursuit)}
    parts |= {variant: partial(fairness, variant=variant) for variant in VARIANTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=400, help="games for each figure (default: 400)")
    parser.add_argument("--seed", type=Seed.of, default="1", help="any text (default: 1)")
    parser.add_argument("--only", choices=parts, help="measure one part")
    options = parser.parse_args()
    if options.n < 1:
        parser.error("-n must be at least 1")
    seeds = [match_seed(options.seed, place) for place in range(options.n)]
    missed = False
    for name in [options.only] if options.only else parts:
        for row in parts[name](seeds):
            mark = "" if row.met else "  MISSED"
            print(f"{row.title:28}{row.measured:>8}  {row.target}{mark}", flush=True)
            missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
