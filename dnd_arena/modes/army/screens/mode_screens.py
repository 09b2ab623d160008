"""What the shared screens need of the army mode."""

from dnd_arena.modes.army.screens.view import ArmyView
from dnd_arena.ui.match.mode_screens import ModeScreens

SCREENS = ModeScreens(view=ArmyView)
