"""The Gymnasium environment, in which the agent plays one seat and the computer any other."""

from typing import Any, SupportsIndex

import gymnasium
from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, quoted
from dnd_arena.core.matchup import BOT_FIELD
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.lab.job import Job
from dnd_arena.rl.episode import (
    MOST_REFUSALS,
    RENDER_MODES,
    Episode,
    Episodes,
    Observation,
    find_environment,
)
from dnd_arena.scripting.game import ContentPaths, Side, computer_action, content_paths, given_side


class OneSeatEnv(Episodes, gymnasium.Env[Observation, SupportsIndex]):
    """The environment with the id `name`. `a`, `b`, `variant` and `content` are as for `Game`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        name: str,
        *,
        opponent: str | None = None,
        seat: int = 0,
        a: Side = None,
        b: Side = None,
        variant: str | None = None,
        content: ContentPaths = None,
        render_mode: str | None = None,
    ) -> None:
        mode_name, encoding = find_environment(name)
        job = Job.find(given_side(a), given_side(b), mode_name, variant, content_paths(content))
        mode = job.find_mode()
        if seat not in range(mode.sides_taken):
            seats = " or ".join(map(str, range(mode.sides_taken)))
            raise InputError(f"the seat in {name} is {seats}, not {quoted(repr(seat))}")
        self._seat = int(seat)
        if opponent is not None:
            job = _against(job, 1 - self._seat, opponent)
        self._prepare(job, encoding, render_mode)
        assert mode.bots is not None
        # Of the agent's own decisions, those that the environment leaves out are made at random.
        self._levels = [mode.bots.level_of(side) for side in job.matchup().sides]
        self._levels[self._seat] = "random"
        self.observation_space, self.action_space = self._spaces()  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start `Game(seed=seed)`, and play up to the agent's first decision."""
        super().reset(seed=seed)
        episode = self._start(seed, self.np_random)
        self._let_computer_play(episode)
        # If the match is over before the agent's turn, the first step still pays its result.
        self._paid = 0.0 if episode.seat is None else episode.worth(self._seat)
        return episode.observation(self._seat), {"action_mask": episode.mask(), "refused": False}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the action and the computer's answers. A forbidden action changes nothing."""
        episode = self._episode
        played = episode.attempt(action)
        self._let_computer_play(episode)
        worth = episode.worth(self._seat)
        reward, self._paid = worth - self._paid, worth
        info = {"action_mask": episode.mask(), "refused": not played}
        stuck = episode.refusals >= MOST_REFUSALS
        return episode.observation(self._seat), reward, episode.seat is None, stuck, info

    def _let_computer_play(self, episode: Episode) -> None:
        while (seat := episode.seat) is not None and not (seat == self._seat and episode.legal):
            episode.play(computer_action(episode.game, self._levels[seat]))


def _against(job: Job, seat: int, level: str) -> Job:
    """The job with the computer's level in that seat's side, so that the record names it."""
    if job.find_mode().sides_taken == 1:
        raise InputError(f"the {job.mode} mode has no opponent to choose")
    side = job.fields[seat] or {}
    if BOT_FIELD in side:
        raise InputError(f"side {'AB'[seat]} has a {BOT_FIELD} already, so leave out opponent")
    side = {BOT_FIELD: choose_name("opponent", str(level), BOT_LEVELS), **side}
    return replace(job, fields=(job.fields[0], side) if seat else (side, job.fields[1]))
