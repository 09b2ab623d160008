"""Creatures and their fight in words."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from dnd_arena.core.mode import LogEntry
from dnd_arena.core.text import (
    SIDE_ROLES,
    Line,
    Role,
    Span,
    damage_role,
    distinct_names,
    join_with_and,
    line,
)
from dnd_arena.modes.encounter.rules.creatures import Creature, Encounter, Member
from dnd_arena.modes.encounter.rules.fight import Event, Initiative, Regain, Round, Swing


def counted_name(creature: Creature) -> str:
    return creature.name + (f" x{creature.count}" if creature.count > 1 else "")


def side_names(encounter: Encounter) -> tuple[str, str]:
    a, b = (
        counted_name(group[0]) if len(group) == 1 else f"{group[0].name}'s side"
        for group in encounter.groups
    )
    return distinct_names(a, b)


def as_read(group: Sequence[Creature]) -> list[str]:
    """Each creature's figures as the rules use them, and what they leave out."""
    lines = []
    for each in group:
        figures = [f"hp {each.hp}", f"AC {each.ac}", f"init {each.init:+}"]
        figures += [f"DR {each.dr}"] * bool(each.dr)
        figures += [f"regeneration {each.regeneration}"] * bool(each.regeneration)
        lines.append(f"{counted_name(each)}: {', '.join(figures)}")
        details = [join_with_and([*map(str, each.attacks)])]
        details += [f"not counted: {', '.join(each.not_counted)}"] * bool(each.not_counted)
        lines += [f"  {row}" for text in details for row in wrap(text, 68, subsequent_indent="  ")]
    return lines


def narrate(encounter: Encounter, events: Sequence[Event], viewer: int) -> Iterator[LogEntry]:
    members, number = encounter.members, 0
    names = [SIDE_ROLES[member.seat](member.name) for member in members]
    for event in events:
        match event:
            case Initiative(order, totals):
                lines = [line(text) for group in encounter.groups for text in as_read(group)]
                turns = (f"{members[at].name} ({n})" for at, n in zip(order, totals, strict=True))
                lines.append(line(Role.STRONG("Initiative: "), ", ".join(turns), "."))
            case Round(number):
                lines = [line(Role.STRONG(f"Round {number}."))]
            case Regain(member, amount, left):
                lines = [
                    line("  ", names[member], Role.GOOD(f" regains {amount}"), f", to {left}.")
                ]
            case Swing():
                lines = _swing_lines(event, members, names, viewer)
        yield LogEntry(number, tuple(lines))


def _swing_lines(swing: Swing, members: list[Member], names: list[Span], viewer: int) -> list[Line]:
    attacker, target = members[swing.attacker], names[swing.target]
    attack, bonus = attacker.creature.swings[swing.swing]
    dice = f"{attack.name} {swing.roll}{bonus:+} vs AC {members[swing.target].creature.ac}"
    if swing.confirm is not None:
        dice += f", then {swing.confirm}{bonus:+}"
    if swing.reduced:
        dice += f", DR took {swing.reduced}"
    deed = line(" misses ", target)
    if swing.damage is not None:
        verb = Role.CRITICAL("crits") if swing.critical else "hits"
        damage = damage_role(attacker.seat, viewer)(swing.damage)
        deed = line(" ", verb, " ", target, " for ", damage, f", to {swing.hp_left}")
    lines = [line("  ", names[swing.attacker], deed, ". ", Role.MUTED(f"({dice})"))]
    return lines if swing.hp_left else [*lines, line("  ", target, Role.STRONG(" goes down!"))]
