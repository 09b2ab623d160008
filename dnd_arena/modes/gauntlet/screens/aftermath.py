"""The screen after a bout, with its prize and one line on its luck and mistakes."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.modes.gauntlet.help import BEST_PLAY, REVIEW
from dnd_arena.modes.gauntlet.report import accuracy_text, summary_line
from dnd_arena.modes.gauntlet.review import accuracy, finished_bouts
from dnd_arena.modes.gauntlet.rules.actions import LeaveSand
from dnd_arena.modes.gauntlet.rules.describe import perk_text
from dnd_arena.modes.gauntlet.rules.ruleset import rest_after_bout
from dnd_arena.modes.gauntlet.screens import scene
from dnd_arena.modes.gauntlet.screens.review_screen import ReviewScreen, progress_text
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.modes.gauntlet.screens.sheets import prizes_of
from dnd_arena.modes.gauntlet.screens.track import track
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    BySize,
    Centre,
    Clickable,
    Column,
    GridOrPlain,
    Log,
    Paragraphs,
    Widget,
)


class AftermathScreen(RunScreen):
    fills_window = True
    help = (*REVIEW, *BEST_PLAY)

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._past, self._spans = self.state.history[-1], finished_bouts(run.match.steps)[-1:]
        self.tasks = run.solving.reviews(self._spans)
        won = f"Act {self.state.act} Is Won" if self.state.faces_boss else "Victory"
        self.title = won if self._past.result == "won" else "Spared"

    def body(self) -> Widget:
        return Clickable(Key("enter"), BySize(self._layout))

    def commands(self) -> Sequence[Command]:
        run, review = self.run, partial(ReviewScreen, self.run, self._spans, lambda: self)
        go_on = partial(run.act_and_show, LeaveSand())
        return [
            Command("Enter", "continue", go_on, also="space", guard=Guard.RISKY),
            Command("v", "review the bout", review),
            Command("Esc", "menu", lambda: run.menu(self), also="q"),
        ]

    def _layout(self, width: int, height: int) -> Widget:
        run, state, past = self.run, self.state, self._past
        assert state.bout is not None
        won = past.result == "won"
        floor = scene.sand(state, run.last_exchange if won else None, rows=scene.sand_rows(height))
        lines: list[Text] = [*run.log[-2:-1]] if won and not self.app.plain else []
        words = Paragraphs(*lines, "", *self._result_lines(), "", *self._review(), align="^")
        return Column(
            GridOrPlain(
                Column(floor, scene.health_row(state.setup.name, state.bout, width)),
                Log(run.log, run.log_scroll),
            ),
            Centre(words, "", GridOrPlain(Paragraphs(track(state), align="^")), width=78),
        )

    def _result_lines(self) -> list[Text]:
        state, past = self.state, self._past
        wounds = f"at a cost of {past.hp_lost} hp" if past.hp_lost else "without a scratch"
        headline = Role.WARNING("The crowd spares you. It will not do so again.")
        gains: list[Text] = []
        if past.result == "won":
            role = Role.CRITICAL if state.faces_boss else Role.STRONG
            rounds = plural(past.rounds, "round")
            headline = role(f"{past.foe.name} is beaten in {rounds}, {wounds}!")
            if not self.app.plain:  # in plain mode the log has just named the prizes
                prizes = prizes_of(state, past.foe, dared=past.dare is not None)
                gains.append(Role.GOLD("   ".join(f"+{prize}" for prize in prizes)))
            if past.foe.role == "ghost":
                gains.append(Role.MAGIC("   Its weapon waits in the market"))
        if rest := rest_after_bout(state):
            gains.append(Role.GOOD(f"   rest will heal {rest} hp"))
        if state.next_level_at is not None and state.experience >= state.next_level_at:
            gains.append(Role.CRITICAL("   New level!"))
        if past.dare and past.result == "won":
            prize = past.dare.prize
            paid = Role.MAGIC(f"The patron throws down the {prize.name}. "), perk_text(prize)
            return [headline, gains, paid]
        return [headline, gains]

    def _review(self) -> list[Text]:
        if (review := self.tasks[0].value) is None:
            return [progress_text(self.tasks), ""]
        return [
            summary_line([review]),
            (Role.MUTED("Accuracy "), accuracy_text(accuracy([review]))),
        ]
