"""The ways in which a move can change the two dice before they count.

They take integers or numpy arrays, so they use arithmetic and comparisons only.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

DiceChangeName: TypeAlias = Literal[
    "flip attack", "flip defence", "flip both", "copy", "average", "pool attack", "pool defence"
]


class DiceChange(NamedTuple):
    words: str
    apply: Callable[[Any, Any], tuple[Any, Any]]  # from and to the attack die and the defence die

    @property
    def ignores_order(self) -> bool:
        """Whether it is the same whichever die attacks."""
        return self.apply(2, 7) == self.apply(7, 2)


def _pooled(a: Any, b: Any) -> Any:
    return a + b - (a + b > 20) * (a + b - 20)


DICE_CHANGES: dict[DiceChangeName, DiceChange] = {
    "flip attack": DiceChange("turn the attack die over (3 is 18)", lambda a, d: (21 - a, d)),
    "flip defence": DiceChange("turn the defence die over (3 is 18)", lambda a, d: (a, 21 - d)),
    "flip both": DiceChange("turn both dice over (3 is 18)", lambda a, d: (21 - a, 21 - d)),
    "copy": DiceChange("the attack die also defends", lambda a, d: (a, a)),
    "average": DiceChange("both dice are their average", lambda a, d: ((a + d + 1) // 2,) * 2),
    "pool attack": DiceChange(
        "attack with both dice, defend with 1", lambda a, d: (_pooled(a, d), 1)
    ),
    "pool defence": DiceChange(
        "defend with both dice, attack with 1", lambda a, d: (1, _pooled(a, d))
    ),
}
