"""The text that shows a code or a rival's result, and the text that is copied with a code."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.core.typeset import clip
from dnd_arena.modes.gauntlet.challenges.puzzles import Puzzle, puzzle_code
from dnd_arena.modes.gauntlet.challenges.runs import CODE_LIMIT, Result, SharedRun
from dnd_arena.modes.gauntlet.explain import dice_text
from dnd_arena.modes.gauntlet.rules.seeds import day_of
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Art, Centre, GridOrPlain, Lines, Paragraphs, Widget

CHALLENGE_HELP = (
    "# Challenges",
    "A finished run's challenge code lets a friend play the same run: the same foes, offers and "
    "dice for the same choices. They paste it into the Gauntlet's menu, or give it to dnd-arena "
    "race. Each gate then shows how you stood there, and the ending gives a code to send back.",
    "The higher score wins. Races are listed apart, and only a first try counts. They earn no "
    "laurel or tier, and leave no ghost.",
)
UNSAVED = "Its code stays secret until its end is saved."
_ABOUT_PUZZLES = (
    "A friend who pastes this code into the Gauntlet's menu plays this one round, and is told the "
    "best line and what theirs cost. It gives away nothing of the rest of your run."
)
_ROW = CODE_LIMIT // 2


class PuzzleCodeScreen(Screen):
    """Shows the puzzle code of one position."""

    title = "Share a Puzzle"
    harmless = True

    def __init__(self, app: App, puzzle: Puzzle, back: ScreenFactory) -> None:
        super().__init__(app)
        self._code, self._back, bout = puzzle_code(puzzle), back, puzzle.state.bout
        assert bout is not None
        self._position = f"{dice_text(bout)} against {bout.foe.name}'s {bout.intent.name}"

    def body(self) -> Widget:
        about = Paragraphs(Role.STRONG(self._position), "", _ABOUT_PUZZLES, align="^")
        return Centre(about, "", code_rows("Puzzle code", self._code), width=76)

    def commands(self) -> Sequence[Command]:
        return [Command("Esc", "back", self._back, also="enter q r s")]

    def copyable(self) -> str:
        return f"Gauntlet puzzle: {self._position}. Solve it: dnd-arena race {self._code}"


def code_rows(label: str, code: str) -> Widget:
    """Shows a code in rows, or in plain mode on one line so that it can be pasted whole."""
    return GridOrPlain(Art(*code_lines(label, code)), Lines(f"{label}: {code}"))


def code_lines(label: str, code: str) -> list[Text]:
    """Returns the code split into rows of even length, with the label before the first."""
    size = -(-len(code) // -(-len(code) // _ROW))
    parts = [code[at : at + size] for at in range(0, len(code), size)]
    leads = [f"{label}: ", *[" " * (len(label) + 2)] * len(parts)]
    return [(Role.MUTED(lead), Role.KEY(part)) for lead, part in zip(leads, parts, strict=False)]


def end_text(result: Result) -> str:
    """Says how a run ended, such as `fell in bout 7`."""
    if result.fate == "retired":
        return f"retired after {plural(result.wins, 'win')}"
    return "won the title" if result.fate == "champion" else f"fell in bout {len(result.gate_hps)}"


def run_name(run: SharedRun) -> str:
    day, tier = day_of(run.course.seed), run.course.tier
    return str(day) if day and tier == 1 else f"tier {tier}"


def invitation(run: SharedRun, results: str = "") -> str:
    """Returns a line with the run's result and its code, to paste into a chat."""
    result = run.result
    told = f"{result.name} {end_text(result)}, with {result.score:,} points"
    return f"{results or f'Gauntlet, {run_name(run)}: {told}'}. Race it: dnd-arena race {run.code}"


def reply(own: SharedRun, rival: SharedRun) -> str:
    """Returns a line with both scores of a race and the player's code, to send back."""
    scores = ", ".join(f"{run.result.name} {run.result.score:,}" for run in (own, rival))
    again = " (not a first try)" * own.result.again
    return f"Gauntlet race{again}: {scores}. Compare: dnd-arena race {own.code}"


def standing_text(rival: Result, state: State) -> Text:
    """Says how the rival stood on reaching this gate. It gives nothing of the next bout away."""
    name, gate = clip(Role.SIDE_B(rival.name), 16), state.number - 1
    if gate >= len(rival.gate_hps):
        return name, f" {end_text(rival)}, with {rival.score:,} points", _lead(state, rival.score)
    came = name, f" came here with {rival.gate_hps[gate]} hp"
    if not (gate and rival.gate_scores):
        return came, "."
    score = rival.gate_scores[gate]
    return came, f" and {score:,} points", _lead(state, score)


def _lead(state: State, score: int) -> Text:
    if not (lead := state.score - score):
        return ". You are level."
    return ". ", Role.GOOD(f"You lead by {lead:,}.") if lead > 0 else Role.WARNING(
        f"You trail by {-lead:,}."
    )
