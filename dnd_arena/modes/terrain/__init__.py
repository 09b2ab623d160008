"""Terrain duels: six attributes, two terrains, three ways to settle it."""

from dnd_arena.core.manifest import Manifest, MenuItem

MANIFEST = Manifest(
    menu_items=(
        MenuItem(
            "h",
            "Terrain Duels",
            "Two characters, six attributes, and ground that favours some of them.",
            "dnd_arena.modes.terrain.screens.menu:open_menu",
        ),
    ),
)
