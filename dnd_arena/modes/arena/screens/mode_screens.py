"""What the shared screens need of the arena mode."""

from dnd_arena.modes.arena.screens.career_fight import resume
from dnd_arena.modes.arena.screens.view import ArenaView
from dnd_arena.ui.match.mode_screens import ModeScreens

SCREENS = ModeScreens(view=ArenaView, resume=resume)
