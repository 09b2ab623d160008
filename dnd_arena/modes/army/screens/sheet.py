"""An army's line and its totals."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.modes.army.rules.army import Army, Squad
from dnd_arena.ui.widgets import Column, Fixed, GridOrPlain, Lines, Table, Widget


def totals(squads: Sequence[Squad]) -> str:
    hit_points = sum(unit.hit_points * size for unit, size in squads)
    firepower = sum(unit.attack * size / unit.cooldown for unit, size in squads)
    return f"{hit_points:,} HP, {firepower:,.{int(firepower < 100)}f} damage a tick"


def listing(army: Army, rows: int, unspent: int = 0) -> Widget:
    """The line from the front, cut short to `rows`, over its totals."""
    squads = army.squads
    lines: list[Sequence[Text]] = [
        (Role.MUTED("then" if place else "front"), f"{size:,}", unit.named(size))
        for place, (unit, size) in enumerate(squads)
    ]
    warning = Role.WARNING(f"; {unspent:,} unspent") if unspent else ""
    shown = lines
    if len(lines) > rows:
        rest = sum(squad.size for squad in squads[rows - 1 :])
        shown = [*lines[: rows - 1], (Role.MUTED("then"), f"{rest:,}", "more")]
    return Column(
        GridOrPlain(Fixed(rows, Table(shown, align="<>")), Table(lines, align="<>")),
        Lines((f"{plural(army.size, 'unit')}, costing ", Role.GOLD(f"{army.cost:,}"), warning)),
        Role.MUTED(totals(squads)),
    )
