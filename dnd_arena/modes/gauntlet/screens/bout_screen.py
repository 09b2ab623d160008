"""The bout: the foe's intent, two dice, and the exact result of every choice."""

from collections.abc import Sequence

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name, quoted
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import joined
from dnd_arena.modes.gauntlet import help as rules_help
from dnd_arena.modes.gauntlet.report import NOTICEABLE, play_text
from dnd_arena.modes.gauntlet.rules.actions import Play, Yield
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.items import Handicap
from dnd_arena.modes.gauntlet.rules.narration import blows_in_brief
from dnd_arena.modes.gauntlet.rules.perks_at_work import perks_at_work
from dnd_arena.modes.gauntlet.rules.setup import BOUTS
from dnd_arena.modes.gauntlet.rules.solutions import solution_of
from dnd_arena.modes.gauntlet.screens import scene
from dnd_arena.modes.gauntlet.screens.big_numbers import BigDice
from dnd_arena.modes.gauntlet.screens.choice_table import (
    KEYS,
    Cell,
    ChoiceTable,
    cells_of,
    explanation,
    refusal,
)
from dnd_arena.modes.gauntlet.screens.details import DetailsScreen
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.modes.gauntlet.screens.scene import Moment
from dnd_arena.modes.gauntlet.screens.sheets import foe_sheet, gladiator_sheet
from dnd_arena.modes.gauntlet.screens.tutorial import HINTS
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.screen import Hint, Next, Screen, key_named
from dnd_arena.ui.widgets import (
    BySize,
    Column,
    Fixed,
    Lines,
    Log,
    Panel,
    Row,
    ShortLog,
    Widget,
)

_SECONDS = {Moment.STRIKE: 0.16, Moment.ANSWER: 0.2}
_MOST_NAMED = 4
_STEPS = {"up": (-1, 0), "k": (-1, 0), "down": (1, 0), "j": (1, 0)}
_STEPS |= dict.fromkeys(("left", "right", "tab", "backtab"), (0, 1))
_HELP = (
    "# The choices",
    "Each row is a move. On the left the higher die attacks, and on the right the lower. A choice "
    "shows the damage that you deal, the damage that you take, and the stamina that you have left. "
    "Press its key, or click it.",
    "A graze is a miss. A reply is a miss that still deals damage, because your defence holds.",
    "The arrows point at a choice without making it: the line under the table then says what the "
    "move does and shows the sums. An arrow after a choice names the intent that it provokes, "
    "with a question mark if that is not certain. A choice is dimmed if another does just the "
    "same, for no more stamina. The wall names the perks that change the choice that you point "
    "at, or that changed the last round. A blow that kills spares you the foe's.",
)


