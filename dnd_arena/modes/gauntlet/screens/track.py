"""The line that shows how far a run has got."""

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import joined
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, BOUTS_IN_ACT
from dnd_arena.modes.gauntlet.rules.state import State

_RESULT_MARKS = {"won": Role.GOOD("■"), "yielded": Role.WARNING("~"), "died": Role.BAD("x")}


def track(state: State) -> Text:
    """Returns a mark for each bout, which shows how it ended, or that it is next or to come."""
    marks = [_bout_mark(state, number) for number in range(1, BOUTS + 1)]
    acts = (marks[start : start + BOUTS_IN_ACT] for start in range(0, BOUTS, BOUTS_IN_ACT))
    return joined((joined(act, " ") for act in acts), "   ")


def _bout_mark(state: State, number: int) -> Text:
    boss = number % BOUTS_IN_ACT == 0
    if number <= len(state.history):
        result = state.history[number - 1].result
        return Role.GOOD("♦") if boss and result == "won" else _RESULT_MARKS[result]
    if number == state.number:
        return Role.KEY("►")
    return Role.FRAME("♦" if boss else "·")
