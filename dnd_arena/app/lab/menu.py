"""The Lab's menu and its editor of sides. Both show odds that follow every change."""

import re
from collections.abc import Sequence
from functools import partial

from dnd_arena.app.lab.heat_map import HeatMap, pick_axis
from dnd_arena.app.lab.odds import OddsPage
from dnd_arena.app.lab.paste import PasteSide
from dnd_arena.app.lab.settings import LabSettings, lab_modes
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.text import Role, Text, sentence, single_line
from dnd_arena.lab.job import rules_title
from dnd_arena.lab.reports.odds import outcome_rows, side_headings, side_lines
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import (
    LEFT_RIGHT,
    Command,
)
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.menus import LETTERS, Entry, MenuScreen, Picker, next_option, option
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, Fill, Fixed, Lines, Panel, Paragraphs, Widget

_COMBINED_LIMIT = 200
_MENU_HELP = (
    "# The Lab",
    "Set up two sides and see who would win. The chances are worked out exactly from the rules "
    "that the game plays. Only groups of creatures are simulated, and their bars show an interval. "
    "The Lab saves your sides, and changes nothing else.",
    "Odds shows this matchup in full. The heat map shows many at once, as two fields vary. Rules "
    "switches to another mode, which has sides of its own.",
    "# More",
    "The commands dnd-arena simulate and dnd-arena sweep also cover the modes that have no exact "
    "odds, and write JSON, CSV and plots.",
)
_RULES_HELP = (
    "# Rules",
    "Choose the mode, and its variant, that the two sides fight under. These are the modes with "
    "exact odds. The Lab remembers the sides that you set in each.",
)


def _side_help(mode: AnyMode, plain: bool) -> list[str]:
    """Return the help for a side's editor, and for the lists and prompts that it opens."""
    arrows = "" if plain else ", or step through its values with the left and right arrows"
    paragraphs = [
        "# Changing a side",
        f"Choose a field to pick or type its value{arrows}. The odds follow each change. A value "
        "that the rules do not allow is refused, and changes nothing.",
    ]
    if mode.lab.averages_open_fields:
        paragraphs.append(
            "A field that is left open is generated as an opponent's would be, and the odds are "
            "averaged over all that it could be. A side with no level takes the other's."
        )
    examples = [
        f"{name} {guide.example}" for name, guide in mode.lab.guides.items() if guide.example
    ]
    if examples:
        paragraphs.append(f"You can also type your own, such as: {'; '.join(examples)}.")
    return [*paragraphs, *mode.help]


class MatchupMenu(MenuScreen):
    """A menu under the two sides and their odds."""

    harmless = True

    def __init__(self, lab: LabSettings, back: ScreenFactory) -> None:
        super().__init__(lab.app, back)
        self.lab = lab
        self.refresh()

    def refresh(self) -> Screen:
        steps = iter(()) if self.lab.refusal else self.lab.job.matchup().odds_in_steps()
        self.background = self._odds = IncrementalTask(steps)
        self._odds.work()  # most odds are done at once, and so the bars do not flicker
        return self

    def body(self) -> Widget:
        odds, job = self._odds.value, self.lab.job
        bars = Lines(*outcome_rows(odds)) if odds else Role.MUTED("Working it out...")
        if self.lab.refusal:
            bars = Paragraphs(Role.WARNING(sentence(self.lab.refusal)))
        sides = side_lines(job) if self.lab.refusal else side_headings(job)
        summary = Panel(Fixed(4, Paragraphs(*sides)), Fixed(3, bars), title=job.title)
        return Column(summary, Panel(Fill(self.menu())))


