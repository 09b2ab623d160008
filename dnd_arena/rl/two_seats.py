"""The PettingZoo environment, in which the caller plays both seats."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Space
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from dnd_arena.core.errors import InputError
from dnd_arena.lab.job import Job
from dnd_arena.modes import get_manifest, get_mode
from dnd_arena.rl.episode import (
    MOST_REFUSALS,
    RENDER_MODES,
    Episode,
    Episodes,
    Observation,
    find_environment,
)
from dnd_arena.scripting.game import ContentPaths, Side, content_paths, given_side

AGENTS = ("player_0", "player_1")


class TwoSeatEnv(Episodes, AECEnv):  # type: ignore[misc]
    """A mode with two sides. `a`, `b`, `variant` and `content` are as for `Game`."""

    def __init__(
        self,
        mode: str,
        *,
        a: Side = None,
        b: Side = None,
        variant: str | None = None,
        content: ContentPaths = None,
        render_mode: str | None = None,
    ) -> None:
        found, environments = get_mode(mode), get_manifest(mode).environments
        if not environments:
            raise InputError(f"the {found.name} mode has no decisions, and so no environment")
        name = environments[0].id
        if found.sides_taken == 1:
            make = f'gymnasium.make("dnd_arena.rl:{name}")'
            raise InputError(f"the {found.name} mode has one player; use {make}")
        job = Job.find(given_side(a), given_side(b), mode, variant, content_paths(content))
        self._prepare(job, find_environment(name)[1], render_mode)
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = list(AGENTS)
        self.observation_spaces: dict[str, Space[Any]] = {}
        self.action_spaces: dict[str, Space[Any]] = {}
        for agent in AGENTS:
            self.observation_spaces[agent], self.action_spaces[agent] = self._spaces()
        self._generator = np_random()[0]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start `Game(seed=seed)`."""
        if seed is not None:
            self._generator = np_random(seed)[0]
        self.agents = list(AGENTS)
        self.agent_selection = AGENTS[0]
        self._skip_agent_selection = None  # PettingZoo sets it as an episode ends
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self._paid = [0.0, 0.0]
        self._report(self._start(seed, self._generator))

    def observe(self, agent: str) -> Observation:
        return self._episode.observation(AGENTS.index(agent))

    def step(self, action: SupportsIndex | None) -> None:
        """Play for the selected agent. A forbidden action changes nothing."""
        episode, agent = self._episode, self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        episode.attempt(action)  # type: ignore[arg-type]
        self._cumulative_rewards[agent] = 0.0
        self._report(episode)

    def close(self) -> None:
        """Do nothing, as nothing is held open. PettingZoo asks for it beside `render`."""

    def _report(self, episode: Episode) -> None:
        """Updates each agent's reward, action mask and end flags, and selects who acts next."""
        self.terminations = dict.fromkeys(AGENTS, episode.seat is None)
        self.truncations = dict.fromkeys(AGENTS, episode.refusals >= MOST_REFUSALS)
        self.rewards: dict[str, float] = {}
        self.infos: dict[str, dict[str, Any]] = {}
        for seat, agent in enumerate(AGENTS):
            worth, decides = episode.worth(seat), seat == episode.seat
            self.rewards[agent], self._paid[seat] = worth - self._paid[seat], worth
            self._cumulative_rewards[agent] += self.rewards[agent]
            mask = episode.mask() if decides else np.zeros(self._encoding.action_count, np.int8)
            self.infos[agent] = {"action_mask": mask, "refused": decides and episode.refusals > 0}
            if decides:
                self.agent_selection = agent
