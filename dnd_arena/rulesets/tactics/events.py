"""What happened. A `chance` is in thousandths: a `roll` of 1 to 1,000 at or under it works."""

from typing import TypeAlias

from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Tagged
from dnd_arena.rulesets.tactics.actions import Defence
from dnd_arena.rulesets.tactics.character import Trait
from dnd_arena.rulesets.tactics.stats import Fate, Hand, Stat


class CoinTossed(Tagged, frozen=True, tag="coin"):
    first: int


class RoundBegan(Tagged, frozen=True, tag="round"):
    round: int
    order: tuple[int, ...]


class TurnBegan(Tagged, frozen=True, tag="turn"):
    unit: int
    pips: int


class Moved(Tagged, frozen=True, tag="move"):
    unit: int
    path: tuple[Square, ...]


class Attacked(Tagged, frozen=True, tag="attack"):
    unit: int
    target: int
    name: str
    cover: int
    chance: int
    roll: int
    hit: bool


class WeaponThrown(Tagged, frozen=True, tag="throw"):
    unit: int
    weapon: Hand


class Defended(Tagged, frozen=True, tag="defend"):
    unit: int
    defence: Defence
    chance: int
    roll: int
    stopped: bool


class Declined(Tagged, frozen=True, tag="decline"):
    unit: int


class Damaged(Tagged, frozen=True, tag="damage"):
    unit: int
    stat: Stat
    roll: int  # before armor
    damage: int
    left: int


class WentOut(Tagged, frozen=True, tag="out"):
    unit: int
    fate: Fate


class Healed(Tagged, frozen=True, tag="heal"):
    unit: int
    target: int
    traits: tuple[Trait, ...]


class Boosted(Tagged, frozen=True, tag="boost"):
    unit: int
    target: int
    trait: Trait


class BoostEnded(Tagged, frozen=True, tag="expire"):
    unit: int
    name: str


class Swapped(Tagged, frozen=True, tag="swap"):
    unit: int
    weapon: Hand


class Reloaded(Tagged, frozen=True, tag="reload"):
    unit: int
    ammo: int


class StanceTaken(Tagged, frozen=True, tag="stance"):
    unit: int
    pips: int


Event: TypeAlias = (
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
