"""The Settings screen."""

import math
from collections.abc import Sequence

from dnd_arena.core.text import Role
from dnd_arena.ui.menus import Entry, MenuScreen, next_option
from dnd_arena.ui.settings import SPEEDS, THEMES, speed_label
from dnd_arena.ui.widgets import Centre, Fixed, GridOrPlain, Panel, Widget

_SAMPLE = (
    *(Role.DAMAGE_DEALT("Damage dealt"), "  ", Role.DAMAGE_TAKEN("Damage taken"), "  "),
    *(Role.GOLD("Gold"), "  ", Role.SIDE_A("Your side"), "  ", Role.SIDE_B("The other")),
)
_ABOUT_SPEED = "At x1 a round takes 2 seconds. In a fight, + and - change it for that run."
_ABOUT_PAUSE = "Whether an arena fight waits after each round of two attacks, or after each attack."
_ABOUT_PAY = (
    "Scaled: an opponent N levels above you pays N + 1 times as much. Capped: never over 300 "
    "experience and 25 gold. A career keeps the rule that it began with."
)
_ABOUT_FRAMES = (
    "Choose ASCII if frames and bars look broken or twice too wide, as on some East Asian "
    "terminals. Names stay as they are."
)
_ABOUT_MOUSE = "With the mouse off, dragging selects text. With it on, most terminals need Shift."
ABOUT_DEFENCES = "Automatic answers every hit with the defence most likely to stop it."


class SettingsMenu(MenuScreen):
    harmless = True
    title = "Settings"
    help = (
        *("# Theme", "The flag --theme, and NO_COLOR, override it for one run."),
        *("# Speed", _ABOUT_SPEED, "# Pause", _ABOUT_PAUSE, "# Pay", _ABOUT_PAY),
        *("# Frames", _ABOUT_FRAMES, "# Mouse", _ABOUT_MOUSE),
    )

    def entries(self) -> Sequence[Entry]:
        app, settings = self.app, self.app.settings
        pay = "capped" if settings.capped_pay else "scaled"
        defences = "automatic" if settings.automatic_defence else "ask each time"
        frames = "ASCII" if settings.ascii_frames else "Unicode"
        rows = (
            ("a", "Theme", self._theme, app.theme, _SAMPLE),
            ("b", "Speed", self._speed, speed_label(app.speed), _ABOUT_SPEED),
            ("c", "Arena: pause between", self._pause, settings.pause_between, _ABOUT_PAUSE),
            ("d", "Arena: pay for higher levels", self._pay, pay, _ABOUT_PAY),
            ("e", "Tactics: defences", self._defences, defences, ABOUT_DEFENCES),
            ("f", "Frames and bars", self._frames, frames, _ABOUT_FRAMES),
            ("g", "Mouse", self._mouse, "on" if settings.mouse else "off", _ABOUT_MOUSE),
        )
        return [
            Entry(key, label, change, [Role.STRONG(value)], about)
            for key, label, change, value, about in rows
        ]

    def body(self) -> Widget:
        about = GridOrPlain(Fixed(3, self.selected().about))
        return Centre(Panel("", self.menu(), "", about, padding=2), width=68)

    def _theme(self) -> None:
        self.app.theme = next_option(THEMES, self.app.theme)
        self.app.change_settings(theme=self.app.theme)

    def _speed(self) -> None:
        self.app.speed = next_option((*SPEEDS, math.inf), self.app.speed)
        self.app.change_settings(speed="instant" if self.app.instant else self.app.speed)

    def _pause(self) -> None:
        pause = next_option(("rounds", "attacks"), self.app.settings.pause_between)
        self.app.change_settings(pause_between=pause)

    def _pay(self) -> None:
        self.app.change_settings(capped_pay=not self.app.settings.capped_pay)

    def _defences(self) -> None:
        self.app.change_settings(automatic_defence=not self.app.settings.automatic_defence)

    def _frames(self) -> None:
        self.app.change_settings(ascii_frames=not self.app.settings.ascii_frames)

    def _mouse(self) -> None:
        self.app.change_settings(mouse=not self.app.settings.mouse)
