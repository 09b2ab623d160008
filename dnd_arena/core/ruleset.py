"""The contract between a game's rules and everything that runs them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from msgspec import Meta, Struct

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.dice import Dice, Seed

SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")

Seat = Annotated[int, Meta(ge=0, le=1)]


class Value(Struct, frozen=True):
    """The base of setups, states and their parts."""


class Tagged(Struct, frozen=True, tag_field="type"):
    """The base of actions and events. Each subclass gives its JSON `type` as `tag=`."""


class Outcome(Value, frozen=True):
    """How a match ended. A rule set may add fields, with defaults, in a subclass."""

    winner: Seat | None
    reason: str


class Decision(Struct, Generic[ActionT], frozen=True):
    """The seat that must act, and everything that it may do."""

    seat: int
    actions: Sequence[ActionT]


@dataclass(frozen=True)
class Codec(Generic[SetupT]):
    """Packs the setup of a match with no decisions into a fight code."""

    tag: int  # the mode's place in the registry
    pack: Callable[[SetupT, BitWriter], None]
    unpack: Callable[[BitReader], SetupT]


def _no_decisions(state: StateT, action: object, dice: Dice) -> tuple[StateT, Sequence[Any]]:
    raise AssertionError("a match with no decisions ends inside start")


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[SetupT, StateT, ActionT, EventT]):
    """One version of one game's rules: three pure functions and the types that they exchange.

    A setup read from a file, code or peer is checked against `setup_type` alone, so its
    constraints and `__post_init__` must refuse whatever `start` could not play to an end.
    """

    name: str
    version: int
    setup_type: type[SetupT]
    event_types: tuple[type[Tagged], ...]
    action_types: tuple[type[Tagged], ...] = ()
    outcome_type: type[Outcome] = Outcome
    start: Callable[[SetupT, Dice], tuple[StateT, Sequence[EventT]]]
    status: Callable[[StateT], Decision[ActionT] | Outcome]
    apply: Callable[[StateT, ActionT, Dice], tuple[StateT, Sequence[EventT]]] = _no_decisions
    # Names the stream of an action's dice, where its place in the match should not decide them.
    dice_purpose: Callable[[StateT, ActionT], tuple[str | int, ...]] | None = None
    # The dice follow from the seed's number alone, so a short code can hold any seed's match.
    keyed_by_number: bool = False
    codec: Codec[SetupT] | None = None

    def dice_seed(self, seed: Seed) -> Seed:
        """Returns the seed whose text keys the dice of each action."""
        return Seed(str(seed.number), seed.number) if self.keyed_by_number else seed


AnyRuleset: TypeAlias = Ruleset[Any, Any, Any, Any]
