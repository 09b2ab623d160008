"""The computer players. Each sees the dice on the table, but none that are still to be rolled."""

from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Decision
from dnd_arena.modes.gauntlet.rules.actions import Action, Learn, Place, TakeTrophy, Yield
from dnd_arena.modes.gauntlet.rules.bout import Bout, preview
from dnd_arena.modes.gauntlet.rules.state import State


def choose(level: str, state: State, decision: Decision[Action], dice: Dice) -> Action:
    """Returns the action that the computer player of this level takes."""
    actions = decision.actions
    if level == "random" or state.phase in ("enlisting", "aftermath"):
        return dice.choice(actions)
    from dnd_arena.modes.gauntlet.bots import gate, rounds  # imported late, since they import numpy

    if isinstance(bout := state.bout, Bout):
        play = {"easy": rounds.best_placing, "normal": rounds.best_for_this_round}
        action = play.get(level, rounds.best_play)(bout)
        dies = isinstance(action, Place) and not preview(bout, action).hp
        return Yield() if dies and Yield() in actions else action
    if state.phase == "talent":
        return Learn(gate.best_perk(state, state.talents).name)
    if state.phase == "trophy":
        return TakeTrophy(gate.best_perk(state, state.trophies).name)
    return gate.choose_at_gate(state, actions, level)
