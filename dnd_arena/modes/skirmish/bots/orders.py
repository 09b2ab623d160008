"""A unit's whole turn, which the rules take as a move and then an attack."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from dnd_arena.core.grid import Square
from dnd_arena.modes.skirmish.rules.actions import Attack, Move
from dnd_arena.modes.skirmish.rules.board import attack_squares, attacks_from, destinations
from dnd_arena.modes.skirmish.rules.ground import BIT, ring, steps_from
from dnd_arena.modes.skirmish.rules.state import State
from dnd_arena.modes.skirmish.rules.units import MELEE


class Order(NamedTuple):
    unit: int
    square: Square
    attack: Attack | None = None


def orders_for(state: State, unit: int) -> list[Order]:
    """List the unit's sensible orders, nearest first. Each attacks if its square allows."""
    here, beside_enemy = state.pieces[unit].square, 0
    for enemy in state.standing(1 - state.seat_of(unit)):
        beside_enemy |= ring(state.pieces[enemy].square, MELEE)
    barred = state.setup.ground.exits if is_escort(state, unit) else 0
    on_guard = is_on_guard(state, unit)
    orders: list[Order] = []
    for square in (here, *destinations(state, unit)):
        may_attack = square == here or BIT[square] & beside_enemy
        if attacks := may_attack and attacks_from(state, unit, square):
            orders += [Order(unit, square, Attack(unit, *attack)) for attack in attacks]
        elif square == here or not (on_guard or BIT[square] & barred):
            orders.append(Order(unit, square))
    return orders


def first_action(state: State, order: Order) -> Move | Attack | None:
    """Return the order's move if it has one, or else its attack, if any."""
    if order.square != state.pieces[order.unit].square:
        return Move(order.unit, order.square)
    return order.attack


def is_about_to_attack(state: State, unit: int) -> bool:
    """Return whether the unit has moved next to a target and has yet to attack."""
    piece = state.pieces[unit]
    return piece.moved and bool(attacks_from(state, unit, piece.square))


def is_on_guard(state: State, unit: int) -> bool:
    """Return whether the unit is a guard that is still unhurt at its post."""
    placed, piece = state.setup.units[unit], state.pieces[unit]
    return placed.guards and piece.square == placed.start and piece.hp == placed.fighter.stats.hp


def is_vital_ally(state: State, unit: int) -> bool:
    """Return whether the party loses the battle if this unit of its own falls."""
    return state.setup.units[unit].vital and state.seat_of(unit) == 0


def is_escort(state: State, unit: int) -> bool:
    """Return whether the unit must see a vital ally to an exit before it may leave."""
    placed, vital = state.setup.units[unit], state.setup.vital_units
    wards_left = any(is_vital_ally(state, ward) and state.pieces[ward].on_map for ward in vital)
    return wards_left and placed.seat == 0 and not placed.vital


def steps_to_go(state: State, unit: int) -> Mapping[Square, int]:
    """Map each square to its steps from the unit's goal: an exit, or a place to attack."""
    setup, seat = state.setup, state.seat_of(unit)
    wanted = setup.exits_for(seat)
    if not wanted and not is_vital_ally(state, unit) and (seat or setup.goal != "hold"):
        wanted = attack_squares(state, unit)
    # Where there is no way to go, or no need, all squares are alike.
    return defaultdict(int, steps_from(setup.ground, wanted))
