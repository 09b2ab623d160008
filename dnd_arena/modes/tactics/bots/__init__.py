"""The computer players. None sees a die before it is rolled, and none looks at a clock."""

from dnd_arena.core.dice import Dice
from dnd_arena.core.grid import Square, distance
from dnd_arena.core.ruleset import Decision
from dnd_arena.modes.tactics.bots import planner
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Action, Attack, Move
from dnd_arena.modes.tactics.rules.setup import FULL_COVER
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import Stat
from dnd_arena.modes.tactics.rules.strikes import strikes_of


def choose(level: str, state: State, decision: Decision[Action], dice: Dice) -> Action:
    """Return the action that a computer player of the given level takes."""
    if level == "random":
        return at_random(decision, dice)
    if level == "easy":
        return choose_easy(state, decision, dice)
    return planner.choose(state, wary=level == "hard")


def at_random(decision: Decision[Action], dice: Dice) -> Action:
    """Pick a kind of action at random and then one of that kind, so that moves do not swamp it."""
    kind = dice.choice(list(dict.fromkeys(map(type, decision.actions))))
    return dice.choice([action for action in decision.actions if type(action) is kind])


def choose_easy(state: State, decision: Decision[Action], dice: Dice) -> Action:
    """Walk to the nearest enemy and make standard attacks.

    It attacks a leader if it can. With a zone to hold, it walks there instead, and stays.
    """
    if state.incoming:
        return dice.choice([a for a in decision.actions if isinstance(a, actions.Defend)])
    unit = state.actor
    strike = next(iter(strikes_of(unit, state.formulas).values()))
    attacks = [a for a in decision.actions if isinstance(a, Attack) and a.name == strike.name]
    if attacks:
        return dice.choice([a for a in attacks if a.target in state.leaders] or attacks)
    if actions.Reload() in decision.actions and not unit.left(Stat.AMMO):
        return actions.Reload()

    steps = state.paths(state.active, len(state.ground.terrain))
    enemies = [state.units[number].square for number in state.standing(1 - unit.seat)]

    def can_strike_from(square: Square) -> bool:
        return state.occupant(square) is None and any(
            strike.min_range <= distance(square, enemy) <= strike.max_range
            and state.ground.cover(square, enemy) < FULL_COVER
            for enemy in enemies
        )

    if state.zone:
        free = [s for s in steps if s in state.zone and state.occupant(s) is None]
        goal = next(filter(can_strike_from, free), None)
        if goal is None and unit.square not in state.zone:
            goal = next(iter(free), None) or next(filter(can_strike_from, steps), None)
    else:
        goal = next(filter(can_strike_from, steps), None)
    moves = [action for action in decision.actions if isinstance(action, Move)]
    if goal is None or not moves:
        return actions.Stance()
    from_goal = state.ground.walk(goal, len(state.ground.terrain), enemies)
    return min(moves, key=lambda move: from_goal[move.to])
