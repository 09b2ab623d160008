"""Small pictures that can face either way. They are drawn facing right."""

from collections.abc import Sequence

from dnd_arena.core.text import Role
from dnd_arena.ui.widgets import Art

_MIRROR = str.maketrans("/\\()[]<>{}dbD", "\\/)(][><}{bdC")


def split_sprites(names: Sequence[str], drawing: str) -> dict[str, list[str]]:
    """Cut a drawing of pictures, side by side with ! between them, into each one's rows."""
    rows = [row.split("!")[:-1] for row in drawing.strip("\n").splitlines()]
    return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))


def sprite_art(rows: Sequence[str], role: Role, facing_left: bool = False) -> Art:
    width = max(map(len, rows))
    padded = (row.ljust(width) for row in rows)
    return Art(*(role(row[::-1].translate(_MIRROR) if facing_left else row) for row in padded))
