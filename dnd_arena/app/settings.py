"""The Settings screen."""

import math
from collections.abc import Sequence
from functools import partial

from dnd_arena.core.manifest import SettingRow
from dnd_arena.core.text import Role
from dnd_arena.modes import manifests
from dnd_arena.ui.menus import Entry, MenuScreen, next_option
from dnd_arena.ui.settings import SPEEDS, THEMES, speed_label
from dnd_arena.ui.widgets import Centre, Fixed, GridOrPlain, Panel, Widget

_SAMPLE = (
    *(Role.DAMAGE_DEALT("Damage dealt"), "  ", Role.DAMAGE_TAKEN("Damage taken"), "  "),
    *(Role.GOLD("Gold"), "  ", Role.SIDE_A("Your side"), "  ", Role.SIDE_B("The other")),
)
_ABOUT_SPEED = "At x1 a round takes 2 seconds. In a fight, + and - change it for that run."
_ABOUT_FRAMES = (
    "Choose ASCII if frames and bars look broken or twice too wide, as on some East Asian "
    "terminals. Names stay as they are."
)
_ABOUT_MOUSE = "With the mouse off, dragging selects text. With it on, most terminals need Shift."
_MODE_ROWS = [row for manifest in manifests().values() for row in manifest.settings]


class SettingsMenu(MenuScreen):
    harmless = True
    title = "Settings"
    help = (
        *("# Theme", "The flag --theme, and NO_COLOR, override it for one run."),
        *("# Speed", _ABOUT_SPEED),
        *(
            text
            for row in _MODE_ROWS
            if row.help_heading
            for text in (f"# {row.help_heading}", row.about)
        ),
        *("# Frames", _ABOUT_FRAMES, "# Mouse", _ABOUT_MOUSE),
    )

    def entries(self) -> Sequence[Entry]:
        app, settings = self.app, self.app.settings
        frames = "ASCII" if settings.ascii_frames else "Unicode"
        rows = (
            ("a", "Theme", self._theme, app.theme, _SAMPLE),
            ("b", "Speed", self._speed, speed_label(app.speed), _ABOUT_SPEED),
            ("f", "Frames and bars", self._frames, frames, _ABOUT_FRAMES),
            ("g", "Mouse", self._mouse, "on" if settings.mouse else "off", _ABOUT_MOUSE),
        )
        shared = [
            Entry(key, label, change, [Role.STRONG(value)], about)
            for key, label, change, value, about in rows
        ]
        return sorted([*shared, *map(self._mode_entry, _MODE_ROWS)], key=lambda entry: entry.key)

    def body(self) -> Widget:
        about = GridOrPlain(Fixed(3, self.selected().about))
        return Centre(Panel("", self.menu(), "", about, padding=2), width=68)

    def _theme(self) -> None:
        self.app.theme = next_option(THEMES, self.app.theme)
        self.app.change_settings(theme=self.app.theme)

    def _speed(self) -> None:
        self.app.speed = next_option((*SPEEDS, math.inf), self.app.speed)
        self.app.change_settings(speed="instant" if self.app.instant else self.app.speed)

    def _mode_entry(self, row: SettingRow) -> Entry:
        value = getattr(self.app.settings, row.field)
        following = {row.field: next_option(list(row.words), value)}
        change = partial(self.app.change_settings, **following)
        return Entry(row.key, row.label, change, [Role.STRONG(row.words[value])], row.about)

    def _frames(self) -> None:
        self.app.change_settings(ascii_frames=not self.app.settings.ascii_frames)

    def _mouse(self) -> None:
        self.app.change_settings(mouse=not self.app.settings.mouse)
