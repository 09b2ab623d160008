"""Seeds, and the streams of dice that follow from them."""

import os
import struct
from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from typing import Annotated, Self, TypeVar

from msgspec import Meta, Struct

from dnd_arena.core.code_text import holds_whole_code
from dnd_arena.core.errors import InputError
from dnd_arena.core.splitmix import GAMMA, MASK, derive
from dnd_arena.core.text import SAFE_PATTERN, printable

T = TypeVar("T")

SEED_LIMIT = 200
# A seed in a saved struct: what `Seed.of` accepts.
SeedText = Annotated[str, Meta(max_length=SEED_LIMIT, pattern=rf"\A(?=\s*\S){SAFE_PATTERN}")]


class Dice:
    """One stream of rolls."""

    __slots__ = ("_first_state", "state")

    def __init__(self, state: int) -> None:
        self.state = self._first_state = state

    @property
    def used(self) -> bool:
        return self.state != self._first_state

    def roll(self, sides: int, count: int = 1) -> int:
        """The sum of `count` dice."""
        state, total = self.state, count
        for _ in range(count):  # `splitmix.roll` and `mix`, without the cost of calling them
            state = (state + GAMMA) & MASK
            bits = ((state ^ (state >> 30)) * 0xBF58_476D_1CE4_E5B9) & MASK
            bits = ((bits ^ (bits >> 27)) * 0x94D0_49BB_1331_11EB) & MASK
            total += ((bits ^ (bits >> 31)) >> 1) % sides
        self.state = state
        return total

    def roll_many(self, sides: int, count: int) -> list[int]:
        """What `count` calls of `roll` would give, several times sooner if they are many.

        Each die has 128 bits of one long integer, so that one multiplication mixes them all.
        """
        ones, steps, mask, lanes = _lanes(count)
        bits = (self.state * ones + steps) & mask
        bits = ((bits ^ (bits >> 30)) & mask) * 0xBF58_476D_1CE4_E5B9 & mask
        bits = ((bits ^ (bits >> 27)) & mask) * 0x94D0_49BB_1331_11EB & mask
        bits = ((bits ^ (bits >> 31)) & mask) >> 1
        self.state = (self.state + count * GAMMA) & MASK
        return [each % sides + 1 for each in lanes.unpack(bits.to_bytes(lanes.size, "little"))]

    def choice(self, options: Sequence[T]) -> T:
        return options[self.roll(len(options)) - 1]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """`count` different options, in the order drawn."""
        left = list(options)
        return [left.pop(self.roll(len(left)) - 1) for _ in range(count)]


@cache
def _lanes(count: int) -> tuple[int, int, int, struct.Struct]:
    ones = sum(1 << 128 * lane for lane in range(count))
    steps = sum((lane + 1) * GAMMA << 128 * lane for lane in range(count))
    return ones, steps, ones * MASK, struct.Struct("<" + "Q8x" * count)


def _digest(*parts: str | int) -> int:
    # Seeds hold no control characters, so NUL keeps the parts apart.
    data = "\0".join(map(str, parts)).encode()
    return int.from_bytes(blake2b(data, digest_size=8).digest(), "big")


class Seed(Struct, frozen=True):
    """A seed is any text. A decimal below 2**64 stands for itself, and other text is hashed."""

    text: str
    number: int

    @classmethod
    def of(cls, value: str | int) -> Self:
        """Returns the seed for a number or any text. Text that is no number is hashed to one."""
        text = str(value).strip()
        if not text:
            raise InputError("the seed is empty; any text will do, such as 42 or dragon")
        if len(text) > SEED_LIMIT:
            raise InputError(f"the seed is over the limit of {SEED_LIMIT} characters")
        if printable(text) != text:
            raise InputError("the seed holds a control character or an invalid byte")
        if text.isascii() and text.isdecimal() and int(text) <= MASK:
            return cls(str(int(text)), int(text))
        return cls(text, _digest(text))

    @classmethod
    def draw(cls, bits: int = 64) -> Self:
        """A new seed from the system's secure source."""
        return cls.of(int.from_bytes(os.urandom(bits // 8), "big"))

    @classmethod
    def given_or_drawn(cls, value: str | int | None) -> Self:
        """The seed that a user gave, or a new one."""
        if value is None:
            return cls.draw()
        if holds_whole_code(str(value)):
            raise InputError("that is a fight code, not a seed; dnd-arena replay shows its fight")
        return cls.of(value)

    def stream(self, purpose: int) -> Dice:
        """Dice derived by SplitMix64, for a purpose listed in `splitmix`."""
        return Dice(derive(self.number, purpose))

    def keyed(self, *purpose: str | int) -> Dice:
        """Dice keyed by BLAKE2 of the whole seed. Their rolls reveal nothing about any others."""
        return Dice(_digest(self.text, *purpose))

    def child(self, *purpose: str | int) -> "Seed":
        """Derives another seed, which can be shown without giving this one away."""
        return Seed.of(_digest(self.text, *purpose))
