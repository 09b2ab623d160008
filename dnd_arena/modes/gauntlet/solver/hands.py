"""The 1,540 hands that three d20s can show, and the best use of tricks on all of them at once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.tricks import FACES, Faces, Trick, changed, uses_of

Array: TypeAlias = NDArray[Any]

HANDS = list(combinations_with_replacement(FACES, 3))
_PAIRS = {pair: place for place, pair in enumerate(combinations_with_replacement(FACES, 2))}
_HAND_PLACES = {hand: place for place, hand in enumerate(HANDS)}


def hand_of(dice: Faces) -> int:
    """The place in HANDS of these dice."""
    return _HAND_PLACES[tuple(sorted(dice))]  # type: ignore[index]


# For each order of a hand's dice, and each hand: its place among the 20 x 20 x 20 placings.
# Orders 0 and 1 keep the same die, as do 2 and 3, and 4 and 5.
ORDERS = np.array(
    [[400 * (a - 1) + 20 * (d - 1) + k - 1 for k, a, d in permutations(hand)] for hand in HANDS]
).T.copy()
_WITH_FACE = np.array([[hand_of((*pair, face)) for pair in _PAIRS] for face in FACES])
_WITHOUT_A_DIE = np.array([[_PAIRS[pair] for pair in combinations(hand, 2)] for hand in HANDS]).T
_PAIRS_WITH = np.array([[_PAIRS[min(a, b), max(a, b)] for a in FACES] for b in FACES])


def with_tricks(
    placed: Iterable[Array], prices: Sequence[tuple[Trick, int]]
) -> Iterator[tuple[Array, Array]]:
    """For each stamina from 0 up: each hand's value with the best tricks, and each kept die's.

    `placed` has each hand's value without a trick, at each stamina, and is written over. Every
    trick costs stamina, so one pass upwards settles any chain of them.
    """
    hands: list[Array] = []
    pairs: list[Array] = []  # the value of two dice, before a third is rolled
    for stamina, best in enumerate(placed):
        for trick, price in prices:
            if price > stamina:
                continue
            if trick.does == "reroll":
                below, ways = pairs[stamina - price], _WITHOUT_A_DIE
            else:
                below, ways = hands[stamina - price], _ways_to_use(trick.does, trick.amount)
            for way in ways:
                np.maximum(best[:-1], below.take(way, axis=0), out=best[:-1])
        hands.append(best)
        pairs.append(best.take(_WITH_FACE, axis=0).sum(axis=0) / 20)
        yield best, pairs[-1].take(_PAIRS_WITH, axis=0).sum(axis=0) / 20


def intent_chances(foe: Foe, weights: dict[str, int]) -> tuple[float, ...]:
    """The chance of each of the foe's intents, when the next is drawn by these weights."""
    total = sum(weights.values())
    return tuple(weights.get(intent.name, 0) / total for intent in foe.intents)


def empty_values(shape: tuple[int, ...] = (), kind: type = float) -> Array:
    """Room for a value for each hand. One more row, of minus infinity, stands for "no hand"."""
    values: Array = np.empty((len(HANDS) + 1, *shape), kind)
    values[-1] = -np.inf
    return values


@cache
def _ways_to_use(does: Any, amount: int) -> Array:
    """Rows of the hand that each hand can be turned into."""
    trick = Trick(name=does, does=does, amount=amount)
    reached = [
        sorted(
            {hand_of(changed(hand, use.old, use.new)) for use in uses_of.__wrapped__(trick, hand)}
        )
        for hand in HANDS
    ]
    width = max(map(len, reached))
    return np.array([row + [len(HANDS)] * (width - len(row)) for row in reached]).T.copy()
