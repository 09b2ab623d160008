"""What surrounds every screen: the title bar, the status line and the footer."""

from functools import lru_cache

from dnd_arena.core.text import Line, Role, Text, line
from dnd_arena.core.typeset import clip, joined, width_of, wrap
from dnd_arena.ui.commands import Hint, key_named
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.terminal.canvas import Canvas, Grid, Tint
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import Centre, Paragraphs

WIDTH, HEIGHT = 80, 24
STATUS_WIDTH = WIDTH - 2  # the least that a status line has
_COMFORTABLE = (100, 32)


def fits(width: int, height: int) -> bool:
    # One row less will do, since tmux and screen keep one of 24 for themselves.
    return width >= WIDTH and height >= HEIGHT - 1


def draw_frame(screen: Screen, width: int, height: int) -> Grid:
    """Draws the whole window: the title, the screen's body, the status line and the keys."""
    grid = Grid(width, height)
    canvas = grid.canvas()
    if not fits(width, height):
        needs = f"Too small: the game needs {WIDTH}x{HEIGHT}, and this is {width}x{height}."
        Centre(Paragraphs(needs, "Enlarge the window, or use --plain.", align="^")).draw(canvas)
        return grid
    if not screen.fills_window:
        wide, tall = min(width, _COMFORTABLE[0]), min(height, _COMFORTABLE[1])
        canvas = canvas.part((width - wide) // 2, (height - tall) // 2, wide, tall)
    top = int(canvas.height >= HEIGHT)
    status = screen.status()
    if top:
        _draw_title(canvas.part(0, 0, canvas.width, 1), screen)
    else:  # the title shares the status line, unless it would cut a prompt or a deadline short
        titled = line(Role.TITLE(screen.title), "  ", status)
        status = status if width_of(status) and width_of(titled) > canvas.width - 2 else titled
    screen.body().draw(canvas.part(0, top, canvas.width, canvas.height - top - 2))
    canvas.put(1, canvas.height - 2, clip(status, canvas.width - 2))
    if screen.message:
        _draw_message(canvas, screen.message)
    elif screen.wraps_status:
        _draw_message(canvas, status)
    _draw_footer(canvas.part(0, canvas.height - 1, canvas.width - 1, 1), screen)
    return grid


def _draw_title(bar: Canvas, screen: Screen) -> None:
    bar.tint(Tint.BAR)
    brand = Role.MUTED("dnd-arena") if screen.app.store.saving else Role.BAD("NOT SAVING")
    room = bar.width - width_of(brand) - 1
    bar.put(1, 0, clip(Role.TITLE(screen.title), room - 2))
    bar.put(room, 0, brand)


def _draw_message(canvas: Canvas, message: Text) -> None:
    """Draw a message over the status line, and over the rows above if it is long."""
    rows = wrap(message, canvas.width - 2)[:6]
    patch = canvas.part(0, canvas.height - 1 - len(rows), canvas.width, len(rows))
    patch.clear()
    for y, row in enumerate(rows):
        patch.put(1, y, row)


def _draw_footer(canvas: Canvas, screen: Screen) -> None:
    always = (*screen.copy_hints(), *([] if screen.typing else [Hint("?", "help")]))
    text, keys = _footer(tuple(screen.hints()), always, canvas.width)
    canvas.put(1, 0, text)
    for x, width, key in keys:
        canvas.part(x, 0, width, 1).clickable(key)


@lru_cache(maxsize=32)
def _footer(
    hints: tuple[Hint, ...], always: tuple[Hint, ...], width: int
) -> tuple[Line, list[tuple[int, int, Key]]]:
    """Return the hint row's text, and the column and width of each key that can be clicked."""

    def size(hint: Hint) -> int:
        return width_of(f"{hint.key} {hint.label}") + 2

    while sum(map(size, hints + always)) > width + 1 and hints:
        hints = hints[:-1]  # help lists them all
    x, keys = 1, []
    for hint in hints + always:
        if key := key_named(hint.key.replace("Any key", "enter")):
            keys.append((x, size(hint) - 2, Key(key)))
        x += size(hint)
    return joined((Role.KEY(hint.key), f" {hint.label}") for hint in hints + always), keys
