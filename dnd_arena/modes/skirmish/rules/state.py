"""A battle's setup and its state. A unit is known by its place in `Setup.units`."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.ruleset import Seat, Value
from dnd_arena.core.text import Name
from dnd_arena.modes.skirmish.rules.ground import (
    BIT,
    EXIT,
    ROCK,
    Ground,
    ground_of,
    map_problem,
    rings,
)
from dnd_arena.modes.skirmish.rules.units import Fighter, Score

OPEN_FIELD = ("......",) * 7
SIDE_LIMITS = (8, 16)
LONGEST_BATTLE = 1000  # turns; it bounds the work of replaying any record

Level: TypeAlias = Literal["random", "easy", "normal", "hard"]
Goal: TypeAlias = Literal["defeat", "hold", "escape"]  # seat 0's; seat 1 is to prevent it
Turn = Annotated[int, Meta(ge=1, le=LONGEST_BATTLE)]
Steps = Annotated[int, Meta(ge=1, le=42)]

DEFAULT_LEVEL: Level = "normal"


class Unit(Value, frozen=True, omit_defaults=True):
    """Places a fighter in a battle: its side, its square and its special rules."""

    fighter: Fighter
    seat: Seat
    start: Square
    steps: Steps | None = None  # if they differ from the setup's
    arrives: Turn = 1
    vital: bool = False  # its side loses if it falls
    guards: bool = False  # the computer leaves it at its post until it can attack or is hurt


class Setup(Value, frozen=True, cache_hash=True, dict=True):
    names: tuple[Name, Name]
    bots: tuple[Level | None, Level | None]  # None for a seat that a person or their bot plays
    units: tuple[Unit, ...]
    steps: Steps
    turn_limit: Turn
    title: Name = "Skirmish"
    map: tuple[str, ...] = OPEN_FIELD
    shelter: Score = 0  # added to the Avoid of a unit among trees
    goal: Goal = "defeat"
    last_turn: Turn | None = None  # after it, seat 0 has held out or, with another goal, has lost

    def __post_init__(self) -> None:
        if problem := map_problem(self.map) or self._unit_problem() or self._goal_problem():
            raise ValueError(problem)

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.map)

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """Return the indexes of each seat's units."""
        seats = [unit.seat for unit in self.units]
        return tuple(tuple(n for n, its in enumerate(seats) if its == seat) for seat in (0, 1))

    @cached_property
    def vital_units(self) -> tuple[int, ...]:
        return tuple(n for n, unit in enumerate(self.units) if unit.vital)

    @cached_property
    def in_range(self) -> list[list[dict[Square, int]]]:
        """Tabulate the mask that a unit can attack, as `[unit][has moved][its square]`."""
        return [
            [
                rings(tuple(w.reach for w in unit.fighter.weapons if w.is_melee or not moved))
                for moved in (False, True)
            ]
            for unit in self.units
        ]

    def steps_of(self, unit: int) -> int:
        return self.units[unit].steps or self.steps

    def shelter_at(self, square: Square) -> int:
        return self.shelter if BIT[square] & self.ground.trees else 0

    def exits_for(self, seat: int) -> int:
        """Return the mask of the squares by which that seat's units can leave the map."""
        return self.ground.exits if seat == 0 and self.goal == "escape" else 0

    def _unit_problem(self) -> str | None:
        for side, limit, name in zip(self.sides, SIDE_LIMITS, self.names, strict=True):
            if not 1 <= len(side) <= limit:
                return f"{name} must have 1 to {limit} units, not {len(side)}"
        taken = set()
        for unit in self.units:
            if unit.start not in self.ground.marks:
                return "a unit starts off the map"
            where, mark = square_name(unit.start), self.ground.marks[unit.start]
            if mark == ROCK or (mark == EXIT and unit.seat == 0):
                return f"a unit starts on {where}, which is {'rock' if mark == ROCK else 'an exit'}"
            if (unit.start, unit.arrives) in taken:
                return f"two units start on {where}"
            if not unit.fighter.weapons:
                return f"{unit.fighter.name} has no weapon"
            if unit.seat == 0 and unit.arrives > 1:
                return "only enemies can arrive late"
            taken.add((unit.start, unit.arrives))
        return None

    def _goal_problem(self) -> str | None:
        if self.goal == "hold" and self.last_turn is None:
            return "the goal hold needs a last_turn"
        if (self.goal == "escape") != bool(self.ground.exits):
            return f"the goal escape needs an exit ({EXIT}) on the map, and no other goal has one"
        return None


class Piece(Value, frozen=True):
    """Holds what changes about a unit. Off the map it keeps its square but blocks nobody."""

    square: Square
    hp: int
    on_map: bool = True  # False until it arrives, and once it has fallen or escaped
    moved: bool = False
    attacked: bool = False


class State(Value, frozen=True):
    setup: Setup
    pieces: tuple[Piece, ...]
    turn: int = 1  # each side's turn counts as one
    last_attack: int = 0  # its turn; the computer grows impatient as that recedes

    @property
    def seat(self) -> int:
        return (self.turn - 1) % 2

    def fighter(self, unit: int) -> Fighter:
        return self.setup.units[unit].fighter

    def seat_of(self, unit: int) -> int:
        return self.setup.units[unit].seat

    def standing(self, seat: int) -> list[int]:
        """List the seat's units that are on the map."""
        pieces = self.pieces
        return [unit for unit in self.setup.sides[seat] if pieces[unit].on_map]

    def held_by(self, seat: int) -> int:
        """Return the mask of the squares that the seat's units stand on."""
        held, pieces = 0, self.pieces
        for unit in self.setup.sides[seat]:
            if pieces[unit].on_map:
                held |= BIT[pieces[unit].square]
        return held

    def occupants(self) -> dict[Square, int]:
        return {piece.square: unit for unit, piece in enumerate(self.pieces) if piece.on_map}

    def still_to_arrive(self) -> list[int]:
        waiting = (unit for unit in self.setup.sides[1] if not self.pieces[unit].on_map)
        return [unit for unit in waiting if self.pieces[unit].hp]
