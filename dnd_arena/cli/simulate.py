"""`dnd-arena simulate`"""

from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.lab_options import (
    check_one_format,
    count_up_to,
    csv_option,
    report_options,
    target_error_option,
    worker_options,
)
from dnd_arena.cli.lab_output import Printer, ProgressBar, print_csv
from dnd_arena.cli.options import json_option, matchup_options, one_of, seed_option
from dnd_arena.cli.output import print_json
from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import GivenSide
from dnd_arena.core.text import percent
from dnd_arena.lab.engines import ENGINES
from dnd_arena.lab.job import Job
from dnd_arena.lab.reports.odds import sides_as_used
from dnd_arena.lab.reports.simulation import missed_target, simulation_method, simulation_report
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import simulate
from dnd_arena.lab.stopping import MAX_MATCHES, StoppingRule
from dnd_arena.lab.summary import csv_row, json_object, summarize
from dnd_arena.lab.tally import Tally


@click.command("simulate")
@matchup_options
@click.option(
    "-n",
    metavar="N",
    **count_up_to(MAX_MATCHES),
    help="How many matches: 1,000 by default in most modes. With --target-error, the most.",
)
@target_error_option
@seed_option
@worker_options
@click.option(
    "--engine",
    default="auto",
    **one_of("engine", ENGINES),
    help="auto takes numba for a large job, if it is installed and the mode can use it.",
)
@csv_option
@json_option
@report_options
def command(
    a: GivenSide,
    b: GivenSide,
    mode: str,
    variant: str | None,
    content: tuple[Path, ...],
    n: int | None,
    target_error: float | None,
    seed: str | None,
    jobs: int | None,
    cluster: str | None,
    engine: str,
    as_csv: bool,
    as_json: bool,
    **style: Any,
) -> None:
    """Play many matches between sides A and B, and sum them up.

    A seed gives the same result with any engine and any number of workers. Ctrl-C prints the
    result so far.
    """
    check_one_format(as_csv, as_json)
    job = Job.find(a, b, mode, variant, content)
    matchup, series = job.matchup(), Seed.given_or_drawn(seed)
    profile = job.profile
    goal = StoppingRule.of(n, target_error, profile.default_matches)
    printer, tally = Printer(**style), Tally()
    progress = ProgressBar(printer, profile.match_noun[1])

    def show(so_far: Tally, count: int) -> None:
        wins = f"{profile.outcome_labels[0]} {percent(so_far.odds.win)}" if so_far.n else ""
        progress.update(so_far.n, count, wins)

    with progress, Runner(jobs, cluster) as runner:
        for latest in simulate(job, series, goal, runner, engine, on_progress=show):
            tally = latest
    if tally.n:
        result = summarize(tally, matchup, series, goal.target_met(tally), progress.complete)
        if as_json:
            print_json(json_object(result))
        elif as_csv:
            print_csv([csv_row(result)])
        else:
            printer.print_sides(job, simulation_method(matchup.mode, result), sides_as_used(job))
            printer.print(*simulation_report(matchup.mode, tally, result))
        printer.warn(missed_target(goal, [tally]), beside_data=as_json or as_csv)
    progress.finish(tally.n)
