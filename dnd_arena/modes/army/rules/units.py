"""A kind of unit, and what it costs."""

import re
from collections.abc import Mapping
from math import isqrt
from typing import Annotated, TypeAlias

from msgspec import Meta

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name

STAT_LIMIT = 10_000

Stat = Annotated[int, Meta(ge=1, le=STAT_LIMIT)]


class Unit(Value, frozen=True):
    name: Name
    hit_points: Stat
    attack: Stat
    cooldown: Stat
    cost: Stat

    @property
    def plural_name(self) -> str:
        if re.search(r"(s|x|z|ch|sh)$", self.name):
            return f"{self.name}es"
        return re.sub(r"(?<=[^aeiou])y$", "ie", self.name) + "s"

    def named(self, count: int) -> str:
        return self.name if count == 1 else self.plural_name

    def counted(self, count: int) -> str:
        """Write a number of these units, such as `4 Marines`."""
        return f"{count:,} {self.named(count)}"


Catalogue: TypeAlias = Mapping[str, Unit]


def fair_cost(hit_points: int, attack: int, cooldown: int) -> int:
    """Price a unit at 12.5 x sqrt(hit points x attack / cooldown), to the nearest 5."""
    fives = (isqrt(25 * hit_points * attack // cooldown) + 1) // 2
    return min(max(5 * fives, 1), STAT_LIMIT)


def check_unit_name(name: str) -> None:
    """Refuses a name that an army's text, such as `4 marines`, could not hold."""
    if re.search(r"^[\d\s_.-]|[,+=]", name):
        raise InputError(f"the name {quoted(name)} must start with a letter and hold no , + or =")
