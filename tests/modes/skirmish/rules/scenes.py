"""Battles drawn as maps: capital letters are side A, small ones side B, and #~^> is ground."""

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.grid import parse_square
from dnd_arena.core.match import Match
from dnd_arena.modes.skirmish.content import built_in
from dnd_arena.modes.skirmish.mode import Side, make_setup
from dnd_arena.modes.skirmish.rules.board import danger_at
from dnd_arena.modes.skirmish.rules.party import Market
from dnd_arena.modes.skirmish.rules.ruleset import RULES
from dnd_arena.modes.skirmish.rules.state import Setup, Unit
from dnd_arena.modes.skirmish.rules.units import Armor, Fighter, Kind, Stats, Weapon

WIDTH, HEIGHT = 6, 7
SQUARES = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
CATALOGUE = built_in()
MARKET = Market(CATALOGUE, CATALOGUE.first_scenario)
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


def battle(drawing, seed=1, turn_limit=100, ground="", placed=None, terms=None, **fighters):
    """Units are numbered by their letters, capitals first.

    `ground` is a second drawing, to lie under the first. `placed` gives further fields of a Unit
    by its letter, and `terms` those of the Setup.
    """
    letters = sorted((mark, square) for square, mark in marks(drawing).items() if mark.isalpha())
    units = tuple(
        Unit(
            replace(fighters.get(mark) or fighter(), name=mark),
            int(mark.islower()),
            square,
            **(placed or {}).get(mark, {}),
        )
        for mark, square in letters
    )
    drawn = {
        at: mark for each in (drawing, ground) for at, mark in marks(each).items() if mark in "#~^>"
    }
    rows = tuple("".join(drawn.get((x, y), ".") for x in range(WIDTH)) for y in range(HEIGHT))
    names, bots = ("Us", "Them"), (None, "normal")
    setup = Setup(names, bots, units, 5, turn_limit, map=rows, shelter=25, **terms or {})
    return Match(RULES, setup, Seed.of(seed))


def standard_setup(a=None, b=None):
    return make_setup(CATALOGUE, a or Side(), b or Side())


def threatened(state, unit):
    """The squares, free of enemies, on which the unit could be attacked."""
    enemies = {state.pieces[enemy].square for enemy in state.standing(1 - state.seat_of(unit))}
    return {at for at in SQUARES if at not in enemies and danger_at(state, unit, at).attackers}


class Loaded:
    """Dice that give the rolls that they were handed."""

    def __init__(self, *rolls):
        self.rolls = list(rolls)

    def roll(self, sides):
        assert sides == 100
        return self.rolls.pop(0)
