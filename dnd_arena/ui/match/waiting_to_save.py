"""The screen that hides a ranked action's result until it is saved, or the rank is given up."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, join_with_and
from dnd_arena.storage.stakes import Stake, at_stake, forfeit
from dnd_arena.ui.dialogs import Help
from dnd_arena.ui.match.resuming import resume
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Exit, Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Panel, Paragraphs, Widget

_POLLS_PER_TRY = 20


def held_back(screen: Screen, home: ScreenFactory) -> Screen:
    """Return the screen, or a `WaitingToSave` in its place if it would show unsaved ranked play."""
    store, shown = screen.app.store, screen.subject if isinstance(screen, Help) else screen
    if isinstance(shown, WaitingToSave | Exit) or not (stakes := at_stake(store)):
        return screen
    waiting = WaitingToSave(screen, stakes, home)
    if not store.worth_waiting_for:
        return waiting.go_on()
    store.withdraw_warning()
    return waiting


class WaitingToSave(MenuScreen):
    title = "Waiting to Save"
    polls = covers = True
    help = (
        "# Waiting to save",
        "Ranked play is shown only once it is saved, since dice that were seen unsaved could be "
        "met again after a restart. The game tries every second, and goes on when it can save.",
        "If you go on unranked, it tries at each action, and then saves all that you have played. "
        "If you quit, the next start is before your last action, and the rank is kept.",
    )

    def __init__(self, hidden: Screen, stakes: list[Stake], home: ScreenFactory) -> None:
        super().__init__(hidden.app, None)
        self._hidden, self._stakes, self._home = hidden, stakes, home
        self._polls = 0

    def entries(self) -> Sequence[Entry]:
        return [
            Entry("w", "Wait: try again now", self._try_now),
            Entry("u", "Go on unranked", self.go_on),
            Entry("q", "Quit, and keep the rank", lambda: Exit(self.app)),
        ]

    def body(self) -> Widget:
        what = join_with_and(list(dict.fromkeys(stake.kind for stake in self._stakes)))
        about = Paragraphs(
            Role.WARNING(self.app.store.failure),
            "",
            f"Your {what} is ranked, so it waits until your last action is saved. The game keeps "
            "trying, and goes on by itself.",
        )
        return Centre(Panel("", about, "", self.menu(), "", role=Role.WARNING, padding=2), width=72)

    def risky(self, key: str) -> bool:
        return key in ("u", "q", "enter")

    def on_poll(self) -> Next:
        self._polls += 1
        return self._if_saved() if self._polls % _POLLS_PER_TRY == 0 else None

    def go_on(self) -> Screen:
        if screen := self._if_saved():
            return screen
        forfeit(self.app.store, self._stakes)
        return self._uncovered(anew=True)

    def _try_now(self) -> Screen:
        return self._if_saved() or self.saying("It still cannot be saved.")

    def _if_saved(self) -> Next:
        return self._uncovered(anew=False) if self.app.store.save_again() else None

    def _uncovered(self, anew: bool) -> Screen:
        """Return the screen that was hidden, or rebuild it if it belongs to a run.

        A run's screens remember its rank and whether its seed may be shown, which can have changed.
        """
        app = self.app
        runs = [stake.number for stake in self._stakes if stake.kind == "run"]
        if not (app.bookmark and app.bookmark.match in runs):
            return self._hidden
        ended = app.store.matches.load(app.bookmark.match).match.outcome
        return resume(app, app.bookmark, self._home) if anew or ended else self._hidden
