"""A fight code as text: writing its bytes with a checksum, and finding them in what is pasted."""

import base64
import re
import unicodedata
import zlib
from itertools import accumulate, takewhile

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import INVISIBLE

PREFIX = "DA1-"

# Crockford's base 32, which has no letters that look like digits.
_STANDARD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_TO_CODE = str.maketrans(_STANDARD, _ALPHABET, "=")
_FROM_CODE = str.maketrans(_ALPHABET, _STANDARD)
_CHECKSUM_BYTES = 4
_CRC_RESIDUE = 0x2144_DF1C  # the CRC-32 of any bytes that end with their own CRC-32

_COLOUR_OR_INVISIBLE = re.compile(rf"\x1b\[[0-9;]*m|[{INVISIBLE}]")
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
# A copy may have lost some or all of the prefix, so a code can start after any hyphen.
_POSSIBLE_CODE = re.compile(r"(?:\A|(?<!-)-)([^-]*)")
# The seed `panda1-x` is no code, but `DA1-x` and `panDA1-` with a long tail are damaged ones.
_PREFIXED = re.compile(r"(?<![0-9A-Z])DA1-|DA1-?[0-9A-Z]{16}")
_NEWER = re.compile(r"(?<![0-9A-Z])DA(?:[2-9]|[1-9][0-9])-[0-9A-Z]{16}")


def encode_code(payload: bytes) -> str:
    checked = payload + zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES, "little")
    return PREFIX + base64.b32encode(checked).decode().translate(_TO_CODE)


def decode_code(text: str, noun: str = "fight code") -> bytes:
    """Returns the bytes of the one code in the text, ignoring whatever was copied with it."""
    text = _normalized(text)
    payloads = _payloads(text)
    if _NEWER.search(text):
        raise InputError(f"this {noun} is from a newer version of the game")
    if len(payloads) > 1:
        raise InputError(f"there are {len(payloads):,} {noun}s here; give one at a time")
    if payloads:
        return payloads.pop()
    if _PREFIXED.search(text):
        raise InputError(f"this {noun} is damaged: its checksum fails. Was it copied whole?")
    raise InputError(f"a {noun} starts with {PREFIX}")


def holds_whole_code(text: str) -> bool:
    """Whether there is a code in the text whose checksum holds."""
    return bool(_payloads(_normalized(text)))


def looks_like_code(text: str) -> bool:
    """Whether there is a code in the text, whole or damaged. Such text is never a seed."""
    text = _normalized(text)
    return bool(_PREFIXED.search(text) or _NEWER.search(text) or _payloads(text))


def _normalized(text: str) -> str:
    text = unicodedata.normalize("NFKD", _COLOUR_OR_INVISIBLE.sub("", text))
    return _DASH.sub("-", text).upper()


def _payloads(text: str) -> set[bytes]:
    parts = {part.lstrip().removeprefix(PREFIX[:-1]) for part in _POSSIBLE_CODE.findall(text)}
    long_enough = (part for part in parts if len(part) * 5 // 8 > _CHECKSUM_BYTES)
    return set(filter(None, map(_leading_payload, long_enough)))


def _leading_payload(text: str) -> bytes | None:
    """Decodes the code at the start of the text, reading words until its checksum holds."""
    in_alphabet = frozenset(_ALPHABET).issuperset
    words = list(takewhile(in_alphabet, re.findall("[0-9A-Z]+", text)))
    digits = "".join(words)
    data = base64.b32decode(digits.translate(_FROM_CODE) + "A" * (-len(digits) % 8))
    crc = start = 0
    for length in accumulate(map(len, words)):
        end = length * 5 // 8
        crc, start = zlib.crc32(data[start:end], crc), end
        if crc == _CRC_RESIDUE:
            payload = data[: end - _CHECKSUM_BYTES]
            return payload if encode_code(payload) == PREFIX + digits[:length] else None
    return None
