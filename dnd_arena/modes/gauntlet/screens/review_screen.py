"""The screen that reviews a bout or a whole run, from which a position can be retried."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.challenges.puzzles import Puzzle
from dnd_arena.modes.gauntlet.explain import dice_text
from dnd_arena.modes.gauntlet.help import BEST_PLAY, REVIEW
from dnd_arena.modes.gauntlet.report import accuracy_text, costliest, mistake_lines, summary_line
from dnd_arena.modes.gauntlet.review import BoutReview, ReviewedChoice, accuracy
from dnd_arena.modes.gauntlet.screens.bout_screen import BoutScreen
from dnd_arena.modes.gauntlet.screens.first_bout_screen import FirstBoutScreen
from dnd_arena.modes.gauntlet.screens.hindsight_screen import HindsightScreen
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.sharing import PuzzleCodeScreen
from dnd_arena.modes.gauntlet.screens.value_chart import ValueChart
from dnd_arena.ui.commands import Command, Guard, paging
from dnd_arena.ui.dialogs import Notice
from dnd_arena.ui.incremental import IncrementalTask, all_values, delay_for, work_on
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import (
    Centre,
    Column,
    Fixed,
    GridOrPlain,
    Lines,
    Panel,
    Paragraphs,
    Widget,
)

_MOST_MISTAKES = 4


def progress_text(tasks: Sequence[IncrementalTask[BoutReview]]) -> Text:
    """Returns "Working it out..." while reviews are solved, or says that one is too large."""
    if any(task.done and task.value is None for task in tasks):
        return Role.WARNING("This is too large for the solver to review.")
    done = sum(task.done for task in tasks)
    return Role.MUTED(
        "Working it out" + (f": bout {done + 1} of {len(tasks)}" if len(tasks) > 1 else "") + "..."
    )


def bout_screen(run: Run) -> Screen:
    return BoutScreen(run) if run.state.gladiator.round else FirstBoutScreen(run)


class ReviewScreen(MenuScreen):
    """Shows the costliest choices. It starts on the whole run, and the arrows turn to each bout."""

    help = (
        "# The review",
        "The chart has the value after each round, and what a mistake cost is hatched above it. "
        "Under it are the costliest choices. Choose one to retry that position with new dice to "
        "follow: it is practice, and changes nothing in the run.",
        "s gives the position as a code, for a friend to solve. It holds none of the run's dice.",
        *REVIEW,
        *BEST_PLAY,
    )

    def __init__(self, run: Run, spans: Sequence[range], back: ScreenFactory) -> None:
        super().__init__(run.app, back)
        self._run, self._tasks = run, run.solving.reviews(spans)
        self._turn_to(0)

    def entries(self) -> Sequence[Entry]:
        return [self._mistake_entry(place, *pair) for place, pair in enumerate(self._mistakes(), 1)]

    def body(self) -> Widget:
        if not (reviews := all_values(self._shown)):
            return Centre(Lines(progress_text(self._shown), align="^"))
        mistakes = self._mistakes()
        marked = mistakes[self.cursor][1].step if self.cursor < len(mistakes) else None
        by = "bout" if len(reviews) > 1 else "round"
        chart = Panel(
            ValueChart(reviews, marked),
            title=f"Hit points that you could expect to keep, by {by}",
            note="" if self.app.plain else (Role.WARNING("░"), Role.MUTED(" what a mistake cost")),
        )
        header = ("When", "Dice", "Against", "You had", "Foe", "Cost") if mistakes else ()
        praise = None if mistakes else Role.GOOD("No mistakes: that was best play.")
        about = (
            GridOrPlain(
                Fixed(4, self.selected().about), Column(*(each.about for each in self.entries()))
            )
            if mistakes
            else None
        )
        return Column(
            chart, Panel(praise, self.menu(header, "<<<<>>"), about, title="The costliest choices")
        )

    def status(self) -> Text:
        return summary_line(reviews) if (reviews := all_values(self._shown)) else ""

    def commands(self) -> Sequence[Command]:
        pages, count = len(self._tasks) + 1, len(self._mistakes())
        turning = paging("bout", lambda step: self._turn_to((self._page + step) % pages))
        offers = Command("o", "rewards and foes", partial(HindsightScreen, self._run, lambda: self))
        return [
            *(turning if len(self._tasks) > 1 else ()),
            self.move_command(),
            self.choose_command("retry it"),
            Command(f"1-{count}", "retry that position" * bool(count), only="lines"),
            *self._share_commands(count),
            *([offers] if self._run.match.outcome and self._run.state.gladiator.round else []),
            Command("Esc", "back", self.back, also="v", only="keys"),
        ]

    def delay(self) -> float | None:
        return delay_for(self._shown)

    def on_tick(self) -> Next:
        work_on(self._shown)
        self._set_title()
        return None

    def _share_commands(self, count: int) -> list[Command]:
        """Returns the share commands. Plain mode has no cursor, so each position gets its own."""
        if not count:
            return []
        typed = [
            Command("", "", partial(self._share, place), words=[f"s {place + 1}"], only="lines")
            for place in range(count)
        ]
        share = Command("s", "share", lambda: self._share(self.cursor), guard=Guard.HARMLESS)
        return [
            *typed,
            Command(f"s 1-{count}", "share it as a puzzle", only="lines"),
            share._replace(label="") if self.app.plain else share,
        ]

    def _share(self, place: int) -> Screen:
        if place >= len(mistakes := self._mistakes()):
            raise InputError("choose a position to share")
        choice = mistakes[place][1]
        puzzle = Puzzle(self._run.match.steps[choice.step - 1].state, choice.cost)
        return PuzzleCodeScreen(self.app, puzzle, lambda: self)

    def _turn_to(self, page: int) -> None:
        """Shows a page of the review. Page 0 has every bout, and each later page has one."""
        self._page, self.cursor = page, 0
        self._shown = self._tasks[page - 1 : page] if page else self._tasks
        self._set_title()

    def _set_title(self) -> None:
        self.title = "Review"
        if reviews := all_values(self._shown):
            first = reviews[0]
            what = "the run" if len(reviews) > 1 else f"bout {first.number}, {first.start.foe.name}"
            self.title = f"Review of {what}: accuracy {accuracy_text(accuracy(reviews))}"

    def _mistakes(self) -> list[tuple[BoutReview, ReviewedChoice]]:
        return costliest(all_values(self._shown), _MOST_MISTAKES)

    def _mistake_entry(self, place: int, review: BoutReview, choice: ReviewedChoice) -> Entry:
        bout = choice.bout
        when = f"Bout {review.number}" if len(self._shown) > 1 else f"Round {bout.round}"
        cells = (
            dice_text(bout),
            f"{bout.intent.name}, {bout.intent.damage} dmg",
            f"{bout.hp} hp, {bout.stamina} stamina",
            f"{bout.foe_hp} hp",
            Role.WARNING(f"{choice.cost:z.1f}"),
        )
        about = Paragraphs(*mistake_lines(choice))
        return Entry(str(place), when, partial(self._retry, choice), cells, about)

    def _retry(self, choice: ReviewedChoice) -> Screen:
        """Replays a position as practice. The copy holds the secret seed, so it is never saved."""
        match = self._run.match.take_over(choice.step - 1, self.app.new_seed().child("practice"))
        return Run(self.app, match, None, self._practice_screen, lambda: self).screen()

    def _practice_screen(self, practice: Run) -> Screen:
        """Returns the practice bout's screen, or a notice of how it ended if it is over."""
        bout = practice.state.bout
        assert bout is not None
        if not bout.is_over:
            return bout_screen(practice)
        ending = f"You would have won, with {bout.hp} hp." if bout.hp else "You would have died."
        words = Paragraphs(practice.log[-2], "", Role.STRONG(ending), practice.verdict())
        return Notice(self.app, "Practice", words, lambda: self, guarded=True)
