"""Chances as they are printed, with more digits near never and always, and their colours."""

from decimal import ROUND_CEILING, Context, Decimal
from typing import TypeAlias

from dnd_arena.core.text import Role, Span

Interval: TypeAlias = tuple[float, float]

MOST_DECIMALS = 3


def percent_number(chance: float, least: int = 1, most: int = MOST_DECIMALS) -> str:
    """The percentage with no sign, to two significant digits of the rarer outcome.

    It has from `least` to `most` decimals, and is 0 or 100 only for never and always.
    """
    if chance in (0, 1):
        return f"{100 * chance:.0f}"
    rarer, unit = round(100 * min(chance, 1 - chance), 9), 10.0**-most
    if rarer < unit:
        return f"<{unit:.{most}f}" if chance < 0.5 else f">{100 - unit:.{most}f}"
    decimals = next((n for n in range(least, most) if rarer >= 10.0 ** (1 - n)), most)
    return f"{100 * chance:.{decimals}f}"


def fine_percent(chance: float, interval: Interval | None = None) -> str:
    """Writes a chance, such as 82.0% or <0.001%. An estimate gets its interval's decimals."""
    least = 1 if interval is None else _decimals_for(interval)
    return f"{percent_number(chance, least, max(least, MOST_DECIMALS))}%"


def opposite_percent(chance: float) -> str:
    """The chance of the other outcome. As printed, it and `fine_percent` add up to 100%."""
    number = percent_number(chance)
    bound = {"<": ">", ">": "<"}.get(number[0], "")
    return f"{bound}{100 - Decimal(number.lstrip('<>'))}%"


def interval_text(interval: Interval | None) -> str:
    """Writes an interval, such as `40.0% to 60.0%`. Exact odds have none, and get no text."""
    if interval is None:
        return ""
    decimals = _decimals_for(interval)
    return " to ".join(f"{end:.{0 if end in (0, 1) else decimals}%}" for end in interval)


def _decimals_for(interval: Interval) -> int:
    """Returns the decimals that a percentage needs to tell the ends apart, and from 0 and 100."""
    low, high = interval
    gap = min(filter(None, ((high - low) / 5, low, 1 - high)))
    return next((n for n in range(1, 10) if gap >= 10 ** -(n + 2)), 10)


def cell_text(chance: float | None, decimals: int = 1) -> str:
    """A heat map's cell, such as 67, 98.6 or >99.9. None is a cell that is not worked out yet."""
    return "·" if chance is None else percent_number(chance, 0, decimals)


def signed_points(difference: float) -> str:
    """A difference of two chances in percentage points, such as +4.2, -0.31 or 0."""
    points = round(100 * difference, 9)
    text = f"{points:+.{1 if abs(points) >= 0.995 else 2}f}"
    return text if float(text) else "0"


def points_at_most(error: float) -> str:
    """An error in percentage points, rounded up so that it is still a bound."""
    points = Context(prec=2, rounding=ROUND_CEILING).plus(Decimal(f"{100 * error:.12g}"))
    number = f"{points.normalize():f}"
    return f"{number} point{'' if number == '1' else 's'}"


def chance_role(chance: float) -> Role:
    return Role.GOOD if chance >= 0.95 else Role.WARNING if chance >= 0.5 else Role.BAD


def shown_chance(chance: float | None) -> Span:
    return Role.MUTED("  ...") if chance is None else chance_role(chance)(fine_percent(chance))


def risk(win: float | None) -> Span:
    """Shows a chance to win as the chance to die, since 95.9% and 99.9% look too much alike."""
    return Span("") if win is None else chance_role(win)(f"{opposite_percent(win)} to die")
