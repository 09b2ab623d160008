"""How a mode's positions and actions become the numbers that a learning agent works with."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, ClassVar, Generic, TypeAlias

from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import ActionT, Outcome, StateT

Shape: TypeAlias = tuple[int, ...]


class Encoding(ABC, Generic[StateT, ActionT]):
    """One environment's view of a mode. Its sizes hold for every setup and all content."""

    action_count: ClassVar[int]
    parts: ClassVar[Mapping[str, Shape]]  # of an observation, in order

    @abstractmethod
    def numbered(self, state: StateT, actions: Sequence[ActionT]) -> dict[int, ActionT]:
        """The legal actions by their numbers. If it gives none, the computer decides."""

    @abstractmethod
    def observe(self, state: StateT, seat: int) -> list[bytes]:
        """The observation, as `packed` pieces that are to be joined."""

    @abstractmethod
    def picture(self, state: StateT) -> list[str]:
        """The position as lines of plain text."""

    def worth(self, state: StateT, outcome: Outcome | None, seat: int) -> float:
        """What the seat has earned so far. A step's reward is the change in it."""
        if outcome is None or outcome.winner is None:
            return 0.0
        return 1.0 if outcome.winner == seat else -1.0

    def ends_early(self, state: StateT) -> bool:
        """Whether an episode ends here, though its match goes on."""
        return False

    def exact_values(self, state: StateT) -> Mapping[ActionT, float]:
        """For each action, the `worth` that best play after it expects to end with."""
        raise InputError("this environment is not solved exactly")


AnyEncoding: TypeAlias = Encoding[Any, Any]


def packed(*numbers: float) -> bytes:
    """The numbers as 32-bit floats. Bytes can be cached, and join far sooner than arrays do."""
    return array("f", numbers).tobytes()


def filled(shape: Shape, *rows: bytes) -> bytes:
    """The rows, followed by enough zeros to fill a part of that shape."""
    return b"".join(rows).ljust(4 * prod(shape), b"\0")


def one_hot(options: Sequence[object], chosen: object) -> list[bool]:
    """A flag for each option, of which only that of `chosen` is set."""
    return [option == chosen for option in options]
