"""Reading a character from a side's fields, and setting two of them against each other."""

from collections.abc import Sequence
from itertools import combinations

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose_name, whole_number
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import clean_name, join_with_and, range_text
from dnd_arena.modes.terrain.rules.character import (
    ATTRIBUTES,
    HIGHEST,
    LOWEST,
    Character,
    clean_backstory,
)
from dnd_arena.modes.terrain.rules.duel import VARIANTS, Duel, combat_stats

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
