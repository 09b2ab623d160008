"""What the shared screens need of the heroes mode."""

from dnd_arena.modes.heroes.screens.trials import resume_trial
from dnd_arena.modes.heroes.screens.view import HeroesView
from dnd_arena.ui.match.mode_screens import ModeScreens

SCREENS = ModeScreens(view=HeroesView, resume=resume_trial)
