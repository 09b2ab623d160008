"""The Gauntlet's Hall of Fame, and its list of races."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.manifest import HallLink
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.core.typeset import clip
from dnd_arena.modes.gauntlet.challenges.runs import read_run
from dnd_arena.modes.gauntlet.help import REVIEW
from dnd_arena.modes.gauntlet.report import accuracy_text
from dnd_arena.modes.gauntlet.saved import FinishedRun
from dnd_arena.modes.gauntlet.saved_races import Race, may_share, races
from dnd_arena.modes.gauntlet.saved_runs import hall_of_fame
from dnd_arena.modes.gauntlet.screens import sharing
from dnd_arena.modes.gauntlet.screens.mode_screens import play
from dnd_arena.modes.gauntlet.screens.receiving import open_finished_race
from dnd_arena.ui.app import App
from dnd_arena.ui.halls import Hall, HallOfFame, HallRow
from dnd_arena.ui.match.session import LocalSession
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.unranked import UNRANKED_HELP

_TREND_RUNS = 8
_VERDICTS = {"won": Role.GOOD, "drawn": Role.PLAIN, "lost": Role.BAD}
_HELP = (
    "# The Hall of Fame",
    "Runs are ranked by score. Choose one to see its recap, review it or watch it again.",
    UNRANKED_HELP,
    "Of a daily run, only the first try is listed.",
    *sharing.CHALLENGE_HELP,
    *REVIEW,
)


def open_hall(app: App, back: ScreenFactory) -> Screen:
    runs = hall_of_fame(app.store)
    hall = Hall(
        mode="gauntlet",
        title="Hall of Fame: The Gauntlet",
        header=("Name", "Rank", "School", "Tier", "End", "Score", "Accuracy"),
        align="<><><>>",
        when_empty="Every run that you finish will be listed here.",
        help=_HELP,
        games=runs,
        row=partial(_run_row, app),
        status=_accuracy_trend(runs),
        more_lists=[HallLink("v", "See your races", f"{__name__}:open_races")],
        about_rows=3,
    )
    return HallOfFame(app, back, hall)


def open_races(app: App, back: ScreenFactory) -> Screen:
    listed = races(app.store)
    tally = Counter(map(_verdict, listed))
    hall = Hall(
        mode="",
        title="Hall of Fame: Races",
        header=("Rival", "No.", "Run", "Result", "Your score", "Theirs"),
        align="<><<>>",
        when_empty="Your first try at each friend's code will be listed here.",
        help=sharing.CHALLENGE_HELP,
        games=listed,
        row=partial(_race_row, app),
        status=", ".join(f"{tally[word]} {word}" for word in _VERDICTS if tally[word]),
        about_rows=3,
    )
    return HallOfFame(app, back, hall)


def _verdict(race: Race) -> str:
    own, rival = race.own.result.score, race.rival.result.score
    return "won" if own > rival else "lost" if own < rival else "drawn"


def _race_row(app: App, race: Race) -> HallRow:
    own, rival, verdict = race.own.result, race.rival.result, _verdict(race)
    shared = may_share(app.store, race.own)
    scores = f"{own.score:,}", f"{rival.score:,}"
    ends = f"You {sharing.end_text(own)}, and {rival.name} {sharing.end_text(rival)}."
    return HallRow(
        clip(rival.name, 16),
        unranked="",
        cells=(sharing.run_name(race.rival), _VERDICTS[verdict](verdict), *scores),
        about=[ends, *(sharing.code_lines("To send back", race.own.code) if shared else ())],
        open=partial(open_finished_race, app, race),
        code=sharing.reply(race.own, race.rival) if shared else "",
    )


def _code_of(app: App, run: FinishedRun) -> tuple[Sequence[Text], str]:
    """Returns rows that show a run's code or say why it has none, and the text to copy."""
    if not run.code:
        return [Role.MUTED("A run of version 1 of the rules has no code.")], ""
    try:
        shared = read_run(run.code)
    except InputError as error:
        return [Role.MUTED(sentence(str(error)))], ""
    if not may_share(app.store, shared):
        return [Role.MUTED(sharing.UNSAVED)], ""
    return sharing.code_lines("Challenge code", run.code), sharing.invitation(shared)


def _accuracy_trend(runs: Sequence[FinishedRun]) -> Text:
    rated = sorted((run for run in runs if run.accuracy is not None), key=lambda run: run.match)
    shares = " ".join(accuracy_text(run.accuracy) for run in rated[-_TREND_RUNS:])
    return (Role.MUTED("Accuracy, up to the latest run: "), shares) if len(rated) > 1 else ""


def _run_row(app: App, run: FinishedRun) -> HallRow:
    end = Role.GOLD("Champion") if run.fate == "champion" else f"{run.fate}, bout {run.bout}"
    fate = {"champion": f"Beat {run.foe} for the title", "dead": f"Slain by {run.foe}"}
    daily = f" The daily run of {run.day}." if run.day else ""
    code_rows, to_copy = _code_of(app, run)
    return HallRow(
        clip(run.name, 16),
        unranked="" if run.standing == "ranked" else run.standing,
        cells=(run.school, str(run.tier), end, f"{run.score:,}", accuracy_text(run.accuracy)),
        about=[f"{fate.get(run.fate, 'Retired')}, with {run.weapon}.{daily}", *code_rows],
        code=to_copy,
        open=lambda back: play(app, LocalSession(app, app.store.matches.load(run.match)), back),
    )
