"""Setting up a side, with the odds following every change."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.text import Role, Text, single_line
from dnd_arena.reports.odds import outcome_rows, side_lines
from dnd_arena.rulesets.gladiator.gear import ARMORS_BY_NAME, WEAPONS_BY_NAME
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.menus import LETTERS, PICKER_ROWS, Entry, MenuScreen, next_option
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.screens.lab.help import HELP
from dnd_arena.ui.screens.lab.pickers import pick
from dnd_arena.ui.screens.lab.settings import LabSettings
from dnd_arena.ui.screens.lab.steps import odds_steps
from dnd_arena.ui.widgets import Column, Fill, Fixed, Lines, Panel, Paragraphs, Widget

_NO_EFFECT = ("name", "backstory")
_TEXT_LIMIT = 200
_OPEN = "left open"
# Fields that take more than their listed values, with an example.
_OWN = {"weapon": "2d8 19-20/x3", "armor": "+6/+2", "units": "1 goliath, 4 marines"}
_LABELS = {
    "str": "Strength", "dex": "Dexterity", "con": "Constitution", "int": "Intelligence",
    "wis": "Wisdom", "cha": "Charisma", "hp": "Hit points",
}  # fmt: skip
_NOTES = {
    "weapon": {name: f"{item.damage:5} {item.critical}" for name, item in WEAPONS_BY_NAME.items()},
    "armor": {
        name: f"+{item.bonus}" + ("" if item.max_dex is None else f", Max Dex +{item.max_dex}")
        for name, item in ARMORS_BY_NAME.items()
    },
}


class MatchupMenu(MenuScreen):
    """A menu under the bench's two sides and their odds."""

    help = HELP

    def __init__(self, lab: LabSettings, back: ScreenFactory) -> None:
        super().__init__(lab.app, back)
        self.lab = lab
        self.refresh()

    def refresh(self) -> Screen:
        self._odds = IncrementalTask(odds_steps(self.lab.matchup))
        self._odds.work()  # most odds are done at once, and so the bars do not flicker
        return self

    def body(self) -> Widget:
        odds, job = self._odds.value, self.lab.job
        bars = Lines(*outcome_rows(odds)) if odds else Role.MUTED("Working it out...")
        summary = Panel(Fixed(4, Paragraphs(*side_lines(job))), Fixed(3, bars), title=job.title)
        return Column(summary, Panel(Fill(self.menu())))

    def delay(self) -> float | None:
        return self._odds.delay()

    def on_tick(self) -> None:
        self._odds.work()


def _label(field: str) -> str:
    return _LABELS.get(field, field.title())


class SideEditor(MatchupMenu):
    def __init__(self, lab: LabSettings, seat: int, back: ScreenFactory) -> None:
        super().__init__(lab, back)
        self.title = f"Lab: Side {'AB'[seat]}"
        self._seat = seat
        self._fields = [field for field in lab.mode.fields if field not in _NO_EFFECT]

    def entries(self) -> Sequence[Entry]:
        return [
            Entry(key, _label(field), partial(self._ask, field), [self._shown(field)])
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
        listed = self.lab.mode.fields[field]
        if not listed or listed[0].isdecimal() or field == "units" or len(listed) > PICKER_ROWS - 2:
            return self._prompt(field)
        notes = _NOTES.get(field, {})
        options: list[tuple[str, str, ScreenFactory]] = [
            (value, notes.get(value, ""), partial(self._set, field, value)) for value in listed
        ]
        if field in _OWN:
            options.append(("Your own", f"such as {_OWN[field]}", partial(self._prompt, field)))
            options.append(("Leave it open", "as an opponent's", partial(self._set, field, "")))
        title = f"{self.title}'s {_label(field)}"
        return pick(self.app, title, options, self._value(field), lambda: self)

    def _prompt(self, field: str) -> Screen:
        listed = self.lab.mode.fields[field]
        about = [f"Now: {self._value(field) or _OPEN}."]
        if field in _OWN:
            about.append(f"For example: {_OWN[field]}.")
        if field == "units":
            about.append(f"The units are {', '.join(listed)}.")
        elif listed and listed[0].isdecimal():
            about.append(f"It runs from {listed[0]} to {listed[-1]}.")
        if self.lab.mode.name == "arena" or not listed:
            about.append("An empty answer leaves it open.")
        limit = _TEXT_LIMIT if field == "units" else 40
        accept, label = partial(self._set, field), f"{_label(field)}:"
        prompt = TextPrompt(
            self.app, self.title, label, accept, lambda: self, " ".join(about), limit=limit
        )
        prompt.help = HELP
        return prompt
