"""Version 1 of the rules, for old records and saved battles.

It is today's game on an open field, with no goal but the enemy's defeat. Only its setup differs.
"""

from collections.abc import Sequence

from dnd_arena.core.fields import Fields
from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Ruleset, Seat, Value
from dnd_arena.core.text import Name
from dnd_arena.modes.skirmish.rules.actions import (
    Action,
    Event,
    Fell,
    Hit,
    Missed,
    Moved,
    TurnBegan,
)
from dnd_arena.modes.skirmish.rules.ruleset import RULES
from dnd_arena.modes.skirmish.rules.state import Level, Setup, State, Steps, Turn, Unit
from dnd_arena.modes.skirmish.rules.units import Fighter

_SIDE_LIMIT = 5


class UnitV1(Value, frozen=True):
    fighter: Fighter
    seat: Seat
    start: Square


class SetupV1(Value, frozen=True):
    names: tuple[Name, Name]
    bots: tuple[Level | None, Level | None]
    units: tuple[UnitV1, ...]
    steps: Steps
    turn_limit: Turn

    def __post_init__(self) -> None:
        if max(map(len, upgraded(self).sides)) > _SIDE_LIMIT:
            raise ValueError(f"a side has 1 to {_SIDE_LIMIT} units")


def upgraded(setup: Setup | SetupV1) -> Setup:
    """Convert a setup of either version to today's form."""
    if isinstance(setup, Setup):
        return setup
    units = tuple(Unit(unit.fighter, unit.seat, unit.start) for unit in setup.units)
    return Setup(setup.names, setup.bots, units, setup.steps, setup.turn_limit)


def sides_of(setup: Setup | SetupV1, fields: Sequence[Fields | None]) -> object:
    """Return what the players chose for a setup, to match battles across rules versions."""
    chosen = [unit for unit in setup.units if unit.seat == 0 or setup.names[1] == "Rivals"]
    equipped = [unit.fighter for unit in chosen if "gear" in (fields[unit.seat] or {})]
    gear = [{item.name for item in fighter.gear} for fighter in equipped]
    return setup.names, setup.bots, [unit.fighter.name for unit in chosen], gear


RULES_V1: Ruleset[SetupV1, State, Action, Event] = Ruleset(
    name=RULES.name,
    version=1,
    setup_type=SetupV1,
    action_types=RULES.action_types,
    event_types=(TurnBegan, Moved, Missed, Hit, Fell),
    start=lambda setup, dice: RULES.start(upgraded(setup), dice),
    status=RULES.status,
    apply=RULES.apply,
)
