"""The 1,540 hands that three d20s can show, and the best use of tricks on all of them at once."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, permutations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.tricks import FACES, Faces, Trick, changed, uses_of

Array: TypeAlias = NDArray[Any]

HANDS = list(combinations_with_replacement(FACES, 3))
_PAIRS = {pair: place for place, pair in enumerate(combinations_with_replacement(FACES, 2))}
_HAND_PLACES = {hand: place for place, hand in enumerate(HANDS)}


def hand_of(dice: Faces) -> int:
    """Returns the place of these dice in HANDS."""
    return _HAND_PLACES[tuple(sorted(dice))]  # type: ignore[index]


# For each order of a hand's dice, and each hand: its place among the 20 x 20 x 20 placings.
# Orders 0 and 1 keep the same die, as do 2 and 3, and 4 and 5.
ORDERS = np.array(
    [[400 * (a - 1) + 20 * (d - 1) + k - 1 for k, a, d in permutations(hand)] for hand in HANDS]
).T.copy()
_WITH_FACE = np.array([[hand_of((*pair, face)) for pair in _PAIRS] for face in FACES])
_WITHOUT_A_DIE = np.array([[_PAIRS[pair] for pair in combinations(hand, 2)] for hand in HANDS]).T
_DIE_AND_PAIR = (np.array(HANDS).T[::-1] - 1) * len(_PAIRS) + _WITHOUT_A_DIE
_PAIRS_WITH = np.array([[_PAIRS[min(a, b), max(a, b)] for a in FACES] for b in FACES])


class _Level(NamedTuple):
    """The values of the hands at one amount of stamina."""

    hands: Array
    by_face: Array  # the same values, by one die's face and the pair of other dice
    pairs: Array  # the values of two dice, before a third is rolled


def with_tricks(
    placed: Iterable[Array], prices: Sequence[tuple[Trick, int]]
) -> Iterator[tuple[Array, Array]]:
    """Yields each hand's value with the best tricks, and each kept die's, by rising stamina.

    `placed` has each hand's value without a trick, at each stamina, and is written over. Every
    trick costs stamina, so one pass upwards settles any chain of them.
    """
    levels = deque[_Level](maxlen=max((price for _, price in prices), default=1))
    for stamina, best in enumerate(placed):
        # The best that a trick on one die can make of each face, beside each pair of other dice.
        by_face: Array | None = None
        rerolled: Array | None = None
        for trick, price in prices:
            if price > stamina:
                continue
            below = levels[-price]
            if trick.does == "reroll":
                rerolled = below.pairs if rerolled is None else np.maximum(rerolled, below.pairs)
            elif trick.changes_one_die:
                by_face = _best_by_face(by_face, below.by_face, _face_changes(trick))
            else:
                _raise_to(best, below.hands, _ways_to_use(trick.does, trick.amount))
        if by_face is not None:
            if rerolled is not None:
                np.maximum(by_face, rerolled, out=by_face)
            _raise_to(best, by_face.reshape(-1, *best.shape[1:]), _DIE_AND_PAIR)
        elif rerolled is not None:
            _raise_to(best, rerolled, _WITHOUT_A_DIE)
        faces = best.take(_WITH_FACE, axis=0)
        levels.append(_Level(best, faces, faces.sum(axis=0) / 20))
        yield best, levels[-1].pairs.take(_PAIRS_WITH, axis=0).sum(axis=0) / 20


def _raise_to(best: Array, values: Array, ways: Array) -> None:
    for way in ways:
        np.maximum(best[:-1], values.take(way, axis=0), out=best[:-1])


def _best_by_face(
    best: Array | None, values: Array, changes: Sequence[tuple[slice, slice]]
) -> Array:
    """Returns the greater of best and the value of each face that a trick can turn a die to."""
    for old, new in changes:
        if best is None:
            best = np.empty_like(values)
            best[: old.start], best[old], best[old.stop :] = -np.inf, values[new], -np.inf
        else:
            np.maximum(best[old], values[new], out=best[old])
    assert best is not None
    return best


@cache
def _face_changes(trick: Trick) -> list[tuple[slice, slice]]:
    """Returns what a one-die trick does as pairs of slices: some faces, and what they become."""
    runs: list[list[tuple[int, int]]] = []
    for face in FACES:
        for use in uses_of(trick, (face,)):
            change = face - 1, use.new[0] - 1
            if run := next((run for run in runs if _goes_on(run, change, trick)), None):
                run.append(change)
            else:
                runs.append([change])
    return [(slice(run[0][0], run[-1][0] + 1), _slice_of([new for _, new in run])) for run in runs]


def _goes_on(run: list[tuple[int, int]], change: tuple[int, int], trick: Trick) -> bool:
    steps = {b[1] - a[1] for a, b in pairwise([*run, change])}
    return (
        change[0] == run[-1][0] + 1 and len(steps) == 1 and (trick.does != "nudge" or steps == {1})
    )


def _slice_of(faces: list[int]) -> slice:
    step = faces[1] - faces[0] if len(faces) > 1 else 0
    if not step:  # they all become one face, which numpy repeats
        return slice(faces[0], faces[0] + 1)
    return slice(faces[0], faces[-1] + step if faces[-1] + step >= 0 else None, step)


def intent_chances(foe: Foe, weights: dict[str, int]) -> tuple[float, ...]:
    """Returns the chance of each of the foe's intents, when the next is drawn by these weights."""
    total = sum(weights.values())
    return tuple(weights.get(intent.name, 0) / total for intent in foe.intents)


def empty_values(shape: tuple[int, ...] = (), kind: type = float) -> Array:
    """Returns an array for each hand's value. One more row, of minus infinity, means "no hand"."""
    values: Array = np.empty((len(HANDS) + 1, *shape), kind)
    values[-1] = -np.inf
    return values


@cache
def _ways_to_use(does: Any, amount: int) -> Array:
    """Returns an array whose columns list the hands that the trick can turn each hand into."""
    trick = Trick(name=does, does=does, amount=amount)
    reached = [
        sorted(
            {hand_of(changed(hand, use.old, use.new)) for use in uses_of.__wrapped__(trick, hand)}
        )
        for hand in HANDS
    ]
    width = max(map(len, reached))
    return np.array([row + [len(HANDS)] * (width - len(row)) for row in reached]).T.copy()
