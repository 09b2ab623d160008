"""A character in play. Each current stat is its base value plus its traits."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Self

from msgspec.structs import astuple, replace

from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Seat, Value
from dnd_arena.modes.tactics.rules.character import BASE_PIPS, Character, Trait, Weapon
from dnd_arena.modes.tactics.rules.stats import (
    ATTRIBUTES,
    DOMAINS,
    FATE_OF_POOL,
    POOLS,
    Fate,
    Hand,
    Stat,
)

# The names of the traits that the rules give.
SPENT = "Spent"
UNREADY = "Unready"
DAMAGE = "Damage"
HEALING = "Healing"
FIRED = "Fired"
USED = "Used"

_NOTHING = dict.fromkeys(Stat, 0)


@lru_cache(maxsize=2048)
def _derive(
    character: Character, traits: tuple[Trait, ...]
) -> tuple[Mapping[Stat, int], Fate | None]:
    """Return a character's stats with those traits, and how it went out if it has."""
    stats = _NOTHING.copy()
    stats.update(zip(ATTRIBUTES, astuple(character.attributes), strict=True))
    stats[Stat.PIPS] = BASE_PIPS
    stats[Stat.AMMO] = character.ranged.ammo
    stats[Stat.HEALS] = character.heals
    for trait in (*character.traits, *traits):
        stats[trait.stat] += trait.amount
    for pool, (strength, _, health) in DOMAINS.items():
        stats[pool] += stats[strength] + 2 * stats[health]
    if min(stats[attribute] for attribute in ATTRIBUTES) <= 0:
        return stats, Fate.DEAD
    return stats, next((FATE_OF_POOL[pool] for pool in POOLS if stats[pool] <= 0), None)


class Unit(Value, frozen=True, dict=True, cache_hash=True):
    character: Character
    seat: Seat
    square: Square
    in_hand: Hand
    thrown: tuple[Hand, ...] = ()
    traits: tuple[Trait, ...] = ()  # gained in play; the inborn ones are the character's

    @classmethod
    def enter(cls, character: Character, seat: int, square: Square) -> Self:
        """Place a character on the map. Until its first turn it has no pips to defend with."""
        unit = cls(character, seat, square, character.in_hand)
        return unit.gain(Trait(UNREADY, Stat.PIPS, -unit.pips, turns=1))

    @cached_property
    def stats(self) -> Mapping[Stat, int]:
        # Each step needs both of every character that it changed, so one look-up serves for both.
        stats, self.__dict__["fate"] = _derive(self.character, self.traits)
        return stats

    @cached_property
    def fate(self) -> Fate | None:
        """How the character went out of the game, or None while it is still in."""
        return _derive(self.character, self.traits)[1]

    @property
    def pips(self) -> int:
        return self.stats[Stat.PIPS]

    @property
    def full_pips(self) -> int:
        return self.pips - sum(trait.amount for trait in self.traits if trait.stat is Stat.PIPS)

    @property
    def initiative(self) -> int:
        stats = self.stats
        return (stats[Stat.INTELLIGENCE] + stats[Stat.DEXTERITY] + stats[Stat.ESTEEM]) // 3

    @property
    def movement(self) -> int:
        stats = self.stats
        return (stats[Stat.DEXTERITY] + stats[Stat.HEALTH] + stats[Stat.STRENGTH]) // 9

    @property
    def weapon(self) -> Weapon | None:
        """The weapon in hand."""
        return None if self.in_hand in self.thrown else self.character.weapon(self.in_hand)

    @cached_property
    def is_hurt(self) -> bool:
        return any(self.harm(trait.stat) for trait in self.traits if trait.name == DAMAGE)

    def left(self, stat: Stat) -> int:
        """Return a stat as it is shown, which is never below 0."""
        return max(self.stats[stat], 0)

    def harm(self, stat: Stat) -> int:
        """Return the damage to a pool or attribute that has not been healed."""
        return -sum(t.amount for t in self.traits if t.stat is stat and t.turns is None)

    def full(self, stat: Stat) -> int:
        """Return what a pool or attribute would be without its damage."""
        return self.stats[stat] + self.harm(stat)

    def armor_against(self, stat: Stat) -> int:
        if stat not in POOLS:
            return 0
        worn: int = getattr(self.character.armor, stat)
        return worn + (self.stats[Stat.ARMOR] if stat is Stat.PHYSICAL else 0)

    def has_timed(self, trait: Trait) -> bool:
        """Return whether the character already has this boon."""
        return any((t.name, t.stat) == (trait.name, trait.stat) and t.turns for t in self.traits)

    def gain(self, trait: Trait) -> Self:
        """Return the character with one more trait, joined to any that differs only in amount."""
        traits = list(self.traits)
        for index, old in enumerate(traits):
            if (old.name, old.stat, old.turns) == (trait.name, trait.stat, trait.turns):
                traits[index] = replace(old, amount=old.amount + trait.amount)
                break
        else:
            traits.append(trait)
        return replace(self, traits=tuple(traits))

    def spend(self, pips: int) -> Self:
        return self.gain(Trait(SPENT, Stat.PIPS, -pips, turns=1))

    def suffer(self, stat: Stat, amount: int) -> Self:
        return self.gain(Trait(DAMAGE, stat, -amount)) if amount else self

    def reloaded(self) -> Self:
        return replace(self, traits=tuple(t for t in self.traits if t.stat is not Stat.AMMO))

    def at_next_turn(self) -> Self:
        """Return the character with every timed trait one turn nearer its end."""
        traits = tuple(
            trait if trait.turns is None else replace(trait, turns=trait.turns - 1)
            for trait in self.traits
            if trait.turns != 1
        )
        return replace(self, traits=traits)
