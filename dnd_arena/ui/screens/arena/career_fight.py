"""A career's fight, from the challenge to the spoils. It is all committed before the first blow."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.match import AnyMatch
from dnd_arena.core.text import Role, Text, percent
from dnd_arena.core.typeset import clip
from dnd_arena.reports.chances import shown_chance
from dnd_arena.rulesets.arena.career import Career
from dnd_arena.rulesets.arena.luck import luck_of
from dnd_arena.rulesets.gladiator.gear import gold
from dnd_arena.storage.careers import SavedCareer
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved.app import Bookmark
from dnd_arena.storage.saved.arena import CareerFightResult
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.match.opening import view_for
from dnd_arena.ui.match.playback import FightScreen, ResultScreen
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.screens.arena.chances import chance_against
from dnd_arena.ui.screens.arena.endings import ChampionScreen, epitaph, tombstone
from dnd_arena.ui.screens.arena.stats import career_seed
from dnd_arena.ui.screens.arena.status import career_status, with_character
from dnd_arena.ui.screens.arena.view import ArenaView
from dnd_arena.ui.widgets import Column, GridOrPlain, Paragraphs, Row, Widget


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
        (f"{name} has only a ", shown_chance(chance), f" chance to beat level {level}."),
        "",
        "Death is for good. Fight anyway?",
    )
    return Confirm(app, "Fight!", warning, fight, declined)


def _commit(app: App, saved: SavedCareer, level: int, chance: float) -> SavedMatch:
    before = saved.career
    after, duel = before.fight(level)
    after = app.store.careers.update(saved, after).career
    spoils = CareerFightResult(
        chance, before.reward(level), after, after.highest_open > before.highest_open
    )
    return app.store.matches.add(duel, spoils)


def resume(app: App, bookmark: Bookmark, home: ScreenFactory) -> Screen:
    return CareerFight(app, app.store.matches.load(bookmark.match), home).resumed_at(bookmark.frame)


class CareerFight(FightScreen):
    def __init__(self, app: App, saved: SavedMatch, home: ScreenFactory) -> None:
        view = view_for(app, saved.match)
        assert isinstance(view, ArenaView)
        super().__init__(view, saved, self._result)
        self._arena = view
        self._spoils, self._home = saved.context(CareerFightResult), home
        self._you, self._foe = saved.match.setup.fighters
        self.title = f"{self._you.name} vs. Level {self._foe.level}"

    def status(self) -> Text:
        odds = ("Odds before the fight: ", shown_chance(self._spoils.chance))
        return (clip(Role.SIDE_A(self._you.name), 20), "  ", odds, "  ", super().status())

    def _result(self) -> Screen:
        view, match, career = self._arena, self.saved.match, self._spoils.career
        if not career.alive:
            return CareerResultScreen(view, match, career, self._obituary(), self._home)
        if career.champion_after == career.fights:
            crown = partial(ChampionScreen, self.app, career, self._home)
            return CareerResultScreen(view, match, career, self._winnings(), crown)
        return CareerResultScreen(view, match, career, self._winnings(), self._home, self._again)

    def _again(self) -> Screen:
        def rematch(saved: SavedCareer) -> Screen:
            chance = chance_against(saved.career.fighter, self._foe.level)
            return challenge(self.app, saved, self._foe.level, chance, self._home, self._home)

        return with_character(self.app, self._home, rematch)

    def _winnings(self) -> list[Text]:
        spoils, after = self._spoils, self._spoils.career.fighter
        pay = (
            f"You earn {spoils.reward.experience:,} experience and {gold(spoils.reward.gold)} gold."
        )
        opened = f" Level {spoils.career.highest_open} is open." if spoils.opened_level else ""
        lines: list[Text] = [(Role.GOLD(pay), opened)]
        if after.level > self._you.level:
            gain = f"{after.hp} hit points (+{after.hp - self._you.hp})"
            lines.append(Role.CRITICAL(f"You reach level {after.level}, with {gain}!"))
        return [*lines, self._luck()]

    def _obituary(self) -> list[Text]:
        career = self._spoils.career
        return [
            Role.BAD("You have died. You must create a new character to fight again."),
            (Role.MUTED("Epitaph: "), epitaph(career)),
            (Role.MUTED("Career seed: "), career_seed(career)),
            self._luck(),
        ]

    def _luck(self) -> Text:
        luck = luck_of(self.timeline.setup, self.timeline.past)
        (dealt, taken), (usually_dealt, usually_taken) = luck.damage, luck.expected
        return (
            Role.MUTED("Luck: "),
            Role.STRONG(luck.verdict),
            f". Dealt {dealt} (average {usually_dealt:.1f}), "
            f"took {taken} (average {usually_taken:.1f}).",
        )


class CareerResultScreen(ResultScreen):
    """A victory or a death."""

    def __init__(
        self,
        view: ArenaView,
        match: AnyMatch,
        career: Career,
        lines: Sequence[Text],
        then: ScreenFactory,
        again: ScreenFactory | None = None,
    ) -> None:
        level = match.setup.fighters[1].level
        odds = percent(chance_against(career.fighter, level)) if again else ""
        super().__init__(view, match, then, lines, again, f"fight level {level} again ({odds})")
        self._arena, self._career = view, career
        self.title = "Victory" if career.alive else "Death"

    def body(self) -> Widget:
        if self._career.alive:
            return super().body()
        return Column(
            GridOrPlain(Row(tombstone(self._career), self._arena.corner(1))), self._arena.log()
        )

    def status(self) -> Text:
        return career_status(self._career if self._career.alive else None)
