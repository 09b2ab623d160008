"""The puzzle screens: one round from a friend's run, and then what best play does there."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.challenges.puzzles import Puzzle, puzzle_match
from dnd_arena.modes.gauntlet.explain import dice_text, line_text
from dnd_arena.modes.gauntlet.help import BEST_PLAY
from dnd_arena.modes.gauntlet.report import mistake_lines
from dnd_arena.modes.gauntlet.review import NOTICEABLE, BoutReview, ReviewedChoice
from dnd_arena.modes.gauntlet.rules.actions import UseTrick
from dnd_arena.modes.gauntlet.screens.bout_screen import BoutScreen
from dnd_arena.modes.gauntlet.screens.review_screen import progress_text
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command, Guard, scrolling
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Lines, Page, Panel, Paragraphs, Scroll, Widget

_MOST_UNSCROLLED = 2  # the most lines of play that fit without scrolling


def open_puzzle(app: App, puzzle: Puzzle, back: ScreenFactory) -> Screen:
    def screen_for(run: Run) -> Screen:
        return BoutScreen(run) if run.state.phase == "bout" else AnswerScreen(run, puzzle)

    run = Run(app, puzzle_match(puzzle), None, screen_for, back, label="Puzzle")
    task = f"Play this one round of {puzzle.state.setup.name}'s as well as you can."
    return run.screen().saying(Role.TITLE(task))


class AnswerScreen(RunScreen):
    title = "Puzzle: The Answer"
    help = BEST_PLAY

    def __init__(self, run: Run, puzzle: Puzzle) -> None:
        super().__init__(run)
        self._puzzle = puzzle
        self.scroll = self._scroll = Scroll()
        self.tasks = run.solving.reviews([range(1, len(run.match.steps))])

    def body(self) -> Widget:
        if (review := self.tasks[0].value) is None:
            return Centre(Lines(progress_text(self.tasks), align="^"))
        lines = self._verdict_lines(review)
        if len(_lines_played(review)) > _MOST_UNSCROLLED:
            return Panel(Page(lines, self._scroll))
        return Centre(Panel("", Paragraphs(*lines), "", padding=2), width=78)

    def status(self) -> Text:
        return ""

    def commands(self) -> Sequence[Command]:
        run, plain = self.run, self.app.plain
        return [
            Command("Enter", "continue", run.leave, guard=Guard.RISKY, only="keys"),
            Command("n", "try again", lambda: open_puzzle(self.app, self._puzzle, run.back)),
            Command("Esc", "continue" * plain, run.leave, also="q r"),
            *(command._replace(label="") for command in scrolling(self._scroll)),
        ]

    def _verdict_lines(self, review: BoutReview) -> list[Text]:
        lines: list[Text] = [Role.GOOD("Solved: that was best play.")]
        if review.mistakes >= NOTICEABLE:
            lines = [Role.WARNING(f"Your line cost {review.mistakes:.1f} hp against best play.")]
        for choice in _lines_played(review):
            lines += [
                "",
                Role.STRONG(f"{dice_text(choice.bout)} against {choice.bout.intent.name}"),
            ]
            if choice.cost >= NOTICEABLE:
                lines += mistake_lines(choice)
            else:
                lines.append((Role.GOOD("Best:  "), line_text(choice.line)))
        name, cost = self.state.setup.name, self._puzzle.cost
        return [*lines, "", Role.MUTED(f"The choice that {name} made here cost {cost:.1f} hp.")]


def _lines_played(review: BoutReview) -> list[ReviewedChoice]:
    """Returns the first choice after each roll, with the cost of all up to the next roll."""
    lines: list[ReviewedChoice] = []
    rolled = True
    for choice in review.choices:
        if rolled:
            lines.append(choice)
        else:
            first = lines[-1]
            best = first.best_line
            if best == first.line:  # the player's line was best until this choice
                best = (*first.line[: choice.step - first.step], *choice.best_line)
            lines[-1] = first._replace(cost=first.cost + choice.cost, best_line=best)
        rolled = not (isinstance(choice.action, UseTrick) and choice.action.new)
    return lines
