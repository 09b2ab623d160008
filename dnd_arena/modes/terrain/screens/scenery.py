"""What each terrain looks like: two rows that repeat across any width."""

from dnd_arena.core.text import Role
from dnd_arena.ui.widgets import Art

_TILES = {
    "Underwater": (Role.SIDE_A, "~~-~~~-~~~~-~", " o  ><>  ( ) "),
    "Icelands": (Role.STRONG, " *   /\\  * . ", "__/\\/  \\__/\\_"),
    "Space": (Role.MAGIC, " .  *    .  +", "   .  -(_)-  "),
    "Methlab": (Role.GOOD, "  o  . _  o  ", "_|_|__/_\\_(_)"),
    "Darkness": (Role.FRAME, "▒▒░▒▒▒▒░░▒▒▒▒", "▒▒▒▒ oo ▒▒░▒▒"),
    "Volcano": (Role.BAD, "  ' \\|/ .  ' ", "___/^^^\\__.__"),
}
# Two more rows above them, for a large window.
_SKIES = {
    "Underwater": ("     v        ,      v    ", "_.-._   _.-._"),
    "Icelands": (".    *     .   *   ", "   .    *   ."),
    "Space": ("      .        +    .  ", "*        .       "),
    "Methlab": ("     (    )      )   ", "  )    (     "),
    "Darkness": ("▒▒▒▒▒▒▒░▒▒▒", "▒░▒▒▒▒▒▒▒▒▒░░▒▒▒▒"),
    "Volcano": ("  (  ~~ )    ", "   ( ~ )  .  "),
}
_OPEN_GROUND = (Role.FRAME, " " * 13, "__.____,___._")


def scenery(terrain: str | None, width: int, tall: bool = False) -> Art:
    role, *rows = _TILES.get(terrain or "", _OPEN_GROUND)
    if tall:
        rows = [*_SKIES.get(terrain or "", (" ", " ")), *rows]
    return Art(*(role((row * (width // len(row) + 1))[:width]) for row in rows))
