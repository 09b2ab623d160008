"""What a unit can do from where it stands: its moves, its attacks, their odds and its risks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dnd_arena.core.grid import Square
from dnd_arena.modes.skirmish.rules.forecast import (
    CERTAIN,
    AttackForecast,
    forecast_attack,
    hp_left_after,
)
from dnd_arena.modes.skirmish.rules.ground import BIT, ring, squares_in
from dnd_arena.modes.skirmish.rules.state import State


def destinations(state: State, unit: int) -> list[Square]:
    """List the squares that the unit may still move to in this turn, nearest first."""
    setup, piece, seat = state.setup, state.pieces[unit], state.seat_of(unit)
    if piece.moved or piece.attacked:
        return []
    layers = setup.ground.layers(BIT[piece.square], setup.steps_of(unit), state.held_by(1 - seat))
    free = ~state.held_by(seat)
    return [square for layer in layers for square in squares_in(layer & free)]


def attacks_from(state: State, unit: int, square: Square) -> list[tuple[int, int]]:
    """List the (target, weapon) pairs open to the unit if it is on, or moves to, `square`."""
    piece, seat = state.pieces[unit], state.seat_of(unit)
    if piece.attacked or BIT[square] & state.setup.exits_for(seat):
        return []
    moved = piece.moved or square != piece.square
    in_range, found = state.setup.in_range[unit][moved][square], []
    for target in state.setup.sides[1 - seat]:
        enemy = state.pieces[target]
        if enemy.on_map and (bit := BIT[enemy.square]) & in_range:
            for slot, weapon in enumerate(state.fighter(unit).weapons):
                if ring(square, weapon.reach) & bit and (not moved or weapon.is_melee):
                    found.append((target, slot))
    return found


def attack_squares(state: State, unit: int) -> int:
    """Return the mask of squares from which the unit's first weapon reaches an enemy."""
    reach, found = state.fighter(unit).weapons[0].reach, 0
    for enemy in state.standing(1 - state.seat_of(unit)):
        found |= ring(state.pieces[enemy].square, reach)
    return found


def forecast(state: State, unit: int, target: int, weapon: int) -> AttackForecast:
    """Return the odds and damage of one unit's attack on another where it now stands."""
    attacker, shelter = state.fighter(unit), state.setup.shelter_at(state.pieces[target].square)
    return forecast_attack(attacker, attacker.weapons[weapon], state.fighter(target), shelter)


class Danger(NamedTuple):
    attackers: tuple[int, ...]
    damage: float  # the mean, and never more than the unit's hit points
    death: float  # its chance


class _Threat(NamedTuple):
    enemy: int
    odds: AttackForecast
    posts: int  # the squares that a melee attack could come from; 0 for a bow or staff


def danger_at(state: State, unit: int, square: Square) -> Danger:
    """Work out the harm to the unit on `square` if every enemy that can attacks it next.

    Nobody else of its side is taken to move or fall, and the enemies make room for each other.
    """
    hp = state.pieces[unit].hp
    threats = sorted(_threats(state, unit, square), key=lambda it: -it.odds.expected_damage(hp))
    chosen: dict[int, _Threat] = {}
    for threat in threats:
        melee = [each.posts for each in (*chosen.values(), threat) if each.posts]
        if threat.enemy not in chosen and _have_room(melee):
            chosen[threat.enemy] = threat
    chances = hp_left_after(hp, [threat.odds for threat in chosen.values()])
    total = CERTAIN ** len(chosen)
    lost = sum((hp - left) * chance for left, chance in chances.items())
    return Danger(tuple(sorted(chosen)), lost / total, chances.get(0, 0) / total)


def _threats(state: State, unit: int, square: Square) -> Iterator[_Threat]:
    """Yields each attack that an enemy could make next turn if the unit stood on the square."""
    setup, seat = state.setup, state.seat_of(unit)
    if BIT[square] & setup.exits_for(seat):
        return
    blocked = state.held_by(seat) & ~BIT[state.pieces[unit].square] | BIT[square]
    for enemy in state.standing(1 - seat):
        attacker, here = state.fighter(enemy), BIT[state.pieces[enemy].square]
        reach = setup.ground.reach(here, setup.steps_of(enemy), blocked)
        for weapon in attacker.weapons:
            if posts := ring(square, weapon.reach) & (reach if weapon.is_melee else here):
                shelter = setup.shelter_at(square)
                odds = forecast_attack(attacker, weapon, state.fighter(unit), shelter)
                yield _Threat(enemy, odds, posts if weapon.is_melee else 0)


def _have_room(posts: Sequence[int], taken: int = 0) -> bool:
    """Return whether each attacker can be given a different square from its own mask."""
    return not posts or any(
        _have_room(posts[1:], taken | BIT[square]) for square in squares_in(posts[0] & ~taken)
    )
