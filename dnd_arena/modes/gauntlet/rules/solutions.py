"""A cache of solved bouts, in front of the solver. It imports numpy on use."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from dnd_arena.core.sliced_work import result_of
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.round import Fighter

if TYPE_CHECKING:
    from dnd_arena.modes.gauntlet.rules.solver import BoutOdds, Solution

_recent: deque["Solution"] = deque(maxlen=3)  # the foes on offer, one of which is then fought


def solution_in_steps(fighter: Fighter, foe: Foe, hp: int) -> Iterator["Solution | None"]:
    for known in tuple(_recent):
        if known.top_hp >= hp and known.foe == foe and known.fighter == fighter:
            yield known
            return
    from dnd_arena.modes.gauntlet.rules.solver import solve_in_steps

    for found in solve_in_steps(fighter, foe, hp):
        if found is not None:
            _recent.append(found)
        yield found


def solution_for(fighter: Fighter, foe: Foe, hp: int) -> "Solution":
    return result_of(solution_in_steps(fighter, foe, hp))


def solution_of(bout: Bout) -> "Solution":
    return solution_for(bout.fighter, bout.foe, bout.hp)


def odds_in_steps(fighter: Fighter, foe: Foe, hp: int) -> Iterator["BoutOdds | None"]:
    """What best play expects of a bout that starts with `hp`."""
    from dnd_arena.modes.gauntlet.rules.solver import solve_in_steps

    for found in solve_in_steps(fighter, foe, hp, with_death=True):
        yield None if found is None else found.odds(hp)


@lru_cache(maxsize=64)
def odds_against(fighter: Fighter, foe: Foe, hp: int) -> "BoutOdds":
    return result_of(odds_in_steps(fighter, foe, hp))
