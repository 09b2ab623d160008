"""The events of a game. A `chance` is in thousandths, and a `roll` at or under it succeeds."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Seat, Tagged
from dnd_arena.core.text import Name
from dnd_arena.modes.tactics.rules.actions import Defence, UnitNumber
from dnd_arena.modes.tactics.rules.character import Trait
from dnd_arena.modes.tactics.rules.stats import Fate, Hand, Stat


class CoinTossed(Tagged, frozen=True, tag="coin"):
    first: Seat


class RoundBegan(Tagged, frozen=True, tag="round"):
    round: int
    order: tuple[UnitNumber, ...]


class TurnBegan(Tagged, frozen=True, tag="turn"):
    unit: UnitNumber
    pips: int


class Moved(Tagged, frozen=True, tag="move"):
    unit: UnitNumber
    path: Annotated[tuple[Square, ...], Meta(min_length=2)]


class Attacked(Tagged, frozen=True, tag="attack"):
    unit: UnitNumber
    target: UnitNumber
    name: Name
    cover: int
    chance: int
    roll: int
    hit: bool


class WeaponThrown(Tagged, frozen=True, tag="throw"):
    unit: UnitNumber
    weapon: Hand


class Defended(Tagged, frozen=True, tag="defend"):
    unit: UnitNumber
    defence: Defence
    chance: int
    roll: int
    stopped: bool


class Declined(Tagged, frozen=True, tag="decline"):
    unit: UnitNumber


class Damaged(Tagged, frozen=True, tag="damage"):
    unit: UnitNumber
    stat: Stat
    roll: int  # before armor
    damage: int
    left: int


class WentOut(Tagged, frozen=True, tag="out"):
    unit: UnitNumber
    fate: Fate


class Healed(Tagged, frozen=True, tag="heal"):
    unit: UnitNumber
    target: UnitNumber
    traits: tuple[Trait, ...]


class Boosted(Tagged, frozen=True, tag="boost"):
    unit: UnitNumber
    target: UnitNumber
    trait: Trait


class BoostEnded(Tagged, frozen=True, tag="expire"):
    unit: UnitNumber
    name: Name


class Swapped(Tagged, frozen=True, tag="swap"):
    unit: UnitNumber
    weapon: Hand


class Reloaded(Tagged, frozen=True, tag="reload"):
    unit: UnitNumber
    ammo: int


class StanceTaken(Tagged, frozen=True, tag="stance"):
    unit: UnitNumber
    pips: int


class ZoneCounted(Tagged, frozen=True, tag="zone"):
    """The end of a round of the `hold` variant. Each pair has a number for each seat."""

    inside: tuple[int, int]
    score: tuple[int, int]


# The events of version 1 of the rules.
StandardEvent: TypeAlias = (
    CoinTossed
    | RoundBegan
    | TurnBegan
    | Moved
    | Attacked
    | WeaponThrown
    | Defended
    | Declined
    | Damaged
    | WentOut
    | Healed
    | Boosted
    | BoostEnded
    | Swapped
    | Reloaded
    | StanceTaken
)
Event: TypeAlias = StandardEvent | ZoneCounted
