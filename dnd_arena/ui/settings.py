"""What the player chose: for good on the Settings screen, or for one run with flags."""

import math
from typing import Literal

from msgspec import Struct

THEMES = ("dark", "light", "colour-blind", "monochrome")
DRIVERS = ("blessed", "curses")
SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0)


class Settings(Struct, frozen=True):
    theme: str = THEMES[0]
    speed: float | Literal["instant"] = 1.0
    pause_between: Literal["rounds", "attacks"] = "rounds"
    capped_pay: bool = False
    automatic_defence: bool = False

    @property
    def pace(self) -> float:
        """The speed as a number."""
        return math.inf if self.speed == "instant" else max(self.speed, SPEEDS[0])


class Display(Struct, frozen=True):
    """The flags. None leaves a choice to the settings or the terminal."""

    speed: float | None = None  # infinite for `instant`
    plain: bool = False
    ascii_only: bool = False
    theme: str | None = None
    driver: str | None = None


def speed_label(speed: float) -> str:
    return "instant" if speed == math.inf else f"x{speed:g}"
