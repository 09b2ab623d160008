"""The entry point to the solvers. It keeps recent solutions, and imports numpy only on use."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from dnd_arena.core.sliced_work import result_of
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.state import AnyBout

if TYPE_CHECKING:
    from dnd_arena.modes.gauntlet.solver.exact import BoutOdds, Goal, Solution

T = TypeVar("T")

EQUAL = 1e-9  # choices this close count as equal, so that every machine takes the same one

_recent: deque["Solution"] = deque(maxlen=2)


class Judge(Protocol):
    """A solved bout under either version of the rules, which gives the value of each choice."""

    def start_value(self, hp: int) -> float: ...

    def choice_values(self, bout: Any) -> Mapping[Any, float]: ...


def best_of(values: Mapping[T, float]) -> T:
    """Returns the first choice whose value is as good as any, apart from rounding."""
    best = max(values.values())
    return next(choice for choice, value in values.items() if value >= best - EQUAL)


def _remembered(fighter: Fighter, foe: Foe, hp: int, goal: "Goal") -> "Solution | None":
    for known in tuple(_recent):
        if (known.goal, known.foe, known.fighter) == (goal, foe, fighter) and (
            known.top_hp == hp if goal == "wounds" else known.top_hp >= hp
        ):
            return known
    return None


def solution_in_steps(
    fighter: Fighter, foe: Foe, hp: int, goal: "Goal" = "value"
) -> Iterator["Solution | None"]:
    """Solves a bout, yielding None between steps and then the solution. Recent ones are cached."""
    if known := _remembered(fighter, foe, hp, goal):
        yield known
        return
    from dnd_arena.modes.gauntlet.solver.exact import MEMORY_LIMIT, Solution

    new = Solution(fighter, foe, hp, goal)
    new.check_size()
    if sum(each.nbytes for each in (new, *_recent)) > MEMORY_LIMIT:
        _recent.clear()
    for found in new.solve_in_steps():
        if found is not None:
            _recent.append(found)
        yield found


def solution_for(fighter: Fighter, foe: Foe, hp: int, goal: "Goal" = "value") -> "Solution":
    return result_of(solution_in_steps(fighter, foe, hp, goal))


def judge_in_steps(bout: AnyBout) -> Iterator[Judge | None]:
    """Solves the bout from here. Yields None after each slice of work, and then the solution."""
    if isinstance(bout, Bout):
        return solution_in_steps(bout.fighter, bout.foe, bout.hp)
    from dnd_arena.modes.gauntlet.solver.first import solve_in_steps

    return solve_in_steps(bout.fighter, bout.foe, bout.hp)


@lru_cache(maxsize=64)
def odds_against(fighter: Fighter, foe: Foe, hp: int) -> "BoutOdds":
    """Returns the result that best play expects of a bout that starts with `hp`."""
    return solution_for(fighter, foe, hp, "odds").odds(hp)
