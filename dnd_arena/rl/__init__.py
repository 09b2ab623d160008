"""Gymnasium and PettingZoo environments. Importing this package registers the Gymnasium ones."""

import sys
from typing import Any

from dnd_arena.core.shell import shell_command

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    # Under scripts/play and pipx, the `pip` on the PATH belongs to another Python.
    _command = shell_command([sys.executable, "-m", "pip", "install", ".[rl]"])
    raise ModuleNotFoundError(
        f"dnd_arena.rl needs {error.name}, which comes with the extra rl; "
        f"in the game's clone, install it with: {_command}",
        name=error.name,
    ) from None

from dnd_arena.rl.episode import ENVIRONMENTS
from dnd_arena.rl.one_seat import OneSeatEnv
from dnd_arena.rl.policies import bot
from dnd_arena.rl.two_seats import TwoSeatEnv

__all__ = ["OneSeatEnv", "TwoSeatEnv", "bot", "env"]


def env(mode: str, **options: Any) -> TwoSeatEnv:
    """A PettingZoo AEC environment of a mode with two sides, in which the caller plays both."""
    return TwoSeatEnv(mode, **options)


for _name in ENVIRONMENTS:
    # Gymnasium's default wrappers would hide `action_masks()` and the other methods.
    gymnasium.register(
        _name,
        "dnd_arena.rl:OneSeatEnv",
        kwargs={"name": _name},
        order_enforce=False,
        disable_env_checker=True,
    )
