"""Heroes: a class and a race, five trials, and the duel."""

from dnd_arena.core.manifest import Manifest, MenuItem

MANIFEST = Manifest(
    menu_items=(
        MenuItem(
            "g",
            "Heroes",
            "Make a hero from a class and a race, pass five trials, and duel.",
            "dnd_arena.modes.heroes.screens.menu:open_menu",
        ),
    ),
)
