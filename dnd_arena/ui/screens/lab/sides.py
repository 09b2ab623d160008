"""Setting up a side, with the odds following every change."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold
from dnd_arena.core.text import Role, Text, tidy
from dnd_arena.rulesets.arena.gear import ARMORS_BY_NAME, WEAPONS_BY_NAME
from dnd_arena.ui.screen import Hint, Next, Screen, Way
from dnd_arena.ui.screens.dialogs import TextPrompt
from dnd_arena.ui.screens.lab.bench import Bench
from dnd_arena.ui.screens.lab.help import HELP
from dnd_arena.ui.screens.lab.pickers import MOST_OPTIONS, Picker
from dnd_arena.ui.screens.lab.reports import outcome_rows, side_lines
from dnd_arena.ui.screens.lab.working import Working, odds_steps
from dnd_arena.ui.screens.menus import LETTERS, Entry, MenuScreen
from dnd_arena.ui.widgets import Column, Fill, Fixed, Lines, Panel, Widget, Words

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


class BenchMenu(MenuScreen):
    """A menu under the bench's two sides and their odds."""

    help = HELP

    def __init__(self, bench: Bench, back: Way) -> None:
        super().__init__(bench.game, back)
        self.bench = bench
        self.refresh()

    def refresh(self) -> Screen:
        self._odds = Working(odds_steps(self.bench.matchup))
        self._odds.work()  # most odds are done at once, and so the bars do not flicker
        return self

    def body(self) -> Widget:
        odds, job = self._odds.value, self.bench.job
        bars = Lines(*outcome_rows(odds)) if odds else Role.MUTED("Working it out...")
        summary = Panel(Fixed(4, Words(*side_lines(job))), Fixed(3, bars), title=job.title)
        return Column(summary, Panel(Fill(self.menu())))

    def delay(self) -> float | None:
        return self._odds.delay()

    def on_tick(self) -> None:
        self._odds.work()


def _label(field: str) -> str:
    return _LABELS.get(field, field.title())


class SideEditor(BenchMenu):
    def __init__(self, bench: Bench, seat: int, back: Way) -> None:
        super().__init__(bench, back)
        self.title = f"Lab: Side {'AB'[seat]}"
        self._seat = seat
        self._fields = [field for field in bench.mode.fields if field not in _NO_EFFECT]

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
        value, listed = self._value(field), self.bench.mode.fields[field]
        if not listed:
            return self._set(field, str(max(int(value if value.isdecimal() else 0) + step, 1)))
        folded = [fold(name) for name in listed]
        place = folded.index(fold(value)) + step if fold(value) in folded else min(step, 0)
        return self._set(field, listed[place % len(listed)])

    def _value(self, field: str) -> str:
        return self.bench.side(self._seat).get(field, "")

    def _shown(self, field: str) -> Text:
        return Role.STRONG(self._value(field)) if self._value(field) else Role.MUTED(_OPEN)

    def _set(self, field: str, value: str) -> Screen:
        try:
            self.bench.set_field(self._seat, field, tidy(value))
        except InputError as error:
            raise InputError(str(error).removeprefix(f"side {'AB'[self._seat]}: ")) from None
        return self.refresh()

    def _ask(self, field: str) -> Screen:
        listed = self.bench.mode.fields[field]
        if (
            not listed
            or listed[0].isdecimal()
            or field == "units"
            or len(listed) > MOST_OPTIONS - 2
        ):
            return self._prompt(field)
        notes = _NOTES.get(field, {})
        options: list[tuple[str, str, Way]] = [
            (value, notes.get(value, ""), partial(self._set, field, value)) for value in listed
        ]
        if field in _OWN:
            options.append(("Your own", f"such as {_OWN[field]}", partial(self._prompt, field)))
            options.append(("Leave it open", "as an opponent's", partial(self._set, field, "")))
        title = f"{self.title}'s {_label(field)}"
        return Picker(self.game, title, options, self._value(field), lambda: self)

    def _prompt(self, field: str) -> Screen:
        listed = self.bench.mode.fields[field]
        about = [f"Now: {self._value(field) or _OPEN}."]
        if field in _OWN:
            about.append(f"For example: {_OWN[field]}.")
        if field == "units":
            about.append(f"The units are {', '.join(listed)}.")
        elif listed and listed[0].isdecimal():
            about.append(f"It runs from {listed[0]} to {listed[-1]}.")
        if self.bench.mode.name == "arena" or not listed:
            about.append("An empty answer leaves it open.")
        limit = _TEXT_LIMIT if field == "units" else 40
        accept, label = partial(self._set, field), f"{_label(field)}:"
        prompt = TextPrompt(
            self.game, self.title, label, accept, lambda: self, " ".join(about), limit=limit
        )
        prompt.help = HELP
        return prompt
