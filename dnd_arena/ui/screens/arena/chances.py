"""A fighter's exact chance against a level, worked out a slice at a time between keys."""

from collections.abc import Iterable, Iterator

from dnd_arena.core.mode import Odds
from dnd_arena.core.text import Role, Span, percent
from dnd_arena.rulesets.arena.fighter import Fighter
from dnd_arena.rulesets.arena.odds import odds_in_steps
from dnd_arena.rulesets.arena.sides import Side

_Pairing = tuple[Fighter, int]

_SLICES = 4  # between two looks at the keyboard


def chance_role(chance: float) -> Role:
    return Role.GOOD if chance >= 0.95 else Role.WARNING if chance >= 0.5 else Role.BAD


def shown_chance(chance: float | None) -> Span:
    return Role.MUTED("  ...") if chance is None else chance_role(chance)(percent(chance))


def _steps(fighter: Fighter, level: int) -> Iterator[Odds | None]:
    return odds_in_steps(Side.of(fighter), Side(level=level))


def chance_against(fighter: Fighter, level: int) -> float:
    return next(odds for odds in _steps(fighter, level) if odds is not None).win


class Chances:
    """The pairings that a screen shows. They are worked out in the order given."""

    def __init__(self, pairings: Iterable[_Pairing]) -> None:
        self._known: dict[_Pairing, float] = {}
        self._pending = {pairing: _steps(*pairing) for pairing in pairings}

    @property
    def unfinished(self) -> bool:
        return bool(self._pending)

    def work(self) -> None:
        for _ in range(_SLICES):
            if self._pending:
                self._work_on(next(iter(self._pending)))

    def so_far(self, fighter: Fighter, level: int) -> float | None:
        return self._known.get((fighter, level))

    def now(self, fighter: Fighter, level: int) -> float:
        while (fighter, level) in self._pending:
            self._work_on((fighter, level))
        return self._known[fighter, level]

    def _work_on(self, pairing: _Pairing) -> None:
        if (odds := next(self._pending[pairing])) is not None:
            self._known[pairing] = odds.win
            del self._pending[pairing]
