"""A duel in a fight code. Stats are spelt out, so re-balancing breaks no code."""

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.ruleset import Codec
from dnd_arena.modes.heroes.rules.combatant import Combatant, Weapon
from dnd_arena.modes.heroes.rules.duel import VARIANTS, Duel

# Codes hold places in this table, so it only ever grows at the end.
_WORDS = (
    *("Fighter", "Wizard", "Rogue", "Ranger", "Human", "Dwarf", "Elf", "Half-Orc"),
    *("Battleaxe", "Magic", "Missile", "Dagger", "Two", "Longswords", "Ragnar", "Elhonna"),
    *("Brannoc", "Isolde", "Thorgar", "Sable", "Maelis", "Korrin", "Yrsa", "Fenwick"),
    *("Gnawbone", "Giant", "Rat", "Yellow", "Teeth"),
    *("Snikrit", "Goblin", "Cutthroat", "Rusty", "Hook"),
    *("Old", "Hrolf", "Barrow", "Wight", "Grave", "Chill"),
    *("Silkmother", "Dire", "Spider", "Fangs", "Vyrmathax", "Young", "Dragon", "Flame"),
)


def _pack_words(text: str, bits: BitWriter) -> None:
    words = text.split(" ")
    for number, word in enumerate(words, 1):
        if not bits.entry(word, _WORDS):
            bits.text(word)
        bits.flag(number < len(words))


def _unpack_words(bits: BitReader) -> str:
    words = [bits.entry(_WORDS) or bits.text()]
    while bits.flag():
        words.append(bits.entry(_WORDS) or bits.text())
    return " ".join(words)


def _pack(duel: Duel, bits: BitWriter) -> None:
    bits.entry(duel.variant, VARIANTS)
    for combatant in duel.combatants:
        weapon = combatant.weapon
        for text in (combatant.name, combatant.kind, weapon.name):
            _pack_words(text, bits)
        bits.number(combatant.hit_points)
        bits.number(combatant.armor)
        bits.number(0 if weapon.attack is None else weapon.attack + 1)
        for stat in (weapon.bonus, weapon.low, weapon.high, weapon.blades, weapon.triple_percent):
            bits.number(stat)


def _unpack_combatant(bits: BitReader) -> Combatant:
    name, kind, weapon_name = (_unpack_words(bits) for _ in range(3))
    hit_points, armor, attack, *damage = (bits.number() for _ in range(8))
    weapon = Weapon(weapon_name, attack - 1 if attack else None, *damage)
    return Combatant(name, kind, hit_points, armor, weapon)


def _unpack(bits: BitReader) -> Duel:
    variant = bits.entry(VARIANTS) or VARIANTS[0]
    return Duel(variant, (_unpack_combatant(bits), _unpack_combatant(bits)))


CODEC = Codec(tag=1, pack=_pack, unpack=_unpack)
