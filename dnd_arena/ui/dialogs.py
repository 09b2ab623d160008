"""Small screens that ask one thing or say one thing."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import NAME_LIMIT, Role, Text, printable
from dnd_arena.core.typeset import fit
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command, Guard, scrolling
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    Centre,
    Clickable,
    Content,
    GridOrPlain,
    Lines,
    Page,
    Panel,
    Prompt,
    Row,
    Scroll,
    Widget,
)

_ERASES_TO = {
    "backspace": "left",
    "delete": "right",
    "ctrl-u": "home",
    "ctrl-k": "end",
    "ctrl-w": "word-left",
}
_EVERYWHERE = (
    "A menu entry is chosen by its key, by the arrows (or j and k) and Enter, or by a click. Esc "
    "goes back. PageUp, PageDown and the wheel scroll a log. Ctrl-C quits at any time, and loses "
    "nothing. To select text, hold Shift as you drag, or turn the mouse off in Settings."
)
_IN_A_TEXT_FIELD = (
    "Left, Right, Home and End move in the text. Ctrl-W erases a word, Ctrl-U all before the "
    "caret, and Ctrl-K all after it."
)
_EVERYWHERE_PLAIN = (
    "Each line is one choice or one text. An empty line stands for any key, and shows the whole "
    "screen again. Type esc to go back. The end of input quits, and loses nothing."
)


class LineEditor(NamedTuple):
    text: str = ""
    caret: int = 0

    def after_key(self, key: str) -> "LineEditor":
        if len(key) == 1:
            return self.with_inserted(key)
        if (place := self._place_of(key)) is not None:
            return self._replace(caret=place)
        if (place := self._place_of(_ERASES_TO.get(key, ""))) is not None:
            start, end = sorted((self.caret, place))
            return LineEditor(self.text[:start] + self.text[end:], start)
        return self

    def with_inserted(self, text: str) -> "LineEditor":
        before, after = self.text[: self.caret], self.text[self.caret :]
        return LineEditor(before + text + after, self.caret + len(text))

    def _place_of(self, key: str) -> int | None:
        """Return where a key would move the caret, or None if it is not a key that moves."""
        import wcwidth  # slow to import, and plain mode never edits a line

        before, after = self.text[: self.caret], self.text[self.caret :]
        match key:
            case "left":
                return self.caret - len(next(wcwidth.iter_graphemes_reverse(before), ""))
            case "right":
                return self.caret + len(next(wcwidth.iter_graphemes(after), ""))
            case "home":
                return 0
            case "end":
                return len(self.text)
            case "word-left":
                return self.caret - _first_word_length(before[::-1])
            case "word-right":
                return self.caret + _first_word_length(after)
        return None


def _first_word_length(text: str) -> int:
    """Return the length of the first word, with any spaces before it."""
    return len(re.findall(r"\A\s*\S*", text)[0])


class AnyKeyScreen(Screen):
    """This screen opens `then` at any key. If `guarded`, it ignores an accidental key."""

    harmless = True

    def __init__(self, app: App, then: ScreenFactory, guarded: bool = False) -> None:
        super().__init__(app)
        self.then = then
        self._guarded = guarded

    def commands(self) -> Sequence[Command]:
        return [Command("Enter" if self.app.plain else "Any key", "continue")]

    def risky(self, key: str) -> bool:
        command = self.command_for(key)
        return super().risky(key) if command and command.guard else self._guarded

    def on_other_key(self, key: str) -> Next:
        return self.then()

    def on_other_line(self, text: str) -> Next:
        return self.on_key(text.strip().lower())


class Notice(AnyKeyScreen):
    def __init__(
        self, app: App, title: str, content: Content, then: ScreenFactory, guarded: bool = False
    ) -> None:
        super().__init__(app, then, guarded)
        self.title, self._content = title, content

    def body(self) -> Widget:
        return Clickable(Key("enter"), Centre(Panel("", self._content, "", padding=3)))


class Confirm(Screen):
    """This screen asks a yes-or-no question. If `dangerous`, it ignores an accidental y."""

    harmless = True

    def __init__(
        self,
        app: App,
        title: str,
        content: Content,
        yes: ScreenFactory,
        no: ScreenFactory,
        dangerous: bool = True,
    ) -> None:
        super().__init__(app)
        self.title, self._content = title, content
        self._yes, self._no, self._dangerous = yes, no, dangerous

    def body(self) -> Widget:
        buttons = (
            Clickable(Key(key), Lines((Role.KEY(f"{key}."), f" {word}"), align="^"))
            for key, word in (("y", "Yes"), ("n", "No"))
        )
        role = Role.WARNING if self._dangerous else Role.FRAME
        return Centre(
            Panel("", self._content, "", GridOrPlain(Row(*buttons)), "", role=role, padding=3)
        )

    def commands(self) -> Sequence[Command]:
        guard = Guard.RISKY if self._dangerous else Guard.FINAL
        return [
            Command("y", "yes", self._yes, words=["yes"], guard=guard),
            Command("n", "no", self._no, also="esc", words=["no"]),
        ]

    def on_other_key(self, key: str) -> Next:
        raise InputError("answer y or n")


def edited(text: str, key: str) -> str:
    """Return the text after one more key, for a field whose caret is always at the end."""
    return LineEditor(text, len(text)).after_key(key).text


class TextPrompt(Screen):
    """This screen asks for one line of text, and passes it to `accept`.

    An empty answer gives `default`. If `accept` raises InputError, the text stays to be corrected.
    """

    keeps_case = True

    def __init__(
        self,
        app: App,
        title: str,
        label: str,
        accept: Callable[[str], Screen],
        back: ScreenFactory,
        about: "Content | None" = None,
        default: str = "",
        limit: int = NAME_LIMIT,
    ) -> None:
        super().__init__(app)
        self.title, self._label, self._about = title, label, about
        self._accept, self._back = accept, back
        self._default, self._limit = default, limit
        self._line = LineEditor()

    def body(self) -> Widget:
        text, caret = self._line
        prompt = Prompt(Role.KEY(self._label), text, 1 if self._limit <= 60 else 4, caret)
        about = () if self._about is None else (self._about, "")
        note = f"Enter alone: {self._default}" if self._default else ""
        return Centre(Panel("", *about, prompt, "", note=note, padding=3), width=70)

    def commands(self) -> Sequence[Command]:
        return [
            Command("Enter", "accept", lambda: self._submit(self._line.text), only="keys"),
            Command("Esc", "cancel", self._back, only="keys"),
            Command("esc", "cancel", only="lines"),
        ]

    def on_other_key(self, key: str) -> Next:
        return self._change(self._line.after_key(key))

    def on_paste(self, text: str) -> Next:
        return self._change(self._line.with_inserted(printable(" ".join(text.split()))))

    def on_other_line(self, text: str) -> Next:
        # Only this one word cancels, since "back" or "escape" could be a name.
        return self._back() if text.strip().lower() == "esc" else self._submit(text)

    def _submit(self, text: str) -> Screen:
        return self._accept(text if text.strip() else self._default)

    def _change(self, line: LineEditor) -> Next:
        if len(line.text) > self._limit:
            raise InputError(f"the limit is {self._limit:,} characters")
        self._line, self.typing = line, bool(line.text)
        return None


class Help(Screen):
    """This screen lists the keys of another screen, and then that screen's help text."""

    harmless = True

    def __init__(self, subject: Screen) -> None:
        super().__init__(subject.app)
        self.subject = subject
        self.title = f"Help: {subject.title}"
        self.scroll = self._scroll = Scroll()
        # An online match does not wait, so it goes on behind the help and keeps its status line.
        self.polls = subject.polls

    def status(self) -> Text:
        return self.subject.status() if self.polls else ""

    def delay(self) -> float | None:
        return self.subject.delay() if self.polls else None

    def on_tick(self) -> Next:
        return self.subject.on_tick()

    def on_poll(self) -> Next:
        return self.subject.on_poll()

    def body(self) -> Widget:
        plain, subject = self.app.plain, self.subject
        hints = [*subject.hints(), *subject.copy_hints()]
        size = max((len(hint.key) for hint in hints), default=0) + 2
        lines: list[Text] = [Role.TITLE("Keys")]
        lines += [(fit(Role.KEY(hint.key), size), hint.label) for hint in hints]
        if subject.keeps_case and not plain:
            lines.append(_IN_A_TEXT_FIELD)
        lines.append("")
        for paragraph in subject.help:
            heading = paragraph.startswith("# ")
            lines += [Role.TITLE(paragraph[2:])] if heading else [paragraph, ""]
        lines += [Role.TITLE("On every screen"), _EVERYWHERE_PLAIN if plain else _EVERYWHERE]
        return Panel(Page(lines, self._scroll))

    def commands(self) -> Sequence[Command]:
        leave = Command("Enter" if self.app.plain else "Esc", "back")
        return [*scrolling(self._scroll, "next page"), leave]

    def on_other_key(self, key: str) -> Next:
        return self.subject

    def on_line(self, text: str) -> Next:
        return self.subject
