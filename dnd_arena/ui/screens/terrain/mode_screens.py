"""What the shared screens need of the terrain mode."""

from dnd_arena.ui.match.mode_screens import ModeScreens
from dnd_arena.ui.screens.terrain.view import TerrainView

SCREENS = ModeScreens(view=TerrainView)
