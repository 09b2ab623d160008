"""The five trials and the level-up. A trial's result is committed before its first blow."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.chances import shown_chance
from dnd_arena.core.text import Role, Text, percent, plural
from dnd_arena.core.typeset import clip
from dnd_arena.modes.heroes.mode import MODE
from dnd_arena.modes.heroes.rules.hero import SKILLS, Hero, Skill
from dnd_arena.modes.heroes.rules.odds import odds
from dnd_arena.modes.heroes.rules.trials import TRIALS, Trial, after_trial, next_trial, trial_duel
from dnd_arena.modes.heroes.saved import HEROES, TrialResult
from dnd_arena.modes.heroes.screens import help
from dnd_arena.modes.heroes.screens.portraits import WIDTH, portrait
from dnd_arena.modes.heroes.screens.sheet import HeroSheet, combat_stats
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved import Bookmark
from dnd_arena.storage.sides import SavedSides
from dnd_arena.ui.app import App
from dnd_arena.ui.match.opening import view_for
from dnd_arena.ui.match.playback import FightScreen, ResultScreen
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import (
    Centre,
    Column,
    Fixed,
    LabelledValues,
    Panel,
    Paragraphs,
    Row,
    Widget,
)

_LOST = "A lost trial costs nothing. Try again."


def _heroes(app: App) -> SavedSides[Hero]:
    return SavedSides(app.store, HEROES)


def enter_trials(app: App, hero: Hero, back: ScreenFactory) -> Screen:
    """Open the hero's list of trials, or the level-up if there are points to spend."""
    hero = _heroes(app).latest(hero)
    return LevelUp(app, hero, back) if hero.unspent_points else Trials(app, hero, back)


def _chance(hero: Hero, trial: Trial) -> float:
    return odds(trial_duel(hero, trial)).win


def _progress(hero: Hero) -> Text:
    facts = f"{hero.kind}  Level {hero.level}  Experience {hero.experience:,}"
    return clip(Role.SIDE_A(hero.name), 24), "  ", facts


