"""Best play of a bout, solved exactly.

A position's value is the hit points that best play expects to have left, with a death counting as
minus the maximum. Every round lowers the foe's hit points or raises stamina, so one pass solves a
bout: up through the foe's hit points and down through stamina, with the gladiator's hit points as
a numpy axis. Pairs of dice that allow the same results share the work of comparing them.

The chance of death is carried as minus the imaginary part of the value. numpy orders complex
numbers by their real part first, so it follows best play through the very same arithmetic.
"""

from collections.abc import Generator, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnd_arena.core.sliced_work import result_of
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.bout import Bout, choices, preview
from dnd_arena.modes.gauntlet.rules.damage import Damage
from dnd_arena.modes.gauntlet.rules.every_round import (
    changes_when_foe_is_bloodied,
    depends_on,
    resolve_every_round,
)
from dnd_arena.modes.gauntlet.rules.foes import FOLLOW_UPS, Foe, is_bloodied
from dnd_arena.modes.gauntlet.rules.round import Fighter, can_play, stamina_after

EQUAL = 1e-9  # choices this close count as equal, so that every machine takes the same one

_PART = 512  # the columns that are multiplied in one slice of the work
_HIGH, _LOW = np.tril_indices(20)
_WAYS = np.where(_HIGH == _LOW, 1, 2)  # in which two d20s show each pair of faces

_Contest: TypeAlias = tuple[NDArray[Any], NDArray[Any]]


class BoutOdds(NamedTuple):
    """What best play expects of a bout from its start."""

    value: float
    death: float
    hp_lost: float  # a death loses all that there were
    hp_left: float


class Solution:
    """The value of every position of one bout, for a gladiator with up to `top_hp` hit points."""

    def __init__(self, fighter: Fighter, foe: Foe, values: NDArray[Any]) -> None:
        self.fighter, self.foe, self.top_hp = fighter, foe, values.shape[-1] - 1
        self._values = values  # by the foe's hit points, stamina, intent and hit points

    def start_value(self, hp: int) -> float:
        return float(self._values[-1, -1, 0, hp].real)

    def odds(self, hp: int) -> BoutOdds:
        """This needs a bout that was solved `with_death`."""
        assert np.iscomplexobj(self._values)
        value, death = self.start_value(hp), abs(float(self._values[-1, -1, 0, hp].imag))
        left = min(max(value + death * self.fighter.max_hp, 0), hp)
        return BoutOdds(value, min(death, 1), hp - left, left)

    def value(self, bout: Bout) -> float:
        """Before this round's dice are rolled, or at the bout's end."""
        if bout.is_over:
            return bout.hp or -self.fighter.max_hp
        return float(self._values[bout.foe_hp, bout.stamina, bout.intent_place, bout.hp].real)

    def choice_values(self, bout: Bout) -> dict[Play, float]:
        return {play: self._choice_value(bout, play) for play in choices(bout)}

    def _choice_value(self, bout: Bout, play: Play) -> float:
        ahead = preview(bout, play)
        by_intent = self._values[: bout.foe_hp + 1, ahead.stamina, :, ahead.hp].real
        going_on = (by_intent @ _intent_chances(self.foe, ahead.follow_ups)).tolist()
        return float(
            sum(
                chance * (going_on[bout.foe_hp - dealt] if dealt < bout.foe_hp else bout.hp)
                for dealt, chance in ahead.damage.chances.items()
            )
        )


def best_of(values: dict[Play, float]) -> Play:
    """The first choice that is as good as any."""
    best = max(values.values())
    return next(play for play, value in values.items() if value >= best - EQUAL)


def solve(fighter: Fighter, foe: Foe, top_hp: int, with_death: bool = False) -> Solution:
    return result_of(solve_in_steps(fighter, foe, top_hp, with_death))


