"""The computer players. None sees a die before it is rolled, and none looks at a clock."""

from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Decision
from dnd_arena.modes.tactics.bots import planner, simple
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.rules.state import State


def choose(level: str, state: State, decision: Decision[Action], dice: Dice) -> Action:
    if level == "random":
        return simple.at_random(decision, dice)
    if level == "easy":
        return simple.charge(state, decision, dice)
    return planner.choose(state, wary=level == "hard")
