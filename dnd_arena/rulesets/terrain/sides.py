"""Reading a character from a side's fields, and setting two of them against each other."""

from collections.abc import Sequence

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose_name, whole_number
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import clean_name, join_with_and
from dnd_arena.rulesets.terrain.character import (
    ATTRIBUTES,
    HIGHEST,
    LOWEST,
    Character,
    clean_backstory,
)
from dnd_arena.rulesets.terrain.duel import VARIANTS, Duel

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