class SideEditor(MatchupMenu):
    def __init__(self, lab: LabSettings, seat: int, back: ScreenFactory) -> None:
        super().__init__(lab, back)
        self.title = f"Lab: Side {'AB'[seat]}"
        self.help = _side_help(lab.mode, lab.app.plain)
        self._seat = seat
        self._guide = lab.mode.lab.guide
        self._open = "not set" if lab.mode.lab.pasted else "left open"
        self._fields = [field for field in lab.mode.fields if not self._guide(field).cosmetic]

    def entries(self) -> Sequence[Entry]:
        return [
            Entry(
                key,
                self._label(field),
                partial(self._choose_field_value, field),
                [self._shown(field)],
            )
            for key, field in zip(LETTERS, self._fields, strict=False)
        ]

    def commands(self) -> Sequence[Command]:
        return [
            Command("←→", "change", self._step_field_value, values=LEFT_RIGHT),
            *super().commands(),
        ]

    def _step_field_value(self, step: int) -> Next:
        if self.cursor >= len(self._fields):
            return None
        field = self._fields[self.cursor]
        value, listed = self._value(field), self.lab.mode.fields[field]
        if not listed:
            number = int(value) if re.fullmatch(r"[+-]?[0-9]+", value) else 0
            return self._set(field, str(max(number + step, self._guide(field).lowest)))
        current = next((name for name in listed if fold_name(name) == fold_name(value)), "")
        return self._set(field, next_option(listed, current, step))

    def _label(self, field: str) -> str:
        return self._guide(field).label or field.title()

    def _value(self, field: str) -> str:
        return self.lab.side(self._seat).get(field, "")

    def _shown(self, field: str) -> Text:
        return Role.STRONG(self._value(field)) if self._value(field) else Role.MUTED(self._open)

    def _set(self, field: str, value: str) -> Screen:
        try:
            self.lab.set_field(self._seat, field, single_line(value))
        except InputError as error:
            raise InputError(str(error).removeprefix(f"side {'AB'[self._seat]}: ")) from None
        return self.refresh()

    def _choose_field_value(self, field: str) -> Screen:
        listed, guide = self.lab.mode.fields[field], self._guide(field)
        if not listed or listed[0].isdecimal() or guide.combines:
            return self._prompt_for_field(field)
        options = [
            option(value, partial(self._set, field, value), guide.notes.get(value, ""))
            for value in listed
        ]
        if guide.example:
            options.append(
                option(
                    "Your own", partial(self._prompt_for_field, field), f"such as {guide.example}"
                )
            )
        if self.lab.mode.lab.averages_open_fields:
            options.append(
                option("Leave it open", partial(self._set, field, ""), "as an opponent's")
            )
        title = f"{self.title}'s {self._label(field)}"
        return Picker(self.app, title, options, lambda: self, self.help, self._value(field))

    def _prompt_for_field(self, field: str) -> Screen:
        listed, guide = self.lab.mode.fields[field], self._guide(field)
        about = [f"Now: {self._value(field) or self._open}."]
        if guide.example:
            about.append(f"For example: {guide.example}.")
        if guide.combines and listed:
            about.append(f"The {field} are {', '.join(listed)}.")
        elif listed and listed[0].isdecimal():
            about.append(f"It runs from {listed[0]} to {listed[-1]}.")
        if self.lab.mode.lab.averages_open_fields or not listed:
            about.append("An empty answer leaves it open.")
        limit = _COMBINED_LIMIT if guide.combines else 40
        accept, label = partial(self._set, field), f"{self._label(field)}:"
        return TextPrompt(
            self.app, self.title, label, accept, lambda: self, " ".join(about), limit=limit
        ).with_help(self.help)


def open_menu(app: App, back: ScreenFactory) -> Screen:
    return LabMenu(LabSettings(app), back)


class LabMenu(MatchupMenu):
    title = "Lab"
    help = _MENU_HELP

    def entries(self) -> Sequence[Entry]:
        app, lab, here = self.app, self.lab, self.refresh
        rows: list[tuple[str, str, ScreenFactory, str]] = [
            ("a", "Odds", partial(OddsPage, app, lab.job, here), "in full, with a chart"),
            ("b", "Heat map", partial(HeatMap, lab, here), "the odds as two fields vary"),
            ("c", "Change side A", partial(SideEditor, lab, 0, here), ""),
            ("d", "Change side B", partial(SideEditor, lab, 1, here), ""),
            ("e", "Swap the sides", self._swap, ""),
            ("f", "Rules", self._pick_rules, lab.job.title),
            ("g", "Heat map's rows", partial(pick_axis, lab, 0, here, here), lab.varied[0]),
            ("h", "Heat map's columns", partial(pick_axis, lab, 1, here, here), lab.varied[1]),
        ]
        if pasted := lab.mode.lab.pasted:
            rows += [
                ("l", "Paste side A", partial(self._paste, 0), f"{pasted}, or a file"),
                ("m", "Paste side B", partial(self._paste, 1), ""),
            ]
        if self._gladiator:
            rows.append(("i", "Make A my gladiator", self._take_gladiator, self._gladiator["name"]))
        return [Entry(key, label, action, [Role.MUTED(note)]) for key, label, action, note in rows]

    def refresh(self) -> Screen:
        self._gladiator = self.lab.gladiator()
        return super().refresh()

    def _paste(self, seat: int) -> Screen:
        def show_as_read() -> Screen:
            return OddsPage(self.app, self.lab.job, self.refresh)

        return PasteSide(self.lab, seat, show_as_read, self.refresh)

    def _swap(self) -> Screen:
        self.lab.set_sides(self.lab.side(1), self.lab.side(0))
        return self.refresh()

    def _take_gladiator(self) -> Screen:
        self.lab.set_sides(self._gladiator or {}, self.lab.side(1))
        return self.refresh()

    def _pick_rules(self) -> Screen:
        options = [
            option(rules_title(mode, variant), partial(self._switch, mode.name, variant))
            for mode in lab_modes()
            for variant in mode.variants
        ]
        return Picker(
            self.app, "Lab: Rules", options, lambda: self, _RULES_HELP, self.lab.job.title
        )

    def _switch(self, mode: str, variant: str) -> Screen:
        lab = LabSettings(self.app, mode)
        lab.set_variant(variant)
        self.lab = lab
        return self.refresh()
