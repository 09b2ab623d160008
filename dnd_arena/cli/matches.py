"""The commands `fight` and `replay`, which each show one match."""

import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from dnd_arena.cli.options import (
    FILE_PATH,
    MatchupArguments,
    complete_files,
    display_options,
    json_option,
    matchup_options,
    seed_option,
)
from dnd_arena.cli.output import print_note, print_record
from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError, MismatchError
from dnd_arena.core.files import check_output, write_file
from dnd_arena.core.glyphs import encodable
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.narration import transcript
from dnd_arena.core.progress import progress_lines
from dnd_arena.core.record import write_record
from dnd_arena.core.shell import shell_command
from dnd_arena.core.text import plural, printable
from dnd_arena.modes import get_mode
from dnd_arena.storage.lookup import find_matchup
from dnd_arena.storage.replays import find_match, match_under, names_a_file
from dnd_arena.storage.store import store_that_warns
from dnd_arena.ui.settings import DisplayOptions

_rules_option = click.option(
    "--rules",
    metavar="N",
    type=click.IntRange(min=1),
    help="The version of the mode's rules that the seed is meant for.",
)


@click.command("fight")
@matchup_options
@seed_option
@_rules_option
@click.option(
    "--save",
    metavar="FILE",
    type=FILE_PATH,
    help="Write the record to a file. Only another record is replaced.",
)
@json_option
@display_options
def fight_command(
    given: MatchupArguments,
    seed: str | None,
    rules: int | None,
    save: Path | None,
    as_json: bool,
    **display: Any,
) -> None:
    """Play one match between sides A and B.

    A side is a list such as level=4,weapon=shortsword, a TOML file with the same fields, or `me`
    for your gladiator. Sides left out are drawn from the seed. In a mode with decisions,
    bot=FILE.py:FUNCTION makes your own function the player.
    """
    if save is not None:
        check_output(save, "record")  # now, since a match may take long
    matchup = find_matchup(*given)
    drawn = Seed.given_or_drawn(seed)
    with store_that_warns() as store:
        version = rules or matchup.rules_version(drawn)
        match, from_replays, note = match_under(store, matchup, drawn, version)
        if save is not None:
            write_file(save, write_record(match))
        if not from_replays:
            store.matches.add(match)
    again = None if from_replays else matchup.command(drawn)
    _show_match(match, as_json, DisplayOptions(**display), again)
    if note:
        print_note(note)


@click.command("replay")
@click.argument("source", metavar="SEED|CODE|FILE", shell_complete=complete_files)
@matchup_options
@_rules_option
@click.option(
    "--verify", is_flag=True, help="Check a file against the rules; exit 1 if it differs."
)
@json_option
@display_options
def replay_command(
    given: MatchupArguments,
    source: str,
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
    matchup = find_matchup(*given)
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
    _show_match(match, as_json, DisplayOptions(**display), again)
    if note:
        print_note(note)


def _show_match(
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
    if code := fight_code(match):
        command = f"dnd-arena replay {code} --rules {match.rules.version}"
    if command:
        lines.append(f"Replay: {command}")
    encoding = "ascii" if display.ascii_only else sys.stdout.encoding
    print("\n".join(encodable(printable(text), encoding) for text in lines))
