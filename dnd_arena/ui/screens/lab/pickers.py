"""Choosing one of a list."""

from collections.abc import Sequence

from dnd_arena.core.text import Role
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Way
from dnd_arena.ui.screens.lab.help import HELP
from dnd_arena.ui.screens.menus import LETTERS, Chooser, Entry
from dnd_arena.ui.widgets import Centre, Panel, Widget

MOST_OPTIONS = 18  # that fit the smallest screen


class Picker(Chooser):
    """Each option is a label, a note and where it leads. The cursor starts on the current one."""

    def __init__(
        self,
        game: Game,
        title: str,
        options: Sequence[tuple[str, str, Way]],
        current: str,
        back: Way,
    ) -> None:
        entries = [
            Entry(key, label, action, [Role.MUTED(note)])
            for key, (label, note, action) in zip(LETTERS, options, strict=False)
        ]
        super().__init__(game, title, entries, back, help=HELP)
        labels = [label for label, _, _ in options]
        self.cursor = labels.index(current) if current in labels else 0

    def body(self) -> Widget:
        return Centre(Panel(self.menu(), padding=2))
