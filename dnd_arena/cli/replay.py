"""`dnd-arena replay`"""

import sys
from pathlib import Path
from typing import Any

import click

from dnd_arena.cli import completion
from dnd_arena.cli.lab_output import print_note
from dnd_arena.cli.options import display_options, json_option, matchup_options
from dnd_arena.cli.output import print_record, show_match
from dnd_arena.core.errors import InputError, MismatchError
from dnd_arena.core.matchup import GivenSide
from dnd_arena.core.progress import progress_lines
from dnd_arena.core.replay_source import names_a_file
from dnd_arena.core.shell import shell_command
from dnd_arena.core.text import plural, printable
from dnd_arena.storage.lookup import find_match, find_matchup
from dnd_arena.ui.settings import DisplayOptions


@click.command("replay")
@click.argument("source", metavar="SEED|CODE|FILE", shell_complete=completion.files)
@matchup_options
@click.option(
    "--verify", is_flag=True, help="Check a file against the rules; exit 1 if it differs."
)
@json_option
@display_options
def command(
    source: str,
    a: GivenSide,
    b: GivenSide,
    mode: str,
    variant: str | None,
    units: Path | None,
    content: tuple[Path, ...],
    verify: bool,
    as_json: bool,
    **display: Any,
) -> None:
    """Show a match again, from its seed, code or record file.

    A seed gives what `fight A B --seed` gave.
    """
    is_file = names_a_file(source)
    if verify and not is_file:
        raise InputError("--verify needs a record file, such as fight --save writes")
    matchup = find_matchup(a, b, mode, variant, units, content)
    try:
        with progress_lines(print_note):
            match = find_match(source, matchup)
    except MismatchError as error:
        if verify:
            raise click.ClickException(str(error)) from None
        raise
    if verify:
        verified = (
            f"{printable(source)} is true to the rules: {plural(len(match.events), 'event')}."
        )
        print(verified, file=sys.stderr if as_json else sys.stdout)
        if as_json:
            print_record(match)
        return
    again = (
        shell_command(["dnd-arena", "replay", source]) if is_file else matchup.command(match.seed)
    )
    show_match(match, as_json, DisplayOptions(**display), again)
