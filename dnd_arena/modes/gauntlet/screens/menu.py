"""The Gauntlet's menu."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from dnd_arena.core.code_text import holds_whole_code, looks_like_code
from dnd_arena.core.text import Role, Text, clean_name, plural
from dnd_arena.modes.gauntlet.help import HELP
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.describe import tier_text
from dnd_arena.modes.gauntlet.rules.foes import TIERS
from dnd_arena.modes.gauntlet.rules.laurels import all_laurels, next_goal
from dnd_arena.modes.gauntlet.rules.setup import Content
from dnd_arena.modes.gauntlet.saved import RUN_CHOICES, RunChoices
from dnd_arena.modes.gauntlet.saved_runs import finished_runs, highest_tier, ranked_runs
from dnd_arena.modes.gauntlet.screens import starting
from dnd_arena.modes.gauntlet.screens.hall_of_fame import open_hall
from dnd_arena.modes.gauntlet.screens.late_accuracy import rate_in_steps
from dnd_arena.modes.gauntlet.screens.laurels import LaurelsScreen, goal_text
from dnd_arena.modes.gauntlet.screens.receiving import CodePrompt, receive
from dnd_arena.modes.gauntlet.screens.scene import foe_picture
from dnd_arena.modes.gauntlet.screens.sharing import CHALLENGE_HELP
from dnd_arena.modes.gauntlet.screens.solving import load_solver
from dnd_arena.modes.gladiator.sand import Figure, Mood, Sand
from dnd_arena.modes.gladiator.sprite import Pose, gladiator_sprite
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.incremental import IncrementalTask, delay_for, work_on
from dnd_arena.ui.menus import Entry, MenuScreen, next_option
from dnd_arena.ui.screen import Exit, Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, Fill, GridOrPlain, Panel, Paragraphs, Row, Widget

_CONTINUE_KEYS = "cxz"
_ABOUT = (
    "Fifteen bouts and one life, in about 25 minutes.",
    "",
    "Each round you see the foe's intent and your three dice, and work out what to do with them. "
    "Afterwards the game tells you what was luck and what was a mistake.",
)
_ABOUT_RACES = (
    "Paste a friend's code here, to play the run that they played or a puzzle from it. "
    "Each run that you finish has a code of its own."
)


class GauntletMenu(MenuScreen):
    title = "The Gauntlet"
    help = (*HELP, *CHALLENGE_HELP)

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app, back)
        load_solver()
        self._leave = back
        self._again: ScreenFactory = lambda: GauntletMenu(app, back)
        self._mode = app.mode(MODE.name)
        self._choices, self._highest = starting.run_choices(app), highest_tier(app.store)
        self._in_progress, self._finished = starting.runs_in_progress(app), finished_runs(app.store)
        self._day = starting.today()
        self._daily_tried = starting.has_tried_daily(app, self._day)
        self._count_laurels()
        unrated = [run for run in self._finished if run.accuracy is None]
        self._rating: list[IncrementalTask[None]] = (
            [IncrementalTask(rate_in_steps(app.store, unrated))] if unrated else []
        )

    def delay(self) -> float | None:
        return delay_for(self._rating)

    def on_tick(self) -> None:
        work_on(self._rating)
        if self.delay() is None:
            self._count_laurels()

    def _count_laurels(self) -> None:
        self._ranked = ranked_runs(self.app.store)
        self._laurels = all_laurels(MODE.content, self._ranked)
        self._goal = next_goal(MODE.content, self._ranked)

    def entries(self) -> Sequence[Entry]:
        app, choices = self.app, self._choices
        entries = [
            Entry(
                key,
                _label(run),
                partial(starting.continue_run, app, run, self._again),
                about=f"{run.listing.progress}.",
            )
            for key, run in zip(_CONTINUE_KEYS, _offered(self._in_progress), strict=False)
        ]
        daily = (
            f"The same foes, wares and dice for everyone on {self._day}, with a line to paste to "
            "friends. ",
            "You have had your listed try."
            if self._daily_tried
            else "Only your first try is listed.",
        )
        named = "A name for all of your gladiators. With none, each run draws one."
        goal = ("Next goal: ", goal_text(self._goal)) if self._goal else "Every one is yours."
        return [
            *entries,
            Entry(
                "n",
                "New run",
                partial(starting.start_run, app, self._again),
                about=Paragraphs(*_ABOUT),
            ),
            Entry("d", "Today's run", self._start_daily, about=daily),
            Entry("f", "Race a friend", self._ask_for_code, about=_ABOUT_RACES),
            Entry(
                "t",
                f"Tier: {choices.tier} of {TIERS}",
                self._next_tier,
                about=self._about_tiers(),
                refusal="" if self._highest > 1 else "win the title to open tier 2",
            ),
            Entry("g", f"Name: {choices.name or 'drawn'}", self._ask_name, about=named),
            Entry(
                "h",
                "Hall of Fame",
                partial(open_hall, app, self._again),
                about="Your runs by score, with their accuracy and reviews.",
            ),
            Entry(
                "l",
                "Laurels",
                partial(LaurelsScreen, app, lambda: self),
                about=Paragraphs("Goals across all of your runs.", "", goal),
            ),
        ]

    def body(self) -> Widget:
        content: Content = self._mode.content
        weapon, armor = content.gear_of(content.schools[0])
        own = gladiator_sprite(weapon.weapon, armor.armor, Pose.READY, Role.SIDE_A).texts
        bosses = [foe for foe in content.foes if foe.role == "boss"]
        boss = bosses[len(self._finished) % len(bosses)]
        floor = Sand(
            (Figure(own), Figure(foe_picture(boss))),
            Mood.CHEERING,
            shout=Role.TITLE("THE GAUNTLET"),
            # This leaves room to list three runs in progress.
            rows=10 - max(len(self.all_entries()) - 9, 0),
        )
        about = Panel(Fill(self.selected().about or "Everything is saved."))
        return Column(floor, Row(Panel(Fill(self.menu())), GridOrPlain(about), widths=(34, None)))

    def status(self) -> Text:
        if self._mode.has_user_content:
            return Role.WARNING("Your own content is in use, so new runs are not ranked.")
        if not (ranked := self._ranked):
            return ""
        titles = sum(run.fate == "champion" for run in ranked)
        best = max(run.score for run in ranked)
        earned = sum(laurel.earned for laurel in self._laurels)
        return (
            f"{plural(len(ranked), 'run')}, {plural(titles, 'title')}, "
            f"{earned} of {len(self._laurels)} laurels. Best score: {best:,}."
        )

    def on_paste(self, text: str) -> Next:
        return receive(self.app, text, self._again)

    def on_other_line(self, text: str) -> Next:
        if not looks_like_code(text):
            return super().on_other_line(text)
        return self.on_paste(text) if holds_whole_code(text) else self._ask_for_code().on_line(text)

    def _ask_for_code(self) -> Screen:
        return CodePrompt(self.app, partial(receive, self.app, back=self._again), lambda: self)

    def _start_daily(self) -> Screen:
        if starting.today() == self._day:
            return starting.start_daily(self.app, self._day, self._again)
        menu = GauntletMenu(self.app, self._leave)
        menu.cursor = [entry.key for entry in menu.entries()].index("d")
        return menu.saying(Role.WARNING(f"It is now {menu._day} in UTC. Choose again for its run."))

    def _about_tiers(self) -> Widget:
        lines: list[Text] = ["A title opens the next tier. Each adds:"]
        for tier in range(2, TIERS + 1):
            role = Role.WARNING if tier <= self._choices.tier else Role.MUTED
            lines.append(role(f"{tier}. {tier_text(self._mode.content, tier)}"))
        return Paragraphs(*lines)

    def _next_tier(self) -> None:
        tier = next_option(range(1, self._highest + 1), self._choices.tier)
        self._save(replace(self._choices, tier=tier))

    def _ask_name(self) -> Screen:
        def accept(text: str) -> Screen:
            self._save(replace(self._choices, name=clean_name(text) if text.strip() else None))
            return self

        about = "Enter alone draws a new name for each run."
        return TextPrompt(self.app, self.title, "Name:", accept, lambda: self, about)

    def _save(self, choices: RunChoices) -> None:
        self.app.store.notes.put(RUN_CHOICES, choices)
        self._choices = choices


def _offered(runs: Sequence[starting.RunInProgress]) -> list[starting.RunInProgress]:
    """Returns the latest runs that there are keys for, which always include the regular run."""
    chosen = sorted(runs, key=lambda run: not run.is_regular)[: len(_CONTINUE_KEYS)]
    return [run for run in runs if run in chosen]


def _label(run: starting.RunInProgress) -> str:
    if run.context.rival:
        return "Continue your race"
    if run.context.day:
        return f"Continue {run.context.day}"
    return "Continue practice" if run.context.standing == "practice" else "Continue your run"


def open_race(text: str, app: App) -> Screen:
    """Returns the first screen of `dnd-arena race`."""
    return receive(app, text, lambda: GauntletMenu(app, lambda: Exit(app)))


def open_daily(app: App) -> Screen:
    """Returns the first screen of `dnd-arena daily`."""
    return starting.start_daily(app, starting.today(), lambda: GauntletMenu(app, lambda: Exit(app)))
