"""Going back to the match that was on the screen when the game last ended."""

from dnd_arena.ui.game import Bookmark, Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.battle import open_battle
from dnd_arena.ui.screens.fronts import front_of, stage_for
from dnd_arena.ui.screens.playback import Fight, Result


def resume(game: Game, bookmark: Bookmark, home: Way) -> Screen:
    front = front_of(bookmark.front)
    if front.resume:
        return front.resume(game, bookmark, home)
    saved = game.store.matches.load(bookmark.match)
    if front.battle:
        return open_battle(game, saved, home)
    stage = stage_for(game, saved.match)
    return Fight(stage, saved, lambda: Result(stage, saved.match, home)).resumed_at(bookmark.frame)
