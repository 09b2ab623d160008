"""A match in progress: it rolls the dice, accepts only legal actions and stores every step."""

import copy
from collections.abc import Iterable
from typing import Any, Generic, Self, TypeAlias

from msgspec import Struct, ValidationError, convert

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import IllegalActionError
from dnd_arena.core.ruleset import (
    ActionT,
    Decision,
    EventT,
    Outcome,
    Ruleset,
    Seat,
    SetupT,
    StateT,
    Tagged,
)
from dnd_arena.core.splitmix import FIGHT_STREAM
from dnd_arena.core.text import Name


class Concede(Tagged, frozen=True, tag="concede"):
    """A resignation or forfeit. A record lists it as both an action and an event."""

    seat: Seat
    reason: Name


class Reseed(Tagged, frozen=True, tag="reseed"):
    """The point at which a player took a match over for practice, with new dice."""

    seed: str


class Step(Struct, Generic[StateT, ActionT, EventT], frozen=True):
    """One action and what came of it. Step 0 is the start, and has no action or seat."""

    action: ActionT | Concede | Reseed | None
    seat: int | None
    state: StateT
    events: tuple[EventT | Concede, ...]
    status: Decision[ActionT] | Outcome
    final: bool  # dice were rolled, or it cannot be taken back for another reason

    @property
    def decision(self) -> Decision[ActionT] | None:
        return self.status if isinstance(self.status, Decision) else None

    @property
    def outcome(self) -> Outcome | None:
        return self.status if isinstance(self.status, Outcome) else None


def next_step(
    rules: Ruleset[Any, StateT, ActionT, EventT],
    last: Step[StateT, ActionT, EventT],
    action: ActionT,
    seed: Seed,
    number: int,
) -> Step[StateT, ActionT, EventT]:
    """Applies a legal action to the last step. `number` is the new step's place in the match."""
    assert isinstance(last.status, Decision)
    purpose = rules.dice_purpose(last.state, action) if rules.dice_purpose else ("step", number)
    dice = rules.dice_seed(seed).keyed(*purpose)
    state, events = rules.apply(last.state, action, dice)
    status = rules.status(state)
    final = dice.used or isinstance(status, Outcome)
    return Step(action, last.status.seat, state, tuple(events), status, final)


def reseed_step(last: Step[StateT, ActionT, EventT], seed: Seed) -> Step[StateT, ActionT, EventT]:
    """Makes the step that switches a match to the dice of another seed."""
    return Step(Reseed(seed.text), None, last.state, (), last.status, final=True)


class Match(Generic[SetupT, StateT, ActionT, EventT]):
    """One playing of any mode: a setup, a seed and the steps taken."""

    def __init__(
        self, rules: Ruleset[SetupT, StateT, ActionT, EventT], setup: SetupT, seed: Seed
    ) -> None:
        self.rules = rules
        self.setup = setup
        self.seed = seed
        self.live_seed = seed  # differs from `seed` after a take-over
        state, events = rules.start(setup, seed.stream(FIGHT_STREAM))
        self.steps: list[Step[StateT, ActionT, EventT]] = [
            Step(None, None, state, tuple(events), rules.status(state), final=True)
        ]

    @property
    def state(self) -> StateT:
        return self.steps[-1].state

    @property
    def decision(self) -> Decision[ActionT] | None:
        return self.steps[-1].decision

    @property
    def outcome(self) -> Outcome | None:
        return self.steps[-1].outcome

    @property
    def actions(self) -> list[ActionT | Concede | Reseed]:
        return [step.action for step in self.steps if step.action is not None]

    @property
    def events(self) -> list[EventT | Concede]:
        return [event for step in self.steps for event in step.events]

    @property
    def is_practice(self) -> bool:
        return Reseed in [type(step.action) for step in self.steps]

    def act(self, action: ActionT) -> Step[StateT, ActionT, EventT]:
        """Play an action for the seat to move. An illegal one changes nothing."""
        decision = self._open_decision()
        if action not in decision.actions:
            raise IllegalActionError(f"{action!r:.200} is not legal at step {len(self.steps)}")
        step = next_step(self.rules, self.steps[-1], action, self.live_seed, len(self.steps))
        self.steps.append(step)
        return step

    def concede(self, seat: int, reason: str = "resigned") -> Step[StateT, ActionT, EventT]:
        """End the match against `seat`, whoever is to move."""
        self._open_decision()
        try:
            concession = convert({"seat": seat, "reason": reason}, Concede)
        except ValidationError as error:
            raise IllegalActionError(f"no record could hold this concession: {error}") from None
        outcome = self.rules.outcome_type(winner=1 - seat, reason=reason)
        self.steps.append(Step(concession, seat, self.state, (concession,), outcome, final=True))
        return self.steps[-1]

    def can_undo(self, seat: int) -> bool:
        return self.steps[-1].seat == seat and not self.steps[-1].final

    def undo(self, seat: int) -> None:
        """Take back the seat's last action, unless it rolled dice."""
        if not self.can_undo(seat):
            raise IllegalActionError("there is nothing to take back since the dice were rolled")
        self.steps.pop()

    def take_over(self, step: int, seed: Seed) -> Self:
        """Returns a practice copy of the match up to `step`, with new dice from there on."""
        practice = copy.copy(self)
        practice.steps = self.steps[: step + 1]
        practice._reseed(seed)
        return practice

    def play_back(self, actions: Iterable[ActionT | Concede | Reseed]) -> Self:
        """Play a record's actions."""
        for action in actions:
            if isinstance(action, Concede):
                self.concede(action.seat, action.reason)
            elif isinstance(action, Reseed):
                self._reseed(Seed.of(action.seed))
            else:
                self.act(action)
        return self

    def _reseed(self, seed: Seed) -> None:
        self._open_decision()
        self.live_seed = seed
        self.steps.append(reseed_step(self.steps[-1], seed))

    def _open_decision(self) -> Decision[ActionT]:
        if self.decision is None:
            raise IllegalActionError("the match is over")
        return self.decision


AnyStep: TypeAlias = Step[Any, Any, Any]
AnyMatch: TypeAlias = Match[Any, Any, Any, Any]
