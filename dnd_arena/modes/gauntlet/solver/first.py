"""Solves a bout of the first rules exactly, for the reviews of stored runs.

Every round lowers the foe's hit points or raises stamina, so one pass solves a bout: up through
the foe's hit points and down through stamina, with the gladiator's hit points as a numpy axis.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.first.bout import FirstBout, choices, preview
from dnd_arena.modes.gauntlet.rules.first.damage import Damage
from dnd_arena.modes.gauntlet.rules.first.round import (
    CHANGES,
    FirstFighter,
    Result,
    can_play,
    resolve,
    stamina_after,
)
from dnd_arena.modes.gauntlet.rules.foes import FOLLOW_UPS, REACTIONS, Foe
from dnd_arena.modes.gauntlet.rules.parts import is_bloodied
from dnd_arena.modes.gauntlet.solver.hands import intent_chances

_FACES = np.arange(1, 21, dtype=np.int32)
_PART = 512  # the columns that are multiplied in one slice of the work
_HIGH, _LOW = np.tril_indices(20)
_WAYS = np.where(_HIGH == _LOW, 1, 2)  # the number of ways that two d20s show each pair

_Contest: TypeAlias = tuple[NDArray[Any], NDArray[Any]]


class FirstSolution:
    """Holds the value of every position of one bout, for up to `top_hp` hit points."""

    def __init__(self, fighter: FirstFighter, foe: Foe, values: NDArray[Any]) -> None:
        self.fighter, self.foe, self.top_hp = fighter, foe, values.shape[-1] - 1
        self._values = values  # by the foe's hit points, stamina, intent and hit points

    def start_value(self, hp: int) -> float:
        return float(self._values[-1, -1, 0, hp])

    def choice_values(self, bout: FirstBout) -> dict[Play, float]:
        return {play: self._choice_value(bout, play) for play in choices(bout)}

    def _choice_value(self, bout: FirstBout, play: Play) -> float:
        ahead = preview(bout, play)
        by_intent = self._values[: bout.foe_hp + 1, ahead.stamina, :, ahead.hp]
        going_on = (by_intent @ intent_chances(self.foe, ahead.follow_ups)).tolist()
        return float(
            sum(
                chance * (going_on[bout.foe_hp - dealt] if dealt < bout.foe_hp else bout.hp)
                for dealt, chance in ahead.damage.chances.items()
            )
        )


def solve_in_steps(fighter: FirstFighter, foe: Foe, top_hp: int) -> Iterator[FirstSolution | None]:
    """Solves the bout. Yields None after each slice of the work, and then the solution."""
    rounds = _Rounds(fighter, foe, top_hp)
    tables = yield from rounds.tables()
    chances, kills = rounds.damage_chances()
    follow_ups = np.array(list(rounds.follow_ups))

    values = np.zeros((foe.hp + 1, fighter.stamina + 1, len(foe.intents), top_hp + 1))
    values[..., 0] = -fighter.max_hp
    most = chances.shape[1] - 1
    # The same values before the next intent is drawn, by the weights that will draw it. No round
    # reaches back further than the most damage, so the rows slide, and `row` is the newest.
    row, undrawn = (
        0,
        np.zeros((min(foe.hp, 2 * most) + 1, fighter.stamina + 1, len(follow_ups), top_hp + 1)),
    )
    # The same values before damage is rolled, by damage, over the rolls that the foe survives.
    unrolled = np.zeros((len(chances), *undrawn.shape[1:]))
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
                now[:, table.columns] = table.weights @ results
            # A rest deals no damage (the first in the list), and leads to a stamina already solved.
            unrolled[0, stamina] = undrawn[row, stamina] = follow_ups @ now
            yield None
    yield FirstSolution(fighter, foe, values)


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

    damage: int  # the damage's place in `_Rounds.damages`
    stamina: int  # the change in stamina, or in a table the stamina left
    follow_up: int  # the weights' place in `_Rounds.follow_ups`
    taken: int


class _Rolls(NamedTuple):
    """The distinct results of a round, and which of them each intent and pair of dice allows."""

    results: list[_Transition]
    # Places in `results`, by intent and pair, then by whether the lower die attacks, then by move.
    allowed: NDArray[Any]


class _Rounds:
    """Turns every round that a bout can have into tables of array indices."""

    def __init__(self, fighter: FirstFighter, foe: Foe, top_hp: int) -> None:
        self._fighter, self._foe, self._top_hp = fighter, foe, top_hp
        self.damages = {Damage(fighter.weapon, 0, 0, 0): 0}
        self.follow_ups: dict[tuple[float, ...], int] = {}
        for intent in foe.intents:
            for field in FOLLOW_UPS:
                if weights := getattr(intent, field):
                    self.follow_ups.setdefault(intent_chances(foe, weights), len(self.follow_ups))

    def tables(self) -> Generator[None, None, dict[bool, list[list[_Table]]]]:
        """Builds the tables, indexed by whether the foe is bloodied and then by stamina."""
        fighter, end = self._fighter, self._top_hp + 1
        half = min(fighter.max_hp // 2 + 1, end) if _depends_on(fighter, "bloodied") else 1
        spans = {True: slice(1, half), False: slice(half, end)}
        tables: dict[bool, list[list[_Table]]] = {}
        for foe_bloodied in (False, True)[: 1 + _changes_at_half(fighter, self._foe)]:
            tables[foe_bloodied] = tables[True] = [[] for _ in range(fighter.stamina + 1)]
            for bloodied, columns in spans.items():
                if columns.start < columns.stop:
                    rolls = yield from self._rolls(bloodied, foe_bloodied)
                    for stamina, at_stamina in enumerate(tables[foe_bloodied]):
                        at_stamina.append((yield from self._table(rolls, stamina, columns)))
                        yield None
        return tables

    def damage_chances(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Returns each damage's chance of each total, highest first, and of at least 0, 1, 2 ..."""
        most = max(damage.most for damage in self.damages)
        chances = np.zeros((len(self.damages), most + 1))
        for row, damage in zip(chances, self.damages, strict=True):
            row[[most - dealt for dealt in damage.chances]] = list(damage.chances.values())
        return chances, chances.cumsum(axis=1)[:, ::-1]

    def _rolls(self, bloodied: bool, foe_bloodied: bool) -> Generator[None, None, _Rolls]:
        """Returns the distinct results of a round, and which of them each pair of dice allows."""
        fighter, foe = self._fighter, self._foe
        every = _resolve_every_round(fighter, foe, bloodied, foe_bloodied)
        yield None
        parts = (every.rolls, every.flat, every.stamina, every.follow_up, every.taken)
        shape = (len(foe.intents), len(fighter.moves), 20, 20)
        fields = np.stack([np.broadcast_to(part, shape) for part in parts], axis=-1)
        # Each result is made one number, since numpy sorts numbers far faster than rows.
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
                    fighter.weapon, rolls and fighter.damage + intent.strike_bonus, rolls, flat
                )
                chances = intent_chances(foe, getattr(intent, FOLLOW_UPS[follow_up]))
                place = self.damages.setdefault(damage, len(self.damages))
                results.append(_Transition(place, stamina, self.follow_ups[chances], taken))
        return _Rolls(results, np.concatenate(allowed))

    def _table(self, rolls: _Rolls, stamina: int, columns: slice) -> Generator[None, None, _Table]:
        """Returns the results that can be chosen with this stamina, arranged for the solver."""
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
    """Plans a knockout that finds the best of each row and never compares a pair twice.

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


def _in_parts(array: NDArray[Any]) -> list[NDArray[Any]]:
    """Flattens the array to one row for each place on its first axis, and cuts it into views."""
    rows = array.reshape(len(array), -1)
    return [rows[:, left : left + _PART] for left in range(0, rows.shape[1], _PART)]


def _resolve_every_round(
    fighter: FirstFighter, foe: Foe, bloodied: bool, foe_bloodied: bool
) -> Result:
    """Works out every round at once, on the axes intent, move, attack die and defence die."""
    now = [foe.intent_now(place, foe_bloodied) for place in range(len(foe.intents))]
    intents = _arrays(now, ("threat", "damage", "ac", "drain", "chip", "thorns"), (-1, 1, 1, 1))
    for field in REACTIONS:
        listed = [getattr(intent, field) is not None for intent in now]
        setattr(intents, field, np.reshape(listed, (-1, 1, 1, 1)) if any(listed) else None)
    moves = _arrays(fighter.moves, (*CHANGES, "cost", "rests"), (1, -1, 1, 1))
    moves.name = np.reshape([move.name for move in fighter.moves], (1, -1, 1, 1))
    return resolve(fighter, intents, moves, _FACES[:, None], _FACES, bloodied, foe_bloodied)


def _depends_on(fighter: FirstFighter, condition: str) -> bool:
    return any(condition in effect.when for effect in fighter.effects)


def _changes_at_half(fighter: FirstFighter, foe: Foe) -> bool:
    return bool(foe.fury or foe.fury_threat) or _depends_on(fighter, "foe bloodied")


def _arrays(structs: Sequence[Any], fields: Iterable[str], shape: tuple[int, ...]) -> Any:
    return SimpleNamespace(
        **{
            field: np.array([getattr(each, field) for each in structs], np.int32).reshape(shape)
            for field in fields
        }
    )
