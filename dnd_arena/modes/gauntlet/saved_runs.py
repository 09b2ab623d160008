"""Saves and lists the Gauntlet's finished runs, which make up the Hall of Fame."""

from contextlib import suppress

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.challenges.runs import read_run, shared_run
from dnd_arena.modes.gauntlet.rules.deeds import deeds_of
from dnd_arena.modes.gauntlet.rules.foes import TIERS
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.modes.gauntlet.saved import FINISHED_RUNS, FinishedRun, RunContext
from dnd_arena.modes.gauntlet.saved_races import Race, list_race
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.store import Store


def finished_runs(store: Store) -> list[FinishedRun]:
    """Returns every finished run, the oldest first."""
    return sorted(store.creations.all(FINISHED_RUNS).values(), key=lambda run: run.match)


def ranked_runs(store: Store) -> list[FinishedRun]:
    """Returns the ranked runs, which count for laurels, in the order in which they ended."""
    ranked = (run for run in finished_runs(store) if run.standing == "ranked")
    return sorted(ranked, key=lambda run: run.ended)


def hall_of_fame(store: Store) -> list[FinishedRun]:
    """Returns the finished runs by score, highest first, with the unranked ones last."""
    return sorted(finished_runs(store), key=lambda run: (run.standing != "ranked", -run.score))


def highest_tier(store: Store) -> int:
    titles = (run for run in ranked_runs(store) if run.fate == "champion")
    return min(max((run.tier for run in titles), default=0) + 1, TIERS)


def settle_run(store: Store, saved: SavedMatch) -> RunContext:
    """Enters a run that has just ended in the Hall of Fame or the races, if it belongs there."""
    context, state = saved.context(RunContext), saved.match.state
    assert isinstance(state, State)
    if context.rival:
        if context.standing == "race":
            list_race(store, Race(saved.id, shared_run(saved.match), read_run(context.rival)))
    elif context.standing not in ("again", "practice") and state.phase != "enlisting":
        last = state.bout.foe if state.bout else state.history[-1].foe if state.history else None
        run = FinishedRun(
            saved.id,
            state.setup.name,
            state.gladiator.school.name,
            state.gladiator.weapon.name,
            state.setup.tier,
            state.fate,
            state.number,
            last.name if last else None,
            state.score,
            context.standing,
            context.day,
            deeds=deeds_of(state, saved.match.events),
            ended=1 + max((each.ended for each in finished_runs(store)), default=0),
            code=_code_of(saved),
        )
        store.creations.put(FINISHED_RUNS, str(saved.id), run)
    return context


def _code_of(saved: SavedMatch) -> str:
    with suppress(InputError):
        return shared_run(saved.match).code
    return ""


def save_accuracy(store: Store, run: FinishedRun, accuracy: float | None) -> FinishedRun:
    rated = replace(run, accuracy=accuracy)
    if rated != run:
        store.creations.put(FINISHED_RUNS, str(run.match), rated)
    return rated
