"""A run as its screens see it, and the base of those screens."""

from collections.abc import Callable, Sequence
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch, Concede
from dnd_arena.core.text import Line, Role, Text, line
from dnd_arena.core.typeset import clip, joined, width_of
from dnd_arena.modes.gauntlet.challenges.runs import read_run
from dnd_arena.modes.gauntlet.explain import line_text
from dnd_arena.modes.gauntlet.review import NOTICEABLE, best_line
from dnd_arena.modes.gauntlet.rules.actions import Action, Challenge, RoundAction, UseTrick
from dnd_arena.modes.gauntlet.rules.events import Blows, BoutBegan, Exchange
from dnd_arena.modes.gauntlet.rules.narration import Narrator
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.modes.gauntlet.saved import HINTS_SEEN, RunContext
from dnd_arena.modes.gauntlet.screens.solving import Solving, load_solver
from dnd_arena.modes.gauntlet.solver.solutions import Judge
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.first_hints import FirstHints
from dnd_arena.ui.incremental import IncrementalTask, delay_for, work_on
from dnd_arena.ui.match.session import LocalSession
from dnd_arena.ui.menus import Entry, SimpleMenu
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Scroll


class Run:
    """A run being played, with its log. One with no session is practice, and is not saved."""

    def __init__(
        self,
        app: App,
        match: AnyMatch,
        session: LocalSession | None,
        screen_for: Callable[["Run"], Screen],
        back: ScreenFactory,
        label: str = "Practice",  # the title shows this for a run with no session
    ) -> None:
        load_solver()
        self.app, self.match, self.session, self.back = app, match, session, back
        self._screen_for, self.label = screen_for, label
        self.rival = read_run(code) if (code := self.context.rival) else None
        self.solving = Solving(match.steps)
        self._judged_from = len(match.steps)  # in practice, the first step that is judged
        self._verdict: tuple[int, Text] = 0, ""
        self.first_hints = FirstHints(app.store, HINTS_SEEN)
        self.log: list[Line] = []  # the latest bout, and what has happened since
        self.log_scroll = Scroll()
        self.last_exchange: Blows | Exchange | None = None  # the latest bout's last round
        self._narrate_anew()

    @property
    def state(self) -> State:
        state: State = self.match.state
        return state

    @property
    def context(self) -> RunContext:
        return self.session.saved.context(RunContext) if self.session else RunContext((None, None))

    @property
    def actions(self) -> Sequence[Action]:
        return self.match.decision.actions if self.match.decision else ()

    def screen(self) -> Screen:
        """Returns the screen for the phase that the run is in."""
        return self._screen_for(self)

    def act(self, action: Action) -> None:
        (self.session or self.match).act(action)
        self._narrate(self.match.steps[-1].events)

    @property
    def tricks_used(self) -> bool:
        """Whether a trick has been used in this round."""
        return isinstance(self.match.steps[-1].action, UseTrick)

    def latest_news(self) -> Text:
        """Returns the log's last line, or only the round's numbers if it is too long for a row."""
        if self.app.plain:  # plain mode has just printed it
            return ""
        if (blow := self.last_exchange) is None or width_of(self.log[-1]) <= 78:
            return self.log[-1]
        dealt, taken = Role.DAMAGE_DEALT(blow.dealt), Role.DAMAGE_TAKEN(blow.taken)
        return "Last round you dealt ", dealt, " and took ", taken, "."

    def undo(self) -> None:
        """Takes back the last trick, unless it rolled a die."""
        if not (self.tricks_used and self.match.can_undo(0)):
            raise InputError("there is nothing to take back since the dice were rolled")
        if self.session:
            self.session.undo()
        else:
            self.match.undo(0)
        self._narrate_anew()

    def bout_tasks(self) -> list[IncrementalTask[Judge]]:
        """Returns the task that solves this bout. Plain mode gets it only in practice."""
        if self.app.plain and self.session:
            return []
        began = next(it for it in reversed(self.match.steps) if isinstance(it.action, Challenge))
        return [self.solving.judge(began.state.bout)]

    def verdict(self) -> Text:
        """In practice, says how the line that led to the last roll compares with best play."""
        steps = self.match.steps
        rolls = [at for at in range(self._judged_from, len(steps)) if _rolls(steps[at].action)]
        if self.session or not rolls or (judge := self.bout_tasks()[0].value) is None:
            return ""
        if self._verdict[0] != rolls[-1]:
            first = rolls[-2] + 1 if len(rolls) > 1 else self._judged_from
            start, last = steps[first - 1].state.bout, steps[rolls[-1] - 1].state.bout
            cost = max(judge.choice_values(start).values())
            cost -= judge.choice_values(last)[steps[rolls[-1]].action]
            better = f"That cost {cost:.1f} hp. Best: {line_text(best_line(judge, start))}."
            best = Role.GOOD("That was best play.")
            self._verdict = rolls[-1], best if cost < NOTICEABLE else Role.WARNING(better)
        return self._verdict[1]

    def act_and_show(self, action: Action) -> Screen:
        """Takes the action, and returns the screen that follows it."""
        self.act(action)
        return self.screen()

    def leave(self) -> Screen:
        if self.session:
            self.session.close()
        return self.back()

    def menu(self, here: Screen) -> Screen:
        """Returns the menu that Esc opens, or leaves at once if this is practice."""
        if (session := self.session) is None:
            return self.leave()

        def give_up() -> Screen:
            session.resign(0)
            return self.screen()

        end = "die on the sand" if self.state.fate == "dead" else "retire"
        question = f"{self.state.setup.name} will {end}, and the run will end here. Give it up?"
        ask = Confirm(self.app, "Give Up", question, give_up, lambda: here)
        entries = [
            Entry("a", "Leave; the run is saved", self.leave),
            Entry("b", "Give up the run", lambda: ask),
        ]
        return SimpleMenu(self.app, here.title, entries, lambda: here, help=here.help)

    def _narrate_anew(self) -> None:
        self._narrator = Narrator(self.match.setup.name)
        self._narrate(self.match.events)

    def _narrate(self, events: Sequence[Any]) -> None:
        """Adds the events to the log, which starts afresh with each bout."""
        for event in events:
            if isinstance(event, BoutBegan):
                self.log, self.log_scroll, self.last_exchange = [], Scroll(), None
            if isinstance(event, Blows | Exchange):
                self.last_exchange = event
            if not isinstance(event, Concede):
                # This makes a new list, since plain mode compares it with the last one printed.
                self.log = [*self.log, *map(line, self._narrator.lines_for(event))]


