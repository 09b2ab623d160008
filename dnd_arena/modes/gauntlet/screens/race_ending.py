"""The screen at the end of a race, with two results of the same run side by side."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text, plural, sentence
from dnd_arena.core.typeset import clip
from dnd_arena.modes.gauntlet.challenges.runs import Result, SharedRun, shared_run
from dnd_arena.modes.gauntlet.help import BEST_PLAY, REVIEW
from dnd_arena.modes.gauntlet.report import accuracy_text
from dnd_arena.modes.gauntlet.review import accuracy, finished_bouts
from dnd_arena.modes.gauntlet.rules.setup import BOUTS
from dnd_arena.modes.gauntlet.saved_races import may_share
from dnd_arena.modes.gauntlet.screens import sharing
from dnd_arena.modes.gauntlet.screens.big_numbers import big_number
from dnd_arena.modes.gauntlet.screens.details import DetailsScreen
from dnd_arena.modes.gauntlet.screens.review_screen import ReviewScreen
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.modes.gauntlet.screens.starting import start_race
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.incremental import all_values
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.widgets import Art, Centre, GridOrPlain, Lines, Panel, Row, Table, Widget


class RaceEnding(RunScreen):
    """Compares the player's result with a rival's, after a race or a rival's answer to a run."""

    help = (*sharing.CHALLENGE_HELP, *REVIEW, *BEST_PLAY)

    def __init__(self, run: Run, rival: SharedRun) -> None:
        super().__init__(run)
        again = run.rival is not None and run.context.standing != "race"
        self._own, self._rival = shared_run(run.match, again), rival
        self._spans = finished_bouts(run.match.steps)
        self.tasks = run.solving.reviews(self._spans)
        self._lead = self._own.result.score - rival.result.score
        self.title = f"Race against {rival.result.name}: {sharing.run_name(rival)}"

    def body(self) -> Widget:
        own, rival, lead = self._own.result, self._rival.result, self._lead
        cards = Row(
            self._score_card(own, Role.SIDE_A(f"{own.name} (you)"), won=lead > 0),
            self._score_card(rival, Role.SIDE_B(rival.name), won=lead < 0),
        )
        code = sharing.code_rows("To send back", self._own.code)
        return Centre(
            Lines(self._verdict(), self._first_try_note(), align="^"),
            cards,
            Panel(self._hp_by_gate_table(), title="Hit points at each gate"),
            "",
            code if self.copyable() else Lines(Role.MUTED(sharing.UNSAVED), align="^"),
            width=80,
        )

    def status(self) -> Text:
        reviews = all_values(self.tasks)
        return ("Your accuracy: ", Role.STRONG(accuracy_text(accuracy(reviews)))) if reviews else ""

    def commands(self) -> Sequence[Command]:
        run, here = self.run, lambda: self
        look = partial(Command, guard=Guard.HARMLESS)
        again = partial(start_race, self.app, self._rival, self.state.setup, run.leave)
        review = look("v", "review", partial(ReviewScreen, run, self._spans, here))
        return [
            Command("Enter", "continue", run.leave, guard=Guard.RISKY, only="keys"),
            Command("n", "try again", again, guard=Guard.FINAL),
            *([review] if self._spans else []),
            look("w", "watch", partial(Viewer, self.app, run.match, here)),
            look("i", "build", partial(DetailsScreen, run, None, here)),
            look("Esc", "continue" * self.app.plain, run.leave, also="q r"),
        ]

    def copyable(self) -> str:
        if not may_share(self.app.store, self._own):
            return ""
        return sharing.reply(self._own, self._rival)

    def _verdict(self) -> Text:
        name, by = self._rival.result.name, plural(abs(self._lead), "point")
        if self._lead > 0:
            return Role.CRITICAL(f"You beat {name} by {by}!")
        return Role.BAD(f"{name} wins by {by}.") if self._lead else Role.STRONG("A dead heat.")

    def _first_try_note(self) -> Text:
        if self._own.result.again:
            unsaved = self.run.context.standing == "unsaved"
            why = "it went on unsaved" if unsaved else "you had seen these dice before"
            return Role.MUTED(f"This does not count, since {why}.")
        if self._rival.result.again:
            return Role.MUTED(f"{self._rival.result.name} had seen these dice before.")
        return Role.MUTED("This was your first try, and the Hall of Fame lists it with your races.")

    def _score_card(self, result: Result, name: Text, won: bool) -> Widget:
        school = self.state.setup.content.schools[result.school].name
        digits = map(
            Role.GOLD if won else Role.PLAIN, big_number(result.score, self.app.draws_ascii)
        )
        left = f", with {result.hp} hp" * (result.fate == "champion")
        return Panel(
            GridOrPlain(Art(*digits), Lines(f"Score {result.score:,}.")),
            Lines(
                sentence(sharing.end_text(result) + left),
                Role.MUTED(f"{school}, {plural(result.wins, 'bout')} won."),
                align="^",
            ),
            title=clip(name, 34),
            role=Role.GOLD if won else Role.FRAME,
        )

    def _hp_by_gate_table(self) -> Widget:
        own, rival = self._own.result, self._rival.result
        gates = range(BOUTS if not self.app.plain else max(len(own.gate_hps), len(rival.gate_hps)))

        def cells(result: Result, other: Result) -> list[Text]:
            ahead = [
                ours > theirs for ours, theirs in zip(result.gate_hps, other.gate_hps, strict=False)
            ]
            ahead += [True] * BOUTS
            hps = [
                (Role.GOOD if more else Role.PLAIN)(hp)
                for hp, more in zip(result.gate_hps, ahead, strict=False)
            ]
            return [*hps, *[Role.FRAME("-")] * (len(gates) - len(hps))]

        rows: list[list[Text]] = [
            [Role.SIDE_A("You"), *cells(own, rival)],
            [clip(Role.SIDE_B(rival.name), 14), *cells(rival, own)],
        ]
        return Table(rows, ["Gate", *(f"{gate + 1:>2}" for gate in gates)], "<" + ">" * len(gates))
