"""The replay viewer."""

from collections.abc import Sequence
from pathlib import Path

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import whole_number
from dnd_arena.core.files import check_output, shown_path, write_file
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.narration import verdict
from dnd_arena.core.record import write_record
from dnd_arena.core.text import Role, Text, line
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import (
    LEFT_RIGHT,
    Command,
)
from dnd_arena.ui.dialogs import Confirm, TextPrompt
from dnd_arena.ui.match.opening import start_session, view_for
from dnd_arena.ui.match.playback import PlaybackScreen, command_to_copy, replay_lines
from dnd_arena.ui.menus import Entry, MenuScreen, next_option
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Panel, Widget

_HELP = (
    "# The viewer",
    "This is a match played again. Space plays and pauses, and + and - change the speed. Left and "
    "Right (or , and .) step back and forward. Up and Down (or [ and ]) go a {round} back and "
    "forward, Home (or 0) to the start, End or Enter to the end, and g to any {round}.",
)
_EXPORT_HELP = (
    "# Exporting",
    "x writes the match as a JSON record, which dnd-arena replay FILE shows and verifies. It asks "
    "before it replaces a record, and replaces no other file.",
)
_TAKE_OVER_HELP = (
    "# Taking over",
    "t starts a practice match from the step shown, with new dice. You choose which side to play "
    "and how well the computer plays the other. The replay stays as it is.",
)
# In ASCII, the hint row draws the arrows as < and >.
_STEPS = {**LEFT_RIGHT, ",": -1, ".": 1, "<": -1, ">": 1}
_ROUNDS = {"up": -1, "[": -1, "down": 1, "]": 1}
_PATH_LIMIT = 1000


