"""The five trials and the level-up. A trial's result is committed before its first blow."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.match import Match
from dnd_arena.core.text import Role, Text, plural
from dnd_arena.rulesets.heroes.hero import SKILLS, Hero, Skill
from dnd_arena.rulesets.heroes.mode import HELP, RULES
from dnd_arena.rulesets.heroes.odds import odds
from dnd_arena.rulesets.heroes.trials import TRIALS, Trial, after_trial, next_trial, trial_duel
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.arena.chances import shown_chance
from dnd_arena.ui.screens.duels.kit import Kit
from dnd_arena.ui.screens.fronts import stage_for
from dnd_arena.ui.screens.heroes.portraits import WIDTH, portrait
from dnd_arena.ui.screens.heroes.sheet import HeroSheet, combat_figures
from dnd_arena.ui.screens.menus import Entry, MenuScreen
from dnd_arena.ui.screens.playback import Fight, Result
from dnd_arena.ui.typeset import clip
from dnd_arena.ui.widgets import Centre, Column, Fixed, Panel, Row, Sheet, Widget, Words


def enter_trials(kit: Kit[Hero], hero: Hero, back: Way) -> Screen:
    hero = kit.shelf.latest(hero)
    return LevelUp(kit, hero, back) if hero.unspent_points else Trials(kit, hero, back)


def _chance(hero: Hero, trial: Trial) -> float:
    return odds(trial_duel(hero, trial)).win


def _progress(hero: Hero) -> Text:
    facts = f"{hero.kind}  Level {hero.level}  Experience {hero.experience:,}"
    return clip(Role.SIDE_A(hero.name), 24), "  ", facts


class Trials(MenuScreen):
    title = "The Five Trials"
    help = HELP

    def __init__(self, kit: Kit[Hero], hero: Hero, back: Way) -> None:
        super().__init__(kit.game, back)
        self._kit, self._hero = kit, hero
        self._again = partial(enter_trials, kit, hero, back)
        self.cursor = self._shown = min(hero.trials_won, len(TRIALS) - 1)

    def entries(self) -> Sequence[Entry]:
        return [self._entry(place, trial) for place, trial in enumerate(TRIALS)]

    def body(self) -> Widget:
        if self.cursor < len(TRIALS):
            self._shown = self.cursor
        trial = TRIALS[self._shown]
        monster = trial.monster
        name = (Role.SIDE_B(monster.name), f", {monster.kind}")
        figures = Column(name, Sheet(*combat_figures(monster)))
        foe = Row(portrait(monster.kind, Role.SIDE_B, True), figures, widths=(WIDTH + 8, None))
        story = Fixed(4, Words(trial.scene, Role.STRONG(trial.threat)))
        note = "" if next_trial(self._hero) else Role.GOLD("All five are won")
        listing = self.menu(("Trial", "Opponent", "Experience", "Odds", ""), "<<>><")
        return Centre(
            Panel(story, foe, title=f"Trial {self._shown + 1}: {trial.place}"),
            Panel(listing, note=note),
            width=80,
        )

    def status(self) -> Text:
        return _progress(self._hero)

    def _entry(self, place: int, trial: Trial) -> Entry:
        won, locked = place < self._hero.trials_won, place > self._hero.trials_won
        standing = Role.GOOD("won") if won else Role.MUTED("locked") if locked else Role.KEY("next")
        pay = Role.MUTED("paid") if won else Role.GOLD(trial.experience)
        cells = (trial.monster.kind, pay, shown_chance(_chance(self._hero, trial)), standing)
        refusal = f"win trial {self._hero.trials_won + 1} first" if locked else ""
        return Entry(str(place + 1), trial.place, partial(self._fight, trial), cells, None, refusal)

    def _fight(self, trial: Trial) -> Screen:
        game, shelf, seed = self.game, self._kit.shelf, self.game.new_seed()

        def commit() -> tuple[SavedMatch, Hero, Hero]:
            before = shelf.latest(self._hero)
            match = Match(RULES, trial_duel(before, trial), seed)
            assert match.outcome is not None
            after = after_trial(before, trial, match.outcome)
            return game.store.matches.add(match), before, shelf.save(after, replacing=before.name)

        saved, before, after = game.store.together(commit)
        match = saved.match
        stage, won = stage_for(game, match), match.outcome and match.outcome.winner == 0
        news = _rewards(before, after) if won else ["A lost trial costs nothing. Try again."]
        retry = None if won else partial(self._fight, trial)
        fight = Fight(
            stage, saved, lambda: Result(stage, match, self._again, news, retry, "try again")
        )
        fight.title = f"Trial {TRIALS.index(trial) + 1}: {trial.place}"
        return fight


def _rewards(before: Hero, after: Hero) -> list[Text]:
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
    help = HELP

    def __init__(self, kit: Kit[Hero], hero: Hero, back: Way) -> None:
        super().__init__(kit.game, back)
        self._kit, self._hero, self._home = kit, hero, back

    def entries(self) -> Sequence[Entry]:
        return [
            Entry(str(key), skill.title(), partial(self._train, skill), self._effect(skill))
            for key, skill in enumerate(SKILLS, 1)
        ]

    def body(self) -> Widget:
        hero = self._hero
        points = Role.GOLD(plural(hero.unspent_points, "skill point"))
        news = Words(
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

    def _effect(self, skill: Skill) -> list[Text]:
        def figures(hero: Hero) -> list[str]:
            who = hero.combatant("skilled")
            score = hero.body if skill == "body" else hero.mind
            return [str(score), str(who.hit_points), who.weapon.attack_text, who.weapon.damage_text]

        trained = self._hero.trained(skill)
        pairs = zip(figures(self._hero), figures(trained), strict=True)
        changes = [
            old if old == new else Role.GOOD(f"{old} → {new}" if new.isdecimal() else new)
            for old, new in pairs
        ]
        ends = [trained.trained(each) for each in SKILLS] if trained.unspent_points else [trained]
        return [*changes, shown_chance(max(_chance(hero, TRIALS[-1]) for hero in ends))]

    def _train(self, skill: Skill) -> Screen:
        kit, name = self._kit, self._hero.name

        def write() -> Hero:
            return kit.shelf.save(kit.shelf.latest(self._hero).trained(skill), replacing=name)

        self._hero = hero = self.game.store.together(write)
        if hero.unspent_points:
            return self.saying(Role.GOOD(f"One point went to {skill.title()}."))
        onward = partial(enter_trials, kit, hero, self._home)
        return HeroSheet(self.game, hero, f"Level {hero.level}", onward)
