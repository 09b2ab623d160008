"""Exact odds of a duel, by resolving it for every possible roll."""

from collections import Counter
from itertools import combinations, product

from dnd_arena.core.mode import Odds, Outlook
from dnd_arena.modes.terrain.rules.character import ATTRIBUTES
from dnd_arena.modes.terrain.rules.duel import Duel, Result, resolve


def _results(duel: Duel) -> list[Result]:
    """Every way that the duel can go, each as likely as the next."""
    rolls = product(combinations(ATTRIBUTES, duel.terrain_count), duel.openers)
    return [resolve(duel, drawn, first)[0] for drawn, first in rolls]


def odds(duel: Duel) -> Odds:
    winners = [result.winner for result in _results(duel)]
    win, loss, draw = (winners.count(winner) / len(winners) for winner in (0, 1, None))
    return Odds(win, loss, draw)


def outlook(duel: Duel) -> Outlook:
    results = _results(duel)

    def margins(seat: int) -> dict[int, float]:
        counts = Counter(result.margin for result in results if result.winner == seat)
        return {margin: counts[margin] / len(results) for margin in sorted(counts)}

    rounds = sum(result.round for result in results) / len(results)
    return Outlook(rounds, (margins(0), margins(1)))
