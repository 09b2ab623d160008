"""Battles drawn as maps. Capital letters are side A's units, and small ones side B's."""

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.grid import parse_square
from dnd_arena.core.match import Match
from dnd_arena.rulesets.skirmish.rules import RULES
from dnd_arena.rulesets.skirmish.state import HEIGHT, WIDTH, Setup, Unit
from dnd_arena.rulesets.skirmish.units import Armor, Fighter, Kind, Stats, Weapon

AVERAGE = Stats(strength=5, dexterity=5, constitution=5, intelligence=5, wisdom=5, luck=0, hp=30)


def weapon(kind, damage=7, hit=150):
    """By default it cannot miss an average fighter."""
    return Weapon(kind.value, kind, damage, hit)


def fighter(*weapons, armor=(0, 0), shield=None, **stats):
    carried = tuple(weapon(w) if isinstance(w, Kind) else w for w in weapons or [Kind.SWORD])
    return Fighter("X", "Test", replace(AVERAGE, **stats), Armor("Coat", *armor), carried, shield)


def at(name):
    return parse_square(name, WIDTH, HEIGHT)


def marks(drawing):
    rows = [row.split() for row in drawing.strip().splitlines()]
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}


def starred(drawing):
    return {square for square, mark in marks(drawing).items() if mark == "*"}


def battle(drawing, seed=1, turn_limit=100, **fighters):
    """Units are numbered by their letters, capitals first."""
    placed = sorted((mark, square) for square, mark in marks(drawing).items() if mark.isalpha())
    units = tuple(
        Unit(replace(fighters.get(mark) or fighter(), name=mark), int(mark.islower()), square)
        for mark, square in placed
    )
    return Match(
        RULES, Setup(("Us", "Them"), (None, "normal"), units, 5, turn_limit), Seed.of(seed)
    )


class Loaded:
    """Dice that give the rolls that they were handed."""

    def __init__(self, *rolls):
        self.rolls = list(rolls)

    def roll(self, sides):
        assert sides == 100
        return self.rolls.pop(0)
