"""The Lab's page of odds."""

from collections.abc import Iterator, Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.lab.job import Job
from dnd_arena.lab.reports.odds import appendix_in_steps, odds_method, odds_report, sides_as_used
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import (
    Command,
    scrolling,
)
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Page, Panel, Scroll, Widget

_PAGE_WIDTH = 74
_ODDS_HELP = (
    "# Odds",
    "The bars are each side's chance to win. An estimate has its interval beside it. An exact "
    "chance shows as 0% or 100% only for never and always.",
    "The chart shows how close it will be. Each row is a range of hit points, with the chance that "
    "A, on the left, or B, on the right, wins with that many left.",
    "Some modes go on to list A's chance after each single change, such as another weapon. Points "
    "are the percentage points that the change gains or loses.",
)


class OddsPage(Screen):
    harmless = True
    title = "Lab: Odds"
    help = _ODDS_HELP

    def __init__(self, app: App, job: Job, back: ScreenFactory) -> None:
        super().__init__(app)
        self._job, self._back = job, back
        self._sides = sides_as_used(job)
        self._further_down = self._method = ""
        self.background = self._report = IncrementalTask(self._report_in_steps())
        self.scroll = self._scroll = Scroll()

    def _report_in_steps(self) -> Iterator[list[Text] | None]:
        """Work out the report in small steps, and yield its lines whenever they have grown."""
        matchup = self._job.matchup()
        for odds in matchup.odds_in_steps():  # noqa: B007 (the last is the answer)
            yield None
        for outlook in matchup.outlook_in_steps():  # noqa: B007
            yield None
        assert odds is not None and outlook is not None
        self._method = odds_method(odds)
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
        return Panel(Page(lines, self._scroll), title=self._job.title, note=self._method)

    def status(self) -> Text:
        if not self._report.done:
            return Role.MUTED("Working it out...")
        more = self._further_down and not self.app.plain and not self._scroll.offset
        return Role.MUTED(f"Further down: {self._further_down}.") if more else ""

    def commands(self) -> Sequence[Command]:
        leave = Command("Enter" if self.app.plain else "Esc", "back", self._back, "esc enter r")
        return [*scrolling(self._scroll, "next page"), leave]
