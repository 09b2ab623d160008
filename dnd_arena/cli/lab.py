"""The lab's commands: `odds`, `simulate` and `sweep`."""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict, replace

from dnd_arena.cli.lab_options import (
    check_one_format,
    count_up_to,
    csv_option,
    plot_option,
    report_options,
    target_error_option,
    worker_options,
)
from dnd_arena.cli.options import (
    MatchupArguments,
    json_option,
    matchup_options,
    one_of,
    seed_option,
)
from dnd_arena.cli.output import Printer, ProgressBar, print_csv, print_json, print_note
from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import BOT_FIELD
from dnd_arena.core.text import Role, percent, plural, unstyled
from dnd_arena.lab.job import Job
from dnd_arena.lab.parts import PartSweep, find_part_job, find_sweep, part_of
from dnd_arena.lab.reports.odds import (
    appendix_in_steps,
    missed_target,
    odds_method,
    odds_report,
    side_lines,
    sides_as_used,
    simulation_method,
    simulation_report,
)
from dnd_arena.lab.reports.parts import part_sides, part_sweep_table, write_part_plot
from dnd_arena.lab.reports.sweep import (
    HeatLayout,
    difference_table,
    sweep_method,
    sweep_sides,
    sweep_table,
)
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import ENGINES, csv_row, json_object, simulate, summarize
from dnd_arena.lab.sweep import Axis, Sweep, parse_axes
from dnd_arena.lab.sweep_plots import write_plot
from dnd_arena.lab.tally import MAX_MATCHES, StoppingRule, Tally
from dnd_arena.modes import get_mode


@click.command("odds")
@matchup_options
@json_option
@report_options
def odds_command(given: MatchupArguments, as_json: bool, **style: Any) -> None:
    """The exact chances of side A against side B.

    Also the rounds to expect, the winner's hit points and, in the arena, what each score, level
    and item is worth to A. Arena fields left out are averaged over, as in: odds me level=6

    In the Gauntlet it is one bout under best play, against the foe that B names. A has a school,
    or else hp, attack, ac, weapon, damage and stamina. It may add talents, charms and so on.
    """
    if part_odds := get_mode(given.mode).part_odds:
        job = find_part_job(*given)
        part = part_of(job)
        if as_json:
            print_json(part.odds())
        else:
            printer, report = Printer(**style), part.report()
            printer.print_sides(job, part_odds.method, part_sides(job, part))
            printer.print(*report)
        return
    job = Job.find(*given)
    matchup = job.matchup()
    odds, outlook = matchup.odds(), matchup.outlook()
    appendix = next(filter(None, appendix_in_steps(matchup)), None)
    if as_json:
        more = appendix.json if appendix else {}
        print_json(asdict(odds) | asdict(outlook) | more | {"sides": matchup.sides_as_used()})
        return
    printer = Printer(**style)
    printer.print_sides(job, odds_method(odds), sides_as_used(job))
    printer.print(*odds_report(odds, outlook))
    if appendix:
        printer.print("", *appendix.lines(odds.win, printer.width))


@click.command("simulate")
@matchup_options
@click.option("--campaign", metavar="NAME", help="Play this whole campaign as each match.")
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
def simulate_command(
    given: MatchupArguments,
    campaign: str | None,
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
    job = Job.find(*given).with_campaign(campaign)
    job.matchup()  # checks the sides before any work
    series, profile = Seed.given_or_drawn(seed), job.profile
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
        result = summarize(tally, job, series, goal.target_met(tally), progress.complete)
        if as_json:
            print_json(json_object(result))
        elif as_csv:
            print_csv([csv_row(result)])
        else:
            printer.print_sides(job, simulation_method(job, result), sides_as_used(job))
            printer.print(*simulation_report(job, tally, result))
        printer.warn(missed_target(goal, [tally]), beside_data=as_json or as_csv)
    progress.finish(tally.n)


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
def sweep_command(
    given: MatchupArguments,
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
    field just two values to see what the second gains over the first. A field may also be any
    number in the mode's content, by its key: MODE.KIND.NAME.hp=40,60.
    """
    check_one_format(as_csv, as_json)
    varied = [text.partition("=")[0] for text in vary]
    sweep = find_sweep(given, varied, lambda mode: tuple(map(_with_bots, parse_axes(mode, vary))))
    job = sweep.base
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
        method = (
            sweep.part_odds.method if isinstance(sweep, PartSweep) else sweep_method(sweep, series)
        )
        try:  # The plot comes first, since a closed pipe ends the command.
            if plot is not None:
                sides = map(unstyled, side_lines(sweep.heading_job()))
                caption = [f"{job.title}: {method}", *sides]
                if isinstance(sweep, PartSweep):
                    write_part_plot(sweep, caption, plot)
                else:
                    write_plot(sweep, caption, plot)
        finally:
            if as_json:
                print_json(_sweep_json(sweep, series, goal) | {"complete": progress.complete})
            elif as_csv:
                print_csv(sweep.flat_records())
                if not sweep.exact:
                    print_note(method)
            else:
                _print_sweep(printer, sweep, method)
            printer.warn(missed_target(goal, sweep.tallies), beside_data=as_json or as_csv)
    progress.finish(len(sweep.cells))


def _with_bots(axis: Axis) -> Axis:
    """Loads each FILE.py:FUNCTION among the values of `bot`. Only the command line may name one."""
    if axis.field != BOT_FIELD:
        return axis
    from dnd_arena.scripting.bots import FileBot

    values = (FileBot.load(value) if ".py" in value.lower() else value for value in axis.values)
    return replace(axis, values=tuple(values))


def _sweep_json(sweep: Sweep, series: Seed, goal: StoppingRule) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "vary": [{"field": axis.name, "values": [*map(str, axis.values)]} for axis in sweep.axes],
        "exact": sweep.exact,
        "seed": None if sweep.exact else series.text,
        "cells": [
            cell | {"sides": used}
            for cell, used in zip(sweep.records(), sweep.sides_as_used(), strict=True)
        ],
    }
    if goal.error is not None:
        summary["target_met"] = all(map(goal.target_met, sweep.tallies))
    return summary


def _print_sweep(printer: Printer, sweep: Sweep, method: str) -> None:
    printer.print_sides(sweep.base, method, sweep_sides(sweep))
    if isinstance(sweep, PartSweep):
        printer.print(*part_sweep_table(sweep, printer.width))
        return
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
