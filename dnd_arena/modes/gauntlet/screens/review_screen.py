"""The review of a bout or of a whole run, from which a position can be retried."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.help import BEST_PLAY, REVIEW
from dnd_arena.modes.gauntlet.report import accuracy_text, costliest, played_and_best, summary_line
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.bout import Bout, preview
from dnd_arena.modes.gauntlet.rules.review import BoutReview, ReviewedChoice, accuracy
from dnd_arena.modes.gauntlet.screens.bout_screen import BoutScreen
from dnd_arena.modes.gauntlet.screens.choice_table import outcome_sentence
from dnd_arena.modes.gauntlet.screens.odds_text import WORKING
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.value_chart import ValueChart
from dnd_arena.ui.dialogs import Notice
from dnd_arena.ui.incremental import all_values, work_on
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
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
_PAGE_STEPS = {"right": 1, ">": 1, "left": -1, "<": -1}


def _outcome(bout: Bout, play: Play) -> str:
    return outcome_sentence(preview(bout, play)).replace(" stamina left", " stamina")


class ReviewScreen(MenuScreen):
    """With several bouts, it starts on the whole run, and the arrows turn to each bout."""

    help = (
        "# The review",
        "The chart has the value after each round, and what a mistake cost is hatched above it. "
        "Under it are the costliest choices. Choose one to retry that position with new dice to "
        "follow: it is practice, and changes nothing in the run.",
        *REVIEW,
        *BEST_PLAY,
    )

    def __init__(self, run: Run, spans: Sequence[range], back: ScreenFactory) -> None:
        super().__init__(run.app, back)
        self._run, self._tasks = run, run.solving.reviews(spans)
        self._turn_to(0)

    def entries(self) -> Sequence[Entry]:
        return [self._entry(place, *pair) for place, pair in enumerate(self._mistakes(), 1)]

    def body(self) -> Widget:
        if not (reviews := all_values(self._shown)):
            return Centre(Lines(WORKING, align="^"))
        mistakes = self._mistakes()
        marked = mistakes[self.cursor][1].step if self.cursor < len(mistakes) else None
        by = "bout" if len(reviews) > 1 else "round"
        chart = Panel(
            ValueChart(reviews, marked),
            title=f"Hit points that you could expect to keep, by {by}",
            note="" if self.app.plain else (Role.WARNING("░"), Role.MUTED(" what a mistake cost")),
        )
        header = ("When", "Dice", "You played", "Best was", "Cost") if mistakes else ()
        praise = None if mistakes else Role.GOOD("No mistakes: that was best play.")
        about = GridOrPlain(Fixed(3, self.selected().about)) if mistakes else None
        return Column(
            chart, Panel(praise, self.menu(header, "<<<<>"), about, title="The costliest choices")
        )

    def status(self) -> Text:
        return summary_line(reviews) if (reviews := all_values(self._shown)) else ""

    def hints(self) -> Sequence[Hint]:
        turning = [Hint("←→", "bout")] if len(self._tasks) > 1 else []
        return [*turning, Hint("↑↓", "move"), Hint("Enter", "retry it"), Hint("Esc", "back")]

    def line_hints(self) -> Sequence[Hint]:
        turning = (
            [Hint(">", "next bout"), Hint("<", "previous bout")] if len(self._tasks) > 1 else []
        )
        return [
            *turning,
            *(
                [Hint(f"1-{count}", "retry that position")]
                if (count := len(self._mistakes()))
                else []
            ),
        ]

    def delay(self) -> float | None:
        return None if all_values(self._shown) else 0

    def on_tick(self) -> Next:
        work_on(self._shown)
        self._set_title()
        return None

    def on_key(self, key: str) -> Next:
        if step := _PAGE_STEPS.get(key):
            pages = len(self._tasks) + 1 if len(self._tasks) > 1 else 1
            self._turn_to((self._page + step) % pages)
        return super().on_key("esc" if key == "v" else key)

    def _turn_to(self, page: int) -> None:
        """Page 0 has every bout, and each later page has one."""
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

    def _entry(self, place: int, review: BoutReview, choice: ReviewedChoice) -> Entry:
        bout = choice.bout
        when = f"Bout {review.number}" if len(self._shown) > 1 else f"Round {bout.round}"
        played, best = played_and_best(choice)
        cells = (
            "{} and {}".format(*bout.dice),
            played,
            Role.GOOD(best),
            Role.WARNING(f"{choice.cost:z.1f}"),
        )
        position = (
            f"{bout.intent.name} was coming. You had {bout.hp} hp and {bout.stamina} stamina; "
            f"the foe, {bout.foe_hp} hp."
        )
        about = Lines(
            Role.MUTED(position),
            ("Yours: ", _outcome(bout, choice.action)),
            (Role.GOOD("Best:  "), _outcome(bout, choice.best)),
        )
        return Entry(str(place), when, partial(self._retry, choice), cells, about)

    def _retry(self, choice: ReviewedChoice) -> Screen:
        """The copy is never saved or shown in full, since it holds the run's secret seed."""
        match = self._run.match.take_over(choice.step - 1, self.app.new_seed().child("practice"))
        return Run(self.app, match, None, self._practice_screen, lambda: self).screen()

    def _practice_screen(self, practice: Run) -> Screen:
        bout = practice.state.bout
        assert bout is not None
        if not bout.is_over:
            return BoutScreen(practice)
        ending = f"You would have won, with {bout.hp} hp." if bout.hp else "You would have died."
        words = Paragraphs(practice.log[-2], "", Role.STRONG(ending))
        return Notice(self.app, "Practice", words, lambda: self, guarded=True)
