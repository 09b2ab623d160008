"""Starting a run, the daily one included, and finding those in progress."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import msgspec

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.rulesets.gauntlet.foes import ACTS
from dnd_arena.rulesets.gauntlet.ghosts import ghost_of
from dnd_arena.rulesets.gauntlet.mode import MODE
from dnd_arena.rulesets.gauntlet.setup import Content, Ghost, Setup
from dnd_arena.rulesets.gauntlet.sides import drawn_name
from dnd_arena.storage.matches import MatchListing, SavedMatch
from dnd_arena.storage.runs import finished_runs, highest_tier, ranked_runs, settle_run
from dnd_arena.storage.saved.gauntlet import (
    DAYS_TRIED,
    RUN_CHOICES,
    FinishedRun,
    RunChoices,
    RunContext,
    Standing,
)
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.match.opening import open_session
from dnd_arena.ui.screen import Screen, ScreenFactory

_RECENT_DEAD = 5  # a run's ghost is one of this many latest dead
_DAYS_REMEMBERED = 30


class RunInProgress(NamedTuple):
    listing: MatchListing
    context: RunContext

    @property
    def is_regular(self) -> bool:
        """Neither a daily run nor practice. Only one such run is in progress at a time."""
        return not self.context.day and self.context.standing != "practice"


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def runs_in_progress(app: App) -> list[RunInProgress]:
    """The latest first."""
    runs = []
    for listing in app.store.matches.unfinished(MODE.name):
        with suppress(InputError, msgspec.DecodeError):  # a damaged one blocks no new run
            context = app.store.matches.preview(listing.id).context_json
            runs.append(RunInProgress(listing, msgspec.json.decode(context, type=RunContext)))
    return runs


def continue_run(app: App, run: RunInProgress, back: ScreenFactory) -> Screen:
    return open_session(app, app.store.matches.load(run.listing.id), back)


def run_choices(app: App) -> RunChoices:
    choices = app.store.notes.get(RUN_CHOICES) or RunChoices()
    return RunChoices(choices.name, min(max(choices.tier, 1), highest_tier(app.store)))


def start_run(app: App, back: ScreenFactory) -> Screen:
    """A new run. It asks first if that ends one in progress."""
    others = [run for run in runs_in_progress(app) if run.is_regular]
    mode, seed, choices = app.mode(MODE.name), app.new_seed(), run_choices(app)
    standing: Standing = "seeded" if app.seed else "custom" if mode.has_user_content else "ranked"

    def write() -> SavedMatch:
        for other in others:
            _retire(app, other)
        past = _past_of(app, standing)
        name, ghost = _name(choices, mode.content, seed), _ghost(past, mode.content, seed)
        bosses = past[-1].deeds.bosses[:ACTS] if past else ()
        setup = Setup(name, choices.tier, mode.content, ghost, bosses)
        return app.store.matches.add(
            mode.new_match(setup, seed), RunContext((None, None), standing)
        )

    def start() -> Screen:
        return open_session(app, app.store.transaction(write), back)

    if not others:
        return start()
    kind = "ranked run" if others[0].context.standing == "ranked" else "run"
    progress = others[0].listing.progress
    question = f"A {kind} is in progress ({progress}). Give it up, and start anew?"
    return Confirm(app, "New Run", question, start, back)


def start_daily(app: App, day: str, back: ScreenFactory) -> Screen:
    """The day's run, where it was left or from its start. It ignores the user's content."""
    if run := next((run for run in runs_in_progress(app) if run.context.day == day), None):
        return continue_run(app, run, back)
    seed = Seed.of(f"daily {day}")
    setup = Setup(_name(run_choices(app), MODE.content, seed), 1, MODE.content)

    def write() -> SavedMatch:
        tried = app.store.notes.get(DAYS_TRIED) or []
        app.store.notes.put(DAYS_TRIED, sorted({*tried, day})[-_DAYS_REMEMBERED:])
        context = RunContext((None, None), "again" if day in tried else "ranked", day)
        return app.store.matches.add(MODE.new_match(setup, seed), context)

    return open_session(app, app.store.transaction(write), back)


def _past_of(app: App, standing: Standing) -> list[FinishedRun]:
    """The runs whose dead and whose beaten bosses shape a new one."""
    if standing == "seeded":  # a given seed is the same for all
        return []
    return ranked_runs(app.store) if standing == "ranked" else finished_runs(app.store)


def _retire(app: App, run: RunInProgress) -> None:
    with suppress(InputError):  # it is damaged, or another game has just ended it
        saved = app.store.matches.load(run.listing.id)
        saved.match.concede(0)
        app.store.matches.update(saved, partial(settle_run, app.store))


def _name(choices: RunChoices, content: Content, seed: Seed) -> str:
    return choices.name or drawn_name(content, seed.keyed("name"))


def _ghost(past: list[FinishedRun], content: Content, seed: Seed) -> Ghost | None:
    dead = [run for run in past if run.fate == "dead"][-_RECENT_DEAD:]
    if not dead:
        return None
    run = seed.keyed("ghost").choice(dead)
    return ghost_of(content, run.name, run.weapon, run.bout, run.foe or "the Gauntlet")
