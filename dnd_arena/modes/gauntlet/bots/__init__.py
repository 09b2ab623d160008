"""The computer players. Each sees the dice on the table, and none that are still to be rolled."""

from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Decision
from dnd_arena.modes.gauntlet.bots import rounds
from dnd_arena.modes.gauntlet.rules.actions import Action, Learn, TakeTrophy, Yield
from dnd_arena.modes.gauntlet.rules.bout import Bout, preview
from dnd_arena.modes.gauntlet.rules.state import State

_ROUND_PLAYERS = {
    "easy": rounds.best_balance,
    "normal": rounds.best_priced,
    "hard": rounds.best_play,
}
_HOPELESS = 0.25  # the chance of dying in this very round at which a yield is taken


def choose(level: str, state: State, decision: Decision[Action], dice: Dice) -> Action:
    actions = decision.actions
    if level == "random" or state.phase in ("enlisting", "aftermath"):
        return dice.choice(actions)
    if state.bout is not None:
        return _in_bout(level, state.bout, Yield() in actions)
    from dnd_arena.modes.gauntlet.bots import gate  # which imports numpy

    if state.phase == "talent":
        return Learn(gate.best_perk(state, state.talents).name)
    if state.phase == "trophy":
        return TakeTrophy(gate.best_perk(state, state.trophies).name)
    return gate.choose_at_gate(state, actions, level)


def _in_bout(level: str, bout: Bout, may_yield: bool) -> Action:
    play = _ROUND_PLAYERS[level](bout)
    return Yield() if may_yield and preview(bout, play).death_chance > _HOPELESS else play
