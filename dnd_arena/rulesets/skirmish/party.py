"""Recruiting and shopping. Each change gives a new party, or is refused with the reason."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.rulesets.skirmish.content import (
    CHARACTERS,
    PARTY_SIZE,
    PRICES,
    PURSE,
    SHOP,
    SUGGESTED,
    TUNIC,
)
from dnd_arena.rulesets.skirmish.units import Armor, Fighter, Item, Shield, Weapon, hands_problem

Party: TypeAlias = tuple[Fighter, ...]


def gear_cost(fighter: Fighter) -> int:
    return sum(PRICES[item] for item in fighter.gear if item != TUNIC)


def gold_left(party: Party) -> int:
    return PURSE - sum(map(gear_cost, party))


def is_recruited(party: Party, name: str) -> bool:
    return any(member.name == name for member in party)


def recruit(party: Party, name: str) -> Party:
    if is_recruited(party, name):
        raise InputError(f"{name} is already in the party")
    if len(party) == PARTY_SIZE:
        raise InputError(f"a party has {PARTY_SIZE} members, so there is no room for {name}")
    return (*party, CHARACTERS[name].fighter)


def dismiss(party: Party, name: str) -> Party:
    """The party without a member, whose gear is refunded."""
    return tuple(member for member in party if member.name != name)


def equipped(fighter: Fighter, item: Item) -> Fighter:
    """The fighter with the item, whatever it costs.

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
    weapons = tuple(weapon for weapon in fighter.weapons if weapon != item)
    shield = None if item == fighter.shield else fighter.shield
    if problem := hands_problem(weapons, shield):
        raise InputError(f"{fighter.name} must return the shield first: {problem}")
    armor = TUNIC if item == fighter.armor else fighter.armor
    return replace(fighter, weapons=weapons, shield=shield, armor=armor)


def buy(party: Party, member: int, item: Item) -> Party:
    """Whatever the item replaces is refunded in full."""
    bought = _with_member(party, member, equipped(party[member], item))
    if (left := gold_left(bought)) < 0:
        raise InputError(f"the purse is {-left:,} gold short of the {item.name}")
    return bought


def refund(party: Party, member: int, item: Item) -> Party:
    return _with_member(party, member, unequipped(party[member], item))


def outfit(party: Party, member: int, items: Iterable[Item]) -> Party:
    """The party with one member's gear exchanged for exactly these items, in any order."""
    name = party[member].name
    party = _with_member(party, member, CHARACTERS[name].fighter)
    for item in sorted(items, key=lambda item: isinstance(item, Shield)):
        before = party[member].gear
        party = buy(party, member, item)
        for old in before:
            if old != TUNIC and old not in party[member].gear:
                raise InputError(f"{name} has no room for both the {old.name} and the {item.name}")
    return party


def usual_gear(name: str) -> list[Item]:
    return [SHOP[item] for item in CHARACTERS[name].kit]


def with_usual_gear(names: Iterable[str]) -> Party:
    party: Party = ()
    for member, name in enumerate(names):
        party = outfit(recruit(party, name), member, usual_gear(name))
    return party


def suggested_party() -> Party:
    return with_usual_gear(SUGGESTED)


def check_ready(party: Party) -> None:
    """Refuse a party that cannot go to battle yet."""
    if len(party) < PARTY_SIZE:
        raise InputError(f"a party needs {PARTY_SIZE} members, and this one has {len(party)}")
    for member in party:
        if not member.weapons:
            raise InputError(f"{member.name} needs a weapon")


def _with_member(party: Party, member: int, fighter: Fighter) -> Party:
    return (*party[:member], fighter, *party[member + 1 :])
