"""Choosing a driver, running the game on it, and leaving cleanly however it ends."""

import math
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from dnd_arena.app.main_menu import MainMenu
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.files import shown_path
from dnd_arena.core.glyphs import encodable
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.text import Role, printable
from dnd_arena.storage.store import Store
from dnd_arena.ui.app import App
from dnd_arena.ui.fullscreen import FullScreen
from dnd_arena.ui.machine import StateMachine
from dnd_arena.ui.screen import Exit, Screen
from dnd_arena.ui.settings import DisplayOptions
from dnd_arena.ui.terminal.drivers import Driver, NoDriverError, choose_driver


def play(
    display: DisplayOptions,
    seed: str | None = None,
    content: Sequence[Path] = (),
) -> None:
    given = None if seed is None else Seed.given_or_drawn(seed)
    run(display, opening_screen, given, content)


def view(display: DisplayOptions, match: AnyMatch) -> None:
    from dnd_arena.ui.match.viewer import Viewer

    run(display, lambda app: Viewer(app, match, lambda: Exit(app)))


def opening_screen(app: App) -> Screen:
    """Reopen the match that was on the screen when the game last ended, or else the main menu."""
    if (bookmark := app.bookmark) is None:
        return MainMenu(app)
    from dnd_arena.ui.match.resuming import resume

    try:
        return resume(app, bookmark, lambda: MainMenu(app))
    except InputError as error:
        app.set_bookmark(None)
        return MainMenu(app).saying(Role.WARNING(f"The last match cannot be resumed: {error}"))


def run(
    display: DisplayOptions,
    first: Callable[[App], Screen],
    seed: Seed | None = None,
    content: Sequence[Path] = (),
) -> None:
    """Opens the save file and the terminal, and plays from the first screen until the end."""
    driver = _driver_for(display)
    display = replace(display, plain=driver is None)
    if not sys.stdout.isatty():
        display = replace(display, speed=math.inf)
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _terminate)
    with closing(Store()) as store:
        encoding = _encoding(display, driver)
        display = replace(display, ascii_only=encodable("█", encoding) != "█")
        app = App(store, display, seed, content)
        with app.on_exit:
            _drive(app, first, driver, encoding)


def _drive(app: App, first: Callable[[App], Screen], driver: Driver | None, encoding: str) -> None:
    """Runs the screens. At the end it reports any crash, and saves what is still unsaved."""
    machine = None
    try:
        machine = StateMachine(app, first(app), lambda: MainMenu(app))
        if driver is None:
            from dnd_arena.ui.plain import run_plain

            run_plain(machine, encoding)
        else:
            FullScreen(machine, driver, encoding).run()
    except EOFError:
        pass
    except InputError:
        raise
    except Exception as error:
        if driver is not None and not sys.stdout.isatty():
            _silence()  # the terminal hung up, and there is nothing left to restore
            return
        explanation = report_crash(error, app, machine.screen if machine else None)
        sys.exit("\n".join(map(printable, f"dnd-arena: {explanation}".splitlines())))
    finally:
        app.store.finish_writing()
        lost = app.store.unsaved_changes and not app.store.save_again()
        notices = (machine or app).take_notices()  # the game ended before it could show them
        if lost:
            notices.append(f"The latest play was not saved. {app.store.failure}")
        for notice in notices:
            with suppress(OSError):
                print(f"dnd-arena: {printable(notice)}", file=sys.stderr)


def _terminate(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the clean-up short
    sys.exit(128 + number)


def _silence() -> None:
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _driver_for(display: DisplayOptions) -> Driver | None:
    """Return the driver for this terminal, or None for plain mode."""
    if display.plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return None
    try:
        return choose_driver(display.driver)
    except NoDriverError as error:
        if display.driver:
            raise InputError(f"{error}; try --plain") from None
        print(f"dnd-arena: {error}, so this is plain mode.", file=sys.stderr)
        return None


def _encoding(display: DisplayOptions, driver: Driver | None) -> str:
    # Terminals from before colour are from before Unicode too, whatever the locale says.
    ancient = driver is not None and os.environ.get("TERM", "").startswith(("vt52", "vt1", "wy"))
    return "ascii" if display.ascii_only or ancient else sys.stdout.encoding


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
