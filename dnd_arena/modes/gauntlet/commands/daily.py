"""The command `dnd-arena daily`."""

from typing import Any

import click

from dnd_arena.cli.options import display_options
from dnd_arena.ui.settings import DisplayOptions


@click.command("daily")
@display_options
def command(**display: Any) -> None:
    """Play today's Gauntlet: the same run for everyone, until midnight UTC."""
    from dnd_arena.app.launch import run
    from dnd_arena.modes.gauntlet.screens.menu import open_daily

    run(DisplayOptions(**display), open_daily)
