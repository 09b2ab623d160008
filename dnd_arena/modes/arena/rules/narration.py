"""The arena's log."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from dnd_arena.core.mode import LogEntry
from dnd_arena.core.text import Line, Role, damage_role, line
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.ruleset import Attack, Event, Initiative, Setup
from dnd_arena.modes.gladiator.scores import modifier


def narrate(setup: Setup, events: Sequence[Event], viewer: int) -> Iterator[LogEntry]:
    a, b = (replace(setup.fighters[seat], name=name) for seat, name in enumerate(setup.names))
    hp, current_round = a.hp, 0
    for event in events:
        if isinstance(event, Initiative):
            yield LogEntry(0, (_introduction(a), _introduction(b), _initiative(setup, event)))
            continue
        lines = []
        if event.round != current_round:
            current_round = event.round
            heading = f"Round {event.round} ({a.name} vs. Level {b.level}); {hp}hp remaining"
            lines.append(line(Role.STRONG(heading)))
        attacker, target = (a, b) if event.attacker == 0 else (b, a)
        role = damage_role(event.attacker, viewer)
        lines.append(_attack_line(attacker, target, event, role))
        if event.attacker == 1:
            hp = event.hp_left
        if event.hp_left == 0:
            lines.append(line(role(f"{target.name} dies.")))
        yield LogEntry(event.round, tuple(lines))


def _introduction(fighter: Fighter) -> Line:
    return line(
        f"{fighter.name}: level {fighter.level}, {fighter.hp}hp, {fighter.weapon.name}, "
        f"{fighter.armor.name} (AC {fighter.armor_class})"
    )


def _initiative(setup: Setup, event: Initiative) -> Line:
    first, second = (
        f"{event.rolls[seat]}{modifier(setup.fighters[seat].dexterity):+}"
        for seat in (event.first, 1 - event.first)
    )
    name = setup.names[event.first]
    return line(f"{name} strikes first. ", Role.MUTED(f"(initiative {first} vs {second})"))


def _attack_line(attacker: Fighter, target: Fighter, attack: Attack, role: Role) -> Line:
    swing = f"> {attacker.name}'s {attacker.weapon.name}"
    dice = f"{attack.roll}{attacker.attack_bonus:+} vs AC {target.armor_class}"
    if not attack.hit:
        return line(f"{swing} misses. ", Role.MUTED(f"({dice})"))
    if attack.critical:
        blow = f"{swing}: critical hit for {attack.damage} damage! "
    else:
        blow = f"{swing} hits for {attack.damage} damage. "
    return line(role(blow), Role.MUTED(f"({dice}; {damage_dice(attacker, attack)})"))


def damage_dice(attacker: Fighter, attack: Attack) -> str:
    """Write each damage roll of an attack with its bonus, such as `5+2, 3+2`."""
    bonus = f"{attacker.damage_bonus:+}" if attacker.damage_bonus else ""
    rolls = ", ".join(f"{total}{bonus}" for total in attack.damage_rolls)
    note = minimum_note(attacker, attack)
    return f"{rolls}, {note}" if note else rolls


def minimum_note(attacker: Fighter, attack: Attack) -> str:
    """Return a note if a damage roll was raised to the minimum of 1, or else ""."""
    if all(total + attacker.damage_bonus >= 1 for total in attack.damage_rolls):
        return ""
    return "each at least 1" if attack.critical else "at least 1"
