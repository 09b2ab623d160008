"""Setting up a side, with the odds following every change."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.app.lab.help import side_help
from dnd_arena.app.lab.pickers import pick
from dnd_arena.app.lab.settings import LabSettings
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.text import Role, Text, sentence, single_line
from dnd_arena.lab.reports.odds import outcome_rows, side_lines
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.menus import LETTERS, Entry, MenuScreen, next_option
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, Fill, Fixed, Lines, Panel, Paragraphs, Widget

_COMBINED_LIMIT = 200
_OPEN = "left open"


class MatchupMenu(MenuScreen):
    """A menu under the two sides and their odds."""

    harmless = True

    def __init__(self, lab: LabSettings, back: ScreenFactory) -> None:
        super().__init__(lab.app, back)
        self.lab = lab
        self.refresh()

    def refresh(self) -> Screen:
        self._odds = IncrementalTask(
            iter(()) if self.lab.refusal else self.lab.job.matchup().odds_in_steps()
        )
        self._odds.work()  # most odds are done at once, and so the bars do not flicker
        return self

    def body(self) -> Widget:
        odds, job = self._odds.value, self.lab.job
        bars = Lines(*outcome_rows(odds)) if odds else Role.MUTED("Working it out...")
        if self.lab.refusal:
            bars = Paragraphs(Role.WARNING(sentence(self.lab.refusal)))
        summary = Panel(Fixed(4, Paragraphs(*side_lines(job))), Fixed(3, bars), title=job.title)
        return Column(summary, Panel(Fill(self.menu())))

    def delay(self) -> float | None:
        return self._odds.delay()

    def on_tick(self) -> None:
        self._odds.work()


class SideEditor(MatchupMenu):
    def __init__(self, lab: LabSettings, seat: int, back: ScreenFactory) -> None:
        super().__init__(lab, back)
        self.title = f"Lab: Side {'AB'[seat]}"
        self.help = side_help(lab.mode, lab.app.plain)
        self._seat = seat
        self._guide = lab.mode.lab.guide
        self._fields = [field for field in lab.mode.fields if not self._guide(field).cosmetic]

    def entries(self) -> Sequence[Entry]:
        return [
            Entry(key, self._label(field), partial(self._ask, field), [self._shown(field)])
            for key, field in zip(LETTERS, self._fields, strict=False)
        ]

    def hints(self) -> Sequence[Hint]:
        return [Hint("←→", "change"), *super().hints()]

    def on_key(self, key: str) -> Next:
        if key not in ("left", "right") or self.cursor >= len(self._fields):
            return super().on_key(key)
        field, step = self._fields[self.cursor], 1 if key == "right" else -1
        value, listed = self._value(field), self.lab.mode.fields[field]
        if not listed:
            return self._set(field, str(max(int(value if value.isdecimal() else 0) + step, 1)))
        current = next((name for name in listed if fold_name(name) == fold_name(value)), "")
        return self._set(field, next_option(listed, current, step))

    def _label(self, field: str) -> str:
        return self._guide(field).label or field.title()

    def _value(self, field: str) -> str:
        return self.lab.side(self._seat).get(field, "")

    def _shown(self, field: str) -> Text:
        return Role.STRONG(self._value(field)) if self._value(field) else Role.MUTED(_OPEN)

    def _set(self, field: str, value: str) -> Screen:
        try:
            self.lab.set_field(self._seat, field, single_line(value))
        except InputError as error:
            raise InputError(str(error).removeprefix(f"side {'AB'[self._seat]}: ")) from None
        return self.refresh()

    def _ask(self, field: str) -> Screen:
        listed, guide = self.lab.mode.fields[field], self._guide(field)
        if not listed or listed[0].isdecimal() or guide.combines:
            return self._prompt(field)
        options: list[tuple[str, str, ScreenFactory]] = [
            (value, guide.notes.get(value, ""), partial(self._set, field, value))
            for value in listed
        ]
        if guide.example:
            options.append(("Your own", f"such as {guide.example}", partial(self._prompt, field)))
        if self.lab.mode.lab.averages_open_fields:
            options.append(("Leave it open", "as an opponent's", partial(self._set, field, "")))
        title = f"{self.title}'s {self._label(field)}"
        return pick(self.app, title, options, self._value(field), lambda: self, self.help)

    def _prompt(self, field: str) -> Screen:
        listed, guide = self.lab.mode.fields[field], self._guide(field)
        about = [f"Now: {self._value(field) or _OPEN}."]
        if guide.example:
            about.append(f"For example: {guide.example}.")
        if guide.combines:
            about.append(f"The {field} are {', '.join(listed)}.")
        elif listed and listed[0].isdecimal():
            about.append(f"It runs from {listed[0]} to {listed[-1]}.")
        if self.lab.mode.lab.averages_open_fields or not listed:
            about.append("An empty answer leaves it open.")
        limit = _COMBINED_LIMIT if guide.combines else 40
        accept, label = partial(self._set, field), f"{self._label(field)}:"
        prompt = TextPrompt(
            self.app, self.title, label, accept, lambda: self, " ".join(about), limit=limit
        )
        prompt.help = self.help
        return prompt
