"""Fight codes: a whole match with no decisions, in a string short enough to paste."""

import base64
import zlib
from collections.abc import Callable

import msgspec

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch, Match
from dnd_arena.core.ruleset import AnyRuleset

PREFIX = "DA1-"

# Crockford's base 32, which has no letters that look like digits.
_STANDARD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_TO_CODE = str.maketrans(_STANDARD, _ALPHABET, "=")
_FROM_CODE = str.maketrans(_ALPHABET, _STANDARD)


def looks_like_code(text: str) -> bool:
    return text.strip().upper().startswith(PREFIX)


def fight_code(match: AnyMatch) -> str | None:
    """The match's code, or None in a mode that has decisions."""
    codec = match.rules.codec
    if codec is None:
        return None
    bits = BitWriter()
    bits.number(codec.tag)
    bits.number(match.rules.version)
    numeric = match.seed.text == str(match.seed.number)
    bits.flag(numeric)
    if numeric:
        bits.fixed(match.seed.number, 64)
    else:
        bits.text(match.seed.text)
    codec.pack(match.setup, bits)
    return PREFIX + _seal(bits.to_bytes())


def read_code(code: str, find_rules: Callable[[int, int], AnyRuleset]) -> AnyMatch:
    """Play a code's match. `find_rules` takes a codec's tag and a rules version."""
    bits = BitReader(_unseal(code))
    try:
        rules = find_rules(bits.number(), bits.number())
        if rules.codec is None:
            raise InputError(f"{rules.name} has no fight codes")
        seed = Seed.of(bits.fixed(64) if bits.flag() else bits.text())
        # Converting applies the same constraints as reading a record does.
        setup = msgspec.convert(msgspec.to_builtins(rules.codec.unpack(bits)), rules.setup_type)
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"this fight code cannot be played: {error}") from None
    return Match(rules, setup, seed)


def _seal(payload: bytes) -> str:
    sealed = payload + zlib.crc32(payload).to_bytes(4, "little")
    return base64.b32encode(sealed).decode().translate(_TO_CODE)


def _unseal(code: str) -> bytes:
    if not looks_like_code(code):
        raise InputError(f"a fight code starts with {PREFIX}")
    # A code that was wrapped over two lines is still the same code.
    body = "".join(code.split()).upper().removeprefix(PREFIX)
    try:
        payload = base64.b32decode(body.translate(_FROM_CODE) + "=" * (-len(body) % 8))[:-4]
    except ValueError:
        payload = b""
    if not payload or _seal(payload) != body:
        raise InputError("this fight code is damaged: its checksum fails. Was it copied whole?")
    return payload
