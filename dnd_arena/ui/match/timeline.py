"""A match as a sequence of frames, and the view in which a mode draws one frame."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Generic, NamedTuple

from dnd_arena.core.match import Concede, Step
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.narration import log_entries
from dnd_arena.core.ruleset import EventT, SetupT, StateT
from dnd_arena.core.text import Line
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import (
    Command,
)
from dnd_arena.ui.widgets import Log, Scroll, Widget

ROUND_SECONDS = 2.0


class _Frame(NamedTuple):
    step: int
    events: int  # how many have happened
    lines: int
    round: int


class Timeline(Generic[SetupT, StateT, EventT]):
    """A timeline is a match as a list of frames, with a position in that list.

    A frame is one step in a mode with decisions, and one event in a mode without.
    """

    def __init__(
        self,
        mode: AnyMode,
        setup: SetupT,
        steps: Sequence[Step[StateT, Any, EventT]],
        viewer: int = 0,
    ) -> None:
        self.mode = mode
        self.setup = setup
        self.viewer = viewer  # the seat whose damage counts as dealt
        self.scroll = Scroll()
        self.position = 0
        self.closing_lines: Sequence[Line] = ()  # follows the log at the last frame
        self.load(steps)

    def load(self, steps: Sequence[Step[StateT, Any, EventT]]) -> None:
        """Rebuild the frames after steps were added or taken back."""
        self._steps = list(steps)
        self.events = [event for step in steps for event in step.events]
        entries = log_entries(self.mode, self.setup, self.events, self.viewer)
        self._lines = [text for entry in entries for text in entry.lines]
        lines = [0, *accumulate(len(entry.lines) for entry in entries)]
        rounds = [0, *(entry.round for entry in entries)]
        if self.mode.rules.action_types:
            ends = list(enumerate(accumulate(len(step.events) for step in steps)))
        else:
            ends = [(0, count + 1) for count in range(len(self.events))]
        self._frames = [_Frame(step, count, lines[count], rounds[count]) for step, count in ends]
        self.position = min(self.position, self.last)

    @property
    def last(self) -> int:
        return len(self._frames) - 1

    @property
    def at_end(self) -> bool:
        return self.position == self.last

    @property
    def step(self) -> Step[StateT, Any, EventT]:
        return self._steps[self._frames[self.position].step]

    @property
    def state(self) -> StateT:
        """Return the state at this frame. A mode without decisions has only its final state."""
        return self.step.state

    @property
    def past(self) -> list[EventT]:
        """Return every event up to and including this frame's."""
        return self._between(0, self._frames[self.position].events)

    @property
    def fresh(self) -> list[EventT]:
        """Return the events that happened between the last frame and this one."""
        start = self._frames[self.position - 1].events if self.position else 0
        return self._between(start, self._frames[self.position].events)

    @property
    def round(self) -> int:
        return self._frames[self.position].round

    @property
    def rounds(self) -> int:
        return self._frames[-1].round

    @property
    def round_is_over(self) -> bool:
        return self.at_end or self._frames[self.position + 1].round != self.round

    def log(self) -> Log:
        lines = self._lines[: self._frames[self.position].lines]
        return Log(lines, self.scroll, self.closing_lines if self.at_end else ())

    def seek(self, position: int) -> None:
        self.position = min(max(position, 0), self.last)
        self.scroll.offset = 0

    def advance(self) -> None:
        """Move one frame on. Unlike `seek`, it does not scroll the log to its end."""
        self.position = min(self.position + 1, self.last)

    def seek_round(self, number: int) -> None:
        """Move to the round's first frame."""
        places = (place for place, frame in enumerate(self._frames) if frame.round >= number)
        self.seek(next(places, self.last))

    def _between(self, start: int, end: int) -> list[EventT]:
        return [event for event in self.events[start:end] if not isinstance(event, Concede)]


class MatchView(ABC, Generic[SetupT, StateT, EventT]):
    """A view draws a mode's matches. Live play, the result and the replay viewer all use it."""

    fills_window = False
    help: Sequence[str] = ()  # how to read the scene; `?` shows it ahead of the mode's rules

    def __init__(self, app: App, timeline: Timeline[SetupT, StateT, EventT]) -> None:
        self.app = app
        self.timeline = timeline

    @abstractmethod
    def scene(self) -> Widget:
        """Return the screen's body at the timeline's position, with `timeline.log()` in it."""

    def pause(self) -> float:
        """Return the seconds for which this frame is shown at speed 1."""
        return ROUND_SECONDS if self.timeline.round_is_over else 0

    def commands(self) -> Sequence[Command]:
        """Return the commands for looking around, such as moving a camera."""
        return ()

    def look(self, key: str) -> bool:
        """Run the view's command for a key, and return whether it has one."""
        if command := next((c for c in self.commands() if c.takes(key)), None):
            command.run(key)
        return command is not None

    def point(self, target: object) -> None:
        """Handle a click while nobody is giving orders."""

    def drag(self, dx: int, dy: int) -> None:
        """Handle a Ctrl-drag."""


AnyMatchView = MatchView[Any, Any, Any]
