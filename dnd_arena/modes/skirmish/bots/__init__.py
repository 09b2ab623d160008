"""Computer players. Each sees the board and the odds, and never the battle's dice."""

from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Decision
from dnd_arena.modes.skirmish.bots import greedy, planner
from dnd_arena.modes.skirmish.rules.actions import Action
from dnd_arena.modes.skirmish.rules.state import State


def choose(level: str, state: State, decision: Decision[Action], dice: Dice) -> Action:
    if level == "random":
        return dice.choice(decision.actions)
    return {"easy": greedy.easy, "normal": greedy.normal, "hard": planner.hard}[level](state, dice)
