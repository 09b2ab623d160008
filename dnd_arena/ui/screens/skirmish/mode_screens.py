"""What the shared screens need of the skirmish mode."""

from dnd_arena.ui.match.mode_screens import ModeScreens
from dnd_arena.ui.screens.skirmish.battle import SkirmishBattle
from dnd_arena.ui.screens.skirmish.campaign_save import settle
from dnd_arena.ui.screens.skirmish.view import SkirmishView

SCREENS = ModeScreens(view=SkirmishView, play=SkirmishBattle, settle=settle)
