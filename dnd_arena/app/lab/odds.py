"""The Lab's page of odds."""

from collections.abc import Iterator, Sequence

from dnd_arena.app.lab.help import ODDS_HELP
from dnd_arena.core.text import Role, Text
from dnd_arena.lab.job import Job
from dnd_arena.lab.reports.odds import appendix_in_steps, odds_report, sides_as_used
from dnd_arena.ui.app import App
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Page, Panel, Scroll, Widget

_PAGE_WIDTH = 74


class OddsPage(Screen):
    harmless = True
    title = "Lab: Odds"
    help = ODDS_HELP

    def __init__(self, app: App, job: Job, back: ScreenFactory) -> None:
        super().__init__(app)
        self._job, self._back = job, back
        self._sides = sides_as_used(job)
        self._further_down = ""
        self._report = IncrementalTask(self._report_in_steps())
        self.scroll = self._scroll = Scroll()

    def _report_in_steps(self) -> Iterator[list[Text] | None]:
        """The page each time it has grown."""
        matchup = self._job.matchup()
        for odds in matchup.odds_in_steps():  # noqa: B007 (the last is the answer)
            yield None
        for outlook in matchup.outlook_in_steps():  # noqa: B007
            yield None
        assert odds is not None and outlook is not None
        lines = odds_report(odds, outlook)
        yield lines
        for appendix in appendix_in_steps(matchup):
            if appendix is None:
                yield None
            else:
                self._further_down = appendix.summary
                yield [*lines, "", *appendix.lines(odds.win, _PAGE_WIDTH)]

    def body(self) -> Widget:
        lines = [*self._sides, "", *(self._report.value or ())]
        return Panel(Page(lines, self._scroll), title=self._job.title)

    def status(self) -> Text:
        if not self._report.done:
            return Role.MUTED("Working it out...")
        more = self._further_down and not self.app.plain and not self._scroll.offset
        return Role.MUTED(f"Further down: {self._further_down}.") if more else ""

    def hints(self) -> Sequence[Hint]:
        return [Hint("↑↓", "scroll"), Hint("Space", "next page"), Hint("Esc", "back")]

    def line_hints(self) -> Sequence[Hint]:
        return [Hint("Enter", "back")]

    def delay(self) -> float | None:
        return self._report.delay()

    def on_tick(self) -> None:
        self._report.work()

    def on_key(self, key: str) -> Next:
        if key in ("esc", "enter", "r"):
            return self._back()
        self._scroll.press(key)
        return None
