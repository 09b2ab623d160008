"""A career's fight, from the challenge to the result. It is all saved before the first blow."""

from dnd_arena.core.chances import risk, shown_chance
from dnd_arena.core.text import Text
from dnd_arena.modes.arena.card.chances import chance_against
from dnd_arena.modes.arena.card.status import with_character
from dnd_arena.modes.arena.saved import CareerFightResult
from dnd_arena.modes.arena.saved_careers import Careers, SavedCareer
from dnd_arena.modes.arena.screens.results import DeathScreen, VictoryScreen
from dnd_arena.modes.arena.screens.view import ArenaView
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.match.opening import view_for
from dnd_arena.ui.match.playback import FightScreen
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Paragraphs


def challenge(
    app: App,
    saved: SavedCareer,
    level: int,
    chance: float,
    home: ScreenFactory,
    declined: ScreenFactory,
) -> Screen:
    def fight() -> Screen:
        # The screen's bookmark is in the same commit, so no death goes unseen.
        return app.store.transaction(
            lambda: CareerFight(app, _commit(app, saved, level, chance), home)
        )

    if chance >= 0.5:
        return fight()
    name = saved.career.fighter.name
    warning = Paragraphs(
        (f"{name}'s chance to beat level {level} is only ", shown_chance(chance), "."),
        ("That is ", risk(chance), "."),
        "",
        "Death is for good. Fight anyway?",
    )
    return Confirm(app, "Fight!", warning, fight, declined)


def _commit(app: App, saved: SavedCareer, level: int, chance: float) -> SavedMatch:
    before = saved.career
    after, duel = before.fight(level)
    after = Careers(app.store).update(saved, after).career
    result = CareerFightResult(
        chance, before.reward(level), after, after.highest_open > before.highest_open
    )
    return app.store.matches.add(duel, result)


def resume(app: App, bookmark: Bookmark, home: ScreenFactory) -> Screen:
    return CareerFight(app, app.store.matches.load(bookmark.match), home).resumed_at(bookmark.frame)


class CareerFight(FightScreen):
    def __init__(self, app: App, saved: SavedMatch, home: ScreenFactory) -> None:
        view = view_for(app, saved.match)
        assert isinstance(view, ArenaView)
        super().__init__(view, saved, self._ending)
        self._arena, self._home = view, home
        self._result = saved.context(CareerFightResult)
        you, foe = saved.match.setup.fighters
        self.title = f"{you.name} vs. Level {foe.level}"

    def status(self) -> Text:
        chance = self._result.chance
        odds = ("Odds before the fight: ", shown_chance(chance), " to win, ", risk(chance))
        return (odds, "  ", super().status())

    def _ending(self) -> Screen:
        if self._result.career.alive:
            return VictoryScreen(self._arena, self.saved, self._home, self._fight_again)
        return DeathScreen(self._arena, self.saved, self._home)

    def _fight_again(self, level: int) -> Screen:
        def start(saved: SavedCareer) -> Screen:
            chance = chance_against(saved.career.fighter, level)
            return challenge(self.app, saved, level, chance, self._home, self._home)

        return with_character(self.app, self._home, start)
