"""Putting results on standard output."""

import sys

import click
import msgspec

from dnd_arena.core.glyphs import encodable
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.narration import replay_command, transcript
from dnd_arena.core.record import write_record
from dnd_arena.core.text import printable
from dnd_arena.modes import get_mode
from dnd_arena.ui.settings import DisplayOptions

rules_option = click.option(
    "--rules",
    metavar="N",
    type=click.IntRange(min=1),
    help="The version of the mode's rules that the seed is meant for.",
)


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


def print_record(match: AnyMatch) -> None:
    sys.stdout.buffer.write(write_record(match))


def show_match(
    match: AnyMatch, as_json: bool, display: DisplayOptions, command: str | None
) -> None:
    """Print the record or the log, or open the viewer. `command` replays a match with no code."""
    if as_json:
        print_record(match)
        return
    lines = transcript(get_mode(match.rules.name), match)
    if sys.stdout.isatty() and sys.stdin.isatty():
        from dnd_arena.app.launch import view

        view(display, match)
        lines = lines[-1:]
    lines.append(f"Seed: {match.seed.text}")
    if by_code := replay_command(match):
        command = f"{by_code} --rules {match.rules.version}"
    if command:
        lines.append(f"Replay: {command}")
    encoding = "ascii" if display.ascii_only else sys.stdout.encoding
    print("\n".join(encodable(printable(text), encoding) for text in lines))
