"""Where units can go, and what they can strike from there."""

from collections.abc import Collection

from dnd_arena.core.grid import Square, distance, walk
from dnd_arena.rulesets.skirmish.forecast import AttackForecast, forecast_attack
from dnd_arena.rulesets.skirmish.state import HEIGHT, WIDTH, State

SQUARES = tuple((x, y) for y in range(HEIGHT) for x in range(WIDTH))


def routes(state: State, unit: int, lifted: Collection[int] = ()) -> dict[Square, int]:
    """The steps to each square in a unit's range, through allies and any `lifted` enemies."""
    enemies = state.standing(1 - state.seat_of(unit))
    walls = {state.pieces[enemy].square for enemy in enemies if enemy not in lifted}
    start = state.pieces[unit].square
    return walk(start, state.setup.steps, WIDTH, HEIGHT, lambda square: square not in walls)


def destinations(state: State, unit: int) -> list[Square]:
    """Where the unit may still move in this turn, nearest first."""
    piece = state.pieces[unit]
    if piece.moved or piece.attacked:
        return []
    taken = state.occupants()
    return [square for square in routes(state, unit) if square not in taken]


def strikes(state: State, unit: int, square: Square) -> list[tuple[int, int]]:
    """Each target and weapon open to the unit on `square`: its own, or one that it moves to."""
    piece = state.pieces[unit]
    if piece.attacked:
        return []
    moved = piece.moved or square != piece.square
    return [
        (target, slot)
        for target in state.standing(1 - state.seat_of(unit))
        for slot, weapon in enumerate(state.fighter(unit).weapons)
        if (weapon.is_melee or not moved)
        and distance(square, state.pieces[target].square) in weapon.reach
    ]


def forecast(state: State, unit: int, target: int, weapon: int) -> AttackForecast:
    attacker = state.fighter(unit)
    return forecast_attack(attacker, attacker.weapons[weapon], state.fighter(target))


def threatened_by(state: State, enemy: int, lifted: Collection[int] = ()) -> list[Square]:
    """The squares that a unit could attack in its next turn, if its allies made room for it."""
    here = state.pieces[enemy].square
    posts = routes(state, enemy, lifted)
    weapons = state.fighter(enemy).weapons
    allies = {state.pieces[ally].square for ally in state.standing(state.seat_of(enemy))}
    return [
        square
        for square in SQUARES
        if square not in allies
        and any(
            distance(post, square) in weapon.reach
            for weapon in weapons
            for post in (posts if weapon.is_melee else (here,))
        )
    ]


def threats(state: State, seat: int, lifted: Collection[int] = ()) -> dict[Square, list[int]]:
    """The enemies of `seat` that threaten each square. `lifted` units are about to move away."""
    found: dict[Square, list[int]] = {}
    for enemy in state.standing(1 - seat):
        for square in threatened_by(state, enemy, lifted):
            found.setdefault(square, []).append(enemy)
    return found