def solve_in_steps(
    fighter: Fighter, foe: Foe, top_hp: int, with_death: bool = False
) -> Iterator[Solution | None]:
    """None after each slice of the work, and then the solution."""
    rounds = _Rounds(fighter, foe, top_hp)
    tables = yield from rounds.tables()
    chances, kills = rounds.damage_chances()
    follow_ups = np.array(list(rounds.follow_ups))
    kind, death = (complex, -fighter.max_hp - 1j) if with_death else (float, -fighter.max_hp)

    values = np.zeros((foe.hp + 1, fighter.stamina + 1, len(foe.intents), top_hp + 1), kind)
    values[..., 0] = death
    most = chances.shape[1] - 1
    # The same values before the next intent is drawn, by the weights that will draw it. No round
    # reaches back further than the most damage, so the rows slide, and `row` is the newest.
    row, undrawn = (
        0,
        np.zeros(
            (min(foe.hp, 2 * most) + 1, fighter.stamina + 1, len(follow_ups), top_hp + 1), kind
        ),
    )
    # Those again before damage is rolled, by the damage, over the rolls that the foe survives.
    unrolled = np.zeros((len(chances), *undrawn.shape[1:]), kind)
    parts = list(zip(_in_parts(undrawn), _in_parts(unrolled), strict=True))
    flat = unrolled.reshape(-1)
    for foe_hp in range(1, foe.hp + 1):
        row, reach = row + 1, min(foe_hp - 1, most)
        if row == len(undrawn):
            undrawn[:most], row = undrawn[-most:], most
        weights = chances[:, most - reach : most]
        for part, out in parts:
            np.matmul(weights, part[row - reach : row], out=out)
            yield None
        killed = kills[:, foe_hp] if foe_hp <= most else None
        for stamina in range(fighter.stamina, -1, -1):
            now = values[foe_hp, stamina]
            for table in tables[is_bloodied(foe_hp, foe.hp)][stamina]:
                results = flat.take(table.places)
                if killed is not None:
                    results += killed.take(table.damages) * table.hit_points
                for left, right in table.contests:
                    yield None
                    results = np.maximum(results.take(left, axis=0), results.take(right, axis=0))
                now[:, table.columns] = (table.weights @ results.view(float)).view(kind)
            # A rest deals no damage, the first in the list, and leads to stamina already solved.
            unrolled[0, stamina] = undrawn[row, stamina] = follow_ups @ now
            yield None
    yield Solution(fighter, foe, values)


class _Table(NamedTuple):
    """The rounds at one stamina, for the hit points in `columns`."""

    columns: slice
    hit_points: NDArray[Any]
    places: NDArray[Any]  # for each result and hit points, where it leads in `unrolled`
    damages: NDArray[Any]  # each result's place in the list of damages
    contests: list[_Contest]  # each stage of `_knockout`
    weights: NDArray[Any]  # for each intent, the chance of each of the last stage's winners


class _Transition(NamedTuple):
    """The part of a round's result that decides where it leads."""

    damage: int  # its place in `_Rounds.damages`
    stamina: int  # its change, or in a table what is left
    follow_up: int  # its place in `_Rounds.follow_ups`
    taken: int


class _Rolls(NamedTuple):
    """What every intent and pair of dice allows."""

    results: list[_Transition]
    # Places in that list, by intent and pair, then by whether the lower die attacks, then by move.
    allowed: NDArray[Any]


