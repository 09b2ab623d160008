"""The themes, drivers and speeds on offer, and the flags that choose among them for one run."""

import math

from msgspec import Struct

from dnd_arena.storage.saved import Settings

THEMES = ("dark", "light", "colour-blind", "monochrome")
DRIVERS = ("blessed", "curses")
SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0)


class DisplayOptions(Struct, frozen=True):
    """These are the command line's display flags. None leaves it to the settings or terminal."""

    speed: float | None = None  # infinite for `instant`
    plain: bool = False
    ascii_only: bool = False
    theme: str | None = None
    driver: str | None = None


def stored_speed(settings: Settings) -> float:
    return math.inf if settings.speed == "instant" else max(settings.speed, SPEEDS[0])


def speed_label(speed: float) -> str:
    return "instant" if speed == math.inf else f"x{speed:g}"
