"""An order being given: the chosen unit, the cursor, and the attacks that it could make."""

from functools import cached_property
from typing import NamedTuple

from dnd_arena.core.grid import Square, distance, square_name
from dnd_arena.modes.skirmish.rules.actions import Attack
from dnd_arena.modes.skirmish.rules.board import attacks_from, danger_at, destinations, forecast
from dnd_arena.modes.skirmish.rules.forecast import AttackForecast
from dnd_arena.modes.skirmish.rules.ground import BIT, ROCK
from dnd_arena.modes.skirmish.rules.state import State


class Aim(NamedTuple):
    attack: Attack
    origin: Square  # where it is made from: the unit's own square, or else the safest
    odds: AttackForecast


class UnitOptions:
    """Lists all that one unit may still do in this turn, and explains what it may not."""

    def __init__(self, state: State, unit: int) -> None:
        self.state, self.unit = state, unit
        self.name, self.square = state.fighter(unit).name, state.pieces[unit].square
        self.reach = destinations(state, unit)

    @cached_property
    def aims(self) -> dict[int, list[Aim]]:
        """Return the unit's possible attacks by target, the most harmful weapon first."""
        origins: dict[tuple[int, int], list[Square]] = {}
        for square in (self.square, *self.reach):
            for option in attacks_from(self.state, self.unit, square):
                origins.setdefault(option, []).append(square)
        found = [
            Aim(
                Attack(self.unit, *option),
                self._best_origin(squares),
                forecast(self.state, self.unit, *option),
            )
            for option, squares in origins.items()
        ]
        aims: dict[int, list[Aim]] = {}
        for aim in sorted(found, key=self._rank):
            aims.setdefault(aim.attack.target, []).append(aim)
        return aims

    @property
    def is_spent(self) -> bool:
        return not self.reach and not self.aims

    def why_not_move(self, square: Square) -> str:
        piece = self.state.pieces[self.unit]
        if piece.attacked:
            return f"{self.name} has attacked, and is done for this turn"
        if piece.moved:
            return f"{self.name} has already moved in this turn"
        where, steps = square_name(square), self.state.setup.steps_of(self.unit)
        if (occupant := self.state.occupants().get(square)) is not None:
            return f"{self.state.fighter(occupant).name} is on {where}"
        ground = self.state.setup.ground
        if ground.marks[square] == ROCK:
            return f"{where} is rock"
        detour = ""
        if distance(self.square, square) <= steps:
            in_reach = ground.reach(BIT[self.square], steps, 0) & BIT[square]
            detour = ", since enemies block the way" if in_reach else " over this ground"
        return f"{self.name} cannot reach {where} in {steps} steps{detour}"

    def why_not_attack(self, target: int, weapon: int = 0) -> str:
        piece, held = self.state.pieces[self.unit], self.state.fighter(self.unit).weapons[weapon]
        enemy = self.state.fighter(target).name
        if piece.attacked:
            return self.why_not_move(piece.square)
        if held.is_melee:
            verb = "is not" if piece.moved else "cannot get"
            return f"{self.name} {verb} next to {enemy}"
        if piece.moved:
            return f"{self.name} has moved, so cannot use the {held.name} until the next turn"
        apart = distance(self.square, self.state.pieces[target].square)
        span = f"{held.reach[0]} to {held.reach[-1]}"
        return f"the {held.name} has a range of {span}, and {enemy} is at {apart}"

    def _best_origin(self, squares: list[Square]) -> Square:
        def risk(square: Square) -> tuple[float, float]:
            danger = danger_at(self.state, self.unit, square)
            return danger.death, danger.damage

        return squares[0] if len(squares) == 1 or self.square in squares else min(squares, key=risk)

    def _rank(self, aim: Aim) -> tuple[int, int]:
        target = aim.attack.target
        return target, -aim.odds.expected_damage(self.state.pieces[target].hp)


class Selection:
    """Holds the chosen unit and the cursor, until the next action is played."""

    def __init__(self, state: State, unit: int | None = None) -> None:
        """Choose `unit` if it has anything left to do, or else the next that has."""
        self.state = state
        self.allies = {ally: UnitOptions(state, ally) for ally in state.standing(state.seat)}
        chosen = self.allies.get(unit) if unit is not None else None
        self.choose(chosen.unit if chosen and not chosen.is_spent else self.next_unit(unit))

    @property
    def under_cursor(self) -> int | None:
        return self.state.occupants().get(self.cursor)

    @property
    def aims_at_cursor(self) -> list[Aim]:
        target = self.under_cursor
        return [] if target is None else self.chosen.aims.get(target, [])

    @property
    def aim(self) -> Aim | None:
        aims = self.aims_at_cursor
        return aims[self.weapon_swaps % len(aims)] if aims else None

    def next_unit(self, unit: int | None, step: int = 1) -> int:
        """Return the next unit with anything left to do, or else simply the next."""
        order = list(self.allies)[::step]
        start = order.index(unit) + 1 if unit in order else 0
        return min(order[start:] + order[:start], key=lambda ally: self.allies[ally].is_spent)

    def choose(self, unit: int) -> None:
        self.chosen = self.allies[unit]
        self.point(self.chosen.square)

    def choose_next(self, step: int) -> None:
        self.choose(self.next_unit(self.chosen.unit, step))

    def swap_weapon(self) -> None:
        self.weapon_swaps += 1

    def point(self, square: Square) -> None:
        self.cursor = square
        self.weapon_swaps = 0
