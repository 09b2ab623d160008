"""What a player can order. Characters are numbered through team A and on through team B."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta

from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Tagged
from dnd_arena.core.text import Name

UnitNumber = Annotated[int, Meta(ge=0, le=5)]

# The attacks that the rules name. A magical weapon's spells add names of their own.
PUNCH = "Punch"
KICK = "Kick"
SLAP = "Slap"
KARATE_CHOP = "Karate Chop"
KARATE_KICK = "Karate Kick"
MELEE_STANDARD = "Melee: Standard"
MELEE_AIMED = "Melee: Aimed"
MELEE_HEAVY = "Melee: Heavy"
RANGED_STANDARD = "Ranged: Standard"
RANGED_AIMED = "Ranged: Aimed"
THROW = "Ranged: Throw"
UNARMED = (PUNCH, KICK, SLAP, KARATE_CHOP, KARATE_KICK)

MOVE = "Move"
SWAP = "Swap Weapons"
RELOAD = "Reload"
HEAL = "Heal"
STANCE = "Defensive Stance"

PIP_COSTS = {
    MOVE: 1,
    MELEE_STANDARD: 1,
    MELEE_AIMED: 2,
    MELEE_HEAVY: 2,
    RANGED_STANDARD: 1,
    RANGED_AIMED: 2,
    THROW: 2,
    PUNCH: 1,
    KICK: 1,
    SLAP: 1,
    KARATE_CHOP: 1,
    KARATE_KICK: 1,
    SWAP: 1,
    RELOAD: 1,
    HEAL: 1,
    STANCE: 0,
}
DEFENCE_COST = 1


class Defence(StrEnum):
    DODGE = "Dodge"
    BRAWLING_PARRY = "Brawling Parry"
    MELEE_PARRY = "Melee Parry"
    KARATE_PARRY = "Karate Parry"
    SHIELD_BLOCK = "Shield Block"


class Move(Tagged, frozen=True, tag="move"):
    to: Square


class Attack(Tagged, frozen=True, tag="attack"):
    name: Name
    target: UnitNumber


class Boost(Tagged, frozen=True, tag="boost"):
    """Grant a friend the timed trait of the magical weapon in hand."""

    name: Name
    target: UnitNumber


class Heal(Tagged, frozen=True, tag="heal"):
    target: UnitNumber


class Swap(Tagged, frozen=True, tag="swap"):
    pass


class Reload(Tagged, frozen=True, tag="reload"):
    pass


class Stance(Tagged, frozen=True, tag="stance"):
    pass


class Defend(Tagged, frozen=True, tag="defend"):
    defence: Defence


class Decline(Tagged, frozen=True, tag="decline"):
    """Take the blow and keep the pip."""


Action: TypeAlias = Move | Attack | Boost | Heal | Swap | Reload | Stance | Defend | Decline
