"""A battle's setup and its state. A unit is known by its place in `Setup.units`."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Seat, Value
from dnd_arena.core.text import Name
from dnd_arena.rulesets.skirmish.units import Fighter

WIDTH, HEIGHT = 6, 7
SIDE_LIMIT = 5
LONGEST_BATTLE = 1000  # turns; it bounds the work of replaying any record

Level: TypeAlias = Literal["random", "easy", "normal", "hard"]


class Unit(Value, frozen=True):
    """A fighter's place in a battle."""

    fighter: Fighter
    seat: Seat
    start: Square


class Setup(Value, frozen=True, cache_hash=True):
    names: tuple[Name, Name]
    bots: tuple[Level | None, Level | None]  # None for a seat that a person plays
    units: tuple[Unit, ...]
    steps: Annotated[int, Meta(ge=1, le=WIDTH * HEIGHT)]
    turn_limit: Annotated[int, Meta(ge=1, le=LONGEST_BATTLE)]

    def __post_init__(self) -> None:
        for seat in (0, 1):
            if not 1 <= sum(unit.seat == seat for unit in self.units) <= SIDE_LIMIT:
                raise ValueError(f"a side has 1 to {SIDE_LIMIT} units")
        starts = [unit.start for unit in self.units]
        if not all(0 <= x < WIDTH and 0 <= y < HEIGHT for x, y in starts):
            raise ValueError("a unit starts off the map")
        if len(set(starts)) < len(starts):
            raise ValueError("two units start on one square")
        if not all(unit.fighter.weapons for unit in self.units):
            raise ValueError("a unit has no weapon")


class Piece(Value, frozen=True):
    """What changes about a unit. One that has fallen keeps its last square, and holds none."""

    square: Square
    hp: int
    moved: bool = False
    attacked: bool = False


class State(Value, frozen=True):
    setup: Setup
    pieces: tuple[Piece, ...]
    turn: int = 1  # each side's turn counts as one

    @property
    def seat(self) -> int:
        return (self.turn - 1) % 2

    def fighter(self, unit: int) -> Fighter:
        return self.setup.units[unit].fighter

    def seat_of(self, unit: int) -> int:
        return self.setup.units[unit].seat

    def standing(self, seat: int) -> list[int]:
        units = self.setup.units
        return [n for n, piece in enumerate(self.pieces) if piece.hp and units[n].seat == seat]

    def occupants(self) -> dict[Square, int]:
        return {piece.square: unit for unit, piece in enumerate(self.pieces) if piece.hp}
