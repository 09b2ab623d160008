"""How characters, pips, chances and ranges are written on every screen."""

from fractions import Fraction
from typing import NamedTuple

from dnd_arena.core.text import SIDE_ROLES, Role, Span, Text, plural
from dnd_arena.core.typeset import clip
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.stats import HARMABLE, POOLS, Fate, Stat
from dnd_arena.modes.tactics.rules.unit import Unit

_PLAYER_WIDTH = 22
BRACKETS = ("[]", "()")  # they tell the teams apart without colour
LEADER_MARK = "♦"
FATE_LABELS = {
    Fate.INSANE: "insane",
    Fate.INCAPACITATED: "incapacitated",
    Fate.DESPAIRING: "no will to live",
    Fate.DEAD: "dead",
}


class UnitTarget(NamedTuple):
    """The target of a click on a character's name."""

    number: int


def badge(name: str, seat: int) -> str:
    """Return a character's mark on the map, such as [A] or (D)."""
    return BRACKETS[seat][0] + initial(name) + BRACKETS[seat][1]


def initial(name: str) -> str:
    # A record may name a character anything, and a square has room for one narrow letter.
    return name[0] if name[0].isascii() else "?"


def badged_name(unit: Unit) -> Span:
    """Return a character's name with its mark for a first letter, such as [A]ldric."""
    name = unit.character.name
    role = Role.MUTED if unit.fate else SIDE_ROLES[unit.seat]
    return role(badge(name, unit.seat) + name[name[0].isascii() :])


def pips(unit: Unit) -> Text:
    """Return a dot for each pip that a character has left, and a ring for each spent."""
    return Role.GOLD("•" * unit.pips), Role.FRAME("○" * (unit.full_pips - unit.pips))


def pip_count(unit: Unit) -> Text:
    return pips(unit), " ", plural(unit.pips, "pip")


def player_name(setup: Setup, seat: int) -> Text:
    return clip(SIDE_ROLES[seat](setup.players[seat]), _PLAYER_WIDTH)


def most_hurt_stat(unit: Unit) -> Stat:
    """Return the pool or attribute with the least share left, or the smallest pool if unhurt."""
    hurt = [stat for stat in HARMABLE if unit.harm(stat)] if unit.is_hurt else []
    if not hurt:
        return min(POOLS, key=unit.left)
    return min(hurt, key=lambda stat: unit.left(stat) / max(unit.full(stat), 1))


def span(least: int, greatest: int) -> str:
    """Write a range of numbers, such as 2-4, or 3 if its ends are equal."""
    return str(least) if least == greatest else f"{least}-{greatest}"


def percent(chance: Fraction) -> str:
    """Write a chance to three decimals, which is exact for a hit and a defence together."""
    return f"{round(float(100 * chance), 3):g}%"
