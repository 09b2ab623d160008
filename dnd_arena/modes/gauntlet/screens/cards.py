"""The base of screens that offer a few cards side by side: schools, foes, talents and so on."""

from abc import abstractmethod
from collections.abc import Sequence

from dnd_arena.core.fields import fold_name
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.screen import Next, Screen
from dnd_arena.ui.widgets import Clickable, Column, Content, Lines, Panel, Row, Widget

_STEPS = dict.fromkeys(("left", "up", "k", "backtab"), -1)
_STEPS |= dict.fromkeys(("right", "down", "j", "tab"), 1)
_MOST_SHOWN = 4


class CardScreen(RunScreen):
    """A number, an arrow or a click points at a card, and Enter or a second click takes it.

    Plain mode prints every card in full, so there a number takes its card at once.
    """

    verb = "choose"
    leaving = "menu"
    takes_for_good = True  # whether taking a card cannot be undone

    def __init__(self, run: Run, names: Sequence[str]) -> None:
        super().__init__(run)
        self.names, self.cursor = names, 0

    @abstractmethod
    def take(self, place: int) -> Screen: ...

    def leave(self) -> Screen:
        return self.run.menu(self)

    def other_commands(self) -> Sequence[Command]:
        return ()

    def cards(
        self,
        contents: Sequence[Content],
        notes: Sequence[Text] = (),
        widths: Sequence[int | None] = (),
    ) -> Widget:
        """Returns a row of numbered cards, which pages sideways if there are too many to fit."""

        def card(place: int) -> Widget:
            chosen = place == self.cursor
            title = (Role.SELECTED if chosen else Role.TITLE)(f"{place + 1}. {self.names[place]}")
            note = notes[place] if notes else ""
            role = Role.KEY if chosen else Role.FRAME
            return Clickable(place, Panel(contents[place], title=title, note=note, role=role))

        places = range(len(contents))
        if self.app.plain or len(places) <= _MOST_SHOWN:
            return Row(*map(card, places), widths=widths)
        first = min(self.cursor // _MOST_SHOWN * _MOST_SHOWN, len(places) - _MOST_SHOWN)
        after = len(places) - first - _MOST_SHOWN
        more = Row(
            Clickable(first - 1, Lines(Role.KEY(f" ◄ {first} more"))) if first else "",
            Clickable(first + _MOST_SHOWN, Lines(Role.KEY(f"{after} more ► "), align=">"))
            if after
            else "",
        )
        return Column(Row(*map(card, places[first : first + _MOST_SHOWN]), widths=widths), more)

    def commands(self) -> Sequence[Command]:
        count = len(self.names)
        numbers = {str(place + 1): place for place in range(count)}
        typed = f"1-{count}" if count > 1 else "1"
        guard = Guard.FINAL if self.takes_for_good else Guard.HARMLESS
        return [
            Command("←→", "look" * (count > 1), self._step, values=_STEPS, only="keys"),
            Command("Enter", self.verb, lambda: self.take(self.cursor), guard=guard, only="keys"),
            Command("", "", self._point, values=numbers, guard=Guard.HARMLESS, only="keys"),
            Command(typed, self.verb, self.take, values=numbers, only="lines"),
            *self.other_commands(),
            Command("Esc", self.leaving, self.leave, words=["q", "quit"]),
        ]

    def _step(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.names)

    def _point(self, place: int) -> None:
        self.cursor = place

    def on_point(self, target: object, right: bool) -> Next:
        assert isinstance(target, int)
        if target == self.cursor and not right:
            return self.take(target)
        self.cursor = target
        return None

    def on_other_line(self, text: str) -> Next:
        names = list(map(fold_name, self.names))
        if fold_name(text) in names:
            return self.take(names.index(fold_name(text)))
        return super().on_other_line(text)
