"""A chance to win or to die, coloured by how safe it is."""

from dnd_arena.core.chance_text import fine_percent, opposite_percent
from dnd_arena.core.text import Role, Span


def chance_role(chance: float) -> Role:
    return Role.GOOD if chance >= 0.95 else Role.WARNING if chance >= 0.5 else Role.BAD


def shown_chance(chance: float | None) -> Span:
    return Role.MUTED("  ...") if chance is None else chance_role(chance)(fine_percent(chance))


def risk(win: float | None) -> Span:
    """The chance to die, in a fight that is won or lost. 95.9% and 99.9% look too much alike."""
    return Span("") if win is None else chance_role(win)(f"{opposite_percent(win)} to die")
