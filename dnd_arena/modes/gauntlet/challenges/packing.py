"""The parts that the code of a run and the code of a puzzle share.

Both are written as fight codes are, and start as those do, with the mode and its rules.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import gcd
from typing import NamedTuple, TypeVar

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.code_text import decode_code
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import NAME_LIMIT, printable
from dnd_arena.modes import MODE_NAMES
from dnd_arena.modes.gauntlet.challenges.fingerprint import FINGERPRINT_BYTES, Fingerprint
from dnd_arena.modes.gauntlet.rules.foes import TIERS
from dnd_arena.modes.gauntlet.rules.ghosts import ghost_of, name_in_life
from dnd_arena.modes.gauntlet.rules.ruleset import RULES
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, Content, Ghost
from dnd_arena.modes.gladiator.names import NAMES

T = TypeVar("T")

FORMAT = 1
_TAG = MODE_NAMES.index(RULES.name)


class Header(NamedTuple):
    is_puzzle: bool
    content: Fingerprint
    tier: int


class PackedGhost(Value, frozen=True):
    """A ghost as a code holds it. Its weapon and its slayer are places in the content."""

    bout: int
    weapon: int
    slayer: int | None
    name: str


def start_code(header: Header) -> BitWriter:
    """Returns a writer that already holds the header of a run's or a puzzle's code."""
    bits = BitWriter()
    for number in (_TAG, RULES.version, FORMAT):
        bits.number(number)
    bits.flag(header.is_puzzle)
    bits.fixed(header.content.digest, 8 * FINGERPRINT_BYTES)
    bits.flag(header.content.built_in)
    bits.fixed(header.tier, 3)
    return bits


def open_code(text: str) -> tuple[Header, BitReader]:
    """Finds the one code in the text, and returns its header and a reader for the rest."""
    bits = BitReader(decode_code(text, "challenge code"))
    with reading():
        tag, rules, version = bits.number(), bits.number(), bits.number()
    if tag != _TAG:
        raise InputError("that is a fight code; dnd-arena replay shows its fight")
    if rules != RULES.version:
        raise InputError(
            f"this code is for version {rules} of the Gauntlet's rules, "
            f"and this game races version {RULES.version}"
        )
    if version != FORMAT:
        raise InputError(f"this code has format {version}, and this game reads format {FORMAT}")
    with reading():
        is_puzzle = bits.flag()
        content = Fingerprint(bits.fixed(8 * FINGERPRINT_BYTES), bits.flag())
        return Header(is_puzzle, content, within("tier", bits.fixed(3), 1, TIERS)), bits


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"this code is damaged: {error}") from None


def check_rules(match: AnyMatch) -> None:
    if match.rules.version != RULES.version:
        raise InputError(f"a run of version {match.rules.version} of the rules has no code")


def within(what: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise InputError(f"its {what} is {value:,}, and not from {least} to {most:,}")
    return value


def at_place(what: str, things: Sequence[T], place: int) -> T:
    if place >= len(things):
        raise InputError(f"it names a {what} that its content does not have")
    return things[place]


def write_numbers(bits: BitWriter, numbers: Sequence[int]) -> None:
    """Writes a list of numbers compactly, by dividing out their greatest common divisor."""
    bits.number(len(numbers))
    if numbers:
        unit = gcd(*numbers) or 1
        width = (max(numbers) // unit).bit_length() or 1
        bits.number(unit)
        bits.number(width - 1)
        for number in numbers:
            bits.fixed(number // unit, width)


def read_numbers(bits: BitReader, most: int) -> tuple[int, ...]:
    if not (count := within("list's length", bits.number(), 0, most)):
        return ()
    unit, width = bits.number(), within("numbers' width", bits.number() + 1, 1, 40)
    return tuple(unit * bits.fixed(width) for _ in range(count))


def write_name(bits: BitWriter, name: str, known: Sequence[str] = ()) -> None:
    """Writes a name. A built-in name, or one in `known`, is written as its place in the list."""
    if bits.entry(name, (*known, *NAMES)):
        return
    bits.flag(name.isascii())
    if name.isascii():
        bits.fixed(len(name), 6)
        for character in name:
            bits.fixed(ord(character), 7)
    else:
        bits.text(name)


def read_name(bits: BitReader, known: Sequence[str] = ()) -> str:
    if name := bits.entry((*known, *NAMES)):
        return name
    in_ascii = bits.flag()
    name = "".join(chr(bits.fixed(7)) for _ in range(bits.fixed(6))) if in_ascii else bits.text()
    if not name.strip() or len(name) > NAME_LIMIT or printable(name) != name:
        raise InputError("it holds a name that no gladiator could have")
    return name


def packed_ghost(content: Content, ghost: Ghost | None) -> PackedGhost | None:
    """Returns the ghost as a code holds it, or raises InputError if the content cannot make it."""
    if ghost is None:
        return None
    lines = (f"Slain by {foe.name}. " for foe in content.foes)
    slayer = next((at for at, line in enumerate(lines) if ghost.foe.line.startswith(line)), None)
    for weapon in range(len(content.weapons)):
        packed = PackedGhost(ghost.bout, weapon, slayer, name_in_life(ghost))
        if unpacked_ghost(content, packed) == ghost:
            return packed
    raise InputError("this run has no code, since its ghost is not one that the game makes")


def unpacked_ghost(content: Content, packed: PackedGhost | None) -> Ghost | None:
    """Rebuilds a fallen gladiator's ghost from its name, weapon, bout and slayer, if any."""
    if packed is None:
        return None
    weapon = at_place("weapon", content.weapons, packed.weapon).name
    slayer = None if packed.slayer is None else at_place("foe", content.foes, packed.slayer).name
    return ghost_of(content, packed.name, weapon, packed.bout, slayer or "the Gauntlet")


def write_ghost(bits: BitWriter, ghost: PackedGhost | None) -> None:
    bits.flag(ghost is not None)
    if ghost:
        bits.fixed(ghost.bout, 4)
        bits.number(ghost.weapon)
        bits.number(0 if ghost.slayer is None else ghost.slayer + 1)
        write_name(bits, ghost.name)


def read_ghost(bits: BitReader) -> PackedGhost | None:
    if not bits.flag():
        return None
    bout = within("ghost's bout", bits.fixed(4), 1, BOUTS)
    weapon, slayer = bits.number(), bits.number()
    return PackedGhost(bout, weapon, slayer - 1 if slayer else None, read_name(bits))
