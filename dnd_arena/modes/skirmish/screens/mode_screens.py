"""What the shared screens need of the skirmish mode."""

from dnd_arena.modes.skirmish.screens.battle import SkirmishBattle
from dnd_arena.modes.skirmish.screens.campaign_save import settle
from dnd_arena.modes.skirmish.screens.view import SkirmishView
from dnd_arena.ui.match.mode_screens import ModeScreens

SCREENS = ModeScreens(view=SkirmishView, play=SkirmishBattle, settle=settle)
