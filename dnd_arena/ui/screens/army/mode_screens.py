"""What the shared screens need of the army mode."""

from dnd_arena.ui.match.mode_screens import ModeScreens
from dnd_arena.ui.screens.army.view import ArmyView

SCREENS = ModeScreens(view=ArmyView)
