"""`dnd-arena sweep`"""

import sys
from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.lab_options import (
    check_one_format,
    count_up_to,
    csv_option,
    plot_option,
    report_options,
    target_error_option,
    worker_options,
)
from dnd_arena.cli.lab_output import Printer, ProgressBar, print_csv
from dnd_arena.cli.options import json_option, matchup_options, seed_option
from dnd_arena.cli.output import print_json
from dnd_arena.core.dice import Seed
from dnd_arena.core.text import Role, plural, unstyled
from dnd_arena.lab.axes import parse_axes
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import MAX_MATCHES, StoppingRule
from dnd_arena.lab.sweep import Sweep, whole_percent
from dnd_arena.lab.sweep_plots import write_plot
from dnd_arena.reports.odds import side_lines
from dnd_arena.reports.sweep import HeatLayout, sweep_table

DEFAULT_MATCHES = 100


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
    help=f"Matches for each cell, in a mode with no exact odds: {DEFAULT_MATCHES} by default.",
)
@target_error_option
@seed_option
@worker_options
@csv_option
@json_option
@plot_option
@report_options
def command(
    a: str | None,
    b: str | None,
    mode: str,
    variant: str | None,
    units: Path | None,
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
    **look: Any,
) -> None:
    """Side A's chances as one or two fields vary.

    They are exact where the mode has exact odds, and simulated where it has not.
    """
    check_one_format(as_csv, as_json)
    job = Job.find(a, b, mode, variant, units, content)
    sweep = Sweep(job, parse_axes(job.descriptor(), vary))
    sweep.check()
    series, goal = Seed.given_or_drawn(seed), StoppingRule.of(n, target_error, DEFAULT_MATCHES)
    printer = Printer(**look)
    with ProgressBar(printer, "cells") as watch, Runner(jobs, cluster) as runner:
        watch.update(0, sweep.size)
        for done in sweep.fill(runner, series, goal):
            watch.update(done, sweep.size)
    if sweep.cells:
        method = _method(sweep, series)
        if as_json:
            print_json(_summary(sweep, series) | {"complete": watch.complete})
        elif as_csv:
            print_csv(sweep.flat_records())
            if not sweep.exact:
                print(f"dnd-arena: {method}", file=sys.stderr)
        else:
            _report(printer, sweep, method)
        if plot is not None:
            sides = map(unstyled, side_lines(sweep.shown()))
            write_plot(sweep, [f"{job.title}: {method}", *sides], plot)
    watch.finish(len(sweep.cells))


def _method(sweep: Sweep, series: Seed) -> str:
    tallies = [cell.tally for cell in sweep.cells if cell.tally is not None]
    if not tallies:
        return "exact odds"
    most = max(tally.n for tally in tallies)
    bound = "" if all(tally.n == most for tally in tallies) else "up to "
    error = max(tally.error for tally in tallies)
    return (
        f"{bound}{plural(most, 'match', 'matches')} a cell from seed {series.text}; "
        f"95% intervals reach up to {100 * error:.2g} points either way"
    )


def _summary(sweep: Sweep, series: Seed) -> dict[str, Any]:
    return {
        "vary": [{"field": axis.name, "values": axis.values} for axis in sweep.axes],
        "exact": sweep.exact,
        "seed": None if sweep.exact else series.text,
        "cells": list(sweep.records()),
    }


def _report(printer: Printer, sweep: Sweep, method: str) -> None:
    printer.print_sides(sweep.shown(), method)
    if len(sweep.axes) == 1:
        printer.print(*sweep_table(sweep))
        return
    down, across = sweep.axes
    layout, rows = HeatLayout(sweep, printer.width), sweep.rows()
    for columns in layout.bands():
        printer.print((layout.label(""), " ", Role.MUTED(across.name)), layout.heading(columns))
        for value, row in zip(down.values, rows, strict=True):
            cells = [(layout.padded(whole_percent(row[x])), row[x]) for x in columns]
            printer.print_heat(layout.label(value), cells)
        printer.print("")
    if layout.numbered:
        printer.print(*layout.legend(), "")
    printer.say(
        Role.MUTED("A's chance to win, in percent. Only never and always show as 0 and 100.")
    )
