"""Recruiting and equipping a party. Each change returns a new party or raises InputError."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest
from typing import TypeAlias

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import plural
from dnd_arena.modes.skirmish.rules.catalogue import TUNIC, Catalogue, Scenario
from dnd_arena.modes.skirmish.rules.units import Armor, Fighter, Item, Shield, Weapon, hands_problem


def equipped(fighter: Fighter, item: Item) -> Fighter:
    """Return the fighter with the item, or raise InputError if it cannot be carried.

    It replaces the old armor or shield, or with both hands full a weapon of its own kind.
    """
    if item in fighter.gear:
        raise InputError(f"{fighter.name} already has the {item.name}")
    weapons, shield = fighter.weapons, fighter.shield
    match item:
        case Armor():
            return replace(fighter, armor=item)
        case Shield():
            shield = item
        case Weapon():
            alike = [weapon for weapon in weapons if weapon.kind is item.kind]
            if alike and hands_problem((*weapons, item), shield):
                weapons = tuple(item if weapon is alike[0] else weapon for weapon in weapons)
            else:
                weapons = (*weapons, item)
    if problem := hands_problem(weapons, shield):
        raise InputError(f"{fighter.name} cannot take the {item.name}: {problem}")
    return replace(fighter, weapons=weapons, shield=shield)


def unequipped(fighter: Fighter, item: Item) -> Fighter:
    """Return the fighter without the item. A sword cannot go while it backs a shield."""
    weapons = tuple(weapon for weapon in fighter.weapons if weapon != item)
    shield = None if item == fighter.shield else fighter.shield
    if problem := hands_problem(weapons, shield):
        raise InputError(f"{fighter.name} must return the shield first: {problem}")
    armor = TUNIC if item == fighter.armor else fighter.armor
    return replace(fighter, weapons=weapons, shield=shield, armor=armor)


def carrying(fighter: Fighter, items: Iterable[Item]) -> Fighter:
    """Return the fighter with exactly these items, given in any order."""
    fighter = replace(fighter, weapons=(), shield=None, armor=TUNIC)
    for item in sorted(items, key=lambda item: isinstance(item, Shield)):
        before, fighter = fighter.gear, equipped(fighter, item)
        for old in before:
            if old != TUNIC and old not in fighter.gear:
                both = f"the {old.name} and the {item.name}"
                raise InputError(f"{fighter.name} has no room for both {both}")
    return fighter


def upgraded_with(fighter: Fighter, item: Item) -> Fighter:
    """Equip an item like `equipped`, but a weapon always replaces one of its own kind."""
    if isinstance(item, Weapon) and item not in fighter.weapons:
        for old in fighter.weapons:
            if old.kind is item.kind:
                weapons = tuple(item if weapon is old else weapon for weapon in fighter.weapons)
                return replace(fighter, weapons=weapons)
    return equipped(fighter, item)


Party: TypeAlias = tuple[Fighter, ...]


def is_recruited(party: Party, name: str) -> bool:
    return any(member.name == name for member in party)


def dismiss(party: Party, name: str) -> Party:
    """Return the party without the named member, which refunds that member's gear."""
    return tuple(member for member in party if member.name != name)


def check_armed(party: Party) -> None:
    for member in party:
        if not member.weapons:
            raise InputError(f"{member.name} needs a weapon")


class Market:
    """Offers the recruits and gear before a scenario. It buys gear back at full price.

    `purse` is the party's gold plus the price of all that it carries.
    """

    def __init__(self, catalogue: Catalogue, scenario: Scenario, purse: int | None = None) -> None:
        self.catalogue, self.scenario = catalogue, scenario
        self.purse = scenario.gold if purse is None else purse
        self.party_size = len(scenario.starts)
        self.stock = {
            name: entry.item
            for name, entry in catalogue.gear.items()
            if entry.price is not None and entry.tier <= scenario.tier
        }

    def price(self, item: Item) -> int:
        entry = self.catalogue.gear.get(item.name)
        return (entry and entry.price) or 0

    def gear_cost(self, fighter: Fighter) -> int:
        return sum(map(self.price, fighter.gear))

    def gold_left(self, party: Party) -> int:
        return self.purse - sum(map(self.gear_cost, party))

    def recruit(self, party: Party, name: str) -> Party:
        """Returns the party with the named character added, without gear, or raises InputError."""
        character = self.catalogue.character(name)
        if is_recruited(party, character.name):
            raise InputError(f"{character.name} is already in the party")
        if len(party) >= self.party_size:
            size = plural(self.party_size, "member")
            raise InputError(f"a party has {size}, so there is no room for {character.name}")
        return (*party, character.unequipped(self.scenario.level))

    def buy(self, party: Party, member: int, item: Item) -> Party:
        """Return the party after a member buys the item. What it replaces is refunded."""
        return self._paid_for(party, member, equipped(party[member], item), f"the {item.name}")

    def refund(self, party: Party, member: int, item: Item) -> Party:
        return _with_member(party, member, unequipped(party[member], item))

    def outfit(self, party: Party, member: int, items: Iterable[Item]) -> Party:
        """Return the party with one member's gear exchanged for exactly these items."""
        fighter = carrying(party[member], items)
        return self._paid_for(party, member, fighter, f"{fighter.name}'s gear")

    def usual_gear(self, name: str) -> list[Item]:
        return self.catalogue.items(self.catalogue.character(name).gear)

    def with_suggested_gear(self, party: Party) -> Party:
        """Give everyone their usual gear, then upgrades in turn while the gold lasts."""
        party = tuple(carrying(member, ()) for member in party)
        for place, member in enumerate(party):
            party = self.outfit(party, place, self.usual_gear(member.name))
        upgrades = (self.catalogue.character(member.name).upgrades for member in party)
        for names in zip_longest(*upgrades):
            for place, name in enumerate(names):
                if name and (item := self.catalogue.items([name])[0]).name in self.stock:
                    with suppress(InputError):
                        party = self._paid_for(
                            party, place, upgraded_with(party[place], item), name
                        )
        return party

    def suggested_names(self) -> tuple[str, ...]:
        return self.scenario.party or tuple(self.catalogue.characters)[: self.party_size]

    def party_of(self, names: Iterable[str]) -> Party:
        """Recruit the named characters into a new party, with no gear."""
        party: Party = ()
        for name in names:
            party = self.recruit(party, name)
        return party

    def suggested_party(self) -> Party:
        return self.with_suggested_gear(self.party_of(self.suggested_names()))

    def check_ready(self, party: Party) -> None:
        """Refuse a new party that cannot go to battle yet."""
        if len(party) < self.party_size:
            size = plural(self.party_size, "member")
            raise InputError(f"a party needs {size}, and this one has {len(party)}")
        check_armed(party)

    def _paid_for(self, party: Party, member: int, fighter: Fighter, bought: str) -> Party:
        party = _with_member(party, member, fighter)
        if (left := self.gold_left(party)) < 0:
            raise InputError(f"the purse is {-left:,} gold short of {bought}")
        return party


def _with_member(party: Party, member: int, fighter: Fighter) -> Party:
    return (*party[:member], fighter, *party[member + 1 :])
