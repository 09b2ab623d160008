"""Reading a side, and making the setup of a battle between two of them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import get_args

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose, fold_name
from dnd_arena.core.ruleset import Value
from dnd_arena.modes.skirmish.rules.catalogue import Catalogue, Scenario
from dnd_arena.modes.skirmish.rules.layout import lay_out
from dnd_arena.modes.skirmish.rules.party import Market, Party
from dnd_arena.modes.skirmish.rules.state import DEFAULT_LEVEL, Level, Setup

LEVELS: Mapping[str, Level] = {level: level for level in get_args(Level)}


class Side(Value, frozen=True):
    bot: Level | None = DEFAULT_LEVEL  # None when a person plays
    party: Party | None = None  # None for the suggested party as A, and the scenario's enemies as B
    scenario: Scenario | None = None


def parse_side(catalogue: Catalogue, fields: Fields) -> Side:
    bot = choose("computer player", fields.get("bot", DEFAULT_LEVEL), LEVELS)
    scenario = _find_scenario(catalogue, fields["scenario"]) if "scenario" in fields else None
    if "team" not in fields and "gear" not in fields:
        return Side(bot, None, scenario)
    market = Market(catalogue, scenario or catalogue.first_scenario)
    party = market.party_of(
        fields["team"].split("+") if "team" in fields else market.suggested_names()
    )
    if "gear" in fields:
        party = _equipped(market, party, fields["gear"].split("+"))
    else:
        party = market.with_suggested_gear(party)
    market.check_ready(party)
    return Side(bot, party, scenario)


@lru_cache(maxsize=16)
def make_setup(catalogue: Catalogue, a: Side, b: Side) -> Setup:
    first = catalogue.first_scenario
    # A party was recruited and paid for under its own side's scenario.
    scenario = a.scenario or (first if a.party else b.scenario) or first
    if b.scenario not in (None, scenario):
        raise InputError(f"side A is set for {scenario.name}; name the scenario on side A")
    party = a.party or Market(catalogue, scenario).suggested_party()
    return lay_out(catalogue, scenario, party, (a.bot, b.bot), b.party)


def side_as_used(
    catalogue: Catalogue, sides: tuple[Side | None, Side | None], variant: str, seat: int
) -> list[str]:
    """Units with the same numbers share a line."""
    setup = make_setup(catalogue, *(side or Side() for side in sides))
    alike: dict[str, list[str]] = {}
    for fighter in (setup.units[unit].fighter for unit in setup.sides[seat]):
        hit = "/".join(str(fighter.hit(weapon)) for weapon in fighter.weapons)
        damage = "/".join(str(fighter.damage(weapon)) for weapon in fighter.weapons)
        numbers = f"hit {hit}, damage {damage}, avoid {fighter.avoid}, defence {fighter.defense}"
        alike.setdefault(f"{numbers}, hp {fighter.stats.hp}", []).append(fighter.name)
    return [f"{', '.join(names)}: {numbers}" for numbers, names in alike.items()]


def _find_scenario(catalogue: Catalogue, text: str) -> Scenario:
    """By its name, with or without a leading "The", or by its place in the list."""
    names: dict[str, Scenario] = {}
    for number, scenario in enumerate(catalogue.scenarios.values(), 1):
        names[str(number)] = names[fold_name(scenario.name.removeprefix("The "))] = scenario
    names |= {fold_name(name): scenario for name, scenario in catalogue.scenarios.items()}
    return names.get(fold_name(text)) or catalogue.scenario(text)


def _equipped(market: Market, party: Party, lists: list[str]) -> Party:
    if len(lists) != len(party):
        raise InputError(
            f"gear needs a list for each of the {market.party_size} members, "
            "such as gear=iron sword/buckler+longbow/leather+oak staff"
        )
    for member, names in enumerate(lists):
        items = [choose("item", name, market.stock) for name in names.split("/") if name.strip()]
        party = market.outfit(party, member, items or market.usual_gear(party[member].name))
    return party
