"""The moves of the first rules, and the ways in which one can change the two dice."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from dnd_arena.modes.gauntlet.rules.effects import DiceChange, Move
from dnd_arena.modes.gauntlet.rules.items import Perk

MAX_MOVES = 8
BASIC_MOVES = (
    Move(name="Strike"),
    Move(name="Lunge", cost=1, attack=4),
    Move(name="Dodge", cost=1, defence=4),
    Move(name="Power", cost=1, attack=-4, rolls=1),
    Move(name="Riposte", cost=1, defence=-4, counter=1),
    Move(name="Breathe", rests=True, stamina=2),
)


def moves_of(perks: Iterable[Perk]) -> list[Move]:
    moves = {move.name: move for move in BASIC_MOVES}
    for perk in perks:
        if perk.move is not None:
            moves.setdefault(perk.move.name, perk.move)
    return list(moves.values())[:MAX_MOVES]


class _Change(NamedTuple):
    words: str
    apply: Callable[[Any, Any], tuple[Any, Any]]  # it takes two dice, or numpy arrays of them


def _pooled(a: Any, b: Any) -> Any:
    return a + b - (a + b > 20) * (a + b - 20)


DICE_CHANGES: dict[DiceChange, _Change] = {
    "flip attack": _Change("turn the attack die over (3 is 18)", lambda a, d: (21 - a, d)),
    "flip defence": _Change("turn the defence die over (3 is 18)", lambda a, d: (a, 21 - d)),
    "flip both": _Change("turn both dice over (3 is 18)", lambda a, d: (21 - a, 21 - d)),
    "copy": _Change("the attack die also defends", lambda a, d: (a, a)),
    "average": _Change("both dice are their average", lambda a, d: ((a + d + 1) // 2,) * 2),
    "pool attack": _Change("attack with both dice, defend with 1", lambda a, d: (_pooled(a, d), 1)),
    "pool defence": _Change(
        "defend with both dice, attack with 1", lambda a, d: (1, _pooled(a, d))
    ),
}
