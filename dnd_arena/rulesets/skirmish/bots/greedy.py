"""`easy` and `normal`: they take one unit at a time, and give no thought to the reply."""

from collections.abc import Callable, Sequence

from dnd_arena.core.dice import Dice
from dnd_arena.rulesets.skirmish.board import forecast
from dnd_arena.rulesets.skirmish.bots.orders import (
    Order,
    first_action,
    gap,
    is_under_way,
    orders_for,
)
from dnd_arena.rulesets.skirmish.rules import Action, Attack, EndTurn
from dnd_arena.rulesets.skirmish.state import State

KILL_BONUS = 20  # hit points that a kill is worth beyond the damage
WANDER = 3  # an easy unit takes a random order one time in this many


def easy(state: State, dice: Dice) -> Action:
    """Mostly attack some enemy in reach or close in, and sometimes wander."""

    def shortlist(orders: Sequence[Order]) -> Sequence[Order]:
        return orders if dice.roll(WANDER) == 1 else _best(state, orders, lambda attack: 0)

    return _next_action(state, dice, shortlist)


def normal(state: State, dice: Dice) -> Action:
    """Make each unit's most harmful attack, or close in."""

    def harm(attack: Attack) -> int:
        blow = forecast(state, attack.unit, attack.target, attack.weapon)
        hp = state.pieces[attack.target].hp
        return blow.expected_damage(hp) + KILL_BONUS * blow.kill_chance(hp)

    return _next_action(state, dice, lambda orders: _best(state, orders, harm))


def _best(state: State, orders: Sequence[Order], rate: Callable[[Attack], int]) -> list[Order]:
    def merit(order: Order) -> tuple[bool, int, bool]:
        stays = order.square == state.pieces[order.unit].square
        if order.attack:
            return True, rate(order.attack), stays
        return False, -gap(state, order.unit, order.square), stays

    merits = [merit(order) for order in orders]
    best = max(merits)
    return [order for order, its_merit in zip(orders, merits, strict=True) if its_merit == best]


def _next_action(
    state: State, dice: Dice, shortlist: Callable[[Sequence[Order]], Sequence[Order]]
) -> Action:
    # A unit that has moved up to a target strikes before any other stirs.
    for unit in sorted(state.standing(state.seat), key=lambda unit: not is_under_way(state, unit)):
        if action := first_action(state, dice.choice(shortlist(orders_for(state, unit)))):
            return action
    return EndTurn()
