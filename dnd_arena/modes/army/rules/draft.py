"""An army that is being built, and the variant and budget that it must fit."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.modes.army.rules.army import UNIT_LIMIT, Army, Count, Squad, Variant, cost_of
from dnd_arena.modes.army.rules.sides import DEFAULT_BUDGET
from dnd_arena.modes.army.rules.units import STAT_LIMIT, Unit

BUDGET_LIMIT = UNIT_LIMIT * STAT_LIMIT
DRAFT_SQUAD_LIMIT = 99

_ONE_KIND = "in stack an army is one kind of unit"


class Terms(Value, frozen=True):
    """Holds the variant and the budget, which apply to both sides of a battle."""

    variant: Variant = "line"
    budget: Annotated[int, Meta(ge=1, le=BUDGET_LIMIT)] | None = DEFAULT_BUDGET

    def objection(self, squads: Sequence[Squad]) -> str:
        """Return why these squads may not fight under these terms, or "" if they may."""
        if self.variant == "stack" and _kinds(squads) > 1:
            return _ONE_KIND
        return self.overspending(squads)

    def unspent(self, squads: Sequence[Squad], cheapest: int) -> int:
        """Return the budget left if it is a quarter or more and buys a unit, or else 0."""
        if self.budget is None or not squads:
            return 0
        left = self.budget - cost_of(squads)
        if self.variant == "stack":
            cheapest = squads[0].unit.cost
        return left if left >= cheapest and 4 * left >= self.budget else 0

    def affordable(self, unit: Unit, squads: Sequence[Squad]) -> int:
        """Return how many more of the unit the budget buys, once the squads are paid for."""
        if self.budget is None:
            raise InputError("there is no budget to fill")
        return (self.budget - cost_of(squads)) // unit.cost

    def overspending(self, squads: Sequence[Squad]) -> str:
        if self.budget is None or (excess := cost_of(squads) - self.budget) <= 0:
            return ""
        return f"that is {excess:,} over the budget of {self.budget:,}"


class Draft(Value, frozen=True):
    """Holds an army being built. A change that breaks the terms further raises InputError."""

    name: Name
    line: tuple[tuple[Unit, Count], ...] = ()

    @classmethod
    def of(cls, army: Army) -> Self:
        return cls(army.name, tuple((unit, size) for unit, size in army.squads))

    @property
    def squads(self) -> list[Squad]:
        return [Squad(*squad) for squad in self.line]

    def army(self, terms: Terms) -> Army:
        if objection := terms.objection(self.squads):
            raise InputError(objection)
        return Army.of(self.name, self.line)

    def with_squads(self, squads: Sequence[Squad], terms: Terms) -> Self:
        """Returns the draft with these squads, or raises InputError if they break a limit."""
        if terms.variant == "stack" and _kinds(squads) > max(_kinds(self.squads), 1):
            raise InputError(f"{_ONE_KIND}; remove the one that you have, or change to line")
        if cost_of(squads) > cost_of(self.squads) and (excess := terms.overspending(squads)):
            raise InputError(excess)
        if sum(squad.size for squad in squads) > UNIT_LIMIT:
            raise InputError(f"the limit is {UNIT_LIMIT:,} units")
        if len(squads) > DRAFT_SQUAD_LIMIT:
            raise InputError(f"the builder's limit is {DRAFT_SQUAD_LIMIT} squads")
        return replace(self, line=tuple((unit, size) for unit, size in squads if size))

    def adding(self, recruits: Sequence[Squad], terms: Terms) -> Self:
        """Add squads at the rear. Each joins the last squad if that is of its kind."""
        squads = self.squads
        for unit, size in recruits:
            joined = squads.pop().size if squads and squads[-1].unit == unit else 0
            squads.append(Squad(unit, joined + size))
        return self.with_squads(squads, terms)

    def resized(self, place: int, size: int, terms: Terms) -> Self:
        """Set the size of the squad at `place`. A size of 0 removes it."""
        squads = self.squads
        squads[place] = Squad(squads[place].unit, size)
        return self.with_squads(squads, terms)

    def swapped(self, place: int, other: int) -> Self:
        line = list(self.line)
        line[place], line[other] = line[other], line[place]
        return replace(self, line=tuple(line))


def _kinds(squads: Sequence[Squad]) -> int:
    return len({squad.unit for squad in squads})
