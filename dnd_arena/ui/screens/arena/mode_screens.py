"""What the shared screens need of the arena mode."""

from dnd_arena.ui.match.mode_screens import ModeScreens
from dnd_arena.ui.screens.arena.career_fight import resume
from dnd_arena.ui.screens.arena.view import ArenaView

SCREENS = ModeScreens(view=ArenaView, resume=resume)
