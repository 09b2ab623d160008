"""A terminal combat game. The Python API is what `__all__` names; the rest may change."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Fight",
    "Game",
    "InputError",
    "Odds",
    "Simulation",
    "balance",
    "fight",
    "odds",
    "replay",
    "simulate",
    "sweep",
]

if TYPE_CHECKING:
    from dnd_arena.api import balance, fight, odds, replay, simulate, sweep
    from dnd_arena.core.errors import InputError
    from dnd_arena.core.mode import Odds
    from dnd_arena.lab.simulation import Simulation
    from dnd_arena.scripting.game import Fight, Game
else:
    # Every command imports this package, and most need none of the API.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.api"), name)

    def __dir__() -> list[str]:
        return list(__all__)
