"""The base of both rules' bout screens, with the title, yielding, the details and the menu."""

from collections.abc import Sequence

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.rules.actions import Yield
from dnd_arena.modes.gauntlet.rules.setup import BOUTS
from dnd_arena.modes.gauntlet.screens.details import DetailsScreen
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.screen import Screen


class SandScreen(RunScreen):
    """The base of the bout screens. It solves the bout between keys, ready for the review."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.scroll = run.log_scroll
        self.refresh()

    def refresh(self) -> None:
        self.state = state = self.run.state
        assert state.bout is not None
        bout = f"Bout {state.number} of {BOUTS}" if self.run.session else self.run.label
        dare = f" ({state.dare.handicap.name})" if state.dare else ""
        self.title = f"{bout}: {state.bout.foe.name}{dare}, round {state.bout.round}"
        self.tasks = self.run.bout_tasks()

    @property
    def may_yield(self) -> bool:
        return self.run.session is not None and Yield() in self.run.actions

    def commands(self) -> Sequence[Command]:
        leaving = "menu" if self.run.session else "back"
        return [
            Command("i", "details", self._details, guard=Guard.HARMLESS),
            Command("y", "yield" * self.may_yield, self._ask_to_yield, words=["yield"]),
            Command("Esc", leaving, lambda: self.run.menu(self), words=["q", "quit"]),
        ]

    def _details(self) -> Screen:
        assert self.state.bout is not None
        return DetailsScreen(self.run, self.state.bout.foe, lambda: self)

    def _ask_to_yield(self) -> Screen:
        if self.state.faces_boss:
            raise InputError("you cannot yield to a boss")
        if not self.may_yield:
            why = "you have yielded once already" if self.state.has_yielded else "this is practice"
            raise InputError(f"you cannot yield: {why}")
        question = (
            "The crowd will spare you only once in a run, and this bout will pay nothing. Yield?"
        )
        return Confirm(
            self.app, "Yield", question, lambda: self.run.act_and_show(Yield()), lambda: self
        )
