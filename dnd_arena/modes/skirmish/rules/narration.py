"""A battle's log."""

from collections.abc import Iterator, Sequence

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.mode import LogEntry
from dnd_arena.core.text import SIDE_ROLES, Line, Role, Span, damage_role, line
from dnd_arena.modes.skirmish.rules.actions import (
    Arrived,
    Escaped,
    Event,
    Fell,
    Hit,
    Missed,
    Moved,
    TurnBegan,
)
from dnd_arena.modes.skirmish.rules.forecast import forecast_attack
from dnd_arena.modes.skirmish.rules.state import Setup


def unit_name(setup: Setup, unit: int) -> Span:
    return SIDE_ROLES[setup.units[unit].seat](setup.units[unit].fighter.name)


def narrate(setup: Setup, events: Sequence[Event], viewer: int) -> Iterator[LogEntry]:
    turn, squares = 0, [unit.start for unit in setup.units]
    for event in events:
        if isinstance(event, TurnBegan):
            turn = event.turn
        elif isinstance(event, Moved | Arrived):
            squares[event.unit] = event.path[-1] if isinstance(event, Moved) else event.square
        yield LogEntry(turn, (_describe(setup, squares, event, viewer),))


def _describe(setup: Setup, squares: Sequence[Square], event: Event, viewer: int) -> Line:
    match event:
        case TurnBegan(turn, seat):
            return line(Role.TITLE(f"Turn {turn}: "), SIDE_ROLES[seat](setup.names[seat]))
        case Moved(unit, path):
            route = f" moves from {square_name(path[0])} to {square_name(path[-1])}."
            return line(unit_name(setup, unit), route)
        case Missed(unit, target):
            names = line(unit_name(setup, unit), " misses ", unit_name(setup, target))
            return line(names, _roll_note(setup, event, squares[target]), ".")
        case Hit(unit, target):
            role = damage_role(setup.units[unit].seat, viewer)
            return line(
                unit_name(setup, unit),
                Role.CRITICAL(" crits ") if event.critical else " hits ",
                unit_name(setup, target),
                " for ",
                role(event.damage),
                _roll_note(setup, event, squares[target]),
                f": {event.hp_left} HP left." if event.hp_left else ".",
            )
        case Fell(unit):
            role = Role.BAD if setup.units[unit].seat == viewer else Role.GOOD
            return line(unit_name(setup, unit), role(" falls!"))
        case Arrived(unit, square):
            return line(unit_name(setup, unit), Role.WARNING(f" arrives on {square_name(square)}."))
        case Escaped(unit):
            return line(unit_name(setup, unit), Role.GOOD(" escapes!"))


def _roll_note(setup: Setup, event: Hit | Missed, target_square: Square) -> Span:
    attacker, target = setup.units[event.unit].fighter, setup.units[event.target].fighter
    weapon = attacker.weapons[event.weapon]
    odds = forecast_attack(attacker, weapon, target, setup.shelter_at(target_square))
    return Role.MUTED(f" ({weapon.name}, {odds.hit_percent}%, rolled {event.roll})")
