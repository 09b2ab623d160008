"""Solves a bout exactly, for best play.

A position's value is the hit points that best play expects to have left, with a death counting as
minus the maximum. Every round lowers the foe's hit points and every trick lowers stamina, so one
pass upwards through both solves a bout. The gladiator's hit points are a numpy axis, and placings
with the same result share their work.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil, prod
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.foes import FOLLOW_UPS, Foe, Intent
from dnd_arena.modes.gauntlet.rules.parts import is_bloodied
from dnd_arena.modes.gauntlet.rules.round import Fighter, Situation, trick_prices
from dnd_arena.modes.gauntlet.solver.hands import (
    ORDERS,
    Array,
    empty_values,
    intent_chances,
    with_tricks,
)
from dnd_arena.modes.gauntlet.solver.one_round import (
    ChoiceValues,
    Placings,
    choice_values,
    every_placing,
    tested_before,
    what_matters,
)

# `value` is as above. `odds` also carries the chance of death, as minus the imaginary part: numpy
# orders complex numbers by their real part first, so it follows best play through the same sums.
# `wounds` is minus the damage expected by a gladiator that cannot die. It has no axis of hit
# points, so it is several times quicker, and it plays as `value` does while death is far off.
Goal: TypeAlias = Literal["value", "odds", "wounds"]
POSITION_LIMIT = 500_000  # this bounds the time that solving takes
# Python, numpy, the placings and the tables take the rest of 200 MB.
MEMORY_LIMIT = 112_000_000  # bytes, for the values and the arrays that one round is worked out in
_TABLES_MEMORY = 20_000_000  # a table that does not fit in these bytes is made again each time
# Working memory for each hit point: the numbers for a round, and those for each stamina held.
_ROUND_NUMBERS, _STAMINA_NUMBERS = 20_000, 6_000


class BoutOdds(NamedTuple):
    """The result that best play expects from the start of a bout."""

    value: float
    death: float
    hp_lost: float  # a death counts as losing all of the hit points
    hp_left: float


class _Table(NamedTuple):
    """One intent's round at one stamina, as indices. A row is a result, and a column is an hp."""

    leads_to: Array  # places in the flat values, counted from the foe's present hit points
    dealt: Array
    most_dealt: int
    on_a_kill: Array
    gain: Array  # the change in hit points, which only `wounds` adds up
    contests: Array  # two rows: the pairs of results between which a hand chooses, given its keep
    hands: Array  # three rows: each hand's contest for each die that it may keep

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in self if isinstance(each, np.ndarray))


