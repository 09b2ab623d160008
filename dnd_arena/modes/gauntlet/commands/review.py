"""The command `dnd-arena review`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.lab_options import report_options
from dnd_arena.cli.options import FILE_PATH, json_option
from dnd_arena.cli.output import Printer, print_json, print_note
from dnd_arena.core.errors import InputError
from dnd_arena.core.files import shown_path
from dnd_arena.core.progress import progress_lines, report_progress
from dnd_arena.modes import match_from_file
from dnd_arena.modes.gauntlet.hindsight import JudgedOffer, offers_in_steps
from dnd_arena.modes.gauntlet.report import HINDSIGHT, offer_lines, run_report, why
from dnd_arena.modes.gauntlet.review import (
    NOTICEABLE,
    BoutReview,
    RunSteps,
    accuracy,
    finished_bouts,
    review_in_steps,
)
from dnd_arena.modes.gauntlet.rules.state import State


@click.command("review")
@click.argument("file", type=FILE_PATH)
@json_option
@report_options
@progress_lines(print_note)
def command(file: Path, as_json: bool, **style: Any) -> None:
    """A Gauntlet record's luck and mistakes, bout by bout.

    Export a record from Replays, or write one with: fight --mode gauntlet --save FILE
    """
    match = match_from_file(file)
    if not isinstance(match.state, State):
        mode = match.rules.name
        raise InputError(f"{shown_path(file)} is a record of {mode}; review takes a Gauntlet run")
    reviews = list(_reviews(match.steps))
    # While a run goes on, its wares are still for sale, and their worth would be a forecast.
    offers = _judge_offers(match.steps) if match.outcome else ()
    if as_json:
        bouts, choices = list(map(_as_json, reviews)), [each._asdict() for each in offers]
        print_json({"bouts": bouts, "accuracy": accuracy(reviews), "offers": choices})
    else:
        lines = run_report(reviews) if reviews else ["It has no finished bout."]
        Printer(**style).print(*lines, *["", HINDSIGHT] * bool(offers), *offer_lines(offers))


def _judge_offers(steps: RunSteps) -> tuple[JudgedOffer, ...]:
    offers: tuple[JudgedOffer, ...] = ()
    for so_far in offers_in_steps(steps):
        offers = so_far or offers
        report_progress(
            offers[-1].bout - 1 if offers else 0, steps[-1].state.number, "gates judged"
        )
    return offers


def _reviews(steps: RunSteps) -> Iterator[BoutReview]:
    spans = finished_bouts(steps)
    for done, span in enumerate(spans):
        for review in review_in_steps(steps, span):
            report_progress(done, len(spans), "bouts reviewed")
            if review is not None:
                yield review


def _as_json(review: BoutReview) -> dict[str, object]:
    return {
        "foe": review.start.foe.name,
        "expected": review.expected,
        "luck": review.luck,
        "mistakes": review.mistakes,
        "result": review.result,
        "decisions": [
            {"step": each.step, "action": each.action, "best": each.best, "cost": each.cost}
            | ({"best_line": each.best_line, "why": why(each)} if each.cost >= NOTICEABLE else {})
            for each in review.choices
        ],
    }
