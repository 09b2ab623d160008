"""A career's fight, from the challenge to the result. It is all saved before the first blow."""

from collections.abc import Callable, Sequence
from functools import partial

from dnd_arena.core.chances import risk, shown_chance
from dnd_arena.core.text import Role, Text, plural
from dnd_arena.modes.arena.card.advice import advice_in_steps, chance_against
from dnd_arena.modes.arena.card.status import career_status, catalogue_of, with_character
from dnd_arena.modes.arena.rules.career import Career
from dnd_arena.modes.arena.rules.kernel import MAX_LEVEL
from dnd_arena.modes.arena.rules.luck import luck_of
from dnd_arena.modes.arena.saved import CareerFightResult, Careers, SavedCareer
from dnd_arena.modes.arena.screens import help_texts
from dnd_arena.modes.arena.screens.create import start_creating
from dnd_arena.modes.arena.screens.endings import ChampionScreen, epitaph, fate_of, tombstone
from dnd_arena.modes.arena.screens.shop import enter_shop
from dnd_arena.modes.arena.screens.stats import career_seed
from dnd_arena.modes.arena.screens.view import ArenaView
from dnd_arena.modes.gladiator.gear import gold
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.match.opening import view_for
from dnd_arena.ui.match.playback import FightScreen, ResultScreen, replay_lines
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    Clickable,
    Column,
    GridOrPlain,
    Lines,
    Panel,
    Paragraphs,
    Row,
    Widget,
)


