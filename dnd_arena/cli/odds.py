"""`dnd-arena odds`"""

from pathlib import Path

import click

from dnd_arena.cli.options import json_option, matchup_options
from dnd_arena.cli.output import print_json
from dnd_arena.core.text import percent
from dnd_arena.storage.lookup import find_matchup


@click.command("odds")
@matchup_options
@json_option
def command(
    a: str | None, b: str | None, mode: str, variant: str | None, units: Path | None, as_json: bool
) -> None:
    """The exact chances that side A beats side B."""
    odds = find_matchup(a, b, mode, variant, units).odds()
    if as_json:
        print_json(odds)
    else:
        print(f"A wins {percent(odds.win)}, B wins {percent(odds.loss)}, draw {percent(odds.draw)}")
