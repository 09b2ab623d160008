"""The report that an uncaught exception leaves."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from dnd_arena.core.files import shown_path
from dnd_arena.ui.app import App
from dnd_arena.ui.screen import Screen


def report_crash(error: Exception, app: App, screen: Screen | None) -> str:
    """Write the report, and return what to tell the player."""
    import tempfile
    import traceback

    with suppress(Exception):  # or a match that crashes its screen would do so at every start
        app.set_bookmark(None)
    # Not the career's drawn seed, which stays secret while the character lives.
    report = "\n".join(
        [
            f"seed: {app.seed.text if app.seed else 'none given'}",
            f"seed of the latest match: {app.match_seed.text if app.match_seed else 'none'}",
            f"screen: {type(screen).__name__}",
            f"python: {sys.version} on {sys.platform}, TERM={os.environ.get('TERM')}",
            "",
            *traceback.format_exception(error),
        ]
    )
    name = f"crash-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.txt"
    for folder in (app.store.folder, Path(tempfile.gettempdir())):
        try:
            with (folder / name).open("x", encoding="utf-8", errors="replace") as file:
                file.write(report)
        except OSError:
            continue
        return (
            f"the game failed ({type(error).__name__}); a report is in {shown_path(folder / name)}"
        )
    return f"the game failed, and no report could be written:\n{report}"
