"""Fight codes: a whole match with no decisions, in a string short enough to paste."""

from collections.abc import Callable

import msgspec

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.code_text import decode_code, encode_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch, Match
from dnd_arena.core.ruleset import AnyRuleset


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
    return encode_code(bits.to_bytes())


def read_code(code: str, find_rules: Callable[[int, int], AnyRuleset]) -> AnyMatch:
    """Play a code's match. `find_rules` takes a codec's tag and a rules version."""
    bits = BitReader(decode_code(code))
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
