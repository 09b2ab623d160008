"""Choosing one of a list, in the Lab."""

from collections.abc import Sequence

from dnd_arena.core.text import Role
from dnd_arena.ui.app import App
from dnd_arena.ui.menus import Entry, Picker
from dnd_arena.ui.screen import ScreenFactory


def pick(
    app: App,
    title: str,
    options: Sequence[tuple[str, str, ScreenFactory]],
    current: str,
    back: ScreenFactory,
    help: Sequence[str],
) -> Picker:
    """Each option is a label, a note and where it leads."""
    entries = [Entry("", label, action, [Role.MUTED(note)]) for label, note, action in options]
    return Picker(app, title, entries, back, help, current)
