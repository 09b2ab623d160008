"""How long the skirmish computer players take over a unit's turn."""

import time
from itertools import product

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.modes.skirmish.mode import MODE

BATTLES = 50
TARGET_MS = 50


def thinking(mission: str, level: str, seat: int) -> tuple[float, float]:
    """Milliseconds for a unit's turn on average, and for the slowest action, against `normal`."""
    setup = MODE.make_setup(MODE.parse_side({"scenario": mission}), None, "standard", Seed.of(0))
    spent, unit_turns = [], 0
    for seed in range(BATTLES):
        match = Match(MODE.rules, setup, Seed.of(seed))
        counted = 0
        while (decision := match.decision) is not None:
            ours = decision.seat == seat
            began = time.process_time()
            action = bot_action(MODE, match, level if ours else "normal")
            if ours:
                spent.append(1000 * (time.process_time() - began))
                if counted != match.state.turn:
                    counted = match.state.turn
                    unit_turns += len(match.state.standing(seat))
            match.act(action)
    return sum(spent) / unit_turns, max(spent)


def run() -> None:
    print(f"Skirmish: CPU time to choose, over {BATTLES} battles against normal")
    print(f"{'mission':17}{'player':8}{'side':9}{'unit turn':>12}{'slowest action':>17}  target")
    first, *_, last = MODE.content.scenarios
    for mission, level in product((first, last), BOT_LEVELS[1:]):
        for seat, side in enumerate(("party", "enemies")):
            mean, slowest = thinking(mission, level, seat)
            target = f"  under {TARGET_MS} ms a unit turn" if level == "hard" else ""
            print(f"{mission:17}{level:8}{side:9}{mean:9.2f} ms{slowest:14.1f} ms{target}")


if __name__ == "__main__":
    run()
