"""`dnd-arena replay`"""

import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from dnd_arena.cli import completion
from dnd_arena.cli.lab_output import print_note
from dnd_arena.cli.options import display_options, json_option, matchup_options
from dnd_arena.cli.output import print_record, rules_option, show_match
from dnd_arena.core.errors import InputError, MismatchError
from dnd_arena.core.matchup import GivenSide
from dnd_arena.core.progress import progress_lines
from dnd_arena.core.replay_source import names_a_file
from dnd_arena.core.shell import shell_command
from dnd_arena.core.text import plural, printable
from dnd_arena.storage.lookup import find_matchup
from dnd_arena.storage.replays import find_match
from dnd_arena.storage.store import store_that_warns
from dnd_arena.ui.settings import DisplayOptions


@click.command("replay")
@click.argument("source", metavar="SEED|CODE|FILE", shell_complete=completion.files)
@matchup_options
@rules_option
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
    content: tuple[Path, ...],
    rules: int | None,
    verify: bool,
    as_json: bool,
    **display: Any,
) -> None:
    """Show a match again, from its seed, code or record file.

    A seed gives what `fight A B --seed` gave. With no sides, it also finds its match in Replays.
    """
    is_file = names_a_file(source)
    if verify and not is_file:
        raise InputError("--verify needs a record file, such as fight --save writes")
    matchup = find_matchup(a, b, mode, variant, content)
    any_mode = click.get_current_context().get_parameter_source("mode") is ParameterSource.DEFAULT
    try:
        with store_that_warns() as store, progress_lines(print_note):
            match, from_replays, note = find_match(store, source, matchup, rules, any_mode)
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
    if is_file:
        again = shell_command(["dnd-arena", "replay", source, "--rules", str(match.rules.version)])
    else:
        again = "" if from_replays else matchup.command(match.seed)
    show_match(match, as_json, DisplayOptions(**display), again)
    if note:
        print_note(note)
