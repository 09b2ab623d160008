"""The bit-level writer and reader behind fight codes."""

from collections.abc import Sequence
from typing import TypeVar

from dnd_arena.core.errors import InputError

T = TypeVar("T")


class BitWriter:
    def __init__(self) -> None:
        self._digits: list[str] = []

    def fixed(self, value: int, width: int) -> None:
        if not 0 <= value < 1 << width:
            raise ValueError(f"{value} does not fit in {width} bits")
        self._digits.append(f"{value:0{width}b}")

    def flag(self, value: bool) -> None:
        self.fixed(value, 1)

    def number(self, value: int) -> None:
        """Writes any whole number from 0, four bits at a time. A fifth says that more follow."""
        while value > 15:
            self.fixed(16 | value & 15, 5)
            value >>= 4
        self.fixed(value, 5)

    def text(self, value: str) -> None:
        data = value.encode()
        self.number(len(data))
        for byte in data:
            self.fixed(byte, 8)

    def entry(self, value: T, table: Sequence[T]) -> bool:
        """Writes the value's place in the table. Returns False if the caller must spell it out."""
        listed = value in table
        self.number(table.index(value) + 1 if listed else 0)
        return listed

    def to_bytes(self) -> bytes:
        digits = "".join(self._digits)
        digits += "0" * (-len(digits) % 8)
        return int(digits or "0", 2).to_bytes(len(digits) // 8, "big")


class BitReader:
    def __init__(self, data: bytes) -> None:
        self._digits = "".join(f"{byte:08b}" for byte in data)
        self._position = 0

    def fixed(self, width: int) -> int:
        start, self._position = self._position, self._position + width
        if self._position > len(self._digits):
            raise InputError("it ends too soon")
        return int(self._digits[start : self._position], 2)

    def flag(self) -> bool:
        return bool(self.fixed(1))

    def number(self) -> int:
        """Reads a whole number of up to 64 bits, stored four bits at a time."""
        value = 0
        for shift in range(0, 64, 4):
            group = self.fixed(5)
            value |= (group & 15) << shift
            if group < 16:
                return value
        raise InputError("it holds a number that is too large")

    def text(self) -> str:
        try:
            return bytes(self.fixed(8) for _ in range(self.number())).decode()
        except UnicodeDecodeError:
            raise InputError("it holds text that is not UTF-8") from None

    def entry(self, table: Sequence[T]) -> T | None:
        """Reads a place in the table. Returns its entry, or None if the value is spelt out next."""
        place = self.number()
        if place > len(table):
            raise InputError("it names content from a newer version of the game")
        return table[place - 1] if place else None
