"""The screen at the end of a run, with its recap, score and place in the Hall of Fame."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from typing import Literal

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text, join_with_and, plural, sentence
from dnd_arena.modes.gauntlet.challenges.runs import SharedRun, shared_run
from dnd_arena.modes.gauntlet.explain import line_text
from dnd_arena.modes.gauntlet.help import BEST_PLAY, REVIEW
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.report import (
    accuracy_text,
    costliest,
    daily_line,
    summary_line,
)
from dnd_arena.modes.gauntlet.review import accuracy, finished_bouts
from dnd_arena.modes.gauntlet.rules.describe import build_name, tier_text
from dnd_arena.modes.gauntlet.rules.foes import TIERS
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.laurels import Laurel, all_laurels, earned_by_last, next_goal
from dnd_arena.modes.gauntlet.saved import RUN_CHOICES, RunChoices
from dnd_arena.modes.gauntlet.saved_races import may_share
from dnd_arena.modes.gauntlet.saved_runs import hall_of_fame, ranked_runs, save_accuracy
from dnd_arena.modes.gauntlet.screens import scene, sharing
from dnd_arena.modes.gauntlet.screens.big_numbers import big_number
from dnd_arena.modes.gauntlet.screens.details import DetailsScreen
from dnd_arena.modes.gauntlet.screens.laurels import LAURELS_HELP, LaurelsScreen, goal_text
from dnd_arena.modes.gauntlet.screens.review_screen import ReviewScreen
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.modes.gauntlet.screens.starting import run_choices, start_run
from dnd_arena.modes.gauntlet.screens.track import track
from dnd_arena.modes.gladiator.sand import Figure, Sand
from dnd_arena.modes.gladiator.sprite import Pose
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.incremental import all_values
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.screen import Next, Screen
from dnd_arena.ui.unranked import not_ranked
from dnd_arena.ui.widgets import (
    BySize,
    Centre,
    Column,
    GridOrPlain,
    Lines,
    Log,
    Panel,
    Paragraphs,
    Widget,
)

_TITLES = {"champion": "Champion of the Gauntlet!", "dead": "Death"}
_RECAP_WIDTH = 78
_LaurelForm = Literal["lines", "names", "unframed"]  # from the fullest to the shortest
_CROWN = ("o    o    o", "|\\  /|\\  /|", "| \\/ | \\/ |", "|_________|")
_GRAVE = ("  _______  ", " /       \\ ", "|  R.I.P. |", "|         |", "|_________|")


class EndingScreen(RunScreen):
    fills_window = True
    help = (
        "# The score",
        "Each foe beaten scores 20 points for each point of its experience, times the act, and "
        "double that under a dare. The title adds 1,000, and 10 for each hit point left. Each tier "
        "above the first adds 25%.",
        *sharing.CHALLENGE_HELP,
        *LAURELS_HELP,
        *REVIEW,
        *BEST_PLAY,
    )

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.title = _TITLES.get(self.state.fate, "Retired")
        self._context, self._spans = run.context, finished_bouts(run.match.steps)
        self.tasks = run.solving.reviews(self._spans)
        hall, saved = hall_of_fame(self.app.store), run.session and run.session.saved
        self._ranked = [each for each in hall if each.standing == "ranked"]
        self._entry = next((each for each in hall if saved and each.match == saved.id), None)
        tier = self.state.setup.tier
        titles = [each for each in self._ranked if (each.fate, each.tier) == ("champion", tier)]
        first = titles and min(titles, key=lambda each: (each.ended, each.match)) == self._entry
        self._opened_tier = tier + 1 if first and tier < TIERS else None
        self._shared, self._code = self._find_code()
        self._count_laurels()
        self._save_accuracy()

    def body(self) -> Widget:
        return BySize(self._layout)

    def status(self) -> Text:
        return summary_line(reviews) if (reviews := all_values(self.tasks)) else ""

    def commands(self) -> Sequence[Command]:
        run, here = self.run, lambda: self
        again = f"try tier {self._opened_tier}" if self._opened_tier else "new run"
        leave, look = partial(self._once_rated, run.leave), partial(Command, guard=Guard.HARMLESS)
        laurels = partial(self._once_rated, partial(LaurelsScreen, self.app, here))
        review = look("v", "review", partial(ReviewScreen, run, self._spans, here))
        return [
            Command("Enter", "continue", leave, guard=Guard.RISKY, only="keys"),
            Command("n", again, partial(self._once_rated, self._new_run), guard=Guard.FINAL),
            *([review] if self._spans else []),
            look("w", "watch", partial(Viewer, self.app, run.match, here)),
            look("l", "laurels", laurels),
            look("i", "build", partial(DetailsScreen, run, None, here)),
            look("Esc", "continue" * self.app.plain, leave, also="q r"),
        ]

    def copyable(self) -> str:
        """Returns the text that the copy key copies: the day's result and the run's race code."""
        results = self._daily_line()
        if self._context.day and not results:
            return ""
        return sharing.invitation(self._shared, results) if self._shared else results

    def _daily_line(self) -> str:
        """Returns a daily run's line to share, or "" until its accuracy is worked out."""
        day, reviews = self._context.day, all_values(self.tasks)
        if not day or len(reviews) < len(self._spans):
            return ""
        return daily_line(day, self.state, accuracy(reviews), self._context.standing == "again")

    def on_tick(self) -> Next:
        super().on_tick()
        self._save_accuracy()
        return None

    def _find_code(self) -> tuple[SharedRun | None, Widget]:
        """Returns the run as it can be shared, and rows that show its code or why it has none."""
        try:
            shared = shared_run(self.run.match, again=self._context.standing == "again")
        except InputError as error:
            return None, Lines(Role.MUTED(sentence(str(error))), align="^")
        if not may_share(self.app.store, shared):
            return None, Lines(Role.MUTED(sharing.UNSAVED), align="^")
        return shared, sharing.code_rows("Challenge code", shared.code)

    def _once_rated(self, go_on: Callable[[], Screen]) -> Screen:
        """Waits for the reviews and saves the accuracy, which may earn a laurel, then goes on."""
        for task in self.tasks:
            task.finish()
        self._save_accuracy()
        return go_on()

    def _new_run(self) -> Screen:
        if self._opened_tier:
            choices = RunChoices(run_choices(self.app).name, self._opened_tier)
            self.app.store.notes.put(RUN_CHOICES, choices)
        return start_run(self.app, self.run.leave)

    def _save_accuracy(self) -> None:
        if self._entry and (reviews := all_values(self.tasks)):
            before = self._entry
            self._entry = save_accuracy(self.app.store, before, accuracy(reviews))
            if self._entry != before:
                self._count_laurels()

    def _count_laurels(self) -> None:
        """Finds the laurels that this run earned when it ended, and the next goal as of today."""
        content, runs = MODE.content, ranked_runs(self.app.store)
        ids = [run.match for run in runs]
        self._earned: list[Laurel] = []
        self._goal, self._tally = None, ""
        if self._entry and self._entry.match in ids:
            so_far = runs[: ids.index(self._entry.match) + 1]
            laurels = all_laurels(content, so_far)
            self._tally = f"{sum(laurel.earned for laurel in laurels)} of {len(laurels)}"
            self._earned, self._goal = earned_by_last(content, so_far), next_goal(content, runs)

    def _layout(self, width: int, height: int) -> Widget:
        run, state, rows = self.run, self.state, scene.sand_rows(height)
        won = state.phase == "champion"
        emblem = Lines(*map(Role.GOLD if won else Role.MUTED, _CROWN if won else _GRAVE), align="^")
        digits = map(Role.GOLD, big_number(state.score, self.app.draws_ascii))
        score = Lines(Role.MUTED("SCORE"), *digits, align="^")
        ends_width = 23 + max(width - 110, 0) // 2
        if state.bout is not None and state.fate in _TITLES:
            state = state if won else replace(state, bout=replace(state.bout, hp=0))
            floor = scene.sand(
                state, run.last_exchange, rows=rows, ends=(emblem, score), end_width=ends_width
            )
        else:
            alone = Figure(scene.gladiator_picture(state.gladiator, Pose.READY), 8), Figure(())
            floor = Sand(alone, rows=rows, right=score, end_width=ends_width)
        top = GridOrPlain(
            Column(floor, Lines(track(state), align="^")), Log(run.log, run.log_scroll)
        )
        return Column(top, Centre(self._fitting(height - rows - 1), width=_RECAP_WIDTH))

    def _fitting(self, rows: int) -> Widget:
        """Returns the fullest recap that fits. It drops gaps, the last blow, then laurels' text."""
        story, standing = self._ending_lines(last_blow=False), self._score_lines()
        closing = [self._goal_line()] if self._goal else []
        closing += [Role.KEY(self._daily_line())] if self._context.day else []

        def recap(story: Sequence[Text], gap: str | None, laurels: _LaurelForm) -> Widget:
            told, placed, closed = (
                Paragraphs(*part, align="^") for part in (story, standing, closing)
            )
            event = self._new_laurels_widget(laurels)
            return Column(told, gap, placed, gap if event else None, event, gap, closed, self._code)

        whole = self._ending_lines(last_blow=not self.app.plain)
        forms = [(whole, "", "lines"), (whole, None, "lines"), (story, None, "lines")]
        forms += [(story, None, "names")]
        forms += [(story[:kept], None, "unframed") for kept in range(len(story), 0, -1)]
        for form in starmap(recap, forms):
            if self.app.plain or form.height(_RECAP_WIDTH) <= rows:
                break
        return form

    def _new_laurels_widget(self, form: _LaurelForm) -> Widget | None:
        if not (earned := self._earned):
            return None
        lines: list[Text] = [(Role.GOLD(f"♦ {each.name}. "), each.line) for each in earned]
        if form != "lines":
            lines = [Role.GOLD(join_with_and([each.name for each in earned]))]
        title = "A new laurel" if len(earned) == 1 else plural(len(earned), "new laurel")
        if form == "unframed":
            return Paragraphs((Role.GOLD(f"{title}: "), *lines), align="^")
        note = f"{self._tally} laurels"
        return Panel(Paragraphs(*lines, align="^"), title=title, note=note, role=Role.GOLD)

    def _goal_line(self) -> Text:
        """Returns the next goal, or "" until the accuracy, which may change it, is known."""
        ready = all(task.value is not None for task in self.tasks)
        return ("Next goal: ", goal_text(self._goal)) if self._goal and ready else ""

    def _ending_lines(self, last_blow: bool) -> list[Text]:
        state, gladiator = self.state, self.state.gladiator
        who = f"{state.setup.name} the {gladiator.school.name}"
        lines: list[Text] = [Role.STRONG(f"{state.setup.name} leaves the sand alive.")]
        if state.phase == "champion":
            lines = [Role.CRITICAL(f"{who} is Champion of the Gauntlet!")]
        elif state.bout is not None and state.fate == "dead":
            fall = f"{who} fell to {state.bout.foe.name} in bout {state.number}."
            blow = [self.run.log[-2]] if last_blow and state.phase != "bout" else []
            lines = [Role.BAD(fall), *blow, self._worst_mistake()]
        if state.phase != "enlisting":
            lines.append(_build_text(gladiator))
        return lines

    def _score_lines(self) -> list[Text]:
        state, reviews = self.state, all_values(self.tasks)
        share = accuracy_text(accuracy(reviews)) if len(reviews) == len(self.tasks) else "..."
        rated = ("Accuracy ", Role.STRONG(share), self._trend(), ". ") if share != "-" else ""
        lines: list[Text] = [(f"Score {state.score:,}. ", rated, self._rank_text())]
        lines += [] if self._context.day else self._seed_line()  # a daily run's seed is its day
        if self._opened_tier:
            news = tier_text(state.setup.content, self._opened_tier)
            lines.append(Role.GOLD(f"Tier {self._opened_tier} of {TIERS} is open. {news}"))
        return lines

    def _seed_line(self) -> list[Text]:
        """Returns the line with the seed, unless that may still be secret, as in practice."""
        match, tier = self.run.match, self.state.setup.tier
        if match.is_practice or not self.app.store.may_reveal(match.seed.text):
            return []
        at_tier = Role.MUTED(f" (at tier {tier})" if tier > 1 else "")
        return [(Role.MUTED("Seed: "), match.seed.text, at_tier)]

    def _worst_mistake(self) -> Text:
        """Returns a line about the costliest mistake of the last bout."""
        if not (reviews := all_values(self.tasks)):
            return ""
        worst = [choice for _, choice in costliest(reviews[-1:], 1) if choice.cost >= 1]
        if not worst:
            return "You made no real mistake in that bout."
        best = Role.GOOD(line_text(worst[0].best_line))
        return f"In round {worst[0].bout.round}, best was: ", best, "."

    def _trend(self) -> str:
        entry = self._entry
        earlier = [
            run for run in self._ranked if entry and run.match < entry.match and run.accuracy
        ]
        latest = max(earlier, key=lambda run: run.match, default=None)
        return f" ({accuracy_text(latest.accuracy)} before)" if latest else ""

    def _rank_text(self) -> Text:
        if self._context.standing != "ranked":
            return not_ranked(self._context.standing)
        if self._entry is None:
            return ""
        place = [run.match for run in self._ranked].index(self._entry.match) + 1
        if place == 1 and len(self._ranked) > 1:
            return Role.GOLD("Your best run yet!")
        return f"Hall of Fame: {place} of {len(self._ranked)}."


def _build_text(gladiator: Gladiator) -> Text:
    """Returns a line that names the build, the weapon and the trophies, and counts other perks."""
    named = [gladiator.weapon, *gladiator.trophies]
    rest = [perk.name for perk in gladiator.perks[1:] if perk not in named]
    last = [f"{len(rest)} more"] if len(rest) > 1 else rest
    owned = Role.MUTED(f"with {join_with_and([perk.name for perk in named] + last)}.")
    if name := build_name(gladiator):
        return Role.MUTED("A build of "), Role.MAGIC(name), Role.MUTED(", "), owned
    return Role.MUTED(f"Level {gladiator.level}, "), owned
