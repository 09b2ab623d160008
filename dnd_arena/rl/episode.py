"""What both kinds of environment share: a `Game`, seen through its mode's `Encoding`."""

import operator
from math import prod
from pkgutil import resolve_name
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from dnd_arena.core.dice import Seed
from dnd_arena.core.encoding import AnyEncoding
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose, choose_name, quoted
from dnd_arena.core.json_data import as_json_data
from dnd_arena.core.ruleset import Decision
from dnd_arena.lab.job import Job
from dnd_arena.modes import manifests
from dnd_arena.scripting.game import Game, game_of, last_step, play_legal

Observation: TypeAlias = NDArray[np.float32]

# Each environment's id, with the name of its mode and the path of its encoding.
ENVIRONMENTS = {
    each.id: (mode, each.encoding)
    for mode, manifest in manifests().items()
    for each in manifest.environments
}
RENDER_MODES = ["ansi"]
# After so many forbidden actions in a row, a policy that ignores the mask is taken to be stuck.
MOST_REFUSALS = 10_000
_LOG_LINES = 6


def find_environment(name: str) -> tuple[str, AnyEncoding]:
    """The mode and the encoding of an id, which may be written as for `gymnasium.make`."""
    mode, path = choose("environment", name.rpartition(":")[2], ENVIRONMENTS)
    return mode, resolve_name(path)()


class Episode:
    """A game as an agent meets it: numbered actions, a mask and an observation."""

    def __init__(self, encoding: AnyEncoding, game: Game) -> None:
        self.encoding, self.game = encoding, game
        self.refusals = 0  # in a row
        self._look()

    def _look(self) -> None:
        step = self._step = last_step(self.game)
        self.seat: int | None = None  # who must decide, while the episode lasts
        self._legal: dict[int, Any] | None = None
        if isinstance(step.status, Decision) and not self.encoding.ends_early(step.state):
            self.seat = step.status.seat

    @property
    def legal(self) -> dict[int, Any]:
        """The actions that the agent may choose from, by their numbers."""
        if self._legal is None:
            decision = None if self.seat is None else self._step.decision
            state = self._step.state
            self._legal = self.encoding.numbered(state, decision.actions) if decision else {}
        return self._legal

    def play(self, action: Any) -> None:
        play_legal(self.game, action)
        self._look()

    def attempt(self, number: SupportsIndex) -> bool:
        """Play the action with that number, and return False if the mask forbids it."""
        action = self.legal.get(self.checked(number))
        self.refusals = self.refusals + 1 if action is None else 0
        if action is not None:
            self.play(action)
        return action is not None

    def checked(self, number: SupportsIndex) -> int:
        """The number as an int. Raises InputError if it is not in the action space."""
        count = self.encoding.action_count
        try:
            if 0 <= (index := operator.index(number)) < count:
                return index
        except TypeError:
            pass
        raise InputError(
            f"an action is a whole number from 0 to {count - 1}, not {quoted(repr(number))}"
        )

    def mask(self) -> NDArray[np.int8]:
        flags = bytearray(self.encoding.action_count)
        for number in self.legal:
            flags[number] = 1
        return np.frombuffer(flags, np.int8)

    def observation(self, seat: int) -> Observation:
        pieces = self.encoding.observe(self._step.state, seat)
        return np.frombuffer(bytearray().join(pieces), np.float32)

    def worth(self, seat: int) -> float:
        return self.encoding.worth(self._step.state, self._step.outcome, seat)

    def exact_values(self) -> NDArray[np.float64]:
        values = np.full(self.encoding.action_count, -np.inf)
        if self.seat is not None:
            solved, earned = self.encoding.exact_values(self._step.state), self.worth(self.seat)
            values[list(self.legal)] = [solved[action] - earned for action in self.legal.values()]
        return values

    def text(self) -> str:
        *log, verdict = self.game.result().log
        ending = [verdict] if self.game.seat is None else []
        picture = self.encoding.picture(self._step.state)
        return "\n".join([*log[-_LOG_LINES:], *ending, "", *picture, ""]).lstrip("\n")


class Episodes:
    """The base of both environments. It starts episodes, and has the methods that both offer."""

    render_mode: str | None

    def _prepare(self, job: Job, encoding: AnyEncoding, render_mode: str | None) -> None:
        job.matchup().start(Seed.of(0))  # so that a bad side is refused now, and not at `reset`
        self._job, self._encoding = job, encoding
        self._current: Episode | None = None
        self.render_mode = render_mode and choose_name("render mode", render_mode, RENDER_MODES)

    def _spaces(self) -> tuple[spaces.Box, "spaces.Discrete[np.int64]"]:
        # Numbers are scaled to be near 1, but content of the user's own can make them far greater.
        size, most = sum(map(prod, self._encoding.parts.values())), float(np.finfo(np.float32).max)
        return spaces.Box(-most, most, (size,)), spaces.Discrete(self._encoding.action_count)

    def _start(self, seed: int | None, generator: np.random.Generator) -> Episode:
        number = int(generator.integers(2**63)) if seed is None else seed
        self._current = Episode(self._encoding, game_of(self._job.matchup(), Seed.of(number)))
        return self._current

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise ResetNeeded("call reset() first")
        return self._current

    @property
    def game(self) -> Game:
        """A copy of the episode's game. Its `result()` has the record."""
        return self._episode.game.clone()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now."""
        return self._episode.mask().view(np.bool_)

    def legal_actions(self) -> dict[int, dict[str, Any]]:
        """The number of each legal action, with the action as `Game` has it."""
        return {number: as_json_data(action) for number, action in self._episode.legal.items()}

    def exact_values(self) -> NDArray[np.float64]:
        """The reward still to come after each action, under best play; -inf if it is forbidden."""
        return self._episode.exact_values()

    def split(self, observation: Observation) -> dict[str, Observation]:
        """An observation's parts by name, each in its own shape. It takes a batch too."""
        parts, start, batch = {}, 0, observation.shape[:-1]
        for name, shape in self._encoding.parts.items():
            parts[name] = observation[..., start : start + prod(shape)].reshape(batch + shape)
            start += prod(shape)
        return parts

    def render(self) -> Any:
        """With the render mode `ansi`, the last lines of the log and the position, as text."""
        return self._episode.text() if self.render_mode else None
