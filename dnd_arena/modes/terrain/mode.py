"""The terrain mode: reading a side, making a duel, its exact odds and its fight code."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import Never, get_args

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose_name, whole_number
from dnd_arena.core.lab_profile import COSMETIC, FieldGuide, LabProfile
from dnd_arena.core.mode import ExactOdds, MatchSummary, Mode, Odds, Outlook
from dnd_arena.core.ruleset import Codec, Ruleset
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import clean_name, join_with_and, range_text
from dnd_arena.modes.terrain.rules import duel
from dnd_arena.modes.terrain.rules.character import (
    ATTRIBUTES,
    HIGHEST,
    LOWEST,
    WANDERERS,
    Character,
    clean_backstory,
)
from dnd_arena.modes.terrain.rules.duel import VARIANTS, Duel, Event, Result, combat_stats, resolve
from dnd_arena.modes.terrain.rules.narration import narrate

_SCORE_FIELDS = [attribute.field for attribute in ATTRIBUTES]
_SCORES = [str(score) for score in range(LOWEST, HIGHEST + 1)]

FIELDS: dict[str, Sequence[str]] = {
    "name": (),
    **dict.fromkeys(_SCORE_FIELDS, _SCORES),
    "backstory": (),
}


def parse_side(fields: Fields) -> Character:
    name = clean_name(fields.get("name", "Stranger"))
    backstory = clean_backstory(fields.get("backstory", ""))
    scores = [whole_number(f, fields[f], LOWEST, HIGHEST) for f in _SCORE_FIELDS if f in fields]
    if missing := [field for field in _SCORE_FIELDS if field not in fields]:
        raise InputError(
            f"a character needs all six attributes, each from {LOWEST} to {HIGHEST}; "
            f"add {join_with_and(missing)}"
        )
    return Character(name, tuple(scores), backstory)


def duel_of(a: Character, b: Character, variant: str) -> Duel:
    return Duel(choose_name("variant", variant, VARIANTS), (a, b))


def make_setup(a: Character | None, b: Character | None, variant: str, seed: Seed) -> Duel:
    a = a or Character.drawn(seed.stream(SIDE_A_STREAM), unlike=b.name if b else "")
    b = b or Character.drawn(seed.stream(SIDE_B_STREAM), unlike=a.name)
    return duel_of(a, b, variant)


def side_as_used(
    both: tuple[Character | None, Character | None], variant: str, seat: int
) -> list[str]:
    (a, b), pairs = both, list(combinations(ATTRIBUTES, 2))
    if (own := both[seat]) is None:
        return []
    if variant == "moderate":
        return [f"hp {range_text(own.total - sum(map(own.score, p)) for p in pairs)}, by terrain"]
    if variant == "simple" or a is None or b is None:
        return [f"sum {own.total}"]
    stats = [combat_stats(duel_of(a, b, variant), seat, pair) for pair in pairs]
    attack, shield = range_text(s.attack for s in stats), range_text(s.shield for s in stats)
    hp = range_text(s.hit_points for s in stats)
    return [f"attack {attack}, shield {shield}, hp {hp}, by terrain"]


def _results(duel: Duel) -> list[Result]:
    """Return the result for every pair of terrains and toss of the coin, all as likely."""
    rolls = product(combinations(ATTRIBUTES, duel.terrain_count), duel.openers)
    return [resolve(duel, drawn, first)[0] for drawn, first in rolls]


def odds(duel: Duel) -> Odds:
    winners = [result.winner for result in _results(duel)]
    win, loss, draw = (winners.count(winner) / len(winners) for winner in (0, 1, None))
    return Odds(win, loss, draw)


def outlook(duel: Duel) -> Outlook:
    """Returns the mean rounds and the chance of each winning margin, over every possible draw."""
    results = _results(duel)

    def margins(seat: int) -> dict[int, float]:
        counts = Counter(result.margin for result in results if result.winner == seat)
        return {margin: counts[margin] / len(results) for margin in sorted(counts)}

    rounds = sum(result.round for result in results) / len(results)
    return Outlook(rounds, (margins(0), margins(1)))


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


RULES: Ruleset[Duel, Result, Never, Event] = Ruleset(
    name="terrain",
    version=1,
    setup_type=Duel,
    event_types=get_args(Event),
    start=duel.start,
    status=duel.status,
    codec=CODEC,
)

HELP = (
    "# Terrain duels",
    "A character has six attributes from 3 to 18, and each attribute has a terrain: "
    + ", ".join(f"{attribute.terrain} for {attribute.name}" for attribute in ATTRIBUTES)
    + ". In moderate and complex each side draws a different terrain, and both apply to both.",
    "# Simple and moderate",
    "In simple the greater sum of all six wins. In moderate the two terrains cancel their "
    "attributes, and the greater sum of the other four wins. Equal totals draw.",
    "# Complex",
    "The two terrains double their attributes, though not the sum. Divisions round down, and "
    "hit points and attack are at least 1.",
    "Hit points are sum + Constitution - the foe's Intelligence. Attack is sum / 6 + Strength / 4 "
    "- the foe's Wisdom / 4. Dexterity is a shield that soaks damage until it breaks.",
    "The greater Charisma strikes first (a coin breaks a tie), and adds half its Charisma to that "
    "one blow. Then the two take turns, never missing, until one falls.",
)

MODE: Mode[Character, Duel, Result, Never, Event] = Mode(
    title="Terrain duels",
    rules=RULES,
    variants=duel.VARIANTS,
    help=HELP,
    fields=FIELDS,
    prose_fields=("backstory",),
    parse_side=parse_side,
    make_setup=make_setup,
    side_as_used=side_as_used,
    side_names=lambda setup: setup.names,
    describe_setup=lambda setup: setup.variant,
    setup_odds=lambda setup: [odds(setup)],
    narrate=narrate,
    measure=lambda result: MatchSummary(result.round, result.margin),
    exact_odds=ExactOdds(
        odds=lambda a, b, variant: odds(duel_of(a, b, variant)),
        outlook=lambda a, b, variant: outlook(duel_of(a, b, variant)),
    ),
    lab=LabProfile(
        example_sides=(
            "str=16,dex=10,con=14,int=8,wis=12,cha=9",
            "str=10,dex=16,con=12,int=13,wis=9,cha=11",
        ),
        example_axes=("a.str", "b.dex"),
        guides={
            **{attribute.field: FieldGuide(label=attribute.name) for attribute in ATTRIBUTES},
            "name": COSMETIC,
            "backstory": COSMETIC,
        },
    ),
)
