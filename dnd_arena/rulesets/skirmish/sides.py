"""Reading a side, and laying out a battle between two of them."""

from typing import get_args

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose, choose_name
from dnd_arena.core.ruleset import Value
from dnd_arena.rulesets.skirmish.content import (
    CHARACTERS,
    FOES,
    PARTY_SIZE,
    SHOP,
    STARTS,
    STEPS,
    SUGGESTED,
    TURN_LIMIT,
)
from dnd_arena.rulesets.skirmish.party import (
    Party,
    check_ready,
    is_recruited,
    outfit,
    recruit,
    suggested_party,
    usual_gear,
)
from dnd_arena.rulesets.skirmish.state import LONGEST_BATTLE, Level, Setup, Unit

LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}
DEFAULT_LEVEL: Level = "normal"


class Side(Value, frozen=True):
    bot: Level | None = DEFAULT_LEVEL  # None when a person plays
    party: Party | None = None  # None for the suggested party as A, and for the foes as B


def parse_side(fields: Fields) -> Side:
    bot = choose("computer player", fields.get("bot", DEFAULT_LEVEL), LEVELS)
    if "team" not in fields and "gear" not in fields:
        return Side(bot)
    party: Party = ()
    for name in fields["team"].split("+") if "team" in fields else SUGGESTED:
        party = recruit(party, choose_name("character", name, CHARACTERS))
    kits = fields["gear"].split("+") if "gear" in fields else [""] * len(party)
    if len(kits) != len(party):
        raise InputError(
            f"gear needs a list for each of the {PARTY_SIZE} members, "
            "such as gear=iron sword/buckler+longbow/leather+oak staff"
        )
    for member, kit in enumerate(kits):
        items = [choose("item", item, SHOP) for item in kit.split("/") if item.strip()]
        party = outfit(party, member, items or usual_gear(party[member].name))
    check_ready(party)
    return Side(bot, party)


def lay_out(a: Side, b: Side) -> Setup:
    party = a.party or suggested_party()
    enemies = [
        replace(enemy, name=f"{enemy.name} II") if is_recruited(party, enemy.name) else enemy
        for enemy in b.party or FOES
    ]
    units = tuple(
        Unit(fighter, seat, square)
        for seat, fighters in enumerate((party, enemies))
        for fighter, square in zip(fighters, STARTS[seat], strict=False)
    )
    return Setup(
        names=("Party", "Rivals" if b.party else "Bandits"),
        bots=(a.bot, b.bot),
        units=units,
        steps=STEPS,
        turn_limit=TURN_LIMIT if a.bot and b.bot else LONGEST_BATTLE,
    )
