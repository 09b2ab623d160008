"""What all screens share: the save file, the settings, the user's content and this run's flags."""

import math
import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.mode import AnyMode
from dnd_arena.storage.saved import BOOKMARK, SETTINGS, Bookmark, Settings
from dnd_arena.storage.stakes import honour_forfeits
from dnd_arena.storage.store import Store
from dnd_arena.ui.settings import SPEEDS, THEMES, DisplayOptions, stored_speed

if TYPE_CHECKING:
    from dnd_arena.storage.content import ContentFile


class App:
    """An App holds what one run of the game shares. Every screen has it as `self.app`."""

    def __init__(
        self,
        store: Store,
        display: DisplayOptions,
        seed: Seed | None = None,
        content: Sequence[Path] = (),
    ) -> None:
        self.store = store
        honour_forfeits(store)
        self.seed = seed  # from --seed
        self.plain, self._ascii_only = display.plain, display.ascii_only
        self.settings = store.notes.get(SETTINGS) or Settings()
        stored_theme = self.settings.theme if self.settings.theme in THEMES else THEMES[0]
        self.theme = display.theme or ("monochrome" if os.environ.get("NO_COLOR") else stored_theme)
        self.colours = 256  # the terminal's, once a driver has found them
        self.speed = display.speed or stored_speed(self.settings)
        self.match_seed: Seed | None = None  # of the latest match shown, for a crash report
        self.characters_made = 0
        self.on_exit = ExitStack()  # closes what screens leave running, such as a connection
        self._seeds_drawn = 0
        self._seed_given_to: set[str] = set()
        self._notices: list[str] = []
        self._content: tuple[ContentFile, ...] | None = None
        if content:  # a bad file is refused now, not on the way into a match
            self._content = self._read_content(content)

    @property
    def content(self) -> tuple["ContentFile", ...]:
        """Return the content files of the data folder and command line, read on first use."""
        if self._content is None:
            self._content = self._read_content(())
        return self._content

    def mode(self, name: str) -> AnyMode:
        """Return the named mode, with the user's content files applied to it."""
        from dnd_arena.storage.content import mode_with_content

        return mode_with_content(name, self.content)

    def _read_content(self, paths: Sequence[Path]) -> tuple["ContentFile", ...]:
        from dnd_arena.storage.content import check_content, read_content, read_folder

        files, self._notices = read_folder(self.store.folder)
        files += read_content(paths)
        flaws = check_content(files)
        self._notices += [f"Your content needs a look. {flaw}." for flaw in flaws[:1]]
        return files

    def take_notices(self) -> list[str]:
        """Return and forget the unshown warnings about the save file and content files."""
        notices, self._notices = self._notices, []
        return self.store.take_notices() + notices

    def new_seed(self) -> Seed:
        """Return a seed for a rematch or a roll. Under --seed, the sequence is repeatable."""
        self._seeds_drawn += 1
        return self.seed.child("game", self._seeds_drawn) if self.seed else Seed.draw()

    def seed_for(self, purpose: str) -> Seed:
        """Return a seed for a mode's match, or for a side that the computer makes for one.

        The first for each purpose is --seed itself, as it is for the commands and for Python.
        """
        fresh, first = self.new_seed(), purpose not in self._seed_given_to
        self._seed_given_to.add(purpose)
        return self.seed if self.seed and first else fresh

    def change_settings(self, **changes: Any) -> None:
        """Changes these settings and saves them, keeping any others that another window changed."""

        def write() -> Settings:
            # Read again, so that another game's changes to other settings stay.
            stored = self.store.notes.get(SETTINGS) or self.settings
            settings = replace(stored, **changes)
            self.store.notes.put(SETTINGS, settings)
            return settings

        self.settings = self.store.transaction(write)

    def change_speed(self, faster: bool) -> None:
        """Make matches play one step faster or slower, without saving that as a setting."""
        if faster:
            self.speed = next((speed for speed in SPEEDS if speed > self.speed), self.speed)
        else:
            self.speed = next((s for s in reversed(SPEEDS) if s < self.speed), self.speed)

    @property
    def draws_ascii(self) -> bool:
        """Whether blocks and lines come out as their ASCII stand-ins."""
        return self._ascii_only or self.settings.ascii_frames

    @property
    def instant(self) -> bool:
        return self.speed == math.inf

    @property
    def bookmark(self) -> Bookmark | None:
        return self.store.notes.get(BOOKMARK)

    def set_bookmark(self, bookmark: Bookmark | None) -> None:
        if bookmark is None:
            self.store.notes.drop(BOOKMARK)
        else:
            self.store.notes.put(BOOKMARK, bookmark)
