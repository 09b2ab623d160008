"""The way into Tactics."""

from dnd_arena.ui.screens.fronts import Front
from dnd_arena.ui.screens.tactics.battle import TacticsBattle
from dnd_arena.ui.screens.tactics.menu import TacticsMenu
from dnd_arena.ui.screens.tactics.stage import TacticsStage

FRONT = Front(stage=TacticsStage, battle=TacticsBattle)
open_menu = TacticsMenu