class BoutScreen(RunScreen):
    fills_window = True
    help = (*_HELP, *rules_help.ROUND, *rules_help.PATTERNS, *rules_help.STUDIED)
    _cursor: tuple[int, int]  # the row and the column

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._moment = Moment.AFTER
        self._caption: Text = ""
        self.scroll = run.log_scroll
        self._begin_round()

    def body(self) -> Widget:
        return BySize(self._layout)

    def status(self) -> Text:
        return "" if self.app.plain else explanation(self._bout, self._cell)

    def hints(self) -> Sequence[Hint]:
        count = len(self._cells)
        keys = Hint(f"1-{count} a-{KEYS[1][count - 1]}", "choose")
        leaving = Hint("Esc", "menu" if self.run.session else "back")
        yielding = [Hint("y", "yield")] if self._may_yield else []
        return [keys, Hint("↑↓←→", "explain"), Hint("i", "both fighters"), *yielding, leaving]

    def is_final(self, key: str) -> bool:
        return key == "enter" or any(key in keys for keys in KEYS)

    def delay(self) -> float | None:
        return _SECONDS.get(self._moment)

    def on_tick(self) -> Next:
        self._moment = Moment.ANSWER if self._moment is Moment.STRIKE else Moment.AFTER
        return None

    def on_key(self, key: str) -> Next:
        if key in _STEPS:
            (row, column), (down, across) = self._cursor, _STEPS[key]
            columns = len(set(self._bout.dice))
            self._cursor = (row + down) % len(self._cells), (column + across) % columns
            self._caption = self._perk_names(self._cell.play) if self._cell.forecast else ""
        elif key == "i":
            return DetailsScreen(self.run, self._bout.foe, lambda: self)
        elif key == "y":
            return self._ask_to_yield()
        elif key == "esc":
            return self.run.menu(self)
        elif cell := next((cell for row in self._cells for cell in row if cell.key == key), None):
            return self._choose(cell)
        return self._choose(self._cell) if key == "enter" else None

    def on_line(self, text: str) -> Next:
        """A key, or a move and the die that attacks, as in `lunge 14`."""
        if not text.strip():
            return None
        for cell in (cell for row in self._cells for cell in row):
            if fold_name(text) in (cell.key, fold_name(f"{cell.play.move}{cell.play.attack}")):
                return self._choose(cell)
        key = {"yield": "y", "q": "esc", "quit": "esc"}.get(fold_name(text)) or key_named(text)
        if key not in ("i", "y", "esc"):
            example = f"strike {self._bout.dice[0]}"
            raise InputError(
                f"{quoted(text)} is not a choice here; type its key, or as in {example}"
            )
        return self.on_key(key)

    @property
    def _bout(self) -> Bout:
        assert self.state.bout is not None
        return self.state.bout

    @property
    def _cell(self) -> Cell:
        return self._cells[self._cursor[0]][self._cursor[1]]

    @property
    def _may_yield(self) -> bool:
        return self.run.session is not None and Yield() in self.run.actions

    def _begin_round(self) -> None:
        self.state = state = self.run.state
        self._cells, self._cursor = cells_of(self._bout), (0, 0)
        self._hint = self.run.first_hints.show(HINTS, self._bout) if self.run.session else ""
        bout = f"Bout {state.number} of {BOUTS}" if self.run.session else "Practice"
        dare = f" ({state.dare.handicap.name})" if state.dare else ""
        self.title = f"{bout}: {self._bout.foe.name}{dare}, round {self._bout.round}"

    def _layout(self, width: int, height: int) -> Widget:
        bout, run = self._bout, self.run
        roles = (Role.DAMAGE_DEALT("attacks"), Role.SIDE_A("defends"))
        dice = BigDice(bout.dice, roles[::-1] if self._cursor[1] else roles, self.app.draws_ascii)
        coming = scene.next_intents(bout)
        inset = max(width - 110, 0) // 2
        ends = Row("", dice, widths=(inset, None)), Row(coming, "", widths=(None, inset))
        rows = scene.sand_rows(height)
        floor = scene.sand(
            self.state, run.last_exchange, self._moment, rows, ends, 23 + inset, self._caption
        )
        log = Log(run.log, run.log_scroll)
        health = scene.health_row(self.state.setup.name, bout, width)
        strikes = (cell.forecast for cell in self._cells[0] if cell.forecast)
        intent = scene.intent_lines(bout, width, strikes)
        table = ChoiceTable(bout, self._cells, self._cursor)
        advice = Lines(Role.TITLE(self._hint), align="^") if self._hint else None
        if self.app.plain:
            return Column(log, health, intent, coming, table, advice)
        if height < 34:
            brief = blows_in_brief(run.last_exchange) if run.last_exchange else run.log[-1]
            latest = Row(Column(), ShortLog(run.log, run.log_scroll, brief), widths=(1, None))
            return Column(floor, health, latest, advice, intent, table)
        sheets = Row(
            Panel(gladiator_sheet(self.state.gladiator), title=self.state.setup.name),
            Panel(Column(foe_sheet(bout.foe, bout.fighter, bout), "", log), title=bout.foe.name),
        )
        return Column(floor, "", health, "", intent, "", table, Fixed(1, advice), sheets)

    def _choose(self, cell: Cell) -> Next:
        if cell.forecast is None:
            raise InputError(f"{cell.move.name}: {refusal(cell.move)}")
        others = (each.forecast for row in self._cells for each in row if each.forecast)
        if cell.forecast.death_chance < 1:
            return self._play(cell.play)
        if any(forecast.death_chance < 1 for forecast in others):
            way_out = "Another choice is not."
        elif self._may_yield:
            way_out = "So is every other, but you can still yield, with y."
        else:
            return self._play(cell.play)
        question = f"{cell.move.name} is certain death. {way_out} Play it anyway?"
        return Confirm(self.app, self.title, question, lambda: self._play(cell.play), lambda: self)

    def _play(self, play: Play) -> Screen:
        bout, run = self._bout, self.run
        run.first_hints.mark_seen()
        run.act(play)
        verdict = "" if run.session else _verdict(bout, play)
        # Plain mode prints a new screen whole, and every line of a round is news.
        if run.state.phase != "bout" or self.app.plain:
            return run.screen().saying(verdict)
        self._caption = self._perk_names(play)
        self._begin_round()
        self._moment = Moment.AFTER if self.app.instant else Moment.STRIKE
        run.log_scroll.offset = 0
        return self.saying(verdict)

    def _perk_names(self, play: Play) -> Text:
        perks = perks_at_work(self.state.gladiator.perks, self._bout, play)
        names = [
            (Role.WARNING if isinstance(perk, Handicap) else Role.MAGIC)(f"{perk.name}!")
            for perk in perks[-_MOST_NAMED:]
        ]
        return joined(names) if names else ""

    def _ask_to_yield(self) -> Screen:
        if not self._may_yield:
            raise InputError(f"you cannot yield: {self._why_no_yielding()}")
        question = (
            "The crowd will spare you only once in a run, and this bout will pay nothing. Yield?"
        )
        return Confirm(
            self.app, "Yield", question, lambda: self.run.act_and_show(Yield()), lambda: self
        )

    def _why_no_yielding(self) -> str:
        if self.state.faces_boss:
            return "this is a boss"
        return "you have yielded once already" if self.state.has_yielded else "not in practice"


def _verdict(bout: Bout, play: Play) -> Text:
    """How a choice compares with best play. It is shown only in a retried position."""
    values = solution_of(bout).choice_values(bout)
    best = max(values, key=lambda each: values[each])
    if (cost := values[best] - values[play]) < NOTICEABLE:
        return Role.GOOD("That was best play.")
    better = play_text(best, bout.move_named(best.move))
    return Role.WARNING(f"That cost {cost:.1f} hp. Best was {better}.")