class Trials(MenuScreen):
    title = "The Five Trials"
    help = help.TRIAL_LIST

    def __init__(self, app: App, hero: Hero, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self._hero = hero
        self._again = partial(enter_trials, app, hero, back)
        self.cursor = self._shown = min(hero.trials_won, len(TRIALS) - 1)

    def entries(self) -> Sequence[Entry]:
        return [self._trial_entry(place, trial) for place, trial in enumerate(TRIALS)]

    def body(self) -> Widget:
        if self.cursor < len(TRIALS):
            self._shown = self.cursor
        trial = TRIALS[self._shown]
        monster = trial.monster
        name = (Role.SIDE_B(monster.name), f", {monster.kind}")
        stats = Column(name, LabelledValues(*combat_stats(monster)))
        foe = Row(portrait(monster.kind, Role.SIDE_B, True), stats, widths=(WIDTH + 8, None))
        story = Fixed(4, Paragraphs(trial.scene, Role.STRONG(trial.threat)))
        note = "" if next_trial(self._hero) else Role.GOLD("All five are won")
        listing = self.menu(("Trial", "Opponent", "Experience", "Odds", ""), "<<>><")
        return Centre(
            Panel(story, foe, title=f"Trial {self._shown + 1}: {trial.place}"),
            Panel(listing, note=note),
            width=80,
        )

    def status(self) -> Text:
        return _progress(self._hero)

    def _trial_entry(self, place: int, trial: Trial) -> Entry:
        won, locked = place < self._hero.trials_won, place > self._hero.trials_won
        status = Role.GOOD("won") if won else Role.MUTED("locked") if locked else Role.KEY("next")
        pay = Role.MUTED("paid") if won else Role.GOLD(trial.experience)
        cells = (trial.monster.kind, pay, shown_chance(_chance(self._hero, trial)), status)
        refusal = f"win trial {self._hero.trials_won + 1} first" if locked else ""
        fight = partial(_fight, self.app, self._hero, place, self._again)
        return Entry(str(place + 1), trial.place, fight, cells, None, refusal)


def _fight(app: App, hero: Hero, place: int, then: ScreenFactory) -> Screen:
    """Fights a trial, saves the match and the hero together, and returns the screen to watch."""
    heroes, seed = _heroes(app), app.seed_for(MODE.name)

    def commit() -> SavedMatch:
        before = heroes.latest(hero)

        def settle(saved: SavedMatch) -> TrialResult:
            assert saved.match.outcome is not None
            after = after_trial(before, TRIALS[place], saved.match.outcome)
            return TrialResult(place, before, heroes.save(after, replacing=before.name))

        match = MODE.new_match(trial_duel(before, TRIALS[place]), seed)
        return app.store.matches.add(match, settle=settle)

    return _trial_screen(app, app.store.transaction(commit), then)


def resume_trial(app: App, bookmark: Bookmark, home: ScreenFactory) -> Screen | None:
    """Reopen the bookmarked match if it is a trial. Return None if it is a duel."""
    saved = app.store.matches.load(bookmark.match)
    if saved.context_json == "null":
        return None
    then = partial(enter_trials, app, saved.context(TrialResult).after, home)
    return _trial_screen(app, saved, then).resumed_at(bookmark.frame)


def _trial_screen(app: App, saved: SavedMatch, then: ScreenFactory) -> FightScreen:
    """Returns the screen that plays back a saved trial, and then shows its result and rewards."""
    match, result = saved.match, saved.context(TrialResult)
    view, won = view_for(app, match), match.outcome and match.outcome.winner == 0
    news = _reward_lines(result.before, result.after) if won else [_LOST]
    label, again = _what_next(app, result, bool(won), then)
    title = f"Trial {result.trial + 1}: {TRIALS[result.trial].place}"

    def show_result() -> Screen:
        screen = ResultScreen(view, match, then, news, again, label, Viewer)
        screen.title = f"{title}. {screen.title}"
        return screen

    fight = FightScreen(view, saved, show_result)
    fight.title = title
    return fight


def _what_next(
    app: App, result: TrialResult, won: bool, trial_list: ScreenFactory
) -> tuple[str, ScreenFactory]:
    """Return the label and the screen for the `f` key on a trial's result."""
    hero = result.after
    if hero.unspent_points:
        return "spend your skill points", trial_list
    if hero != result.before and (trial := next_trial(hero)):
        label = f"next trial ({percent(_chance(hero, trial))})"
        return label, partial(_fight, app, hero, hero.trials_won, trial_list)
    label = "play again" if won else "try again"
    return label, partial(_fight, app, hero, result.trial, trial_list)


def _reward_lines(before: Hero, after: Hero) -> list[Text]:
    if after == before:
        return ["This trial has paid already."]
    gain = after.experience - before.experience
    news: list[Text] = [Role.GOLD(f"You earn {gain} experience, and have {after.experience:,}.")]
    if after.level > before.level:
        news.append(Role.CRITICAL(f"You reach level {after.level}!"))
    if next_trial(after) is None:
        news.append(Role.CRITICAL("All five trials are won. The bards will sing of this!"))
    return news


class LevelUp(MenuScreen):
    title = "Level Up"
    help = help.LEVEL_UP

    def __init__(self, app: App, hero: Hero, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self._hero, self._home = hero, back

    def entries(self) -> Sequence[Entry]:
        return [
            Entry(
                str(key),
                skill.title(),
                partial(self._train, skill),
                self._cells_after_training(skill),
            )
            for key, skill in enumerate(SKILLS, 1)
        ]

    def body(self) -> Widget:
        hero = self._hero
        points = Role.GOLD(plural(hero.unspent_points, "skill point"))
        news = Paragraphs(
            Role.CRITICAL(f"{hero.name} has reached level {hero.level}!"),
            ("You have ", points, " to spend, one at a time."),
        )
        listing = self.menu(("Skill", "Score", "Hit points", "Attack", "Damage", "Odds"))
        rule = Role.MUTED(
            "A point of Body is a hit point. Two points of Mind are 1 Attack, or 1 damage for a "
            "Wizard. The odds are the best that the choice allows in the last trial."
        )
        picture = portrait(hero.kind, Role.GOLD)
        top = Row(picture, Column("", news), widths=(WIDTH + 4, None))
        return Centre(Panel("", top, "", listing, "", rule, ""), width=80)

    def status(self) -> Text:
        return _progress(self._hero)

    def _cells_after_training(self, skill: Skill) -> list[Text]:
        def stats(hero: Hero) -> list[str]:
            who = hero.combatant("skilled")
            score = hero.body if skill == "body" else hero.mind
            return [str(score), str(who.hit_points), who.weapon.attack_text, who.weapon.damage_text]

        trained = self._hero.trained(skill)
        pairs = zip(stats(self._hero), stats(trained), strict=True)
        changes = [
            old if old == new else Role.GOOD(f"{old} → {new}" if new.isdecimal() else new)
            for old, new in pairs
        ]
        ends = [trained.trained(each) for each in SKILLS] if trained.unspent_points else [trained]
        return [*changes, shown_chance(max(_chance(hero, TRIALS[-1]) for hero in ends))]

    def _train(self, skill: Skill) -> Screen:
        """Spends a point on the skill and saves the hero. After the last point, shows the sheet."""
        app, name = self.app, self._hero.name

        def write() -> Hero:
            return _heroes(app).save(_heroes(app).latest(self._hero).trained(skill), replacing=name)

        self._hero = hero = self.app.store.transaction(write)
        if hero.unspent_points:
            return self.saying(Role.GOOD(f"One point went to {skill.title()}."))
        onward = partial(enter_trials, app, hero, self._home)
        return HeroSheet(self.app, hero, f"Level {hero.level}", onward)
