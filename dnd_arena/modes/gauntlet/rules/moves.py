"""Moves, and the effects by which talents, charms and gear change a round."""

from functools import lru_cache
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from dnd_arena.core.text import Name
from dnd_arena.modes.gauntlet.rules.dice_changes import DiceChangeName

MAX_STAMINA = 6
MAX_MOVES = 8
STUDIED_COST = 1  # the stamina that a move costs more, against a foe that has studied it

Bonus = Annotated[int, Meta(ge=-20, le=20)]
Amount = Annotated[int, Meta(ge=0, le=20)]
Rolls = Annotated[int, Meta(ge=0, le=3)]
Stamina = Annotated[int, Meta(ge=0, le=MAX_STAMINA)]
StaminaChange = Annotated[int, Meta(ge=-MAX_STAMINA, le=MAX_STAMINA)]

# What is known once the dice are given their roles, and what is known once they are compared.
DiceCondition: TypeAlias = Literal[
    "pair",
    "close",
    "far apart",
    "both low",
    "low attack",
    "low defence",
    "higher attacks",
    "lower attacks",
    "even attack",
    "odd defence",
    "paid move",
    "free move",
    "studied move",
    "opening",
    "bloodied",
    "foe bloodied",
]
ResultCondition: TypeAlias = Literal[
    "hit", "clean hit", "miss", "critical", "held", "clean hold", "struck"
]
RESULT_CONDITIONS = frozenset(get_args(ResultCondition))


class Part(Struct, frozen=True, omit_defaults=True, kw_only=True, cache_hash=True):
    """The base of the Gauntlet's content. Records leave defaults out, so none may ever change."""


class Changes(Part, frozen=True, kw_only=True):
    """What a move or an effect adds to a round."""

    attack: Bonus = 0
    defence: Bonus = 0
    critical: Amount = 0  # faces added to the critical range
    rolls: Rolls = 0  # more damage rolls on a hit
    counter: Rolls = 0  # damage rolls for holding against an intent that deals damage
    extra: Amount = 0  # damage added to a hit or a graze
    block: Amount = 0  # damage taken off the foe's blow
    harm: Amount = 0  # hit points that it costs, if the foe still lives
    stamina: StaminaChange = 0  # regained


CHANGES = Changes.__struct_fields__


class Move(Changes, frozen=True, kw_only=True):
    name: Name
    cost: Stamina = 0
    rests: bool = False  # it makes no attack, needs stamina to be short, and regains at least 1
    dice: DiceChangeName | None = None  # all else, conditions too, goes by the changed dice

    def __post_init__(self) -> None:
        if self.rests and (self.cost or self.stamina < 1):
            raise ValueError("a move that rests costs nothing, and regains at least 1 stamina")


class Effect(Changes, frozen=True, kw_only=True):
    """Changes that count in a round where all of `when` holds, with `move` if one is named."""

    when: Annotated[tuple[Literal[DiceCondition, ResultCondition], ...], Meta(max_length=3)] = ()
    move: Name | None = None
    cost: StaminaChange = 0  # added to the cost of `move`

    def __post_init__(self) -> None:
        if self.follows_result and (self.attack or self.defence or self.critical):
            raise ValueError("attack, defence and critical cannot depend on the round's result")
        if self.cost and (self.when or not self.move):
            raise ValueError("an effect with a cost names a move, and has no `when`")

    @property
    def follows_result(self) -> bool:
        return not RESULT_CONDITIONS.isdisjoint(self.when)


@lru_cache(maxsize=512)
def changes_of(changes: Changes) -> tuple[tuple[str, int], ...]:
    """The fields that are not 0, with their values."""
    return tuple((name, getattr(changes, name)) for name in CHANGES if getattr(changes, name))


BASIC_MOVES = (
    Move(name="Strike"),
    Move(name="Lunge", cost=1, attack=4),
    Move(name="Dodge", cost=1, defence=4),
    Move(name="Power", cost=1, attack=-4, rolls=1),
    Move(name="Riposte", cost=1, defence=-4, counter=1),
    Move(name="Breathe", rests=True, stamina=2),
)
