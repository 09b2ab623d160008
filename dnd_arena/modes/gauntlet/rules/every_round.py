"""`resolve` for every intent, move and pair of dice at once, as numpy arrays."""

from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from dnd_arena.modes.gauntlet.rules.foes import REACTIONS, Foe
from dnd_arena.modes.gauntlet.rules.moves import CHANGES
from dnd_arena.modes.gauntlet.rules.round import Fighter, Result, resolve

_FACES = np.arange(1, 21, dtype=np.int32)


def resolve_every_round(fighter: Fighter, foe: Foe, bloodied: bool, foe_bloodied: bool) -> Result:
    """Each field broadcasts to the axes intent, move, attack die and defence die."""
    now = [foe.intent_now(place, foe_bloodied) for place in range(len(foe.intents))]
    intents = _arrays(now, ("threat", "damage", "ac", "drain", "chip", "thorns"), (-1, 1, 1, 1))
    for field in REACTIONS:
        listed = [getattr(intent, field) is not None for intent in now]
        setattr(intents, field, np.reshape(listed, (-1, 1, 1, 1)) if any(listed) else None)
    moves = _arrays(fighter.moves, (*CHANGES, "cost", "rests"), (1, -1, 1, 1))
    moves.name = np.reshape([move.name for move in fighter.moves], (1, -1, 1, 1))
    return resolve(fighter, intents, moves, _FACES[:, None], _FACES, bloodied, foe_bloodied)


def depends_on(fighter: Fighter, condition: str) -> bool:
    return any(condition in effect.when for effect in fighter.effects)


def changes_when_foe_is_bloodied(fighter: Fighter, foe: Foe) -> bool:
    return bool(foe.fury or foe.fury_threat) or depends_on(fighter, "foe bloodied")


def _arrays(structs: Sequence[Any], fields: Iterable[str], shape: tuple[int, ...]) -> Any:
    return SimpleNamespace(
        **{
            field: np.array([getattr(each, field) for each in structs], np.int32).reshape(shape)
            for field in fields
        }
    )
