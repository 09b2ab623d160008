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
    """Every order worth giving, nearest square first. Nobody passes up an attack."""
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
    if order.square != state.pieces[order.unit].square:
        return Move(order.unit, order.square)
    return order.attack


def is_under_way(state: State, unit: int) -> bool:
    """Whether the unit has moved up to a target and is yet to attack."""
    piece = state.pieces[unit]
    return piece.moved and bool(attacks_from(state, unit, piece.square))


def is_on_guard(state: State, unit: int) -> bool:
    placed, piece = state.setup.units[unit], state.pieces[unit]
    return placed.guards and piece.square == placed.start and piece.hp == placed.fighter.stats.hp


def is_ward(state: State, unit: int) -> bool:
    """Whether the party is to keep this unit alive."""
    return state.setup.units[unit].vital and state.seat_of(unit) == 0


def is_escort(state: State, unit: int) -> bool:
    """Whether the unit has a ward to see to safety before it may leave."""
    placed, vital = state.setup.units[unit], state.setup.vital_units
    wards_left = any(is_ward(state, ward) and state.pieces[ward].on_map for ward in vital)
    return wards_left and placed.seat == 0 and not placed.vital


def steps_to_go(state: State, unit: int) -> Mapping[Square, int]:
    """How far each square is from where the goal wants the unit: at an exit, or able to attack."""
    setup, seat = state.setup, state.seat_of(unit)
    wanted = setup.exits_for(seat)
    if not wanted and not is_ward(state, unit) and (seat or setup.goal != "hold"):
        wanted = attack_squares(state, unit)
    # Where there is no way to go, or no need, all squares are alike.
    return defaultdict(int, steps_from(setup.ground, wanted))
