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
_LIGHT = _Theme(
    {
        Role.PLAIN: (16, BLACK),
        Role.MUTED: (241, BLACK),
        Role.TITLE: (88, BLUE),
        Role.KEY: (19, BLUE),
        Role.FRAME: (244, BLACK),
        Role.DAMAGE_DEALT: (22, GREEN),
        Role.DAMAGE_TAKEN: (160, RED),
        Role.CRITICAL: (126, MAGENTA),
        Role.GOOD: (22, GREEN),
        Role.WARNING: (130, MAGENTA),
        Role.BAD: (160, RED),
        Role.GOLD: (94, BLACK),
        Role.MAGIC: (91, MAGENTA),
        Role.SIDE_A: (25, BLUE),
        Role.SIDE_B: (130, MAGENTA),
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
    if role in UNIT_ROLES:
        side = SIDE_ROLES[UNIT_ROLES.index(role)]
        return pen_for(side, Tint.NONE, theme, colours)._replace(bold=False, reverse=True)
    selected = role is Role.SELECTED
    if not has_colour(theme, colours):
        inverted = selected or tint in (Tint.BAR, Tint.CURSOR)
        return Pen(bold=role in _BOLD_WITHOUT_COLOUR and not inverted, reverse=inverted)
    inks, papers = _THEMES[theme]
    depth = 0 if colours >= 256 else 1
    ink, paper = inks.get(role, inks[Role.PLAIN])[depth], papers[tint][depth]
    if depth and paper != papers[Tint.NONE][depth]:
        # Few pairs of the eight colours are legible, so a tinted cell gives up its ink.
        ink = BLACK if paper in (WHITE, CYAN, YELLOW) else WHITE
    # With eight colours, bold black is grey.
    bold = role in _BOLD and not selected and ink != BLACK
    return Pen(ink, paper, bold, reverse=selected)
