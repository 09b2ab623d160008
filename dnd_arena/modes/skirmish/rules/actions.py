"""What a player can do, and the events that follow."""

from typing import TypeAlias

from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Tagged


class Move(Tagged, frozen=True, tag="move"):
    unit: int
    to: Square


class Attack(Tagged, frozen=True, tag="attack"):
    unit: int
    target: int
    weapon: int  # its place among the unit's weapons


class EndTurn(Tagged, frozen=True, tag="end_turn"):
    pass


class TurnBegan(Tagged, frozen=True, tag="turn"):
    turn: int
    seat: int


class Moved(Tagged, frozen=True, tag="move"):
    unit: int
    path: tuple[Square, ...]


class Missed(Tagged, frozen=True, tag="miss"):
    unit: int
    target: int
    weapon: int
    roll: int


class Hit(Tagged, frozen=True, tag="hit"):
    unit: int
    target: int
    weapon: int
    roll: int
    critical_roll: int
    critical: bool
    damage: int
    hp_left: int


class Fell(Tagged, frozen=True, tag="fall"):
    unit: int


class Arrived(Tagged, frozen=True, tag="arrive"):
    unit: int
    square: Square


class Escaped(Tagged, frozen=True, tag="escape"):
    unit: int


Action: TypeAlias = Move | Attack | EndTurn
Event: TypeAlias = TurnBegan | Moved | Missed | Hit | Fell | Arrived | Escaped
