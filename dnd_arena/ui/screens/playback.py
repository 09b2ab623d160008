"""Screens that show a stage as time passes, and the result that ends them."""

from collections.abc import Sequence

from dnd_arena.core.match import AnyMatch
from dnd_arena.core.story import replay_command, verdict
from dnd_arena.core.text import Line, Role, Text, line
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.ui.game import Bookmark
from dnd_arena.ui.screen import Exit, Hint, Next, Screen, Way
from dnd_arena.ui.screens.dialogs import AnyKeyScreen
from dnd_arena.ui.screens.reel import AnyStage
from dnd_arena.ui.settings import speed_label
from dnd_arena.ui.widgets import Widget

_LONGEST_COMMAND = 240  # a backstory or a huge army makes a code that would bury the log


class StageScreen(Screen):
    """Plays a stage's reel at the game's speed."""

    def __init__(self, stage: AnyStage) -> None:
        super().__init__(stage.game)
        self.stage, self.reel = stage, stage.reel
        self.title, self.help = stage.reel.mode.title, stage.reel.mode.help
        self.scroll, self.roomy = stage.reel.scroll, stage.roomy
        self.paused = False

    def body(self) -> Widget:
        return self.stage.scene()

    def status(self) -> Text:
        pace = f"Speed {speed_label(self.game.speed)}"
        return (Role.WARNING("Paused"), "  ", pace) if self.paused else pace

    def delay(self) -> float | None:
        return None if self.paused else self.stage.pause() / self.game.speed

    def roll_on(self) -> None:
        """To the next frame that stands for any time."""
        if self.game.instant:
            self.reel.seek(self.reel.last)
        self.reel.advance()
        while not self.reel.at_end and self.stage.pause() == 0:
            self.reel.advance()

    def playback_hints(self) -> list[Hint]:
        return [Hint("Space", "play" if self.paused else "pause"), Hint("+/-", "speed")]

    def playback_key(self, key: str) -> bool:
        """Take a key that pauses, changes speed or looks around. Returns whether it was one."""
        if key == " ":
            self.paused = not self.paused
        elif key in ("+", "=", "-", "_"):
            self.game.change_speed(faster=key in "+=")
        else:
            return self.stage.look(key)
        return True

    def on_point(self, target: object, right: bool) -> Next:
        self.stage.point(target)
        return None

    def on_drag(self, dx: int, dy: int) -> Next:
        self.stage.drag(dx, dy)
        return None


class Fight(StageScreen):
    """A saved match with no decisions, shown once. The next start shows whatever was not seen."""

    def __init__(self, stage: AnyStage, saved: SavedMatch, then: Way) -> None:
        super().__init__(stage)
        self.saved, self._then = saved, then
        self.title = " vs. ".join(self.reel.mode.side_names(self.reel.setup))
        self._mark()

    def resumed_at(self, frame: int) -> Screen:
        self.reel.seek(frame)
        self._mark()
        return self.saying("The fight that you left goes on.")

    def hints(self) -> Sequence[Hint]:
        leaving = [Hint("Enter", "skip to the result"), Hint("q", "quit for now")]
        return [*self.playback_hints(), *leaving, *self.stage.hints()]

    def on_key(self, key: str) -> Next:
        if key == "enter":
            self.reel.seek(self.reel.last)
            return self._shown()
        if key == "q":
            return Exit(self.game)
        self.playback_key(key)
        return None

    def on_tick(self) -> Next:
        self.roll_on()
        return self._shown()

    def _shown(self) -> Next:
        self._mark()
        return self._then() if self.reel.at_end else None

    def _mark(self) -> None:
        self.game.set_bookmark(Bookmark(self.reel.mode.name, self.saved.id, self.reel.position))


def seed_lines(match: AnyMatch) -> list[Line]:
    """How to see a match again."""
    seed = line(Role.MUTED("Seed: "), match.seed.text)
    if (command := replay_command(match)) and len(command) <= _LONGEST_COMMAND:
        return [line(seed, Role.MUTED("  To replay it:")), line(command)]
    return [line(seed, Role.MUTED("  The match is under Replays on the main menu."))]


class Result(AnyKeyScreen):
    """The last frame, with `lines` and the seed added to the log. `again` is offered on `f`."""

    def __init__(
        self,
        stage: AnyStage,
        match: AnyMatch,
        then: Way,
        lines: Sequence[Text] = (),
        again: Way | None = None,
        again_label: str = "fight again",
    ) -> None:
        super().__init__(stage.game, then, guarded=True)
        self.stage, reel = stage, stage.reel
        self._again, self._again_label = again, again_label
        self.title = verdict(reel.mode, reel.setup, match.outcome)
        self.help, self.scroll, self.roomy = reel.mode.help, reel.scroll, stage.roomy
        reel.postscript = [*map(line, lines), *seed_lines(match)]
        reel.seek(reel.last)

    def body(self) -> Widget:
        return self.stage.scene()

    def hints(self) -> Sequence[Hint]:
        again = [Hint("f", self._again_label)] if self._again else []
        return [*super().hints(), *again, Hint("↑↓", "scroll")]

    def risky(self, key: str) -> bool:
        return key not in ("up", "down")

    def on_key(self, key: str) -> Next:
        if key in ("up", "down"):
            self.stage.reel.scroll.move(-1 if key == "up" else 1)
            return None
        self.game.set_bookmark(None)
        return self._again() if key == "f" and self._again else self.then()
