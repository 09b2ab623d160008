"""Random play through `Game` and the environments, beside python-chess; and what a clone costs."""

import random
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

import chess
import gymnasium

from dnd_arena import Game, rl
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.rl.episode import ENVIRONMENTS

GAME_TARGET = 1.0
ENVIRONMENT_TARGET = 0.5
ROUNDS = 10
SECONDS = 0.3  # of each round, for each game


def chess_moves(seed: int) -> int:
    board, chooser = chess.Board(), random.Random(seed)
    while not board.is_game_over():
        board.push(chooser.choice(list(board.legal_moves)))
    return board.ply()


def game_moves(mode: str, seed: int) -> int:
    game, chooser, moves = Game(mode, seed=seed), random.Random(seed), 0
    while game.seat is not None:
        game.step(chooser.choice(game.legal_actions()))
        moves += 1
    return moves


def gymnasium_moves(env: gymnasium.Env[Any, Any], seed: int) -> int:
    """The agent's steps. An opponent's moves are paid for, but not counted."""
    chooser, steps, over = random.Random(seed), 0, False
    _, info = env.reset(seed=seed)
    while not over:
        _, _, over, _, info = env.step(chooser.choice(info["action_mask"].nonzero()[0]))
        steps += 1
    return steps


def pettingzoo_moves(env: rl.TwoSeatEnv, seed: int) -> int:
    chooser = random.Random(seed)
    env.reset(seed=seed)
    for steps in count():
        _, _, over, _, info = env.last()
        if over:
            return steps
        env.step(chooser.choice(info["action_mask"].nonzero()[0]))
    raise AssertionError


def rate(play: Callable[[int], int], seeds: Iterator[int]) -> float:
    """Moves in a second of CPU time, over whole games, setting them up included."""
    began, moves = time.process_time(), 0
    while (spent := time.process_time() - began) < SECONDS:
        moves += play(next(seeds))
    return moves / spent


def clone_microseconds(steps: int) -> float:
    for seed in count():
        game, chooser = Game("tactics", seed=seed), random.Random(seed)
        for _ in range(steps):
            if game.seat is not None:
                game.step(chooser.choice(game.legal_actions()))
        if game.seat is not None:
            break
    return 100 * min(timeit.repeat(game.clone, timer=time.process_time, number=10_000))


def contestants() -> Iterator[tuple[str, Callable[[int], int], float | None]]:
    yield "python-chess", chess_moves, None
    for mode in MODE_NAMES:
        if get_mode(mode).bots:
            yield f"Game, {mode}", partial(game_moves, mode), GAME_TARGET
    for name, (mode, _) in ENVIRONMENTS.items():
        options = {"opponent": "random"} if get_mode(mode).sides_taken == 2 else {}
        yield name, partial(gymnasium_moves, gymnasium.make(name, **options)), ENVIRONMENT_TARGET
        if options:
            yield f"PettingZoo, {mode}", partial(pettingzoo_moves, rl.env(mode)), ENVIRONMENT_TARGET


def run() -> None:
    games, seeds = list(contestants()), count()
    # The games take turns, so that a change in the machine's load falls on all alike. The first
    # round fills the caches, and is not counted.
    _, *rounds = [[rate(play, seeds) for _, play, _ in games] for _ in range(1 + ROUNDS)]
    rates = [sum(column) / ROUNDS for column in zip(*rounds, strict=True)]
    print("Random play: list the legal actions and play one, to the end of each game")
    print(f"{'game':22}{'steps a second':>15}{'of chess':>10}  target")
    for (name, _, target), steps in zip(games, rates, strict=True):
        print(f"{name:22}{steps:15,.0f}{steps / rates[0]:10.2f}  {target or ''}")
    early, late = clone_microseconds(5), clone_microseconds(500)
    print(f"\nA tactics clone: {early:.2f} us at step 5, and {late:.2f} us at step 500")


if __name__ == "__main__":
    run()
