"""Starts a run, a daily run or a race, and finds those in progress."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role
from dnd_arena.modes.gauntlet.challenges.runs import SharedRun
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.seeds import Fallen, daily_seed, day_of, seed_with_past
from dnd_arena.modes.gauntlet.rules.setup import Content, Setup
from dnd_arena.modes.gauntlet.saved import (
    DAYS_TRIED,
    RUN_CHOICES,
    FinishedRun,
    RunChoices,
    RunContext,
    Standing,
)
from dnd_arena.modes.gauntlet.saved_races import has_played, has_seen_dice
from dnd_arena.modes.gauntlet.saved_runs import finished_runs, highest_tier, ranked_runs, settle_run
from dnd_arena.modes.gauntlet.sides import Side, drawn_name, make_setup
from dnd_arena.storage.matches import MatchListing, SavedMatch
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.match.opening import open_session
from dnd_arena.ui.screen import Screen, ScreenFactory

_RECENT_DEAD = 5  # a run's ghost is drawn from this many of the latest dead
_DAYS_REMEMBERED = 30
_RACE_GOES_ON = "You are racing today's run already, so that goes on."


class RunInProgress(NamedTuple):
    listing: MatchListing
    context: RunContext

    @property
    def is_regular(self) -> bool:
        """Whether this is not a daily run, a race or practice. Only one such run is in progress."""
        context = self.context
        return not (context.day or context.rival) and context.standing != "practice"


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def runs_in_progress(app: App) -> list[RunInProgress]:
    """Returns the unfinished runs, the latest first."""
    runs = []
    for listing in app.store.matches.unfinished(MODE.name):
        with suppress(InputError, msgspec.DecodeError):  # a damaged run must not block a new one
            context = app.store.matches.preview(listing.id).context_json
            runs.append(RunInProgress(listing, msgspec.json.decode(context, type=RunContext)))
    return runs


def continue_run(app: App, run: RunInProgress, back: ScreenFactory) -> Screen:
    return open_session(app, app.store.matches.load(run.listing.id), back)


def run_choices(app: App) -> RunChoices:
    choices = app.store.notes.get(RUN_CHOICES) or RunChoices()
    return RunChoices(choices.name, min(max(choices.tier, 1), highest_tier(app.store)))


def start_run(app: App, back: ScreenFactory) -> Screen:
    """Starts a new run, asking first if that would end one in progress."""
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
    """Opens the day's run, where it was left or from its start. It ignores the user's content."""
    if run := next((run for run in runs_in_progress(app) if run.context.day == day), None):
        return continue_run(app, run, back)
    seed = daily_seed(day)
    if race := next((run for run in _on_same_dice(app, seed) if run.context.rival), None):
        return continue_run(app, race, back).saying(Role.WARNING(_RACE_GOES_ON))
    setup = _setup(MODE.content, run_choices(app).name, 1, seed)

    def write() -> SavedMatch:
        tried, again = app.store.notes.get(DAYS_TRIED) or [], has_tried_daily(app, day)
        app.store.notes.put(DAYS_TRIED, sorted({*tried, day})[-_DAYS_REMEMBERED:])
        context = RunContext((None, None), "again" if again else "ranked", day)
        return app.store.matches.add(MODE.new_match(setup, seed), context)

    return open_session(app, app.store.transaction(write), back)


def has_tried_daily(app: App, day: str) -> bool:
    """Whether the day's one listed try has been used. Racing that day's run uses it too."""
    listed = day in (app.store.notes.get(DAYS_TRIED) or [])
    return listed or has_played(app.store, daily_seed(day))


def start_race(app: App, rival: SharedRun, setup: Setup, back: ScreenFactory) -> Screen:
    """Opens the rival's run, where it was left or from its start.

    Two runs with the same dice are never in progress, since one would be a rehearsal of the other.
    """
    seed, code = rival.course.seed, rival.code
    if run := next(_on_same_dice(app, seed), None):
        if run.context.rival != code:
            raise InputError(
                f"you have a run with the same dice in progress ({run.listing.progress}); "
                "finish it, and then give this code again"
            )
        return continue_run(app, run, back)
    dice = seed.keyed("name")
    name = run_choices(app).name or drawn_name(setup.content, dice, rival.result.name)

    def write() -> SavedMatch:
        standing: Standing = "again" if has_seen_dice(app.store, seed) else "race"
        context = RunContext((None, None), standing, rival=code)
        return app.store.matches.add(MODE.new_match(replace(setup, name=name), seed), context)

    def start() -> Screen:
        return open_session(app, app.store.transaction(write), back)

    day = max(str(day_of(seed) or ""), today())
    if seed.number != daily_seed(day).number or has_tried_daily(app, day):
        return start()
    question = (
        f"This is the daily run of {day}, and racing it spends your listed try. To keep that, "
        "play it from the menu first, and then give this code again to compare. Race it now?"
    )
    return Confirm(app, "Race", question, start, back)


def _on_same_dice(app: App, seed: Seed) -> Iterator[RunInProgress]:
    for run in runs_in_progress(app):
        with suppress(InputError):  # a damaged run must not block the others
            if app.store.matches.load(run.listing.id).match.live_seed.number == seed.number:
                yield run


def _past_of(app: App, standing: Standing) -> list[FinishedRun]:
    """Returns the finished runs from which a new run takes its ghost and its beaten bosses."""
    if standing == "seeded":  # a given seed must be the same run for everyone
        return []
    return ranked_runs(app.store) if standing == "ranked" else finished_runs(app.store)


def _retire(app: App, run: RunInProgress) -> None:
    with suppress(InputError):  # the run is damaged, or another game has just ended it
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
