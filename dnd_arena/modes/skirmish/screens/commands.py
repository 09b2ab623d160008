"""Reading an order in plain mode, such as `brenna c4`, `c6 b2` or `attack wolf 1 with longbow`."""

import re
from typing import NamedTuple

from dnd_arena.core.fields import choose, fold_name
from dnd_arena.core.grid import Square, parse_square
from dnd_arena.modes.skirmish.rules.state import State

_FILLER = ("move", "moves", "attack", "attacks", "to", "with", "at")
_LONGEST_NAME = 4  # words


class TypedOrder(NamedTuple):
    squares: list[Square]  # a unit's name stands for its square
    weapon: str | None


def read_order(state: State, text: str) -> TypedOrder:
    meanings: dict[str, Square | str] = {
        weapon.name: weapon.name
        for unit in state.standing(state.seat)
        for weapon in state.fighter(unit).weapons
    }
    meanings |= {state.fighter(unit).name: square for square, unit in state.occupants().items()}
    known = {fold_name(name): meaning for name, meaning in meanings.items()}
    ground = state.setup.ground
    words, found = re.findall(r"[^\s,]+", text[:200]), []
    while words:
        sizes = range(_LONGEST_NAME, 0, -1)
        size = next((size for size in sizes if fold_name("".join(words[:size])) in known), 1)
        word, words = "".join(words[:size]), words[size:]
        if fold_name(word) in known:
            found.append(known[fold_name(word)])
        elif re.fullmatch(r"[a-z][0-9]+", fold_name(word)):
            found.append(parse_square(fold_name(word), ground.width, ground.height))
        elif fold_name(word) not in _FILLER:
            choose("unit or weapon", word, meanings)  # refuses it, and names the nearest
    weapon = next((meaning for meaning in found if isinstance(meaning, str)), None)
    return TypedOrder([meaning for meaning in found if isinstance(meaning, tuple)], weapon)
