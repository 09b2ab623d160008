"""Army battles: units that fire on a cooldown clock, with no dice."""

from dnd_arena.core.manifest import Manifest, MenuItem

MANIFEST = Manifest(
    menu_items=(
        MenuItem(
            "i",
            "Army Battles",
            "Build an army to a budget, put it in order, and watch it fight.",
            "dnd_arena.modes.army.screens.menu:open_menu",
        ),
    ),
    units_file="dnd_arena.modes.army.content:as_content",
)
