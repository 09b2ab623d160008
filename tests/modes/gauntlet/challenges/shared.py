"""Finished runs and positions to share, with content that is not the game's own."""

from dnd_arena.core.dice import Seed
from dnd_arena.modes.gauntlet.challenges.puzzles import Puzzle
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.sides import Side, make_setup
from tests.modes.gauntlet.rules.bouts import CONTENT, play_until

# The run before beat two bosses, and a ghost with a Sword waits at the second gate.
HAUNTED = "42+b5.13+g2.3.1.Jorund"


def started(seed=1, content=CONTENT, **side):
    seed = Seed.of(seed)
    return MODE.new_match(make_setup(content, Side(**{"name": "Ada"} | side), seed), seed)


def finished(seed=1, content=CONTENT, **side):
    return play_until(started(seed, content, **side))


def positions(match):
    return [Puzzle(step.state, 1.5) for step in match.steps if step.state.phase == "bout"]


def no_files():
    return []
