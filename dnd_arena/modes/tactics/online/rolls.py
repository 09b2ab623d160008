"""The server records every roll of a match, and each client replays the match from those rolls.

So a client never takes a state on trust: its own rules work out each one.
"""

import dataclasses
from collections.abc import Callable
from typing import TypeAlias

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import IllegalActionError, InputError, MismatchError
from dnd_arena.core.match import Concede, Match
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online.protocol import End, Played, Start, fingerprint
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.rules.events import Event
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.state import State

TacticsMatch: TypeAlias = Match[Setup, State, Action, Event]


class _RecordingDice(Dice):
    def __init__(self, dice: Dice) -> None:
        super().__init__(dice.state)
        self.rolls: list[int] = []

    def roll(self, sides: int, count: int = 1) -> int:
        self.rolls.append(super().roll(sides, count))
        return self.rolls[-1]


class _ReplayedDice(Dice):
    def __init__(self, rolls: tuple[int, ...]) -> None:
        super().__init__(0)
        self._rolls = iter(rolls)

    def roll(self, sides: int, count: int = 1) -> int:
        total = next(self._rolls, 0)
        if not count <= total <= count * sides:
            raise MismatchError("it reports a roll that the dice cannot show")
        return total


def _match_with(setup: Setup, seed: Seed, swap: Callable[[Dice], Dice]) -> TacticsMatch:
    """Returns a match whose rules roll the dice that swap gives in place of their own."""
    plain = MODE.rules_for(setup)
    rules = dataclasses.replace(
        plain,
        start=lambda setup, dice: plain.start(setup, swap(dice)),
        apply=lambda state, action, dice: plain.apply(state, action, swap(dice)),
    )
    return Match(rules, setup, seed)


class RecordingMatch:
    """The server's copy of a match. It rolls from the true seed, and records what it rolls."""

    def __init__(self, setup: Setup, seed: Seed) -> None:
        self.match = _match_with(setup, seed, self._record)

    def latest(self) -> Played:
        """Return the `step` message for the step that was played last."""
        step = self.match.steps[-1]
        action = step.action
        assert action is None or isinstance(action, Action | Concede)
        rolls = () if isinstance(action, Concede) else tuple(self._dice.rolls)
        return Played(len(self.match.steps) - 1, step.seat, action, rolls, step.events)

    def forget_previous(self) -> None:
        """Free the step before the latest, but keep its place: a step's number keys its dice.

        Past states would be most of a busy server's memory, and of its pauses to collect garbage.
        """
        if len(steps := self.match.steps) > 1:
            steps[-2] = steps[0]

    def _record(self, dice: Dice) -> Dice:
        self._dice = _RecordingDice(dice)
        return self._dice


class MirroredMatch:
    """A client's copy of a match. It raises MismatchError for a step that breaks the rules."""

    def __init__(self, start: Start, opening: Played) -> None:
        self._seed_hash = start.seed_hash
        self._received = [opening]
        self.match = _match_with(
            start.setup, Seed.of("secret"), lambda _: _ReplayedDice(self._received[-1].rolls)
        )
        self._compare(opening)

    def follow(self, played: Played) -> None:
        """Play a step. One that is sent again, after a reconnection, must be the same."""
        if 0 <= played.step < len(self._received):
            if played != self._received[played.step]:
                raise MismatchError(f"it has changed step {played.step}")
            return
        self._received.append(played)
        try:
            if played.action is not None:
                self.match.play_back([played.action])
        except IllegalActionError:
            raise MismatchError(f"step {played.step} is against the rules") from None
        self._compare(played)

    def verify(self, end: End) -> TacticsMatch:
        """Play the match again from the revealed seed, check that it is the same, and return it."""
        if fingerprint(end.seed) != self._seed_hash:
            raise MismatchError("the seed at the end is not the one promised at the start")
        try:
            match = MODE.new_match(self.match.setup, Seed.of(end.seed)).play_back(
                self.match.actions
            )
        except InputError:
            match = None
        if match is None or match.events != self.match.events:
            raise MismatchError("the rolls were not those of its seed")
        if match.outcome != end.outcome:
            raise MismatchError("the result is not that of the match")
        return match

    def _compare(self, played: Played) -> None:
        steps = self.match.steps
        ours = (len(steps) - 1, steps[-1].action, steps[-1].seat, steps[-1].events)
        if (played.step, played.action, played.seat, played.events) != ours:
            raise MismatchError(f"step {played.step} is not what the rules give")