def _rolls(action: object) -> bool:
    return isinstance(action, RoundAction) and not (isinstance(action, UseTrick) and action.new)


class RunScreen(Screen):
    """The base of a run's screens. It works on its `tasks` between keys, in order."""

    tasks: Sequence[IncrementalTask[Any]] = ()

    def __init__(self, run: Run) -> None:
        super().__init__(run.app)
        self.run, self.state = run, run.state

    def status(self) -> Text:
        return gladiator_status(self.state)

    def delay(self) -> float | None:
        return delay_for(self.tasks)

    def on_tick(self) -> Screen | None:
        work_on(self.tasks)
        return None


def gladiator_status(state: State) -> Text:
    gladiator, needed = state.gladiator, state.next_level_at
    hp = state.bout.hp if state.bout and state.phase == "bout" else gladiator.hp
    hurt = Role.WARNING if 2 * hp <= gladiator.max_hp else Role.PLAIN
    parts = (
        clip(Role.SIDE_A(state.setup.name), 16),
        hurt(f"{hp}/{gladiator.max_hp} hp"),
        Role.GOLD(f"{state.gold} gold"),
        f"Level {gladiator.level}"
        + (f" ({min(state.experience, needed)}/{needed} xp)" if needed else ""),
        f"Score {state.score:,}",
    )
    return joined(parts, Role.FRAME(" · "))
