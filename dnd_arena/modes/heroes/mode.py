"""The heroes mode: reading a side, making a duel, and packing it into a fight code."""

from typing import Never

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose, choose_name
from dnd_arena.core.lab_profile import COSMETIC, LabProfile
from dnd_arena.core.mode import ExactOdds, MatchSummary, Mode
from dnd_arena.core.ruleset import Codec, Ruleset
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import clean_name
from dnd_arena.modes.heroes.rules import duel, odds
from dnd_arena.modes.heroes.rules.combatant import Combatant, Weapon
from dnd_arena.modes.heroes.rules.duel import VARIANTS, Coin, Duel, Event, Hit, Miss, Standing
from dnd_arena.modes.heroes.rules.hero import CLASSES, LEVEL_UP_EXPERIENCE, RACES, Hero, Skill
from dnd_arena.modes.heroes.rules.narration import narrate

_SKILL_CHOICES: dict[str, tuple[Skill, ...]] = {
    "none": (),
    "body": ("body", "body"),
    "mind": ("mind", "mind"),
    "split": ("body", "mind"),
}

FIELDS = {"class": [*CLASSES], "race": [*RACES], "name": [], "skills": [*_SKILL_CHOICES]}


def parse_side(fields: Fields) -> Hero:
    race = choose_name("race", fields.get("race", "Human"), RACES)
    skills = choose("skills", fields.get("skills", "none"), _SKILL_CHOICES)
    if "class" not in fields:
        raise InputError(f"the field class is missing; choose from {', '.join(CLASSES)}")
    class_name = choose_name("class", fields["class"], CLASSES)
    name = clean_name(fields.get("name", class_name))
    return Hero(name, class_name, race, LEVEL_UP_EXPERIENCE if skills else 0, skills=skills)


def duel_of(a: Hero, b: Hero, variant: str) -> Duel:
    known = choose_name("variant", variant, VARIANTS)
    return Duel(known, (a.combatant(known), b.combatant(known)))


def make_setup(a: Hero | None, b: Hero | None, variant: str, seed: Seed) -> Duel:
    a = a or Hero.drawn(seed.stream(SIDE_A_STREAM), unlike=b.name if b else "")
    b = b or Hero.drawn(seed.stream(SIDE_B_STREAM), unlike=a.name)
    return duel_of(a, b, variant)


def side_as_used(heroes: tuple[Hero | None, Hero | None], variant: str, seat: int) -> list[str]:
    if (hero := heroes[seat]) is None:
        return []
    used = hero.combatant(variant)
    attack, damage = used.weapon.attack_text, used.weapon.damage_text
    return [f"attack {attack}, armor {used.armor}, hp {used.hit_points}, damage {damage}"]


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


RULES: Ruleset[Duel, Standing, Never, Event] = Ruleset(
    name="heroes",
    version=1,
    setup_type=Duel,
    event_types=(Coin, Miss, Hit, Standing),
    start=duel.start,
    status=duel.status,
    codec=CODEC,
)

HELP = (
    "# Heroes",
    "A hero is a class and a race. The class gives the weapon, Attack, Armor and hit points. "
    "Body and Mind start at 10, and both class and race change them.",
    "# The duel",
    "Every round a coin picks who attacks first, and the other answers if still standing. "
    "An attack hits when d20 + Attack reaches the target's Armor. At 0 hit points a hero drops.",
    "In classic only the class counts. In skilled each point of Body over 10 is a hit point, and "
    "every two points of Mind over 10 add 1 to Attack, or to a Wizard's damage. Scores under 10 "
    "take away as much.",
    "# The trials",
    "Five monsters wait in turn, fought under skilled and at full health. A win pays experience "
    "once; a loss costs nothing, so try again. At 1,000 experience the hero reaches level 2, the "
    "highest, and has 2 skill points for Body or Mind.",
)

MODE: Mode[Hero, Duel, Standing, Never, Event] = Mode(
    title="Heroes",
    rules=RULES,
    variants=duel.VARIANTS,
    help=HELP,
    fields=FIELDS,
    bare_field="class",
    parse_side=parse_side,
    make_setup=make_setup,
    side_as_used=side_as_used,
    side_names=lambda setup: setup.names,
    describe_setup=lambda setup: setup.variant,
    setup_odds=lambda setup: [odds.odds(setup)],
    narrate=narrate,
    measure=lambda standing: MatchSummary(standing.round, max(standing.hit_points)),
    exact_odds=ExactOdds(
        odds=lambda a, b, variant: odds.odds(duel_of(a, b, variant)),
        outlook=lambda a, b, variant: odds.outlook(duel_of(a, b, variant)),
    ),
    lab=LabProfile(
        example_sides=("class=Wizard,race=Elf", "class=Ranger,race=Human"),
        example_axes=("a.class", "b.class"),
        guides={"name": COSMETIC},
    ),
)
