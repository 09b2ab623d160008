"""The commands `dnd-arena challenge` and `dnd-arena race`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.options import FILE_PATH, content_option, display_options
from dnd_arena.core.errors import InputError
from dnd_arena.core.files import shown_path
from dnd_arena.modes import match_from_file
from dnd_arena.ui.settings import DisplayOptions


@click.command("challenge")
@click.argument("file", type=FILE_PATH)
def challenge_command(file: Path) -> None:
    """Print the challenge code of a finished Gauntlet run.

    Export its record from Replays, or write one with: fight --mode gauntlet --save FILE
    """
    from dnd_arena.modes.gauntlet.challenges.runs import shared_run

    match = match_from_file(file)
    if (mode := match.rules.name) != "gauntlet":
        raise InputError(
            f"{shown_path(file)} is a record of {mode}; challenge takes a Gauntlet run"
        )
    print(shared_run(match).code)


@click.command("race")
@click.argument("words", metavar="CODE", nargs=-1, required=True)
@content_option
@display_options
def race_command(words: tuple[str, ...], content: tuple[Path, ...], **display: Any) -> None:
    """Play the Gauntlet run or the puzzle that a friend's code holds.

    You need not trim what was copied along with the code.
    """
    from dnd_arena.app.launch import run
    from dnd_arena.modes.gauntlet.screens.menu import open_race

    run(DisplayOptions(**display), partial(open_race, " ".join(words)), content=content)
