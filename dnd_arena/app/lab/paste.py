"""The Lab's screen that takes a whole side from the clipboard, or from a file."""

import re
from collections.abc import Sequence

from dnd_arena.app.lab.settings import LabSettings
from dnd_arena.core.errors import InputError
from dnd_arena.core.matchup import read_fields
from dnd_arena.core.text import Role, Text, plural, sentence
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.dialogs import LineEditor, TextPrompt
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Panel, Paragraphs, Prompt, Widget

_LINE_LIMIT = 2000
_END = "end"
# Fields or the name of a file, which the first line of a paste does not look like.
_WHOLE_SIDE = re.compile(r"\w=|\.[a-zA-Z]+\s*$|^\s*[~./]")


class PasteSide(TextPrompt):
    """A paste of several lines is read at once.

    Plain mode and some terminals send a paste a line at a time. Those lines are kept until `end`.
    """

    def __init__(self, lab: LabSettings, seat: int, then: ScreenFactory, back: ScreenFactory):
        title = f"Lab: Paste Side {'AB'[seat]}"
        super().__init__(lab.app, title, ">", self._take_line, back, limit=_LINE_LIMIT)
        self.help = lab.mode.help
        self._lab, self._seat, self._then = lab, seat, then
        self._kept: list[str] = []
        self._refusal = ""

    def body(self) -> Widget:
        about: list[Text] = [f"Paste {self._lab.mode.lab.pasted} here, or type the name of a file."]
        if self._refusal:
            about += ["", Role.WARNING(self._refusal)]
        text, caret = self._line
        prompt = Prompt(Role.KEY(">"), text, 2, caret)
        return Centre(Panel("", Paragraphs(*about), "", prompt, padding=3), width=74)

    def status(self) -> Text:
        if not self._kept:
            return ""
        so_far = "" if self.app.plain else f"{plural(len(self._kept), 'line')} so far. "
        return f"{so_far}After the last line, type {_END}."

    def commands(self) -> Sequence[Command]:
        # The line breaks of a paste may come as keys, far quicker than anyone could press them.
        return [command._replace(guard=Guard.HARMLESS) for command in super().commands()]

    def on_paste(self, text: str) -> Next:
        return (
            self._set_side_from(text)
            if len(text.strip().splitlines()) > 1
            else super().on_paste(text)
        )

    def _take_line(self, text: str) -> Screen:
        """Keeps a typed line, and reads the side once the text is complete."""
        if text.strip().lower() == _END:
            self._line = LineEditor()
            return self._set_side_from("\n".join(self._kept))
        if not self._kept and _WHOLE_SIDE.search(text):
            return self._set_side_from(text)
        if self._kept or text.strip():
            self._kept.append(text)
        self._line, self._refusal = LineEditor(), ""
        return self

    def _set_side_from(self, text: str) -> Screen:
        """Makes the text the lab's side and goes on, or stays here and shows what is wrong."""
        self._kept = []
        sides = [self._lab.side(0), self._lab.side(1)]
        try:
            sides[self._seat] = read_fields(self._lab.mode, text)
            self._lab.set_sides(*sides)
        except InputError as error:  # it quotes a line, which is too long for the status line
            self._refusal = sentence(str(error))
            return self
        return self._then()