def challenge(
    app: App,
    saved: SavedCareer,
    level: int,
    chance: float,
    home: ScreenFactory,
    declined: ScreenFactory,
) -> Screen:
    """Start a fight against a level, asking first if the chance to win is under 50%."""

    def fight() -> Screen:
        # The screen's bookmark is in the same commit, so no death goes unseen.
        return app.store.transaction(
            lambda: CareerFight(app, _fight_and_save(app, saved, level, chance), home)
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


def _fight_and_save(app: App, saved: SavedCareer, level: int, chance: float) -> SavedMatch:
    before = saved.career
    after, duel = before.fight(level)
    after = Careers(app.store).update(saved, after).career
    result = CareerFightResult(
        chance, before.reward(level), after, after.highest_open > before.highest_open
    )
    return app.store.matches.add(duel, result)


def resume(app: App, bookmark: Bookmark, home: ScreenFactory) -> Screen:
    """Reopen the career fight that the bookmark names, at the frame where it was left."""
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


class _CareerResult(ResultScreen):
    """Ends a career's fight. `choices` maps each key to its label and the next screen."""

    def __init__(self, view: ArenaView, saved: SavedMatch, home: ScreenFactory) -> None:
        super().__init__(view, saved.match, home, viewer=Viewer)
        view.timeline.closing_lines = []
        self.arena, self.saved = view, saved
        self.result = saved.context(CareerFightResult)
        self.you, self.foe = saved.match.setup.fighters
        self.choices: dict[str, tuple[str, ScreenFactory]] = {}

    def commands(self) -> Sequence[Command]:
        go_on, *others = super().commands()
        own = (
            Command(key, label, partial(self.leave_for, following))
            for key, (label, following) in self.choices.items()
        )
        return [go_on, *own, *others]

    def note(self) -> str:
        shown = self.copyable() and not self.app.plain
        return f"{self.copy_key} shows and copies the fight's code" if shown else ""

    def code(self) -> Widget:
        """Print the fight's code in plain mode, which has no key to copy it with."""
        return GridOrPlain(None, Lines(*replay_lines(self.app, self.saved.match)))

    def luck(self) -> Text:
        """Returns a line that compares the damage dealt and taken with the averages."""
        luck = luck_of(self.arena.timeline.setup, self.arena.timeline.past)
        (dealt, taken), (usually_dealt, usually_taken) = luck.damage, luck.expected
        return (
            Role.MUTED("Luck: "),
            Role.STRONG(luck.verdict),
            f". Dealt {dealt} (average {usually_dealt:.1f}), "
            f"took {taken} (average {usually_taken:.1f}).",
        )


class VictoryScreen(_CareerResult):
    def __init__(
        self,
        view: ArenaView,
        saved: SavedMatch,
        home: ScreenFactory,
        fight: Callable[[int], Screen],
    ) -> None:
        """`fight` starts a fight against a level."""
        super().__init__(view, saved, home)
        self.title, self.help = "Victory", help_texts.VICTORY
        career, level = self.result.career, self.foe.level
        self._levels = {"n": level + 1, "f": level} if level < MAX_LEVEL else {"f": level}
        for key, next_level in self._levels.items():
            label = "again" if next_level == level else "next level"
            self.choices[key] = label, partial(fight, next_level)
        self.choices["b"] = "shop", lambda: enter_shop(self.app, self._after_shopping)
        if career.champion_after == career.fights:
            self.then = lambda: ChampionScreen(self.app, career, home)
            self._levels, self.choices = {}, {}
        self._home = home
        self._look_ahead(career)

    def body(self) -> Widget:
        rewards = Panel(
            Lines(*self._reward_lines()),
            *self._next_step_buttons(),
            note=self.note(),
            role=Role.GOLD,
        )
        return Column(self.arena.scene_over(rewards), self.code())

    def status(self) -> Text:
        return career_status(self._career)

    def _look_ahead(self, career: Career) -> None:
        self._career = career
        self._chances = {key: chance_against(career.fighter, n) for key, n in self._levels.items()}
        steps = advice_in_steps(career, career.highest_open, catalogue_of(self.app))
        self.background = self._advice = IncrementalTask(steps)

    def _after_shopping(self) -> Screen:
        def again(saved: SavedCareer) -> Screen:
            self._look_ahead(saved.career)
            return self

        return with_character(self.app, self._home, again)

    def _reward_lines(self) -> list[Text]:
        result, after = self.result, self.result.career.fighter
        pay = f"{result.reward.experience:,} experience and {gold(result.reward.gold)} gold"
        opened = f" Level {result.career.highest_open} is open." if result.opened_level else ""
        lines: list[Text] = [(Role.GOLD(f"You earn {pay}."), opened)]
        if after.level > self.you.level:
            gain = f"{after.hp} hit points (+{after.hp - self.you.hp})"
            lines.append(Role.CRITICAL(f"You reach level {after.level}, with {gain}!"))
        return [*lines, self.luck()]

    def _next_step_buttons(self) -> list[Widget]:
        offers: dict[str, Text] = {}
        for key, level in self._levels.items():
            chance = self._chances[key]
            label = f"Fight level {level}{' again' if key == 'f' else ''}: "
            offers[key] = (label, shown_chance(chance), " to win, ", risk(chance))
        if "b" in self.choices:
            advice = self._advice.value
            offers["b"] = ("Shop: ", advice.text(brief=True)) if advice else "Shop"
        return [
            Clickable(Key(key), Lines((Role.KEY(f"{key}."), " ", text)))
            for key, text in offers.items()
        ]


class DeathScreen(_CareerResult):
    def __init__(self, view: ArenaView, saved: SavedMatch, home: ScreenFactory) -> None:
        super().__init__(view, saved, home)
        self.title, self.help = "Death", help_texts.DEATH
        self.choices = {"n": ("new character", lambda: start_creating(self.app, home))}

    def body(self) -> Widget:
        career = self.result.career
        recap = Panel(Paragraphs(*self._recap()), note=self.note(), role=Role.BAD)
        stone = tombstone(career)
        plain = Paragraphs(*self._recap(), f"Epitaph: {epitaph(career)}")
        ending = GridOrPlain(Row(stone, recap, widths=(33, None)), plain)
        return Column(self.arena.scene_over(ending), self.code())

    def status(self) -> Text:
        return career_status(None)

    def _recap(self) -> list[Text]:
        career, chance = self.result.career, self.result.chance
        left = plural(self.saved.match.state.winner_hp, "hit point")
        best = f"level {career.best_win}" if career.best_win else "none"
        return [
            Role.BAD("You have died. You must create a new character to fight again."),
            f"{fate_of(career)} The victor had {left} left.",
            (Role.MUTED("Odds were: "), shown_chance(chance), " to win"),
            (Role.MUTED("Best win: "), best, Role.MUTED("  Unspent gold: "), gold(career.gold)),
            self.luck(),
            (Role.MUTED("Career seed: "), career_seed(self.app, career)),
        ]
