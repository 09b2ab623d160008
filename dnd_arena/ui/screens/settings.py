"""The Settings screen."""

import math
from collections.abc import Sequence
from typing import TypeVar

from dnd_arena.core.text import Role
from dnd_arena.ui.screens.menus import Entry, MenuScreen
from dnd_arena.ui.settings import SPEEDS, THEMES, speed_label
from dnd_arena.ui.widgets import Centre, Either, Fixed, Panel, Widget

T = TypeVar("T")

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
ABOUT_DEFENCES = "Automatic answers every hit with the defence most likely to stop it."


def _after(current: T, options: Sequence[T]) -> T:
    return (
        options[(options.index(current) + 1) % len(options)] if current in options else options[0]
    )


class SettingsMenu(MenuScreen):
    title = "Settings"
    help = (
        *("# Theme", "The flag --theme, and NO_COLOR, override it for one run."),
        *("# Speed", _ABOUT_SPEED, "# Pause", _ABOUT_PAUSE, "# Pay", _ABOUT_PAY),
    )

    def entries(self) -> Sequence[Entry]:
        game, settings = self.game, self.game.settings
        pay = "capped" if settings.capped_pay else "scaled"
        defences = "automatic" if settings.automatic_defence else "ask each time"
        rows = (
            ("a", "Theme", self._theme, game.theme, _SAMPLE),
            ("b", "Speed", self._speed, speed_label(game.speed), _ABOUT_SPEED),
            ("c", "Arena: pause between", self._pause, settings.pause_between, _ABOUT_PAUSE),
            ("d", "Arena: pay for higher levels", self._pay, pay, _ABOUT_PAY),
            ("e", "Tactics: defences", self._defences, defences, ABOUT_DEFENCES),
        )
        return [
            Entry(key, label, change, [Role.STRONG(value)], about)
            for key, label, change, value, about in rows
        ]

    def body(self) -> Widget:
        about = Either(Fixed(3, self.selected().about))
        return Centre(Panel("", self.menu(), "", about, padding=2), width=68)

    def _theme(self) -> None:
        self.game.theme = _after(self.game.theme, THEMES)
        self.game.change_settings(theme=self.game.theme)

    def _speed(self) -> None:
        self.game.speed = _after(self.game.speed, (*SPEEDS, math.inf))
        self.game.change_settings(speed="instant" if self.game.instant else self.game.speed)

    def _pause(self) -> None:
        pause = _after(self.game.settings.pause_between, ("rounds", "attacks"))
        self.game.change_settings(pause_between=pause)

    def _pay(self) -> None:
        self.game.change_settings(capped_pay=not self.game.settings.capped_pay)

    def _defences(self) -> None:
        self.game.change_settings(automatic_defence=not self.game.settings.automatic_defence)
