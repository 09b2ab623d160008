"""Typesetting, the canvas, themes and the renderer."""

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from dnd_arena.core.glyphs import GLYPHS, encodable
from dnd_arena.core.tables import bar
from dnd_arena.core.text import Role, unstyled
from dnd_arena.core.typeset import fit, wrap
from dnd_arena.ui.settings import THEMES
from dnd_arena.ui.terminal.canvas import Grid, Tint
from dnd_arena.ui.terminal.renderer import Renderer
from dnd_arena.ui.terminal.themes import pen_for
from dnd_arena.ui.widgets import Gauge, Log, Panel, Scroll

words = st.lists(st.sampled_from(["a", "Þ", "李", "e\u0301", " ", "─", "word"]), max_size=30).map(
    "".join
)


@given(words, st.integers(0, 20), st.sampled_from("<^>"))
def test_fitted_text_fills_its_cells_exactly(text, width, align):
    assert wcswidth(unstyled(fit(text, width, align))) == width


@given(words, words, st.integers(4, 20), st.integers(0, 2))
def test_wrapping_loses_only_spaces(first, second, width, hang):
    rows = [unstyled(row) for row in wrap((first, Role.GOLD(second)), width, hang)]
    assert all(wcswidth(row) <= width for row in rows)
    assert "".join(rows).replace(" ", "") == (first + second).replace(" ", "")


def test_wrapping_breaks_at_spaces_and_not_where_the_role_changes():
    rows = wrap(("He hits for ", Role.GOLD("12"), ". Then more."), 14)
    assert [unstyled(row).strip() for row in rows] == ["He hits for", "12. Then more."]


@pytest.mark.parametrize("grapheme", ["👍🏽", "🇩🇪", "漢"])
def test_a_wide_grapheme_takes_two_cells_and_is_never_split(grapheme):
    assert [unstyled(row) for row in wrap(grapheme * 3, 5)] == [grapheme * 2, grapheme]
    assert unstyled(fit(grapheme, 4)) == grapheme + "  "


def test_no_text_reaches_a_cell_as_an_escape():
    grid = Grid(30, 1)
    grid.canvas().put(0, 0, "a\x1b[31mb\x07\r\n\x9b2J\u202ec")
    assert grid.lines() == ["a[31mb2Jc"]


strokes = st.lists(
    st.tuples(st.integers(0, 11), st.integers(0, 2), words, st.sampled_from(Role)), max_size=6
)


def drawn(marks):
    grid = Grid(12, 4)
    for x, y, text, role in marks:
        grid.canvas().put(x, y, role(text))
    return grid


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("←.........", []),
        ("▐.........", [(0, "▐")]),
        ("←a...b....", [(1, "a...b")]),
        ("←a....b...", [(1, "a"), (6, "b")]),
        (("←..", Role.GOLD(".."), "....x"), [(3, ".."), (9, "x")]),
    ],
)
def test_only_changes_and_short_gaps_between_them_are_written(text, written):
    renderer = Renderer("dark", 256, "utf-8")
    renderer.changes(drawn([(0, 0, "←.........", Role.PLAIN)]))
    grid = drawn([])
    grid.canvas().put(0, 0, text)
    assert [(run.x, run.text) for run in renderer.changes(grid)] == written


@given(st.lists(strokes, min_size=1, max_size=4))
def test_the_runs_of_each_frame_bring_a_terminal_to_that_frame(frames):
    renderer, terminal = Renderer("dark", 256, "utf-8"), pyte.Screen(13, 4)
    for marks in frames:
        grid = drawn([(x, y, text.replace("\u0301", ""), role) for x, y, text, role in marks])
        for run in renderer.changes(grid):
            if not run.follows:
                terminal.cursor_position(run.y + 1, run.x + 1)
            terminal.cursor.attrs = terminal.cursor.attrs._replace(fg=str(run.pen))
            terminal.draw(run.text)
        for y in range(3):
            assert wcswidth("".join(grid.cells[y])) == 12
            for x, cell in enumerate(grid.cells[y]):
                assert terminal.buffer[y][x].data == cell
                pen = pen_for(grid.roles[y][x], Tint.NONE, "dark", 256)
                assert terminal.buffer[y][x].fg == str(pen)


def test_only_changed_cells_are_written():
    renderer = Renderer("dark", 256, "utf-8")
    renderer.changes(drawn([(0, 1, "hp 25 of 30", Role.PLAIN)]))
    assert renderer.changes(drawn([(0, 1, "hp 25 of 30", Role.PLAIN)])) == []
    [run] = renderer.changes(drawn([(0, 1, "hp 29 of 30", Role.PLAIN)]))
    assert (run.x, run.y, run.text) == (4, 1, "9")


def luminance(colour):
    """By WCAG 2, of a colour in xterm's palette."""
    code = pyte.graphics.FG_BG_256[colour]
    channels = (int(code[start : start + 2], 16) / 255 for start in (0, 2, 4))
    linear = (c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("theme", THEMES[:3])
def test_every_role_is_legible_on_its_themes_own_paper(theme):
    for role in set(Role) - {Role.FRAME}:
        for tint in Tint:
            pen = pen_for(role, tint, theme, 256)
            darker, lighter = sorted(luminance(colour) + 0.05 for colour in (pen.ink, pen.paper))
            assert lighter / darker >= (4.5 if tint is Tint.NONE else 2.3), (role, tint)
            basic = pen_for(role, tint, theme, 8)
            assert basic.ink != basic.paper and max(basic.ink, basic.paper) < 8


def test_monochrome_and_a_terminal_without_colours_get_none():
    for theme, colours in (("monochrome", 256), ("dark", 0)):
        pens = {pen_for(role, tint, theme, colours) for role in Role for tint in Tint}
        assert {(pen.ink, pen.paper) for pen in pens} == {(None, None)}
        assert pen_for(Role.SELECTED, Tint.NONE, theme, colours).reverse


def test_every_glyph_has_one_cell_of_ascii():
    assert wcswidth(GLYPHS) == len(GLYPHS)
    assert len(encodable(GLYPHS, "ascii")) == len(GLYPHS)
    assert "?" not in encodable(GLYPHS, "ascii")
    assert encodable("Zoë 李", "ascii") == "Zoe ??"
    assert encodable("Þorgeir ─", "latin-1") == "Þorgeir -"


def test_a_bar_is_empty_only_at_nothing_and_full_only_at_everything():
    filled = [len(bar(value, 1000, 10)[0].text) for value in (0, 1, 999, 1000)]
    assert filled == [0, 1, 9, 10]
    [block] = Gauge("HP", 5, 1000).blocks()
    assert unstyled(block.lines[0]) == "HP 5/1,000"


def test_a_log_shows_its_end_and_scrolls_no_further_than_its_start():
    scroll = Scroll()

    def shown():
        grid = Grid(10, 3)
        Log([f"line {number}" for number in range(9)], scroll).draw(grid.canvas())
        return [row[:6] for row in grid.lines()]

    assert shown() == ["line 6", "line 7", "line 8"]
    scroll.move(-50)
    assert shown() == ["line 0", "line 1", "line 2"]
    scroll.move(1)
    assert shown() == ["line 1", "line 2", "line 3"]


@pytest.mark.parametrize(
    ("title", "top"),
    [("Pip", "┌─ Pip ──┐"), ("Pippa", "┌ Pippa ─┐"), ("Philippa", "┌ Phili… ┐")],
)
def test_a_panel_gives_up_its_dashes_before_it_cuts_its_title(title, top):
    grid = Grid(10, 3)
    Panel(title=title).draw(grid.canvas())
    assert grid.lines()[0] == top
