"""Chances as the lab prints them: with more digits near never and always, where they matter."""

from decimal import ROUND_CEILING, Context, Decimal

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


def fine_percent(chance: float) -> str:
    """Such as 82.0%, 99.05% or <0.001%."""
    return f"{percent_number(chance)}%"


def cell_text(chance: float | None, decimals: int = 1) -> str:
    """A heat map's cell, such as 67, 98.6 or >99.9. None is a cell that is not worked out yet."""
    return "·" if chance is None else percent_number(chance, 0, decimals)


def signed_points(difference: float) -> str:
    """A difference of two chances in percentage points, such as +4.2, -0.31 or 0."""
    points = round(100 * difference, 9)
    return f"{points:+.{1 if abs(points) >= 0.995 else 2}f}" if points else "0"


def points_at_most(error: float) -> str:
    """An error in percentage points, rounded up so that it is still a bound."""
    points = Context(prec=2, rounding=ROUND_CEILING).plus(Decimal(f"{100 * error:.12g}"))
    number = f"{points.normalize():f}"
    return f"{number} point{'' if number == '1' else 's'}"
