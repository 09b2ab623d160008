"""`easy` and `normal`: they take one unit at a time, and give no thought to the reply."""

from collections.abc import Callable, Sequence

from dnd_arena.core.dice import Dice
from dnd_arena.modes.skirmish.bots.orders import (
    Order,
    first_action,
    is_about_to_attack,
    is_escort,
    is_vital_ally,
    orders_for,
    steps_to_go,
)
from dnd_arena.modes.skirmish.rules.actions import Action, Attack, EndTurn
from dnd_arena.modes.skirmish.rules.board import forecast
from dnd_arena.modes.skirmish.rules.ground import steps_from
from dnd_arena.modes.skirmish.rules.state import State

KILL_BONUS = 20  # hit points that a kill is worth beyond the damage
VITAL_WEIGHT = 2  # of harm to a unit whose death ends the battle
WANDER = 3  # an easy unit takes a random order one time in this many


def easy(state: State, dice: Dice) -> Action:
    """Mostly attack some enemy in reach or follow the goal, and sometimes wander."""

    def shortlist(orders: Sequence[Order]) -> Sequence[Order]:
        return orders if dice.roll(WANDER) == 1 else _best(state, orders, lambda attack: 0)

    return _next_action(state, dice, shortlist)


def normal(state: State, dice: Dice) -> Action:
    """Make each unit's most harmful attack, or follow the goal."""

    def harm(attack: Attack) -> int:
        odds = forecast(state, attack.unit, attack.target, attack.weapon)
        hp = state.pieces[attack.target].hp
        weight = VITAL_WEIGHT if state.setup.units[attack.target].vital else 1
        return weight * (odds.expected_damage(hp) + KILL_BONUS * odds.kill_chance(hp))

    return _next_action(state, dice, lambda orders: _best(state, orders, harm))


def _best(state: State, orders: Sequence[Order], rate: Callable[[Attack], int]) -> Sequence[Order]:
    """Return the best of one unit's orders. Ties go to shelter, and then to staying put."""
    if len(orders) == 1:
        return orders
    setup, unit = state.setup, orders[0].unit
    here, to_go = state.pieces[unit].square, steps_to_go(state, unit)
    if setup.exits_for(state.seat) and not is_escort(state, unit):
        priority = [-to_go[order.square] for order in orders]
    elif is_vital_ally(state, unit):
        from_enemy = steps_from(setup.ground, state.held_by(1))
        priority = [from_enemy.get(order.square, len(from_enemy)) for order in orders]
    else:
        priority = [1 if order.attack else -to_go[order.square] for order in orders]
    top = max(priority)
    merits = {
        order: (
            rate(order.attack) if order.attack else -1,
            setup.shelter_at(order.square),
            order.square == here,
        )
        for order, its_priority in zip(orders, priority, strict=True)
        if its_priority == top
    }
    best = max(merits.values())
    return [order for order, merit in merits.items() if merit == best]


def _next_action(
    state: State, dice: Dice, shortlist: Callable[[Sequence[Order]], Sequence[Order]]
) -> Action:
    waiting = (unit for unit in state.standing(state.seat) if not state.pieces[unit].attacked)
    # A unit that has moved up to a target attacks before any other moves.
    for unit in sorted(waiting, key=lambda unit: not is_about_to_attack(state, unit)):
        if action := first_action(state, dice.choice(shortlist(orders_for(state, unit)))):
            return action
    return EndTurn()
