"""Tricks are the ways to spend stamina to change the dice before they are placed."""

from collections.abc import Callable
from functools import lru_cache
from itertools import permutations, product
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta

from dnd_arena.core.text import Name
from dnd_arena.modes.gauntlet.rules.actions import UseTrick
from dnd_arena.modes.gauntlet.rules.parts import Part, Stamina

FACES = range(1, 21)
MAX_TRICKS = 4
MAX_NUDGE = 3

Faces: TypeAlias = tuple[int, ...]
TrickKind: TypeAlias = Literal[
    "reroll", "nudge", "raise", "flip", "double", "halve", "set", "copy", "shift", "average"
]


class _Kind(NamedTuple):
    words: str  # `{}` is the trick's amount
    brief: str  # a shorter form of `words`, for a button
    dice: int  # how many dice the trick reads
    # Given the amount and the dice, it lists what they can become.
    results: Callable[..., list[Faces]]


_KINDS: dict[TrickKind, _Kind] = {
    "reroll": _Kind("roll a die again", "", 1, lambda by, die: [()]),
    "nudge": _Kind(
        "move a die up or down by up to {}",
        "±{}",
        1,
        lambda by, die: [(face,) for face in range(die - by, die + by + 1)],
    ),
    "raise": _Kind("add {} to a die", "+{}", 1, lambda by, die: [(min(die + by, 20),)]),
    "flip": _Kind("turn a die over (3 becomes 18)", "3→18", 1, lambda by, die: [(21 - die,)]),
    "double": _Kind("double a die of 10 or less", "x2", 1, lambda by, die: [(2 * die,)]),
    "halve": _Kind("halve a die, rounding up", "half", 1, lambda by, die: [((die + 1) // 2,)]),
    "set": _Kind("make a die show {}", "={}", 1, lambda by, die: [(by,)]),
    "copy": _Kind(
        "make a die show another's face", "copy", 2, lambda by, die, other: [(other, other)]
    ),
    "shift": _Kind(
        "add {} to a die, taken from another",
        "+{0} -{0}",
        2,
        lambda by, die, other: [(min(die + by, 20), other - by)],
    ),
    "average": _Kind(
        "make two dice their average, rounded up",
        "mean",
        2,
        lambda by, die, other: [((die + other + 1) // 2,) * 2],
    ),
}


class Trick(Part, frozen=True, kw_only=True):
    name: Name
    does: TrickKind
    cost: Stamina = 1
    amount: Annotated[int, Meta(ge=0, le=20)] = 0

    def __post_init__(self) -> None:
        if not self.cost:
            raise ValueError(
                "a trick costs at least 1 stamina: a free one could be repeated without end, "
                "and no bout could be solved"
            )
        if ("{}" in _KINDS[self.does].words) != bool(self.amount):
            raise ValueError(f"{self.does} {'takes no' if self.amount else 'needs an'} amount")
        if self.does == "nudge" and self.amount > MAX_NUDGE:
            raise ValueError(f"a nudge moves a die by at most {MAX_NUDGE}")

    @property
    def words(self) -> str:
        return _KINDS[self.does].words.format(self.amount).replace("up to 1", "1")

    @property
    def changes_one_die(self) -> bool:
        """Whether the trick works on one die, and neither changes nor reads the other two."""
        return _KINDS[self.does].dice == 1

    @property
    def brief(self) -> str:
        return _KINDS[self.does].brief.format(self.amount)


@lru_cache(maxsize=8192)
def uses_of(trick: Trick, dice: Faces) -> tuple[UseTrick, ...]:
    """Returns every way to use the trick on these dice that changes something."""
    known = _uses_by_faces(trick)
    uses: tuple[UseTrick, ...] = ()
    for old in dict.fromkeys(permutations(dice, _KINDS[trick.does].dice)):
        uses += known[old]
    return uses


@lru_cache(maxsize=64)
def _uses_by_faces(trick: Trick) -> dict[Faces, tuple[UseTrick, ...]]:
    kind = _KINDS[trick.does]
    return {
        old: tuple(
            UseTrick(trick.name, old, new)
            for new in kind.results(trick.amount, *old)
            if all(face in FACES for face in new) and sorted(new) != sorted(old)
        )
        for old in product(FACES, repeat=kind.dice)
    }


def changed(dice: Faces, old: Faces, new: Faces) -> Faces:
    """Returns the dice with the faces `old` replaced by `new`. Each die stays where it lay."""
    unused, after = list(dice), list(dice)
    for before, face in zip(old, new, strict=True):
        place = unused.index(before)
        unused[place], after[place] = 0, face
    return tuple(after)
