"""Where units can go, and what they can attack from there."""

from dnd_arena.core.grid import Square
from dnd_arena.modes.skirmish.rules.forecast import AttackForecast, forecast_attack
from dnd_arena.modes.skirmish.rules.ground import BIT, ring, squares_in
from dnd_arena.modes.skirmish.rules.state import State


def destinations(state: State, unit: int) -> list[Square]:
    """Where the unit may still move in this turn, nearest first."""
    setup, piece, seat = state.setup, state.pieces[unit], state.seat_of(unit)
    if piece.moved or piece.attacked:
        return []
    layers = setup.ground.layers(BIT[piece.square], setup.steps_of(unit), state.held_by(1 - seat))
    free = ~state.held_by(seat)
    return [square for layer in layers for square in squares_in(layer & free)]


def attacks_from(state: State, unit: int, square: Square) -> list[tuple[int, int]]:
    """Each target and weapon open to the unit on `square`: its own, or one that it moves to."""
    piece, seat = state.pieces[unit], state.seat_of(unit)
    if piece.attacked or BIT[square] & state.setup.exits_for(seat):
        return []
    moved = piece.moved or square != piece.square
    ranges = [
        (slot, ring(square, weapon.reach))
        for slot, weapon in enumerate(state.fighter(unit).weapons)
        if weapon.is_melee or not moved
    ]
    return [
        (target, slot)
        for target in state.standing(1 - seat)
        for slot, in_range in ranges
        if in_range & BIT[state.pieces[target].square]
    ]


def attack_squares(state: State, unit: int) -> int:
    """The mask of the squares from which the unit's first weapon has an enemy in range."""
    reach, found = state.fighter(unit).weapons[0].reach, 0
    for enemy in state.standing(1 - state.seat_of(unit)):
        found |= ring(state.pieces[enemy].square, reach)
    return found


def forecast(state: State, unit: int, target: int, weapon: int) -> AttackForecast:
    attacker, shelter = state.fighter(unit), state.setup.shelter_at(state.pieces[target].square)
    return forecast_attack(attacker, attacker.weapons[weapon], state.fighter(target), shelter)
