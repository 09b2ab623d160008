"""Starting a run, the daily one included, and finding those in progress."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import msgspec

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.seeds import Fallen, seed_with_past
from dnd_arena.modes.gauntlet.rules.setup import Content, Setup
from dnd_arena.modes.gauntlet.saved import (
    DAYS_TRIED,
    RUN_CHOICES,
    FinishedRun,
    RunChoices,
    RunContext,
    Standing,
)
from dnd_arena.modes.gauntlet.saved_runs import finished_runs, highest_tier, ranked_runs, settle_run
from dnd_arena.modes.gauntlet.sides import Side, make_setup
from dnd_arena.storage.matches import MatchListing, SavedMatch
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
    mode, choices = app.mode(MODE.name), run_choices(app)
    standing: Standing = "seeded" if app.seed else "custom" if mode.has_user_content else "ranked"

    def write(drawn: Seed) -> SavedMatch:
        for other in others:
            _retire(app, other)
        seed = _with_past(drawn, _past_of(app, standing), mode.content)
        setup = _setup(mode.content, choices.name, choices.tier, seed)
        return app.store.matches.add(
            mode.new_match(setup, seed), RunContext((None, None), standing)
        )

    def start() -> Screen:
        seed = app.seed_for(MODE.name)
        return open_session(app, app.store.transaction(partial(write, seed)), back)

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
    setup = _setup(MODE.content, run_choices(app).name, 1, seed)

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


def _setup(content: Content, name: str | None, tier: int, seed: Seed) -> Setup:
    return make_setup(content, Side(tier=tier, name=name), seed)


def _with_past(seed: Seed, past: list[FinishedRun], content: Content) -> Seed:
    if not past:
        return seed
    dead = [Fallen(run.name, run.weapon, run.bout, run.foe) for run in past if run.fate == "dead"]
    fallen = seed.keyed("ghost").choice(dead[-_RECENT_DEAD:]) if dead else None
    return seed_with_past(content, seed, past[-1].deeds.bosses, fallen)
