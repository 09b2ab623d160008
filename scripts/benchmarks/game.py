"""Random play through `Game`, beside the same loop in python-chess; and what a clone costs."""

import random
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import chess

from dnd_arena import Game
from dnd_arena.modes import MODE_NAMES, get_mode

TARGET = 0.3
ROUNDS = 5
SECONDS = 0.4  # of each round, for each game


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


def run() -> None:
    modes = [name for name in MODE_NAMES if get_mode(name).bots]
    games = {"python-chess": chess_moves} | {mode: partial(game_moves, mode) for mode in modes}
    seeds = count()
    # The games take turns, so that a change in the machine's load falls on all alike.
    rounds = [{name: rate(play, seeds) for name, play in games.items()} for _ in range(ROUNDS)]
    rates = {name: sum(each[name] for each in rounds) / ROUNDS for name in games}
    print("Random play: list the legal actions and play one, to the end of each game")
    print(f"{'game':14}{'moves a second':>15}{'of chess':>10}  target")
    for name, moves in rates.items():
        target = f"  at least {TARGET}" if name in modes else ""
        print(f"{name:14}{moves:15,.0f}{moves / rates['python-chess']:10.2f}{target}")
    early, late = clone_microseconds(5), clone_microseconds(500)
    print(f"\nA tactics clone: {early:.2f} us at step 5, and {late:.2f} us at step 500")


if __name__ == "__main__":
    run()
