"""A match at one moment. It holds no dice, so all of it may be shown to both players."""

from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Seat, Value
from dnd_arena.modes.tactics.rules.actions import UnitNumber
from dnd_arena.modes.tactics.rules.ground import Ground, ground_of
from dnd_arena.modes.tactics.rules.objectives import GuardLeader, HoldZone, Objective
from dnd_arena.modes.tactics.rules.setup import Formulas, Map
from dnd_arena.modes.tactics.rules.strikes import Strike
from dnd_arena.modes.tactics.rules.unit import Unit


class Incoming(Value, frozen=True):
    """An attack by the active character that is on target and awaits the defender's answer."""

    target: UnitNumber
    strike: Strike


class State(Value, frozen=True):
    map: Map
    formulas: Formulas
    round_limit: int | None
    units: tuple[Unit, ...]
    coin: Seat  # the seat that goes first in a tie
    round: int
    order: tuple[UnitNumber, ...]  # this round's, by unit number
    turn: int  # a place in `order`; past its end once the last round is over
    incoming: Incoming | None = None
    objective: Objective | None = None
    score: tuple[int, int] = (0, 0)  # each seat's points for holding the zone

    @property
    def ground(self) -> Ground:
        return ground_of(self.map)

    @property
    def active(self) -> int:
        """The number of the character whose turn it is, or was when the game ended."""
        return self.order[self.turn if self.turn < len(self.order) else -1]

    @property
    def actor(self) -> Unit:
        return self.units[self.active]

    @property
    def zone(self) -> tuple[Square, ...]:
        """The squares to hold, if that is the objective."""
        return self.objective.zone if isinstance(self.objective, HoldZone) else ()

    @property
    def leaders(self) -> tuple[int, ...]:
        """Each seat's leader, if guarding them is the objective."""
        if not isinstance(self.objective, GuardLeader):
            return ()
        return 0, [unit.seat for unit in self.units].index(1)

    def in_zone(self, seat: int) -> int:
        """Count a seat's characters in the zone."""
        return sum(self.units[number].square in self.zone for number in self.standing(seat))

    def standing(self, seat: int) -> list[int]:
        """List the numbers of a seat's characters that are still in the game."""
        return [n for n, unit in enumerate(self.units) if unit.seat == seat and not unit.fate]

    def squares_of(self, seat: int) -> tuple[Square, ...]:
        return tuple([u.square for u in self.units if u.seat == seat and not u.fate])

    def occupant(self, square: Square) -> int | None:
        here = (n for n, unit in enumerate(self.units) if unit.square == square and not unit.fate)
        return next(here, None)

    def paths(self, number: int, steps: int) -> dict[Square, int]:
        """Return a character's steps to each square, through friends but around enemies."""
        unit = self.units[number]
        return self.ground.walk(unit.square, steps, self.squares_of(1 - unit.seat))

    def path_to(self, goal: Square) -> tuple[Square, ...]:
        """Return the squares that the active character would walk through to `goal`."""
        unit = self.actor
        return self.ground.path(unit.square, goal, unit.movement, self.squares_of(1 - unit.seat))

    def destinations(self, number: int) -> list[Square]:
        """List the free squares that a character can reach with one Move."""
        taken = [unit.square for unit in self.units if not unit.fate]
        reached = self.paths(number, self.units[number].movement)
        return [square for square in reached if square not in taken]
