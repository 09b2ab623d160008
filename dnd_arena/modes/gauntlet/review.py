"""Splits a run into luck and mistakes. For each bout, result = expected + luck - mistakes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from dnd_arena.core.match import Step
from dnd_arena.core.sliced_work import result_of
from dnd_arena.modes.gauntlet.rules.actions import Challenge, RoundAction, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import Bout, after_trick
from dnd_arena.modes.gauntlet.rules.state import AnyBout, State
from dnd_arena.modes.gauntlet.solver.solutions import EQUAL, Judge, best_of, judge_in_steps

RunSteps = Sequence[Step[State, Any, Any]]
# A line is the actions from one position up to the next roll: a reroll, or the round's end.
PlayedLine: TypeAlias = tuple[RoundAction, ...]
NOTICEABLE = 0.05  # a cost of fewer hit points than this would be shown as 0.0
_NOISE = 1e-6  # choices that differ by less are equal but for rounding


class ReviewedChoice(NamedTuple):
    step: int  # the step that the choice made: 1 more than its place in a record's actions
    bout: AnyBout  # the position as the player saw it
    line: PlayedLine  # this choice, and what the player did next
    best_line: PlayedLine
    cost: float
    stakes: float  # what a choice at random would have cost
    value: float  # the value of the next position, once its new dice are seen

    @property
    def action(self) -> RoundAction:
        return self.line[0]

    @property
    def best(self) -> RoundAction:
        return self.best_line[0]


class BoutReview(NamedTuple):
    number: int
    start: AnyBout
    expected: float
    luck: float
    result: float
    choices: tuple[ReviewedChoice, ...]

    @property
    def mistakes(self) -> float:
        return sum(choice.cost for choice in self.choices)


def accuracy(reviews: Sequence[BoutReview]) -> float | None:
    """Returns 1 for best play and 0 for play as bad as random, or None if there was no choice."""
    stakes = sum(choice.stakes for review in reviews for choice in review.choices)
    if stakes < _NOISE:
        return None
    return max(1 - sum(review.mistakes for review in reviews) / stakes, 0)


def finished_bouts(steps: RunSteps) -> list[range]:
    """Returns the range of steps of each finished bout, from its challenge to its last blow."""
    spans, first = [], None
    for place, step in enumerate(steps):
        if isinstance(step.action, Challenge):
            first = place
        elif first is not None and (step.state.phase != "bout" or step.outcome):
            spans.append(range(first, place + 1))
            first = None
    return spans


def review_run(steps: RunSteps) -> list[BoutReview]:
    return [result_of(review_in_steps(steps, span)) for span in finished_bouts(steps)]


def review_in_steps(
    steps: RunSteps,
    span: range,
    solve: Callable[[AnyBout], Iterator[Judge | None]] = judge_in_steps,
) -> Iterator[BoutReview | None]:
    """Reviews one bout. It yields None after each slice of the work, and then the review."""
    start = bout = _bout_at(steps, span[0])
    solving = solve(start)
    while (judge := next(solving)) is None:
        yield None
    expected, values = judge.start_value(start.hp), judge.choice_values(start)
    value = max(values.values())
    luck, choices = value - expected, []
    for place in span[1:]:
        if not isinstance(action := steps[place].action, RoundAction):
            continue  # this step is new dice for practice, a yield or a concession
        cost, stakes = value - values[action], value - sum(values.values()) / len(values)
        line = line_from(steps, place)
        best = best_line(judge, bout) if cost > EQUAL else line
        after, chosen = _bout_at(steps, place), values[action]
        yield None
        if after.is_over:
            value = after.hp or -after.fighter.max_hp
        else:
            values = judge.choice_values(after)
            value = max(values.values())
        choices.append(ReviewedChoice(place, bout, line, best, cost, stakes, value))
        luck, bout = luck + value - chosen, after
    yield BoutReview(steps[span[0]].state.number, start, expected, luck, value, tuple(choices))


def best_line(judge: Judge, bout: AnyBout) -> PlayedLine:
    """Returns the actions that best play takes from here until it next rolls."""
    action = best_of(judge.choice_values(bout))
    if isinstance(bout, Bout) and isinstance(action, UseTrick) and action.new:
        return action, *best_line(judge, after_trick(bout, action, action.new))
    return (action,)


def line_from(steps: RunSteps, first: int) -> PlayedLine:
    """Returns the actions that the player took from that step until the next roll."""
    line = []
    for place in range(first, len(steps)):
        if not isinstance(action := steps[place].action, RoundAction):
            break
        line.append(action)
        if not (isinstance(action, UseTrick) and action.new):
            break
    return tuple(line)


def _bout_at(steps: RunSteps, place: int) -> AnyBout:
    bout = steps[place].state.bout
    assert bout is not None
    return bout
