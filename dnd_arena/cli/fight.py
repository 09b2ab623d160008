"""`dnd-arena fight`"""

from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.lab_output import print_note
from dnd_arena.cli.options import (
    FILE_PATH,
    display_options,
    json_option,
    matchup_options,
    seed_option,
)
from dnd_arena.cli.output import rules_option, show_match
from dnd_arena.core.dice import Seed
from dnd_arena.core.files import check_output, write_file
from dnd_arena.core.matchup import GivenSide
from dnd_arena.core.record import write_record
from dnd_arena.storage.lookup import find_matchup
from dnd_arena.storage.replays import match_under
from dnd_arena.storage.store import store_that_warns
from dnd_arena.ui.settings import DisplayOptions


@click.command("fight")
@matchup_options
@seed_option
@rules_option
@click.option(
    "--save",
    metavar="FILE",
    type=FILE_PATH,
    help="Write the record to a file. Only another record is replaced.",
)
@json_option
@display_options
def command(
    a: GivenSide,
    b: GivenSide,
    mode: str,
    variant: str | None,
    content: tuple[Path, ...],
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
    matchup = find_matchup(a, b, mode, variant, content)
    drawn = Seed.given_or_drawn(seed)
    with store_that_warns() as store:
        version = rules or matchup.rules_version(drawn)
        match, from_replays, note = match_under(store, matchup, drawn, version)
        if save is not None:
            write_file(save, write_record(match))
        if not from_replays:
            store.matches.add(match)
    again = None if from_replays else matchup.command(drawn)
    show_match(match, as_json, DisplayOptions(**display), again)
    if note:
        print_note(note)
