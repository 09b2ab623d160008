"""`easy` and `normal`: they take one unit at a time, and give no thought to the reply."""

from collections.abc import Callable

from dnd_arena.core.dice import Dice
from dnd_arena.rulesets.skirmish.board import forecast
from dnd_arena.rulesets.skirmish.bots.orders import Order, first_action, gap, orders_for
from dnd_arena.rulesets.skirmish.rules import Action, Attack, EndTurn
from dnd_arena.rulesets.skirmish.state import State

KILL_BONUS = 20  # hit points that a kill is worth beyond the damage


def easy(state: State, dice: Dice) -> Action:
    """Attack any enemy in reach."""
    return _next_action(state, dice, lambda attack: 0)


def normal(state: State, dice: Dice) -> Action:
    """Make each unit's most harmful attack."""

    def harm(attack: Attack) -> int:
        blow = forecast(state, attack.unit, attack.target, attack.weapon)
        hp = state.pieces[attack.target].hp
        return blow.expected_damage(hp) + KILL_BONUS * blow.kill_chance(hp)

    return _next_action(state, dice, harm)


def _next_action(state: State, dice: Dice, rate: Callable[[Attack], int]) -> Action:
    def merit(order: Order) -> tuple[bool, int, bool]:
        stays = order.square == state.pieces[order.unit].square
        if order.attack:
            return True, rate(order.attack), stays
        return False, -gap(state, order.unit, order.square), stays

    for unit in state.standing(state.seat):
        rated = [(merit(order), order) for order in orders_for(state, unit)]
        best = max(rating for rating, _ in rated)
        order = dice.choice([order for rating, order in rated if rating == best])
        if action := first_action(state, order):
            return action
    return EndTurn()
