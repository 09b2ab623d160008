"""Skirmish, as the shared screens see it."""

from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.fronts import Front
from dnd_arena.ui.screens.skirmish.battle import SkirmishBattle
from dnd_arena.ui.screens.skirmish.menu import SkirmishMenu
from dnd_arena.ui.screens.skirmish.stage import SkirmishStage

FRONT = Front(stage=SkirmishStage, battle=SkirmishBattle)


def open_menu(game: Game, back: Way) -> Screen:
    return SkirmishMenu(game, back)
