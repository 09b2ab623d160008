"""A terminal combat game. The Python API is what `__all__` names; the rest may change."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Fight",
    "Game",
    "InputError",
    "Odds",
    "Simulation",
    "fight",
    "odds",
    "replay",
    "simulate",
    "sweep",
]

if TYPE_CHECKING:
    from dnd_arena.api import (
        Fight,
        Game,
        InputError,
        Odds,
        Simulation,
        fight,
        odds,
        replay,
        simulate,
        sweep,
    )
else:
    # Every command imports this package, and most need none of the API.
    def __getattr__(name: str) -> object:
        if name in __all__:
            return getattr(import_module("dnd_arena.api"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
