"""Screens that play a match view as time passes, and the result that ends them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from dnd_arena.core.match import AnyMatch
from dnd_arena.core.narration import replay_command, verdict
from dnd_arena.core.text import Line, Role, Text, line
from dnd_arena.modes import seed_replays
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import (
    Command,
    Guard,
)
from dnd_arena.ui.dialogs import AnyKeyScreen
from dnd_arena.ui.match.timeline import AnyMatchView
from dnd_arena.ui.screen import Exit, Next, Screen, ScreenFactory
from dnd_arena.ui.settings import speed_label
from dnd_arena.ui.widgets import Widget

_LONGEST_COMMAND = 240  # a backstory or a huge army makes a code that would bury the log
_FASTER = {"+": True, "=": True, "-": False, "_": False}
_FIGHT_HELP = (
    "# Watching a fight",
    "The result is decided and saved already. Space pauses, + and - change the speed, and Enter "
    "skips to the end. If you quit, the next start goes on from here.",
)
_RESULT_HELP = (
    "# The result",
    "The match is over. Up and Down scroll its log, and Replays on the main menu keeps it, to be "
    "watched step by step. Any key that is not listed above leaves this screen.",
)
ViewerFactory: TypeAlias = Callable[[App, AnyMatch, ScreenFactory], Screen]


class PlaybackScreen(Screen):
    """Plays a view's timeline at the game's speed."""

    def __init__(self, view: AnyMatchView) -> None:
        super().__init__(view.app)
        self.view, self.timeline = view, view.timeline
        self.title, self.help = view.timeline.mode.title, (*view.help, *view.timeline.mode.help)
        self.scroll, self.fills_window = view.timeline.scroll, view.fills_window
        self.paused = False

    def body(self) -> Widget:
        return self.view.scene()

    def status(self) -> Text:
        pace = f"Speed {speed_label(self.app.speed)}"
        return (Role.WARNING("Paused"), "  ", pace) if self.paused else pace

    def delay(self) -> float | None:
        return None if self.paused else self.view.pause() / self.app.speed

    def next_visible_frame(self) -> None:
        """Move to the next frame that is shown for any length of time."""
        if self.app.instant:
            self.timeline.seek(self.timeline.last)
        self.timeline.advance()
        while not self.timeline.at_end and self.view.pause() == 0:
            self.timeline.advance()

    def playback_commands(self, speed_label: str = "speed") -> list[Command]:
        return [
            Command("Space", "play" if self.paused else "pause", self.play_or_pause),
            Command("+/-", speed_label, self.app.change_speed, values=_FASTER),
        ]

    def play_or_pause(self) -> None:
        self.paused = not self.paused

    def on_other_key(self, key: str) -> Next:
        self.view.look(key)
        return None

    def on_point(self, target: object, right: bool) -> Next:
        self.view.point(target)
        return None

    def on_drag(self, dx: int, dy: int) -> Next:
        self.view.drag(dx, dy)
        return None


class FightScreen(PlaybackScreen):
    """This screen plays a saved match that has no decisions. After a restart it carries on."""

    harmless = True

    def __init__(self, view: AnyMatchView, saved: SavedMatch, then: ScreenFactory) -> None:
        super().__init__(view)
        self.saved, self._then = saved, then
        self.title = " vs. ".join(self.timeline.mode.side_names(self.timeline.setup))
        self.help = (*_FIGHT_HELP, *self.help)
        self._set_bookmark()

    def resumed_at(self, frame: int) -> Screen:
        self.timeline.seek(frame)
        self._set_bookmark()
        return self.saying("The fight that you left goes on.")

    def commands(self) -> Sequence[Command]:
        refusal = "The fight cannot be called off. Enter skips to its result."
        return [
            *self.playback_commands(),
            Command("Enter", "skip to the result", self._skip),
            Command("q", "quit for now", lambda: Exit(self.app)),
            Command("Esc", "", lambda: self.saying(refusal)),
            *self.view.commands(),
        ]

    def _skip(self) -> Next:
        self.timeline.seek(self.timeline.last)
        return self._after_frame()

    def on_tick(self) -> Next:
        self.next_visible_frame()
        return self._after_frame()

    def _after_frame(self) -> Next:
        self._set_bookmark()
        return self._then() if self.timeline.at_end else None

    def _set_bookmark(self) -> None:
        self.app.set_bookmark(
            Bookmark(self.timeline.mode.name, self.saved.id, self.timeline.position)
        )


def command_to_copy(app: App, match: AnyMatch) -> str:
    """Return the command that replays the match, or nothing if it has none or must stay secret."""
    return (replay_command(match) or "") if app.store.may_reveal(match.seed.text) else ""


def replay_lines(app: App, match: AnyMatch) -> list[Line]:
    """Return lines that say how to see a match again. They give the seed only if it is enough."""
    if not app.store.may_reveal(match.seed.text):
        return [line(Role.MUTED("The seed stays secret, because this ending could not be saved."))]
    seed = line(Role.MUTED("Seed: "), match.seed.text, "  ") if seed_replays(match) else ()
    if (command := replay_command(match)) and len(command) <= _LONGEST_COMMAND:
        return [line(seed, Role.MUTED("To replay it:")), line(command)]
    return [line(seed, Role.MUTED("The match is under Replays on the main menu."))]


class ResultScreen(AnyKeyScreen):
    """This screen shows how a match ended, with `lines` added to its log.

    If they are given, f opens `again` and w opens `viewer`. Any other key opens `then`.
    """

    def __init__(
        self,
        view: AnyMatchView,
        match: AnyMatch,
        then: ScreenFactory,
        lines: Sequence[Text] = (),
        again: ScreenFactory | None = None,
        again_label: str = "play again",
        viewer: ViewerFactory | None = None,
    ) -> None:
        super().__init__(view.app, then, guarded=True)
        self.view, timeline = view, view.timeline
        self._match = match
        self._viewer = viewer if self.app.store.may_reveal(match.seed.text) else None
        self._again, self._again_label = again, again_label
        self._command = command_to_copy(self.app, match)
        self.title = verdict(timeline.mode, timeline.setup, match.outcome)
        self.help = (*_RESULT_HELP, *view.help, *timeline.mode.help)
        self.scroll, self.fills_window = timeline.scroll, view.fills_window
        timeline.closing_lines = [*map(line, lines), *replay_lines(self.app, match)]
        timeline.seek(timeline.last)

    def body(self) -> Widget:
        return self.view.scene()

    def commands(self) -> Sequence[Command]:
        commands = [Command("Enter", "continue")]
        if self._again:
            commands.append(Command("f", self._again_label, partial(self.leave_for, self._again)))
        if self._viewer:
            watch = partial(self._viewer, self.app, self._match, lambda: self)
            commands.append(Command("w", "watch", watch))
        return [*commands, self.scroll_command()]

    def scroll_command(self) -> Command:
        move = self.view.timeline.scroll.move
        return Command("↑↓", "scroll", move, values={"up": -1, "down": 1}, guard=Guard.HARMLESS)

    def copyable(self) -> str:
        return self._command

    def on_other_key(self, key: str) -> Next:
        return self.leave_for(self.then)

    def leave_for(self, following: ScreenFactory) -> Screen:
        """Note that the result has been seen, and open the next screen."""
        self.app.set_bookmark(None)
        return following()
