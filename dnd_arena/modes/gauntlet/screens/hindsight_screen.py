"""The screen that shows what a finished run's rewards, wares and foes were worth."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.report import HINDSIGHT, offer_lines
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.ui.commands import Command, scrolling
from dnd_arena.ui.screen import ScreenFactory
from dnd_arena.ui.widgets import Page, Panel, Scroll, Widget


class HindsightScreen(RunScreen):
    title = "What Your Choices Were Worth"
    harmless = True
    help = (
        "# Choices between bouts",
        HINDSIGHT,
        "Each figure is exact for best play by a gladiator that cannot die, with the build that "
        "you had then. It leaves out prices and prizes, added hit points, and what a perk may be "
        "worth beside one that came later.",
    )

    def __init__(self, run: Run, back: ScreenFactory) -> None:
        super().__init__(run)
        self._back, self.tasks = back, [run.solving.offers]
        self.scroll = self._scroll = Scroll()

    def body(self) -> Widget:
        lines = offer_lines(self.tasks[0].value or ())
        return Panel(Page([Role.MUTED(HINDSIGHT), *lines], self._scroll))

    def status(self) -> Text:
        if not self.tasks[0].done:
            return Role.MUTED("Working it out...")
        cut_short = Role.WARNING("The later choices are too large for the solver to judge.")
        return "" if self.run.solving.judged_every_offer else cut_short

    def commands(self) -> Sequence[Command]:
        return [*scrolling(self._scroll), Command("Esc", "back", self._back, also="o q r")]
