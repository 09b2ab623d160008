"""What the shared screens need of the heroes mode."""

from dnd_arena.ui.match.mode_screens import ModeScreens
from dnd_arena.ui.screens.heroes.trials import resume_trial
from dnd_arena.ui.screens.heroes.view import HeroesView

SCREENS = ModeScreens(view=HeroesView, resume=resume_trial)
