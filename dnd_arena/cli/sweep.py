"""`dnd-arena sweep`"""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from dnd_arena.cli.lab_options import (
    check_one_format,
    count_up_to,
    csv_option,
    plot_option,
    report_options,
    target_error_option,
    worker_options,
)
from dnd_arena.cli.lab_output import Printer, ProgressBar, print_csv, print_note
from dnd_arena.cli.options import json_option, matchup_options, seed_option
from dnd_arena.cli.output import print_json
from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import GivenSide
from dnd_arena.core.text import Role, plural, unstyled
from dnd_arena.core.user_bot import BOT_FIELD
from dnd_arena.lab.axes import Axis, parse_axes
from dnd_arena.lab.job import Job
from dnd_arena.lab.reports.odds import side_lines
from dnd_arena.lab.reports.simulation import missed_target
from dnd_arena.lab.reports.sweep import HeatLayout, difference_table, sweep_method, sweep_table
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.stopping import MAX_MATCHES, StoppingRule
from dnd_arena.lab.sweep import Sweep
from dnd_arena.lab.sweep_plots import write_plot
from dnd_arena.lab.tally import Tally


@click.command("sweep")
@matchup_options
@click.option(
    "--vary",
    metavar="FIELD=VALUES",
    multiple=True,
    help="Once or twice: 'a.weapon=*', b.level=1..20, a.hp=10..90:20 or a.armor=chainmail,+6/+2.",
)
@click.option(
    "-n",
    metavar="N",
    **count_up_to(MAX_MATCHES),
    help="Matches for each cell, if there are no exact odds: 100 by default in most modes.",
)
@target_error_option
@seed_option
@worker_options
@csv_option
@json_option
@plot_option
@report_options
def command(
    a: GivenSide,
    b: GivenSide,
    mode: str,
    variant: str | None,
    content: tuple[Path, ...],
    vary: tuple[str, ...],
    n: int | None,
    target_error: float | None,
    seed: str | None,
    jobs: int | None,
    cluster: str | None,
    as_csv: bool,
    as_json: bool,
    plot: Path | None,
    **style: Any,
) -> None:
    """Side A's chances as one or two fields vary.

    They are exact where the mode has exact odds, and simulated where it has not. Give one
    field just two values to see what the second gains over the first.
    """
    check_one_format(as_csv, as_json)
    job = Job.find(a, b, mode, variant, content)
    sweep = Sweep(job, tuple(map(_with_bots, parse_axes(job.find_mode(), vary))))
    sweep.check()
    if sweep.exact and (n or target_error):
        print_note("these odds are exact, so -n and --target-error are not used")
    series = Seed.given_or_drawn(seed)
    goal = StoppingRule.of(n, target_error, job.profile.default_matches_per_cell)
    printer = Printer(**style)
    progress = ProgressBar(printer, "cells")

    def show(so_far: Tally, count: int) -> None:
        matches = f"{so_far.n:,} of {plural(count, *job.profile.match_noun)}"
        progress.update(len(sweep.cells), sweep.size, matches)

    with progress, Runner(jobs, cluster) as runner:
        progress.update(0, sweep.size)
        for done in sweep.fill(runner, series, goal, show):
            progress.update(done, sweep.size)
    if sweep.cells:
        method = sweep_method(sweep, series)
        try:  # The plot comes first, since a closed pipe ends the command.
            if plot is not None:
                sides = map(unstyled, side_lines(sweep.heading_job()))
                write_plot(sweep, [f"{job.title}: {method}", *sides], plot)
        finally:
            if as_json:
                print_json(_summary(sweep, series, goal) | {"complete": progress.complete})
            elif as_csv:
                print_csv(sweep.flat_records())
                if not sweep.exact:
                    print_note(method)
            else:
                _report(printer, sweep, method)
            printer.warn(missed_target(goal, sweep.tallies), beside_data=as_json or as_csv)
    progress.finish(len(sweep.cells))


def _with_bots(axis: Axis) -> Axis:
    """Loads each FILE.py:FUNCTION among the values of `bot`. Only the command line may name one."""
    if axis.field != BOT_FIELD:
        return axis
    from dnd_arena.scripting.bots import FileBot

    values = (FileBot.load(value) if ".py" in value.lower() else value for value in axis.values)
    return replace(axis, values=tuple(values))


def _summary(sweep: Sweep, series: Seed, goal: StoppingRule) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "vary": [{"field": axis.name, "values": [*map(str, axis.values)]} for axis in sweep.axes],
        "exact": sweep.exact,
        "seed": None if sweep.exact else series.text,
        "cells": list(sweep.records()),
    }
    if goal.error is not None:
        summary["target_met"] = all(map(goal.target_met, sweep.tallies))
    return summary


def _report(printer: Printer, sweep: Sweep, method: str) -> None:
    job = sweep.heading_job()
    printer.print_sides(job, method, side_lines(job))
    if len(sweep.axes) == 1:
        printer.print(*sweep_table(sweep))
        return
    down, across = sweep.axes
    layout, rows = HeatLayout(sweep, printer.width), sweep.rows()
    for columns in layout.bands():
        printer.print((layout.label(""), " ", Role.MUTED(across.name)), layout.heading(columns))
        for value, row in zip(down.values, rows, strict=True):
            cells = [(layout.padded(layout.number(row[x])), row[x]) for x in columns]
            printer.print_heat(layout.label(value), cells)
        printer.print("")
    if layout.numbered:
        printer.print(*layout.legend(), "")
    chance = sweep.base.profile.chance_label
    ends = " Only never and always show as 0 and 100." if sweep.exact else ""
    printer.say(Role.MUTED(f"{chance}, in percent.{ends}"))
    if differences := difference_table(sweep):
        printer.print("", *differences)
