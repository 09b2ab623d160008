"""A battle told in words."""

from collections.abc import Iterator, Sequence

from dnd_arena.core.grid import square_name
from dnd_arena.core.mode import LogEntry
from dnd_arena.core.text import SIDE_ROLES, Line, Role, Span, damage_role, line
from dnd_arena.rulesets.skirmish.forecast import forecast_attack
from dnd_arena.rulesets.skirmish.rules import Event, Fell, Hit, Missed, Moved, TurnBegan
from dnd_arena.rulesets.skirmish.state import Setup


def unit_name(setup: Setup, unit: int) -> Span:
    return SIDE_ROLES[setup.units[unit].seat](setup.units[unit].fighter.name)


def narrate(setup: Setup, events: Sequence[Event], viewer: int) -> Iterator[LogEntry]:
    turn = 0
    for event in events:
        if isinstance(event, TurnBegan):
            turn = event.turn
        yield LogEntry(turn, (_told(setup, event, viewer),))


def _told(setup: Setup, event: Event, viewer: int) -> Line:
    match event:
        case TurnBegan(turn, seat):
            return line(Role.TITLE(f"Turn {turn}: "), SIDE_ROLES[seat](setup.names[seat]))
        case Moved(unit, path):
            route = f" moves from {square_name(path[0])} to {square_name(path[-1])}."
            return line(unit_name(setup, unit), route)
        case Missed(unit, target):
            names = line(unit_name(setup, unit), " misses ", unit_name(setup, target))
            return line(names, _how(setup, event), ".")
        case Hit(unit, target):
            role = damage_role(setup.units[unit].seat, viewer)
            return line(
                unit_name(setup, unit),
                Role.CRITICAL(" crits ") if event.critical else " hits ",
                unit_name(setup, target),
                " for ",
                role(event.damage),
                _how(setup, event),
                f": {event.hp_left} HP left." if event.hp_left else ".",
            )
        case Fell(unit):
            role = Role.BAD if setup.units[unit].seat == viewer else Role.GOOD
            return line(unit_name(setup, unit), role(" falls!"))


def _how(setup: Setup, event: Hit | Missed) -> Span:
    attacker = setup.units[event.unit].fighter
    weapon = attacker.weapons[event.weapon]
    chance = forecast_attack(attacker, weapon, setup.units[event.target].fighter).hit_percent
    return Role.MUTED(f" ({weapon.name}, {chance}%, rolled {event.roll})")
