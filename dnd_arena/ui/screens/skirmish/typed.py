"""Reading an order in plain mode, such as `brenna c4`, `c6 b2` or `attack wolf 1 with longbow`."""

import re
from typing import NamedTuple

from dnd_arena.core.fields import choose, fold
from dnd_arena.core.grid import Square, parse_square
from dnd_arena.rulesets.skirmish.state import HEIGHT, WIDTH, State

_FILLER = ("move", "moves", "attack", "attacks", "to", "with", "at")
_LONGEST_NAME = 4  # words


class Words(NamedTuple):
    squares: list[Square]  # a unit's name stands for its square
    weapon: str | None


def read_order(state: State, text: str) -> Words:
    meanings: dict[str, Square | str] = {
        weapon.name: weapon.name
        for unit in state.standing(state.seat)
        for weapon in state.fighter(unit).weapons
    }
    meanings |= {state.fighter(unit).name: square for square, unit in state.occupants().items()}
    known = {fold(name): meaning for name, meaning in meanings.items()}
    words, found = re.findall(r"[^\s,]+", text[:200]), []
    while words:
        sizes = range(_LONGEST_NAME, 0, -1)
        size = next((size for size in sizes if fold("".join(words[:size])) in known), 1)
        word, words = "".join(words[:size]), words[size:]
        if fold(word) in known:
            found.append(known[fold(word)])
        elif re.fullmatch(r"[a-z][0-9]+", fold(word)):
            found.append(parse_square(fold(word), WIDTH, HEIGHT))
        elif fold(word) not in _FILLER:
            choose("unit or weapon", word, meanings)  # refuses it, and names the nearest
    weapon = next((meaning for meaning in found if isinstance(meaning, str)), None)
    return Words([meaning for meaning in found if isinstance(meaning, tuple)], weapon)
