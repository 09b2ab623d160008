"""How roles and tints look. Each colour is given for terminals with 256 colours and with 8."""

from functools import cache
from typing import NamedTuple

from dnd_arena.core.text import SIDE_ROLES, UNIT_ROLES, Role
from dnd_arena.ui.terminal.canvas import Tint

BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)


class Pen(NamedTuple):
    ink: int | None = None  # None leaves the terminal's own colour
    paper: int | None = None
    bold: bool = False
    reverse: bool = False


class _Theme(NamedTuple):
    inks: dict[Role, tuple[int, int]]  # a role left out looks like PLAIN
    papers: dict[Tint, tuple[int, int]]


_LEAST_CONTRAST = 3
_LIGHT_PAPERS = (WHITE, CYAN, YELLOW)
_BOLD = {Role.STRONG, Role.TITLE, Role.KEY, Role.CRITICAL, Role.SELECTED}
_BOLD_WITHOUT_COLOUR = _BOLD | {Role.DAMAGE_TAKEN, Role.BAD, Role.WARNING, Role.SIDE_A}

_DARK = _Theme(
    {
        Role.PLAIN: (255, WHITE),
        Role.STRONG: (231, WHITE),
        Role.MUTED: (247, WHITE),
        Role.TITLE: (222, YELLOW),
        Role.KEY: (222, YELLOW),
        Role.FRAME: (243, WHITE),
        Role.DAMAGE_DEALT: (77, GREEN),
        Role.DAMAGE_TAKEN: (203, RED),
        Role.CRITICAL: (226, YELLOW),
        Role.GOOD: (77, GREEN),
        Role.WARNING: (214, YELLOW),
        Role.BAD: (203, RED),
        Role.GOLD: (220, YELLOW),
        Role.MAGIC: (177, MAGENTA),
        Role.SIDE_A: (81, CYAN),
        Role.SIDE_B: (215, YELLOW),
    },
    {
        Tint.NONE: (16, BLACK),
        Tint.BAR: (236, BLUE),
        Tint.SHADE: (234, BLACK),
        Tint.REACH: (17, BLUE),
        Tint.RANGE: (52, RED),
        Tint.REACH_AND_RANGE: (19, MAGENTA),
        Tint.THREAT: (53, MAGENTA),
        Tint.CURSOR: (240, WHITE),
    },
)
# Of the eight colours, only black, blue and red can be read on white.
_LIGHT = _Theme(
    {
        Role.PLAIN: (16, BLACK),
        Role.MUTED: (241, BLACK),
        Role.TITLE: (88, BLUE),
        Role.KEY: (19, BLUE),
        Role.FRAME: (244, BLACK),
        Role.DAMAGE_DEALT: (22, BLUE),
        Role.DAMAGE_TAKEN: (160, RED),
        Role.CRITICAL: (126, RED),
        Role.GOOD: (22, BLUE),
        Role.WARNING: (130, BLACK),
        Role.BAD: (160, RED),
        Role.GOLD: (94, BLACK),
        Role.MAGIC: (91, BLUE),
        Role.SIDE_A: (25, BLUE),
        Role.SIDE_B: (130, RED),
    },
    {
        Tint.NONE: (231, WHITE),
        Tint.BAR: (253, BLUE),
        Tint.SHADE: (255, WHITE),
        Tint.REACH: (153, CYAN),
        Tint.RANGE: (224, RED),
        Tint.REACH_AND_RANGE: (117, MAGENTA),
        Tint.THREAT: (183, MAGENTA),
        Tint.CURSOR: (186, BLACK),
    },
)
# Blue against orange, which every common kind of colour blindness tells apart.
_COLOUR_BLIND = _Theme(
    _DARK.inks
    | dict.fromkeys((Role.DAMAGE_DEALT, Role.GOOD), (75, CYAN))
    | dict.fromkeys((Role.DAMAGE_TAKEN, Role.BAD), (208, YELLOW))
    | {Role.WARNING: (229, WHITE)},
    _DARK.papers
    | {Tint.RANGE: (58, YELLOW), Tint.REACH_AND_RANGE: (23, CYAN), Tint.THREAT: (237, MAGENTA)},
)
_THEMES = {"dark": _DARK, "light": _LIGHT, "colour-blind": _COLOUR_BLIND}


def has_colour(theme: str, colours: int) -> bool:
    return theme in _THEMES and colours >= 8


@cache
def pen_for(role: Role, tint: Tint, theme: str, colours: int) -> Pen:
    """Returns the colours and style for a role on a tint, kept readable with few colours."""
    if role in UNIT_ROLES:
        side = SIDE_ROLES[UNIT_ROLES.index(role)]
        return pen_for(side, Tint.NONE, theme, colours)._replace(bold=False, reverse=True)
    selected = role is Role.SELECTED
    if not has_colour(theme, colours):
        inverted = selected or tint in (Tint.BAR, Tint.CURSOR)
        return Pen(bold=role in _BOLD_WITHOUT_COLOUR and not inverted, reverse=inverted)
    inks, papers = _THEMES[theme]
    choices = inks.get(role, inks[Role.PLAIN]), inks[Role.MUTED], inks[Role.PLAIN]
    if colours >= 256:
        paper = papers[tint][0]
        ink = next(ink for ink, _ in choices if _contrast(ink, paper) >= _LEAST_CONTRAST)
        return Pen(ink, paper, role in _BOLD and not selected, reverse=selected)
    ink, paper = choices[0][1], papers[Tint.NONE if selected else tint][1]
    if paper != papers[Tint.NONE][1]:
        # Few pairs of the eight colours are legible, so a tinted cell gives up its ink.
        ink = BLACK if paper in _LIGHT_PAPERS else WHITE
    # Bold brightens an ink: that spoils it on a light paper, and red and magenta need it on black.
    needed = role in _BOLD or ink in (RED, MAGENTA) or paper == MAGENTA
    return Pen(ink, paper, needed and not selected and paper not in _LIGHT_PAPERS, selected)


def _contrast(*colours: int) -> float:
    """Return the contrast ratio that WCAG defines, for two colours from 16 to 255."""
    dark, light = sorted(map(_luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def _luminance(colour: int) -> float:
    steps = (colour - 16) // 36, (colour - 16) // 6 % 6, (colour - 16) % 6
    levels = [10 * colour - 2312] * 3 if colour >= 232 else [n and 55 + 40 * n for n in steps]
    red, green, blue = (level and ((level / 255 + 0.055) / 1.055) ** 2.4 for level in levels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
