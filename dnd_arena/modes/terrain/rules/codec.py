"""A terrain duel in a fight code."""

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.ruleset import Codec
from dnd_arena.modes.terrain.rules.character import ATTRIBUTES, LOWEST, WANDERERS, Character
from dnd_arena.modes.terrain.rules.duel import VARIANTS, Duel

_SCORE_BITS = 4


def _pack(duel: Duel, bits: BitWriter) -> None:
    bits.entry(duel.variant, VARIANTS)
    for character in duel.characters:
        if not bits.entry((character.name, character.backstory), WANDERERS):
            bits.text(character.name)
            bits.text(character.backstory)
        for score in character.scores:
            bits.fixed(score - LOWEST, _SCORE_BITS)


def _unpack_character(bits: BitReader) -> Character:
    name, backstory = bits.entry(WANDERERS) or (bits.text(), bits.text())
    return Character(name, tuple(bits.fixed(_SCORE_BITS) + LOWEST for _ in ATTRIBUTES), backstory)


def _unpack(bits: BitReader) -> Duel:
    variant = bits.entry(VARIANTS) or VARIANTS[0]
    return Duel(variant, (_unpack_character(bits), _unpack_character(bits)))


CODEC = Codec(tag=2, pack=_pack, unpack=_unpack)