class Viewer(PlaybackScreen):
    harmless = True

    def __init__(self, app: App, match: AnyMatch, back: ScreenFactory) -> None:
        super().__init__(view_for(app, match))
        self._match, self._back = match, back
        self._command = command_to_copy(app, match)
        mode = self.timeline.mode
        self.title = "Replay: " + " vs. ".join(mode.side_names(match.setup))
        self._stepping_help = [paragraph.format(round=mode.round_word) for paragraph in _HELP]
        taking_over = _TAKE_OVER_HELP if mode.bots else ()
        self.help = (*self._stepping_help, *_EXPORT_HELP, *taking_over, *self.help)
        ending = line(Role.STRONG(verdict(mode, match.setup, match.outcome)))
        self.timeline.closing_lines = [ending, *replay_lines(app, match)]

    def status(self) -> Text:
        timeline = self.timeline
        word = timeline.mode.round_word.title()
        place = f"{word} {timeline.round} of {timeline.rounds}  "
        place += f"Step {timeline.position} of {timeline.last}  "
        return (place, Role.STRONG("The end") if timeline.at_end else super().status())

    def commands(self) -> Sequence[Command]:
        mode, last = self.timeline.mode, self.timeline.last
        typed = {".": "step", ",": "step back", "0": "start", "Enter": "end"}
        ends = {"home": 0, "0": 0, "end": last, "enter": last}
        return [
            *(Command(key, label, only="lines") for key, label in typed.items()),
            *self.playback_commands(speed_label=""),
            Command("←→", "step", self._step, values=_STEPS),
            Command("↑↓", "", self._step_round, values=_ROUNDS),
            Command("g", mode.round_word, self._ask_for_round),
            *([Command("t", "take over", self._take_over)] if mode.bots else []),
            Command("x", "export", self._ask_where_to_export),
            Command("Esc", "back", lambda: self._leave("esc")),
            Command("Home/End", "" if self.app.plain else "jump", self._seek, values=ends),
            *self.view.commands(),
            Command("q", "", lambda: self._leave("q")),
            Command("r", "", self._back),
        ]

    def copyable(self) -> str:
        return self._command

    def delay(self) -> float | None:
        return None if self.timeline.at_end else super().delay()

    def on_tick(self) -> Next:
        self.next_visible_frame()
        self.paused = self.timeline.at_end
        return None

    def play_or_pause(self) -> None:
        self.paused = not (self.paused or self.timeline.at_end)
        if self.timeline.at_end:
            self.timeline.seek(0)

    def _leave(self, key: str) -> Next:
        """Go back, unless the view has a use for the key, such as closing a panel."""
        return None if self.view.look(key) else self._back()

    def _seek(self, position: int) -> None:
        self.timeline.seek(position)
        self.paused = True

    def _step(self, steps: int) -> None:
        self._seek(self.timeline.position + steps)

    def _step_round(self, step: int) -> None:
        """Go to the start of the next round, or back to the nearest start of a round."""
        self._step(min(step, 0))
        self.timeline.seek_round(self.timeline.round + max(step, 0))

    def _here(self) -> Screen:
        return self

    def _ask_for_round(self) -> Screen:
        word, last = self.timeline.mode.round_word, max(self.timeline.rounds, 1)

        def go(text: str) -> Screen:
            self.timeline.seek_round(whole_number(f"the {word}", text, 1, last))
            self.paused = True
            return self

        title, label = f"Go to {word.title()}", f"{word.title()} (1 to {last}):"
        return TextPrompt(
            self.app, title, label, go, self._here, None, str(self.timeline.round or 1)
        ).with_help(self._stepping_help)

    def _ask_where_to_export(self) -> Screen:
        if not self.app.store.may_reveal(self._match.seed.text):
            raise InputError("a record holds the seed, which stays secret until the end is saved")

        def export(text: str) -> Screen:
            try:
                path = Path(text.strip()).expanduser().absolute()
                taken = path.is_file()
            except (OSError, RuntimeError, ValueError) as error:
                raise InputError(f"that is no file name: {error}") from None
            check_output(path, "record")
            if not taken:
                return self._export(path)
            question = f"{shown_path(path)} exists. Replace it?"
            asking = Confirm(self.app, "Export", question, lambda: self._export(path), self._here)
            return asking.with_help(_EXPORT_HELP)

        about = "The record is a JSON file that dnd-arena replay shows and verifies."
        default = f"{self._match.rules.name}-{self._match.seed.number}.json"
        return TextPrompt(
            self.app, "Export", "File:", export, self._here, about, default, _PATH_LIMIT
        ).with_help(_EXPORT_HELP)

    def _export(self, path: Path) -> Screen:
        write_file(path, write_record(self._match))
        return self.saying(Role.GOOD(f"Exported to {shown_path(path)}"))

    def _take_over(self) -> Screen:
        if self.timeline.step.decision is None:
            raise InputError("the match is over at this step; step back to take it over")
        self.paused = True
        choice = _TakeOver(self, self._match)
        return choice.start(None, None) if self.timeline.mode.sides_taken == 1 else choice


class _TakeOver(MenuScreen):
    title = "Take Over"

    def __init__(self, viewer: Viewer, match: AnyMatch) -> None:
        super().__init__(viewer.app, lambda: viewer)
        self._viewer, self._match = viewer, match
        self._level = "normal"
        self.help = (*_TAKE_OVER_HELP, *viewer.timeline.mode.help)

    def entries(self) -> Sequence[Entry]:
        a, b = self._viewer.timeline.mode.side_names(self._match.setup)
        return [
            Entry("a", f"Play {a}", lambda: self.start(None, self._level)),
            Entry("b", f"Play {b}", lambda: self.start(self._level, None)),
            Entry("c", "Play both sides", lambda: self.start(None, None)),
            Entry("d", f"Computer: {self._level}", self._next_level),
        ]

    def body(self) -> Widget:
        step = self._viewer.timeline.position
        about = f"Play on from step {step} with new dice, for practice. The replay stays as it is."
        return Centre(Panel("", about, "", self.menu(), "", padding=2))

    def _next_level(self) -> None:
        self._level = next_option(BOT_LEVELS, self._level)

    def start(self, a: str | None, b: str | None) -> Screen:
        # Under --seed, a later run draws the seeds that made its earlier matches.
        seed = self.app.new_seed().child("practice")
        practice = self._match.take_over(self._viewer.timeline.position, seed)
        return start_session(self.app, practice, (a, b), lambda: self._viewer)
