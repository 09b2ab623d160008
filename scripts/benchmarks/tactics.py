"""Measures the tactics roster and computer players against their targets.

python scripts/benchmarks/tactics.py [-n GAMES] [balance] [mirror] [ladder]
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Iterator

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.matchup import Matchup
from dnd_arena.rulesets.tactics import actions, events
from dnd_arena.rulesets.tactics.content.roster import ROSTER
from dnd_arena.rulesets.tactics.mode import MODE
from dnd_arena.rulesets.tactics.sides import draw_team

_ORDER_OF = {
    actions.Move: actions.MOVE,
    actions.Swap: actions.SWAP,
    actions.Reload: actions.RELOAD,
    actions.Heal: actions.HEAL,
    actions.Stance: actions.STANCE,
    actions.Decline: "Decline",
}


def same_team_games(count: int, a: str, b: str) -> Iterator[AnyMatch]:
    for index in range(count):
        seed = Seed.of(index)
        team = "+".join(draw_team(seed.keyed("team")))
        sides = ({"bot": level, "team": team} for level in (a, b))
        yield Matchup.of(MODE, "standard", *sides).play(seed)


def name_of(action: actions.Action) -> str:
    if isinstance(action, actions.Attack | actions.Boost):
        return action.name
    return action.defence if isinstance(action, actions.Defend) else _ORDER_OF[type(action)]


def balance(count: int) -> None:
    """`hard` against `hard`, with teams and maps drawn from the seeds."""
    matchup = Matchup.of(MODE, "standard", {"bot": "hard"}, {"bot": "hard"})
    played, won, fates = Counter(), Counter(), Counter()
    chosen = Counter(dict.fromkeys([*actions.PIP_COSTS, *actions.Defence], 0))
    rounds, draws, turns = [], 0, 0
    began = time.process_time()
    for index in range(count):
        match = matchup.play(Seed.of(index))
        rounds.append(match.state.round)
        draws += match.outcome.winner is None
        for seat, character in match.setup.lineup:
            played[character.name] += 1
            won[character.name] += match.outcome.winner == seat
        chosen.update(map(name_of, match.actions))
        fates.update(event.fate for event in match.events if isinstance(event, events.WentOut))
        turns += sum(isinstance(event, events.TurnBegan) for event in match.events)
    spent = time.process_time() - began
    print(f"rounds: median {statistics.median(rounds):g}, longest {max(rounds)}; draws: {draws}")
    print(f"time for a character's turn: {1000 * spent / turns:.1f} ms")
    print("wins:", ", ".join(f"{n} {won[n] / played[n]:.0%}" for n in ROSTER if played[n]))
    print("ends:", ", ".join(f"{fate} {times}" for fate, times in fates.most_common()))
    print("chosen:", ", ".join(f"{name} {times}" for name, times in chosen.most_common()))


def mirror(count: int) -> None:
    """`hard` against `hard`, with the same team on both seats."""
    winners = Counter(match.outcome.winner for match in same_team_games(count, "hard", "hard"))
    print(f"same teams: A {winners[0]}, B {winners[1]}, draws {winners[None]}")


def ladder(count: int) -> None:
    """Each level against those below it, with the same team on both seats."""
    for a, b in (
        ("hard", "random"),
        ("hard", "easy"),
        ("hard", "normal"),
        ("normal", "easy"),
        ("easy", "random"),
    ):
        wins = sum(match.outcome.winner == 0 for match in same_team_games(count, a, b))
        print(f"{a} beats {b}: {wins / count:.1%}")


def main() -> None:
    parts = {part.__name__: part for part in (balance, mirror, ladder)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=400, help="games for each figure")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    options = parser.parse_args()
    for name in options.parts or parts:
        if name not in parts:
            parser.error(f"unknown part {name!r}; choose from {', '.join(parts)}")
        parts[name](options.n)


if __name__ == "__main__":
    main()
