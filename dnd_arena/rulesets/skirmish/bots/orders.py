"""A unit's whole turn, which the rules take as a move and then an attack."""

from typing import NamedTuple

from dnd_arena.core.grid import Square, distance
from dnd_arena.rulesets.skirmish.board import destinations, strikes
from dnd_arena.rulesets.skirmish.rules import Attack, Move
from dnd_arena.rulesets.skirmish.state import State


class Order(NamedTuple):
    unit: int
    square: Square
    attack: Attack | None = None


def orders_for(state: State, unit: int) -> list[Order]:
    """Every order worth giving, nearest square first. Nobody passes up an attack."""
    orders: list[Order] = []
    for square in (state.pieces[unit].square, *destinations(state, unit)):
        attacks = [Attack(unit, *strike) for strike in strikes(state, unit, square)]
        orders += [Order(unit, square, attack) for attack in attacks] or [Order(unit, square)]
    return orders


def first_action(state: State, order: Order) -> Move | Attack | None:
    if order.square != state.pieces[order.unit].square:
        return Move(order.unit, order.square)
    return order.attack


def is_under_way(state: State, unit: int) -> bool:
    """Whether the unit has moved up to a target and is yet to strike."""
    piece = state.pieces[unit]
    return piece.moved and bool(strikes(state, unit, piece.square))


def gap(state: State, unit: int, square: Square) -> int:
    """How far a square is from one where the unit's first weapon has a target."""
    reach = state.fighter(unit).weapons[0].reach
    enemies = state.standing(1 - state.seat_of(unit))
    apart = (distance(square, state.pieces[enemy].square) for enemy in enemies)
    return min(max(reach[0] - steps, steps - reach[-1], 0) for steps in apart)
