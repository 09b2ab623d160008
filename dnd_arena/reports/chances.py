"""A chance to win, coloured by how safe it is."""

from dnd_arena.core.text import Role, Span, percent


def chance_role(chance: float) -> Role:
    return Role.GOOD if chance >= 0.95 else Role.WARNING if chance >= 0.5 else Role.BAD


def shown_chance(chance: float | None) -> Span:
    return Role.MUTED("  ...") if chance is None else chance_role(chance)(percent(chance))