class _Rounds:
    """Turns every round that a bout can have into tables of array indices."""

    def __init__(self, fighter: Fighter, foe: Foe, top_hp: int) -> None:
        self._fighter, self._foe, self._top_hp = fighter, foe, top_hp
        self.damages = {Damage(fighter.weapon, 0, 0, 0): 0}
        self.follow_ups: dict[tuple[float, ...], int] = {}
        for intent in foe.intents:
            for field in FOLLOW_UPS:
                if weights := getattr(intent, field):
                    self.follow_ups.setdefault(_intent_chances(foe, weights), len(self.follow_ups))

    def tables(self) -> Generator[None, None, dict[bool, list[list[_Table]]]]:
        """By whether the foe is bloodied, then by stamina."""
        fighter, end = self._fighter, self._top_hp + 1
        half = min(fighter.max_hp // 2 + 1, end) if depends_on(fighter, "bloodied") else 1
        spans = {True: slice(1, half), False: slice(half, end)}
        tables: dict[bool, list[list[_Table]]] = {}
        for foe_bloodied in (False, True)[: 1 + changes_when_foe_is_bloodied(fighter, self._foe)]:
            tables[foe_bloodied] = tables[True] = [[] for _ in range(fighter.stamina + 1)]
            for bloodied, columns in spans.items():
                if columns.start < columns.stop:
                    rolls = yield from self._rolls(bloodied, foe_bloodied)
                    for stamina, at_stamina in enumerate(tables[foe_bloodied]):
                        at_stamina.append((yield from self._table(rolls, stamina, columns)))
                        yield None
        return tables

    def damage_chances(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """For each damage: the chances from the most down to 0, and of at least 0, 1, 2 ..."""
        most = max(damage.most for damage in self.damages)
        chances = np.zeros((len(self.damages), most + 1))
        for row, damage in zip(chances, self.damages, strict=True):
            row[[most - dealt for dealt in damage.chances]] = list(damage.chances.values())
        return chances, chances.cumsum(axis=1)[:, ::-1]

    def _rolls(self, bloodied: bool, foe_bloodied: bool) -> Generator[None, None, _Rolls]:
        fighter, foe = self._fighter, self._foe
        every = resolve_every_round(fighter, foe, bloodied, foe_bloodied)
        yield None
        parts = (every.rolls, every.flat, every.stamina, every.follow_up, every.taken)
        shape = (len(foe.intents), len(fighter.moves), 20, 20)
        fields = np.stack([np.broadcast_to(part, shape) for part in parts], axis=-1)
        # One number for each result, since numpy sorts numbers far faster than rows.
        codes = fields @ 4096 ** np.arange(len(parts), dtype=np.int64)
        results: list[_Transition] = []
        allowed = []
        for intent, its_fields, its_codes in zip(foe.intents, fields, codes, strict=True):
            yield None
            _, firsts, numbers = np.unique(its_codes, return_index=True, return_inverse=True)
            numbers = numbers.reshape(its_codes.shape).transpose(1, 2, 0) + len(results)
            allowed.append(np.stack([numbers[_HIGH, _LOW], numbers[_LOW, _HIGH]], axis=1))
            distinct = its_fields.reshape(-1, len(parts))[firsts].tolist()
            for rolls, flat, stamina, follow_up, taken in distinct:
                damage = Damage(
                    fighter.weapon, rolls and fighter.damage + intent.roll_bonus, rolls, flat
                )
                chances = _intent_chances(foe, getattr(intent, FOLLOW_UPS[follow_up]))
                place = self.damages.setdefault(damage, len(self.damages))
                results.append(_Transition(place, stamina, self.follow_ups[chances], taken))
        return _Rolls(results, np.concatenate(allowed))

    def _table(self, rolls: _Rolls, stamina: int, columns: slice) -> Generator[None, None, _Table]:
        fighter, intents = self._fighter, len(self._foe.intents)
        allowed = rolls.allowed[..., [can_play(fighter, move, stamina) for move in fighter.moves]]
        results: dict[_Transition, int] = {}
        numbers = np.zeros(len(rolls.results), int)
        for used in np.flatnonzero(np.bincount(allowed.ravel())).tolist():
            result = rolls.results[used]
            result = result._replace(stamina=stamina_after(fighter, stamina, result.stamina))
            numbers[used] = results.setdefault(result, len(results))
        yield None
        contests, winners = yield from _knockout(numbers[allowed].reshape(len(allowed), -1))
        weights = np.array(
            [np.bincount(row, _WAYS, winners.max() + 1) for row in winners.reshape(intents, -1)]
        )
        hit_points = np.arange(columns.start, columns.stop)
        damages, left, follow_ups, takens = np.array(list(results)).T[:, :, None]
        rows = (damages * (fighter.stamina + 1) + left) * len(self.follow_ups) + follow_ups
        places = rows * (self._top_hp + 1) + np.maximum(hit_points - takens, 0)
        return _Table(columns, hit_points, places, damages, contests, weights / 400)


def _knockout(
    entrants: NDArray[Any],
) -> Generator[None, None, tuple[list[_Contest], NDArray[Any]]]:
    """A plan for finding the best of each row, two at a time, that compares no two twice.

    Each stage is two arrays of places in the stage before it. With the stages comes each row's
    place in the last.
    """
    stages = []
    while entrants.shape[1] > 1:
        if entrants.shape[1] % 2:
            entrants = np.hstack([entrants, entrants[:, -1:]])
        a, b, count = entrants[:, ::2], entrants[:, 1::2], entrants.max() + 1
        pairs, places = np.unique(np.minimum(a, b) * count + np.maximum(a, b), return_inverse=True)
        stages.append(np.divmod(pairs, count))
        entrants = places.reshape(a.shape)
        yield None
    return stages, entrants


def _intent_chances(foe: Foe, weights: dict[str, int]) -> tuple[float, ...]:
    total = sum(weights.values())
    return tuple(weights.get(intent.name, 0) / total for intent in foe.intents)


def _in_parts(array: NDArray[Any]) -> list[NDArray[Any]]:
    """Views of real numbers, side by side, with one row for each place on the first axis."""
    rows = array.reshape(len(array), -1).view(float)
    return [rows[:, left : left + _PART] for left in range(0, rows.shape[1], _PART)]
