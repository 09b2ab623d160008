"""All text stands out from its background by 3:1 or more, as WCAG measures contrast."""

from itertools import product

import pytest
from pyte.graphics import FG_BG_256

from dnd_arena.core.text import Role
from dnd_arena.ui.settings import THEMES
from dnd_arena.ui.terminal.canvas import Tint
from dnd_arena.ui.terminal.themes import pen_for

# The eight colours, and the eight that bold text takes.
XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 "
XTERM_BRIGHT = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
LINUX = "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa "
LINUX_BRIGHT = "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
PALETTES = {
    "xterm": XTERM + XTERM_BRIGHT,
    "xterm, where bold is no brighter": XTERM + XTERM,
    "linux": LINUX + LINUX_BRIGHT,
}


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour)]
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_the_measure_gives_known_ratios():
    assert contrast("000000", "ffffff") == pytest.approx(21)
    assert contrast("00cd00", "e5e5e5") == pytest.approx(1.7, abs=0.05)


@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize("colours", [8, 16, 88, 256, 2**24])
@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme != "monochrome"])
def test_every_pen_can_be_read(theme, colours, palette):
    shades, faint = [*PALETTES[palette].split(), *FG_BG_256[16:]], {}
    for role, tint in product(Role, Tint):
        pen = pen_for(role, tint, theme, colours)
        ink = pen.ink + 8 if pen.bold and pen.ink < 8 else pen.ink
        if (ratio := contrast(shades[ink], shades[pen.paper])) < 3:
            faint[role.name, tint.name] = round(ratio, 2)
    assert not faint, str(faint)
