"""Exact odds of a duel, by settling it under every fall of the dice."""

from collections import Counter
from itertools import combinations, product

from dnd_arena.core.mode import Odds, Outlook
from dnd_arena.rulesets.terrain.character import ATTRIBUTES
from dnd_arena.rulesets.terrain.duel import Duel, Result, settle


def _results(duel: Duel) -> list[Result]:
    """Every way that the duel can go, each as likely as the next."""
    falls = product(combinations(ATTRIBUTES, duel.terrain_count), duel.openers)
    return [settle(duel, drawn, first)[0] for drawn, first in falls]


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
