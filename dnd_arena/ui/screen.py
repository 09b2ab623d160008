"""The base class of screens. A screen knows no terminal and never sleeps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeAlias, cast

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.core.text import Text
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command, Guard, Hint, hints_of, key_named
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.terminal.inputs import NAMED_KEYS
from dnd_arena.ui.widgets import Column, Scroll, Widget

_LOOKING_KEYS = {*NAMED_KEYS, *"+-=_[]<>,."} - {"enter", "delete"}


class Screen(ABC):
    """A screen is one state of the game's interface. A subclass gives `body` and `commands`.

    Each `on_` method returns the next screen, or None to stay. An InputError raised in one is
    shown as the message, and the screen stays.
    """

    title = ""
    help: Sequence[str] = ()  # paragraphs for `?`; one that starts "# " is a heading
    message: Text = ""  # shown until the next input
    scroll: Scroll | None = None  # what the wheel, PageUp and PageDown move
    background: IncrementalTask[Any] | None = None  # worked on between keys until it is done
    fills_window = False  # it can use more than 100 columns and 32 rows
    wraps_status = False  # a status too long for its line covers the body, and is not cut short
    keeps_case = False  # keys arrive as they were pressed, not in lower case
    typing = False  # text is being typed, so `?` is part of it
    polls = False  # `on_poll` is to be called many times a second
    harmless = False  # whatever a key does here can be undone
    covers = False  # it hides another screen, of which nothing new may be shown yet
    copy_key = "c"  # copies `copyable()`, if there is any

    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def body(self) -> Widget:
        """Return what to show. It gets at least 80 columns and 21 rows."""

    def status(self) -> Text:
        """Return the line above the hint row."""
        return ""

    def commands(self) -> Sequence[Command]:
        """Return what the player can do now, in the order of the hint row."""
        return ()

    def hints(self) -> Sequence[Hint]:
        return hints_of(self.commands(), self.app.plain)

    def copy_hints(self) -> list[Hint]:
        return [Hint(self.copy_key, "copy")] if self.copyable() and not self.app.plain else []

    def command_for(self, key: str) -> Command | None:
        """Return the command that pressing the key runs, if there is one."""
        return next((c for c in self.commands() if c.only != "lines" and c.takes(key)), None)

    def copyable(self) -> str:
        """Return text for `copy_key` to put on the clipboard, such as a fight code."""
        return ""

    def is_final(self, key: str) -> bool:
        """Return whether the key makes a choice that cannot be undone, and so must not double.

        Unless its command has a guard, any key is final that does more than move, look or go back.
        """
        if (command := self.command_for(key)) and command.guard:
            return command.guard is not Guard.HARMLESS
        if self.keeps_case:
            return key == "enter"
        return not self.harmless and key not in _LOOKING_KEYS

    def risky(self, key: str) -> bool:
        """Return whether the key is so dangerous that it must not be pasted or typed ahead."""
        command = self.command_for(key)
        return command is not None and command.guard is Guard.RISKY

    def delay(self) -> float | None:
        """Return the seconds between calls of `on_tick`: None for never, 0 for between keys."""
        return self.background.delay() if self.background else None

    def waiting(self) -> bool:
        """Return whether it is waiting for a server, so that a script's next line must wait too."""
        return False

    def on_key(self, key: str) -> "Next":
        command = self.command_for(key)
        return cast(Next, command.run(key)) if command else self.on_other_key(key)

    def on_line(self, text: str) -> "Next":
        key = key_named(text) or ""
        for command in self.commands():
            if command.only != "keys" and command.takes_word(text):
                return cast(Next, command.run())
            if command.only != "keys" and command.takes(key):
                return cast(Next, command.run(key)) if command.only else self.on_key(key)
        return self.on_other_line(text)

    def on_other_key(self, key: str) -> "Next":
        """Handle a key that no command takes, such as a letter of typed text."""
        return None

    def on_other_line(self, text: str) -> "Next":
        """Handle a line of plain mode that no command takes."""
        key = key_named(text)
        if key and not self.command_for(key):
            return self.on_key(key)
        if text.strip():
            raise InputError(f"{quoted(text)} is not a choice here; ? shows help")
        return None

    def on_paste(self, text: str) -> "Next":
        return None

    def on_point(self, target: object, right: bool) -> "Next":
        """Handle a click on something that a widget made clickable, such as a square."""
        return None

    def on_drag(self, dx: int, dy: int) -> "Next":
        return None

    def on_wheel(self, steps: int) -> "Next":
        if self.scroll is not None:
            self.scroll.move(3 * steps)
        return None

    def on_tick(self) -> "Next":
        if self.background:
            self.background.work()
        return None

    def on_poll(self) -> "Next":
        return None

    def with_help(self, paragraphs: Sequence[str]) -> Self:
        self.help = paragraphs
        return self

    def saying(self, message: Text) -> "Screen":
        self.message = message
        return self


class Exit(Screen):
    """A screen returns an Exit to end the game."""

    def body(self) -> Widget:
        return Column()


Next: TypeAlias = Screen | None
# Makes a screen when it is needed, so that it shows the save file as it then stands.
ScreenFactory: TypeAlias = Callable[[], Screen]
