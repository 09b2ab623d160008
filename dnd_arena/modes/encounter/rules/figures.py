"""The fields of a creature that are numbers, with their limits."""

from typing import NamedTuple

from dnd_arena.core.fields import whole_number
from dnd_arena.modes.encounter.rules.attack_line import tidy
from dnd_arena.modes.encounter.rules.creatures import BONUS_LIMIT, CREATURE_LIMIT, HP_LIMIT


class Figure(NamedTuple):
    title: str
    example: str
    low: int
    high: int


FIGURES = {
    "hp": Figure("hit points", "hp 52 or Hit Dice: 5d10+25 (52 hp)", 1, HP_LIMIT),
    "ac": Figure("armor class", "AC 15", 0, BONUS_LIMIT),
    "init": Figure("initiative", "Init +1", -BONUS_LIMIT, BONUS_LIMIT),
    "dr": Figure("damage reduction", "DR 5", 0, BONUS_LIMIT),
    "regeneration": Figure("regeneration", "regeneration 5", 0, BONUS_LIMIT),
    "count": Figure("count", "Count: 4", 1, CREATURE_LIMIT),
}


def read_figure(name: str, text: str) -> int:
    signed = tidy(text).replace("+ ", "+").replace("- ", "-")
    return whole_number(name, signed, FIGURES[name].low, FIGURES[name].high)
