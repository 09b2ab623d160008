"""A trained policy as a bot, which plays wherever a user's own bot can."""

from collections.abc import Callable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnd_arena.core.errors import IllegalActionError, InputError
from dnd_arena.core.fields import choose_name
from dnd_arena.core.json_data import as_json_data
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.rl.episode import Episode, Observation, find_environment
from dnd_arena.scripting.game import Game, mode_name

Policy: TypeAlias = Callable[[Observation, NDArray[np.bool_]], SupportsIndex]


def bot(name: str, policy: Policy, otherwise: str = "normal") -> Callable[[Game], dict[str, Any]]:
    """A bot that asks `policy(observation, mask)` for each action of the environment `name`.

    The computer, at the level `otherwise`, makes any decision that the environment leaves out.
    """
    return Agent(name, policy, choose_name("level", str(otherwise), BOT_LEVELS))


class Agent:
    """What `bot` returns. Unlike a closure it can be pickled, for a simulation's workers."""

    def __init__(self, name: str, policy: Policy, level: str) -> None:
        self._name, self._policy, self._level = name, policy, level
        self._mode, self._encoding = find_environment(name)

    def __call__(self, game: Game) -> dict[str, Any]:
        if mode_name(game) != self._mode:
            raise InputError(f"a policy for {self._name} plays {self._mode}, not {mode_name(game)}")
        episode = Episode(self._encoding, game)
        if episode.seat is None or not episode.legal:
            return game.suggest(self._level)
        answer = self._policy(episode.observation(episode.seat), episode.mask().view(np.bool_))
        if (number := episode.checked(answer)) not in episode.legal:
            raise IllegalActionError(f"the policy chose action {number}, which its mask forbids")
        action: dict[str, Any] = as_json_data(episode.legal[number])
        return action
