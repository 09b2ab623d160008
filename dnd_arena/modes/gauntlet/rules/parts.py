"""The base of everything in the Gauntlet's content, and the ranges of its numbers."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_HP = 200
MAX_STAMINA = 6

Bonus = Annotated[int, Meta(ge=-20, le=20)]
Amount = Annotated[int, Meta(ge=0, le=20)]
Few = Annotated[int, Meta(ge=0, le=3)]
Stamina = Annotated[int, Meta(ge=0, le=MAX_STAMINA)]
StaminaChange = Annotated[int, Meta(ge=-MAX_STAMINA, le=MAX_STAMINA)]


class Part(Struct, frozen=True, omit_defaults=True, kw_only=True, cache_hash=True):
    """The base of the Gauntlet's content. Records omit defaults, so a default must never change."""


def is_bloodied(hp: int, most: int) -> bool:
    return 2 * hp <= most
