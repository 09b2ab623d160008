"""A run's luck and mistakes. For each bout, result = expected + luck - mistakes."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dnd_arena.core.match import Step
from dnd_arena.core.sliced_work import result_of
from dnd_arena.modes.gauntlet.rules.actions import Challenge, Play
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.solutions import solution_in_steps
from dnd_arena.modes.gauntlet.rules.state import State

RunSteps = Sequence[Step[State, Any, Any]]
_NOISE = 1e-6  # hit points: choices that differ by less are equal but for rounding


class ReviewedChoice(NamedTuple):
    step: int  # the step that it made, which is 1 more than its place in a record's actions
    bout: Bout  # as the player saw it
    action: Play
    best: Play
    cost: float
    stakes: float  # what a choice at random would have cost
    luck: float  # of the dice that it was made with, and of the rolls that followed it
    value: float  # after those rolls


class BoutReview(NamedTuple):
    number: int
    start: Bout
    expected: float
    luck: float
    result: float
    choices: tuple[ReviewedChoice, ...]

    @property
    def mistakes(self) -> float:
        return sum(choice.cost for choice in self.choices)


def accuracy(reviews: Sequence[BoutReview]) -> float | None:
    """1 for best play, and 0 for mistakes as costly as choices at random. None with no choice."""
    stakes = sum(choice.stakes for review in reviews for choice in review.choices)
    if stakes < _NOISE:
        return None
    return max(1 - sum(review.mistakes for review in reviews) / stakes, 0)


def finished_bouts(steps: RunSteps) -> list[range]:
    """The steps of each bout that is over, from its challenge to its last blow."""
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


def review_in_steps(steps: RunSteps, span: range) -> Iterator[BoutReview | None]:
    """None after each slice of the work, and then the review of one bout."""
    from dnd_arena.modes.gauntlet.rules.solver import EQUAL, best_of

    start = bout = _bout_at(steps, span[0])
    solving = solution_in_steps(start.fighter, start.foe, start.hp)
    while (solution := next(solving)) is None:
        yield None
    expected = value = solution.value(start)
    luck, choices = 0.0, []
    for place in span[1:]:
        action, values = steps[place].action, solution.choice_values(bout)
        best = best_of(values)
        dice_luck = values[best] - value
        if isinstance(action, Play):
            after = _bout_at(steps, place)
            value = solution.value(after)
            its_luck = dice_luck + value - values[action]
            cost = max(values[best] - values[action], 0)
            stakes = values[best] - sum(values.values()) / len(values)
            best = best if cost > EQUAL else action
            choices.append(ReviewedChoice(place, bout, action, best, cost, stakes, its_luck, value))
            luck, bout = luck + its_luck, after
        elif place == span[-1]:  # a yield or a concession, with the dice on the table
            luck, value = luck + dice_luck, values[best]
        yield None
    yield BoutReview(steps[span[0]].state.number, start, expected, luck, value, tuple(choices))


def _bout_at(steps: RunSteps, place: int) -> Bout:
    bout = steps[place].state.bout
    assert bout is not None
    return bout
