"""The base of screens that offer a few cards side by side: schools, foes, talents and so on."""

from abc import abstractmethod
from collections.abc import Sequence

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name, quoted
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.ui.screen import Hint, Next, Screen, key_named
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

    def __init__(self, run: Run, names: Sequence[str]) -> None:
        super().__init__(run)
        self.names, self.cursor = names, 0

    @abstractmethod
    def take(self, place: int) -> Screen: ...

    def other_hints(self) -> Sequence[Hint]:
        return ()

    def other_key(self, key: str) -> Next:
        return self.run.menu(self) if key == "esc" else None

    def cards(
        self,
        contents: Sequence[Content],
        notes: Sequence[Text] = (),
        widths: Sequence[int | None] = (),
    ) -> Widget:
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

    def hints(self) -> Sequence[Hint]:
        looking = [Hint("←→", "look")] if len(self.names) > 1 else []
        return [*looking, Hint("Enter", self.verb), *self.other_hints(), Hint("Esc", self.leaving)]

    def line_hints(self) -> Sequence[Hint]:
        numbers = f"1-{len(self.names)}" if len(self.names) > 1 else "1"
        return [Hint(numbers, self.verb), *self.other_hints(), Hint("esc", self.leaving)]

    def is_final(self, key: str) -> bool:
        return key == "enter"

    def on_key(self, key: str) -> Next:
        if key == "enter":
            return self.take(self.cursor)
        if key in _STEPS:
            self.cursor = (self.cursor + _STEPS[key]) % len(self.names)
        elif key in map(str, range(1, len(self.names) + 1)):
            self.cursor = int(key) - 1
        else:
            return self.other_key(key)
        return None

    def on_point(self, target: object, right: bool) -> Next:
        assert isinstance(target, int)
        if target == self.cursor and not right:
            return self.take(target)
        self.cursor = target
        return None

    def on_line(self, text: str) -> Next:
        if not text.strip():
            return None
        for place, name in enumerate(self.names):
            if fold_name(text) in (str(place + 1), fold_name(name)):
                return self.take(place)
        key = "esc" if fold_name(text) in ("q", "quit") else key_named(text)
        if key is None or key not in [key_named(hint.key) for hint in self.line_hints()]:
            raise InputError(f"{quoted(text)} is not a choice here; ? shows help")
        return self.other_key(key)
