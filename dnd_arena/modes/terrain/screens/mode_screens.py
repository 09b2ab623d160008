"""What the shared screens need of the terrain mode."""

from dnd_arena.modes.terrain.screens.view import TerrainView
from dnd_arena.ui.match.mode_screens import ModeScreens

SCREENS = ModeScreens(view=TerrainView)
