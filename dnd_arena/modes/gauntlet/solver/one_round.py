"""Works out one round for every placing at once, and the value of each choice in it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from types import SimpleNamespace
from typing import NamedTuple, TypeAlias

import numpy as np

from dnd_arena.modes.gauntlet.rules.actions import Place, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import Bout, choices
from dnd_arena.modes.gauntlet.rules.conditions import Condition, Stage
from dnd_arena.modes.gauntlet.rules.foes import Intent
from dnd_arena.modes.gauntlet.rules.round import Fighter, Situation, resolve, trick_prices
from dnd_arena.modes.gauntlet.rules.tricks import FACES, changed
from dnd_arena.modes.gauntlet.solver.hands import ORDERS, Array, empty_values, hand_of, with_tricks

ChoiceValues: TypeAlias = dict[Place | UseTrick, float]
_FACES = np.array(FACES, np.int32)
_MOST_REMEMBERED = 48


class Placings(NamedTuple):
    """The parts of a round's result that decide where it leads, for each of the 8,000 placings."""

    dealt: Array
    healed: Array
    taken: Array
    stamina: Array
    kept: Array
    poisoned: Array
    hit: Array
    follow_up: Array


_remembered: dict[object, Placings] = {}


def every_placing(fighter: Fighter, intent: Intent, now: Situation) -> Placings:
    """Returns the round's result for all 8,000 placings of three dice. Recent ones are cached."""
    key = fighter, intent, what_matters(fighter, intent, now)
    if (placings := _remembered.get(key)) is None:
        # A cluster's worker may run this in several threads at once.
        for old in list(_remembered)[: 1 - _MOST_REMEMBERED]:
            _remembered.pop(old, None)
        result = resolve(fighter, intent, now, _FACES[:, None, None], _FACES[:, None], _FACES)
        table = np.empty((len(Placings._fields), 20, 20, 20), np.int32)
        for row, field in zip(table, Placings._fields, strict=True):
            row[:] = getattr(result, field)
        placings = _remembered[key] = Placings(*table.reshape(len(table), -1))
    return placings


def what_matters(fighter: Fighter, intent: Intent, now: Situation) -> tuple[bool, ...]:
    """Returns a key that is equal for two situations in which every placing has the same result."""
    facts = SimpleNamespace(now=now, intent=intent)
    return now.poisoned, *(each.holds(facts) for each in tested_before(fighter, intent))


@lru_cache(maxsize=256)
def tested_before(fighter: Fighter, intent: Intent) -> tuple[Condition, ...]:
    """Returns the round's conditions that test how the sides stand, and not the dice."""
    every = (each for effect in (*fighter.effects, *intent.effects) for each in effect.conditions)
    return tuple(each for each in every if each.subject.stage is Stage.BEFORE)


def best_placings(worth: Array) -> Array:
    """Returns the value of each hand's best placing, given the values of all 8,000 placings."""
    values = empty_values(kind=worth.dtype.type)
    worth.take(ORDERS).max(axis=0, out=values[:-1])
    return values


def choice_values(bout: Bout, worth: Callable[[Placings, int], Array]) -> ChoiceValues:
    """Returns the value of each choice, if the rest of the round is played as well as it can be.

    `worth` gives the value of every placing, from their results and the stamina that is left.
    """
    fighter, intent, now = bout.fighter, bout.intent, bout.situation

    def placed(stamina: int) -> Array:
        return worth(every_placing(fighter, intent, now._replace(stamina=stamina)), stamina)

    def below() -> Iterator[Array]:
        return (best_placings(placed(stamina)) for stamina in range(bout.stamina))

    hands = [values for values, _ in with_tricks(below(), trick_prices(fighter, intent))]
    as_they_lie = placed(bout.stamina).reshape(20, 20, 20)

    def value(choice: Place | UseTrick) -> float:
        if isinstance(choice, Place):
            return float(as_they_lie[choice.attack - 1, choice.defence - 1, choice.keep - 1])
        results = [choice.new] if choice.new else [(face,) for face in FACES]
        reached = [hand_of(changed(bout.dice, choice.old, new)) for new in results]
        values = hands[bout.stamina - bout.price_of(choice.trick)]
        return sum(map(values.item, reached)) / len(reached)

    return {choice: value(choice) for choice in choices(bout)}
