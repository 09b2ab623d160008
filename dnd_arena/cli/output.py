"""Printing results as JSON, CSV or a report, and showing progress until they are ready."""

import csv
import io
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

import click
import msgspec

from dnd_arena.core.glyphs import encodable
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.record import write_record
from dnd_arena.core.tables import bar
from dnd_arena.core.text import Role, Span, Text, line, printable, sentence, unstyled
from dnd_arena.core.typeset import wrap
from dnd_arena.lab.job import Job, LabError
from dnd_arena.ui.terminal.canvas import Tint
from dnd_arena.ui.terminal.themes import BLACK, WHITE, pen_for

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress


# From B's red to A's blue, among the 256 colours. The two darkest at each end take white ink.
_HEAT = (88, 124, 167, 209, 223, 255, 153, 117, 74, 26, 19)


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


def print_record(match: AnyMatch) -> None:
    sys.stdout.buffer.write(write_record(match))


def print_csv(rows: Sequence[Mapping[str, object]]) -> None:
    """Prints the rows under a header of the first one's keys. None is an empty cell."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _not_a_formula(value) for name, value in row.items()} for row in rows)
    sys.stdout.buffer.write(text.getvalue().encode())


def _not_a_formula(value: object) -> object:
    """Marks text that a spreadsheet would take for a formula, such as the armor +6/+2."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
    return f"'{value}" if is_formula else value


def print_note(text: str) -> None:
    """A line on standard error, after whatever has been printed."""
    sys.stdout.flush()
    print(f"dnd-arena: {printable(text)}", file=sys.stderr)


class Printer:
    """Standard output: styled on a terminal, bare in a pipe."""

    def __init__(self, plain: bool, ascii_only: bool, theme: str | None) -> None:
        self.plain, self._ascii_only, self._theme = plain, ascii_only, theme or "dark"
        self._styled = sys.stdout.isatty() and not plain
        self.width = max(shutil.get_terminal_size().columns, 40) if sys.stdout.isatty() else 80

    def print(self, *lines: Text) -> None:
        """Lines as they are: a table's rows, or a command that must paste whole."""
        for text in lines:
            self._write([(span.text, self._style(span)) for span in line(text)])

    def say(self, *paragraphs: Text, hang: int = 0) -> None:
        self.print(*(row for text in paragraphs for row in wrap(text, self.width, hang)))

    def print_sides(self, job: Job, method: str, sides: Iterable[Text]) -> None:
        self.say((Role.TITLE(job.title), f": {method}"))
        self.say(*sides, hang=3)
        self.print("")

    def warn(self, warning: str, beside_data: bool) -> None:
        """End a report with the warning, if there is one. It stays out of JSON and CSV."""
        if warning and beside_data:
            print_note(warning)
        elif warning:
            self.say("", Role.WARNING(sentence(warning)))

    def print_heat(self, label: Text, cells: Iterable[tuple[str, float | None]]) -> None:
        painted = [(text, self._heat(chance)) for text, chance in cells]
        self._write([(unstyled(label), ""), *painted])

    def encoded(self, text: str, encoding: str) -> str:
        return encodable(printable(text), "ascii" if self._ascii_only else encoding)

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console

        return Console(soft_wrap=True, no_color=True if self._theme == "monochrome" else None)

    def _write(self, pieces: Sequence[tuple[str, str]]) -> None:
        pieces = [(self.encoded(text, sys.stdout.encoding), style) for text, style in pieces]
        if not self._styled:
            print("".join(text for text, _ in pieces).rstrip())
            return
        from rich.text import Text as Styled

        styled = Styled.assemble(*pieces)
        if not any(" on " in style for _, style in pieces):
            styled.rstrip()
        self._console.print(styled)

    def _style(self, span: Span) -> str:
        # The background is not ours to choose here, so keep to the terminal's own eight colours.
        if span.role in (Role.MUTED, Role.FRAME):
            return "dim"
        pen = pen_for(span.role, Tint.NONE, self._theme, 8)
        ink = "" if pen.ink in (None, BLACK, WHITE) else f"color({pen.ink})"
        return f"{ink} bold" if pen.bold else ink

    def _heat(self, chance: float | None) -> str:
        if chance is None:
            return ""
        step = round(chance * (len(_HEAT) - 1))
        ink = 16 if 2 <= step < len(_HEAT) - 2 else 231
        return f"color({ink}) on color({_HEAT[step]})"


class ProgressBar:
    """A progress bar around long work. If the work is cut short, there is time to report first."""

    def __init__(self, printer: Printer, noun: str) -> None:
        self._printer, self._noun = printer, noun
        self._progress: Progress | None = None
        self._cause: KeyboardInterrupt | LabError | None = None

    @property
    def complete(self) -> bool:
        return self._cause is None

    def __enter__(self) -> Self:
        if sys.stderr.isatty() and not self._printer.plain:
            from rich.console import Console
            from rich.progress import Progress, TextColumn, TimeRemainingColumn

            columns = TextColumn("{task.description}", markup=False), TimeRemainingColumn()
            console = Console(stderr=True, no_color=True)
            if console.is_interactive:
                self._progress = Progress(
                    *columns,
                    console=console,
                    transient=True,
                    redirect_stdout=False,
                    redirect_stderr=False,
                )
                self._task = self._progress.add_task("Starting", total=None)
                self._progress.start()
        return self

    def update(self, done: int, total: int, note: str = "", noun: str = "") -> None:
        if self._progress is not None:
            noun = noun or self._noun
            text = f"{unstyled(bar(done, total, 16))} {done:,} of {total:,} {noun}  {note}"
            text = self._printer.encoded(text.rstrip(), sys.stderr.encoding)
            self._progress.update(self._task, description=text, completed=done, total=total)

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if self._progress is not None:
            self._progress.stop()
        if isinstance(error, KeyboardInterrupt | LabError):
            self._cause = error
        return not self.complete

    def finish(self, done: int) -> None:
        """Call after the report. If the work was cut short, it exits with the cause's status."""
        if self._cause is None:
            return
        sys.stdout.flush()
        if isinstance(self._cause, LabError):
            raise click.ClickException(str(self._cause))
        print_note(f"stopped early; {self._noun} finished: {done:,}")
        raise click.Abort
