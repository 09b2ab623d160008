"""How long the tactics computer players take over a character's turn, on each map."""

import time
from collections import Counter

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.core.matchup import bot_action
from dnd_arena.rulesets.tactics.content.maps import MAPS
from dnd_arena.rulesets.tactics.mode import MODE
from dnd_arena.rulesets.tactics.sides import Side

GAMES = 25
TARGET_MS = 50


def turn_times(level: str, map_name: str) -> list[float]:
    """The milliseconds spent choosing in each turn, defences included, with drawn teams."""
    spent: Counter[tuple[int, int, int]] = Counter()
    for game in range(GAMES):
        seed = Seed.of(game)
        match = Match(MODE.rules, MODE.make_setup(Side(map=map_name), None, "standard", seed), seed)
        while match.decision is not None:
            began = time.process_time()
            action = bot_action(MODE, match, level)
            spent[game, match.state.round, match.state.turn] += 1000 * (time.process_time() - began)
            match.act(action)
    return list(spent.values())


def run() -> None:
    print(f"Tactics: CPU time to choose a character's turn, over {GAMES} games against itself")
    print(f"{'player':8}{'map':11}{'mean':>9}{'slowest':>11}  target")
    for level in ("easy", "normal", "hard"):
        for map_name in MAPS:
            times = turn_times(level, map_name)
            target = f"  a mean under {TARGET_MS} ms" if level == "hard" else ""
            mean, slowest = sum(times) / len(times), max(times)
            print(f"{level:8}{map_name:11}{mean:6.1f} ms{slowest:8.1f} ms{target}")


if __name__ == "__main__":
    run()
