"""A duel in words."""

from collections.abc import Iterator, Sequence

from dnd_arena.core.mode import LogEntry
from dnd_arena.core.text import SIDE_ROLES, Line, Role, Span, damage_role, line, plural
from dnd_arena.modes.heroes.rules.duel import Coin, Duel, Event, Hit, Miss, Standing


def narrate(duel: Duel, events: Sequence[Event], viewer: int) -> Iterator[LogEntry]:
    names = [role(name) for role, name in zip(SIDE_ROLES, duel.names, strict=True)]
    for event in events:
        match event:
            case Standing(round=0):
                lines = [_entrance(duel, seat, names[seat]) for seat in (0, 1)]
            case Standing():
                lines = _hit_points_lines(duel, event, names)
            case Coin():
                heading = Role.STRONG(f"Round {event.round}. ")
                lines = [line(heading, "The coin falls for ", names[event.first], ".")]
            case Miss():
                lines = [line("  ", names[event.attacker], " misses.", _aim(duel, event))]
            case Hit():
                lines = _hit(duel, event, names, viewer)
        yield LogEntry(event.round, tuple(lines))


def _entrance(duel: Duel, seat: int, name: Span) -> Line:
    who = duel.combatants[seat]
    stats = f"{plural(who.hit_points, 'hit point')}, Armor {who.armor}, {who.weapon.name}"
    return line(name, f", {who.kind}: {stats}.")


def _aim(duel: Duel, attack: Hit | Miss) -> Span:
    bonus = duel.combatants[attack.attacker].weapon.attack
    if attack.roll is None or bonus is None:
        return Role.MUTED(" (never misses)")
    armor = duel.combatants[1 - attack.attacker].armor
    return Role.MUTED(f" (rolled {attack.roll} + {bonus} against Armor {armor})")


def _hit(duel: Duel, hit: Hit, names: Sequence[Span], viewer: int) -> list[Line]:
    verb = Role.CRITICAL("strikes threefold") if hit.tripled else "hits"
    damage = damage_role(hit.attacker, viewer)(f"{hit.damage} damage")
    lines = [line("  ", names[hit.attacker], " ", verb, " for ", damage, ".", _aim(duel, hit))]
    if not hit.hp_left:
        lines.append(line("  ", names[1 - hit.attacker], Role.STRONG(" drops!")))
    return lines


def _hit_points_lines(duel: Duel, standing: Standing, names: Sequence[Span]) -> list[Line]:
    a, b = (
        f"{name} {left}/{combatant.hit_points}"
        for name, left, combatant in zip(
            duel.names, standing.hit_points, duel.combatants, strict=True
        )
    )
    lines = [line(Role.MUTED(f"  Hit points: {a}, {b}."))]
    if not all(standing.hit_points):
        winner = 0 if standing.hit_points[0] else 1
        left = plural(standing.hit_points[winner], "hit point")
        lines.append(line(names[winner], Role.STRONG(f" wins with {left} left.")))
    return lines