class Solution:
    """Holds the value of every position of one bout, for up to `top_hp` hit points."""

    def __init__(self, fighter: Fighter, foe: Foe, top_hp: int, goal: Goal = "value") -> None:
        self.fighter, self.foe, self.goal = fighter, foe, goal
        effects = [*fighter.effects, *(each for intent in foe.intents for each in intent.effects)]
        heals = any(effect.heal for effect in effects) and goal != "wounds"
        self.top_hp = fighter.max_hp if heals else top_hp
        self._hps = np.array([top_hp]) if goal == "wounds" else np.arange(1, self.top_hp + 1)
        tested = {each.name for intent in foe.intents for each in tested_before(fighter, intent)}
        self._tests_health = bool(tested & {"health", "health%"})
        # Poison and the last round's hit are remembered only where they can matter.
        self._poisons = 1 + any(effect.poison for effect in effects)
        self._last_hits = 1 + ("hit last round" in tested)
        # These are the ways to draw the next intent. The first each give one intent for certain.
        draws = [intent_chances(foe, {intent.name: 1}) for intent in foe.intents]
        ways = [[getattr(each, way) or each.next for way in FOLLOW_UPS] for each in foe.intents]
        chances = [[intent_chances(foe, weights) for weights in row] for row in ways]
        self._draws = list(dict.fromkeys([*draws, *(each for row in chances for each in row)]))
        self._draw_after = np.array([list(map(self._draws.index, row)) for row in chances])
        self._columns = 1 if goal == "wounds" else self.top_hp + 1
        marks, staminas = self._poisons * self._last_hits, fighter.stamina + 1
        # Values are from before the new dice are rolled. The last axes are the kept die and hp.
        self._shape = foe.hp + 1, marks, len(self._draws), staminas, 20, self._columns
        self.positions = foe.hp * marks * len(self._draws) * staminas * len(self._hps)

    @property
    def nbytes(self) -> int:
        """The approximate peak memory that solving takes, in bytes."""
        fighter, intents = self.fighter, self.foe.intents
        dearest = max(
            (price for it in intents for _, price in trick_prices(fighter, it)), default=0
        )
        working = _ROUND_NUMBERS + _STAMINA_NUMBERS * (min(dearest, fighter.stamina) + 1)
        return (prod(self._shape) + working * self._columns) * (16 if self.goal == "odds" else 8)

    def check_size(self) -> None:
        """Raises InputError if the bout has too many positions or needs too much memory."""
        advice = "lower either side's hit points, the stamina or the intents"
        if self.positions > POSITION_LIMIT:
            raise InputError(
                f"this bout has {self.positions:,} positions, and the solver's limit is "
                f"{POSITION_LIMIT:,}; {advice}"
            )
        if self.nbytes > MEMORY_LIMIT:
            raise InputError(
                f"this bout needs {ceil(self.nbytes / 1e6):,} MB to solve, and the solver's limit "
                f"is {MEMORY_LIMIT // 10**6}; {advice}"
            )

    def solve_in_steps(self) -> Iterator["Solution | None"]:
        """Solves the bout. Yields None after each slice of the work, and then this solution."""
        self.check_size()
        fighter, foe, intents = self.fighter, self.foe, len(self.foe.intents)
        values = self._values = np.zeros(self._shape, complex if self.goal == "odds" else float)
        living = slice(self._columns - len(self._hps), None)
        values[..., : living.start] = -fighter.max_hp - (1j if self.goal == "odds" else 0)
        # glibc hands freed memory back at once, unless it has seen a block this large freed.
        # Without this line, a quarter of the time goes on getting the same pages back.
        np.empty(16 << 20, np.uint8)
        tables: dict[object, _Table] = {}
        mixes = np.array(self._draws[intents:]).reshape(-1, intents)
        for foe_hp, marks in product(range(1, foe.hp + 1), range(self._shape[1])):
            if (foe_hp, marks) == (foe.hp // 2 + 1, 0) and (foe.fury or foe.fury_threat):
                tables.clear()  # they included the foe's fury, which no longer applies
            here = values[foe_hp, marks]
            for place in range(intents):
                prices = trick_prices(fighter, foe.intents[place])
                placed = self._placed(tables, foe_hp, marks, place)
                for stamina, (_, kept) in enumerate(with_tricks(placed, prices)):
                    here[place, stamina, :, living] = kept
                    yield None
            if len(mixes):
                here[intents:] = np.einsum("mi,i...->m...", mixes, here[:intents])
        yield self

    def start_value(self, hp: int) -> float:
        return self._start(hp).real

    def odds(self, hp: int) -> BoutOdds:
        """Returns the odds from the start with `hp`. The bout must have been solved for `odds`."""
        assert self.goal == "odds"
        value, death = self._start(hp).real, min(abs(self._start(hp).imag), 1)
        left = max(value + death * self.fighter.max_hp, 0)
        return BoutOdds(value, death, hp - left, left)

    def choice_values(self, bout: Bout) -> ChoiceValues:
        def worth(placings: Placings, stamina: int) -> Array:
            at, on_a_kill, gain = self._next(placings, bout.intent_place, stamina, bout.hp)
            going_on = self._flat.take(at + bout.foe_hp * self._stride, mode="clip").real + gain
            return np.where(placings.dealt >= bout.foe_hp, on_a_kill, going_on)

        return choice_values(bout, worth)

    @property
    def _flat(self) -> Array:
        return self._values.reshape(-1)

    @property
    def _stride(self) -> int:
        return self._values[0].size  # type: ignore[no-any-return]

    def _start(self, hp: int) -> complex:
        column = 0 if self.goal == "wounds" else hp
        return complex(self._values[-1, 0, 0, self.fighter.start_stamina, :, column].mean())

    def _next(
        self, results: Placings, place: int, stamina: int, hp: int | Array
    ) -> tuple[Array, Array, Array]:
        """Returns where results lead, what they are worth if they kill, and what else they gain."""
        _, marks, draws, staminas, _, columns = self._shape
        mark = results.poisoned * self._last_hits + results.hit * (self._last_hits - 1)
        at = (mark - results.dealt * np.int64(marks)) * draws
        at = (at + self._draw_after[place].take(results.follow_up)) * staminas
        at = (at + (stamina + results.stamina).clip(0, staminas - 1)) * 20 + results.kept - 1
        if self.goal == "wounds":
            return at, results.healed, results.healed - results.taken
        healed = np.minimum(hp + results.healed, self.fighter.max_hp)
        return at * columns + np.maximum(healed - results.taken, 0), healed, np.zeros(())

    def _placed(
        self, tables: dict[object, _Table], foe_hp: int, marks: int, place: int
    ) -> Iterator[Array]:
        """Yields the value of each hand's best placing, for each stamina from 0 up."""
        fighter, foe, flat = self.fighter, self.foe, self._flat
        intent = foe.intent_now(place, is_bloodied(foe_hp, foe.hp))
        poisoned, hit_last = map(bool, divmod(marks, self._last_hits))
        for stamina in range(fighter.stamina + 1):
            sides = self.top_hp, fighter.max_hp, foe_hp, foe.hp
            now = Situation(*sides, stamina, poisoned, hit_last)
            key = intent, stamina, what_matters(fighter, intent, now)
            if (table := tables.get(key)) is None:
                table = self._table(intent, place, now)
                if sum(each.nbytes for each in (table, *tables.values())) <= _TABLES_MEMORY:
                    tables[key] = table
            at = np.add(table.leads_to, foe_hp * self._stride, dtype=np.intp)
            results = flat.take(at, mode="clip")
            if self.goal == "wounds":
                results += table.gain
            if foe_hp <= table.most_dealt:
                np.copyto(results, table.on_a_kill, where=table.dealt >= foe_hp)
            one, other = table.contests
            won = results.take(one, axis=0)
            np.maximum(won, results.take(other, axis=0), out=won)
            values = empty_values(won.shape[1:], won.dtype.type)
            best = won.take(table.hands[0], axis=0, out=values[:-1], mode="clip")
            for row in table.hands[1:]:
                np.maximum(best, won.take(row, axis=0), out=best)
            yield values

    def _table(self, intent: Intent, place: int, now: Situation) -> _Table:
        """Returns where each distinct placing against an intent leads, for each hp total."""
        fighter = self.fighter
        # A round may go differently by the gladiator's health, so each column has its own band.
        hps = self._hps.tolist() if self._tests_health else [now.hp]
        keys = [what_matters(fighter, intent, now._replace(hp=hp)) for hp in hps]
        examples = dict(zip(keys, hps, strict=True))
        bands = np.array(
            [every_placing(fighter, intent, now._replace(hp=hp)) for hp in examples.values()]
        )
        if self._last_hits == 1:
            bands[:, Placings._fields.index("hit")] = 0
        firsts, numbers = _distinct_columns(bands.reshape(-1, bands.shape[-1]))
        band_of = list(map(list(examples).index, keys))
        results = Placings(*bands[:, :, firsts][band_of].transpose(1, 2, 0))
        at, on_a_kill, gain = self._next(results, place, now.stamina, self._hps)
        one, other = numbers[ORDERS[::2]], numbers[ORDERS[1::2]]
        codes = np.minimum(one, other) * len(firsts) + np.maximum(one, other)
        contests, hands = np.unique(codes, return_inverse=True)
        pairs = np.array(np.divmod(contests, len(firsts)))
        most = int(results.dealt.max())
        # Every place below the first means a kill, so such places can be clamped.
        at = np.maximum(at, -self._values.size).astype(np.int32)
        dealt, on_a_kill = results.dealt.copy(), on_a_kill.astype(np.int16)
        return _Table(at, dealt, most, on_a_kill, gain, pairs, hands.reshape(codes.shape))


def _distinct_columns(rows: Array) -> tuple[Array, Array]:
    """Returns the first place of each distinct column, and which of those each column equals."""
    # Each column is made one number, since numpy sorts numbers far faster than columns.
    codes, size = np.zeros(rows.shape[1], np.int64), 1
    for row in rows:
        low, span = int(row.min()), int(np.ptp(row)) + 1
        if size * span >= 2**62:
            codes, size = np.unique(codes, return_inverse=True)[1], len(codes)
        codes, size = codes * span + (row - low), size * span
    return np.unique(codes, return_index=True, return_inverse=True)[1:]
