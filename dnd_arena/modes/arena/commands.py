"""The `dnd-arena careers` command, with its report and its plot."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.lab_options import (
    chance_within,
    check_one_format,
    count_up_to,
    csv_option,
    plot_option,
    report_options,
    worker_options,
)
from dnd_arena.cli.options import json_option, seed_option
from dnd_arena.cli.output import Printer, ProgressBar, print_csv, print_json
from dnd_arena.core.chances import interval_text
from dnd_arena.core.dice import Seed
from dnd_arena.core.tables import bar, table
from dnd_arena.core.text import Role, Text, percent, plural
from dnd_arena.lab.plots import COLOURS, as_percent, plot_to_file
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.tally import MAX_MATCHES, wilson
from dnd_arena.modes.arena.lab.careers import CareerStats, LevelStats, Policy, play_careers
from dnd_arena.modes.arena.rules.kernel import MAX_LEVEL


def plot_careers(levels: Sequence[LevelStats], caption: Sequence[str], path: Path) -> None:
    numbers = [row.level for row in levels]
    with plot_to_file(path, "How far arena careers get", caption) as figure:
        axes = figure.subplots()
        lows, highs = zip(*(row.interval for row in levels), strict=True)
        blue, red = COLOURS[:2]
        axes.plot(numbers, [row.beat for row in levels], "o-", color=blue, label="Beat it")
        axes.fill_between(numbers, lows, highs, color=blue, alpha=0.15, lw=0, label="95% interval")
        axes.bar(numbers, [row.killed for row in levels], color=red, label="Killed by it")
        axes.set(xlabel="Opponent's level", ylabel="Share of careers", xticks=numbers)
        axes.set_ylim(0, 1.02)
        axes.yaxis.set_major_formatter(as_percent)
        axes.grid(axis="y")
        figure.legend(loc="outside lower center", ncols=3, frameon=False)


MAX_ROLLS = 10_000
_LEVELS = range(1, MAX_LEVEL + 1)


@click.command("careers")
@click.option(
    "-n", metavar="N", default="200", **count_up_to(MAX_MATCHES), help="How many: 200 by default."
)
@click.option(
    "--rolls",
    metavar="R",
    default="20",
    **count_up_to(MAX_ROLLS),
    help="Keep the best of this many stat rolls: 20 by default.",
)
@click.option(
    "--least-odds",
    metavar="P",
    default="97%",
    **chance_within(0, 1),
    help="Fight the highest open level with at least these odds: 97% by default.",
)
@click.option("--capped-pay", is_flag=True, help="Higher levels pay no more than one's own.")
@seed_option
@worker_options
@json_option
@csv_option
@plot_option
@report_options
def command(
    n: int,
    rolls: int,
    least_odds: float,
    capped_pay: bool,
    seed: str | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    as_csv: bool,
    plot: Path | None,
    **style: Any,
) -> None:
    """Play whole arena careers by a policy, and see who survives.

    Each buys the best gear that it can afford before every fight, and ends at death or as Champion.
    """
    check_one_format(as_csv, as_json)
    policy, series = Policy(rolls, least_odds, capped_pay), Seed.given_or_drawn(seed)
    printer, stats = Printer(**style), CareerStats()
    with ProgressBar(printer, "careers") as progress, Runner(jobs, cluster) as runner:
        for stats in play_careers(policy, series, n, runner):
            progress.update(stats.n, n, plural(stats.beat[MAX_LEVEL], "Champion"))
    if stats.n and plot:  # first, since a closed pipe ends the command
        caption = _series_text(stats, series), _policy_text(policy)
        plot_careers(stats.by_level(), caption, plot)
    if stats.n and as_json:
        print_json(_careers_json(stats, policy, series) | {"complete": progress.complete})
    elif stats.n and as_csv:
        print_csv([_csv_row(row) for row in stats.by_level()])
    elif stats.n:
        _print_report(printer, stats, policy, series)
    progress.finish(stats.n)


def _careers_json(stats: CareerStats, policy: Policy, series: Seed) -> dict[str, Any]:
    levels = stats.by_level()
    last = levels[-1]
    return {
        "n": stats.n,
        "seed": series.text,
        "policy": policy,
        "first_fight": levels[0].beat,
        "champion": last.beat,
        "interval": last.interval,
        "fights": last.fights,
        "median_fights": stats.median_fights,
        "levels": levels,
    }


def _csv_row(row: LevelStats) -> dict[str, object]:
    low, high = row.interval
    return {
        "level": row.level,
        "beat": row.beat,
        "low": low,
        "high": high,
        "fights": row.fights,
        "killed": row.killed,
        "reached": row.reached,
    }


def _series_text(stats: CareerStats, series: Seed) -> str:
    return f"{plural(stats.n, 'career')} from seed {series.text}"


def _policy_text(policy: Policy) -> str:
    roll = "The first roll" if policy.rolls == 1 else f"The best of {policy.rolls:,} rolls"
    odds = f" with odds of {100 * policy.least_odds:g}%" if policy.least_odds else ""
    pay = "; capped pay" if policy.capped_pay else ""
    return f"{roll}; the highest open level{odds}{pay}"


def _print_report(printer: Printer, stats: CareerStats, policy: Policy, series: Seed) -> None:
    printer.say((Role.TITLE("Arena"), f": {_series_text(stats, series)}"), _policy_text(policy), "")
    shown = [n for n in _LEVELS if n == 1 or stats.beat[n - 1] or stats.reached[n]]
    header = ("Level", "Beat it", "", "Mean fights", "Killed by it", "Own level reached")
    printer.print(*table([_level_row(stats, level) for level in shown], header, ">><>>>"), "")
    for label, level in (("Won the first fight", 1), ("Became Champion", MAX_LEVEL)):
        share = Role.STRONG(percent(stats.beat[level] / stats.n))
        interval = interval_text(wilson(stats.beat[level], stats.n))
        printer.print((f"{label}: ", share, f" (95% interval {interval})"))
    if fights := stats.mean_fights(MAX_LEVEL):
        median, mean = (Role.STRONG(f"{n:,.0f}") for n in (stats.median_fights, fights))
        printer.print(("Fights to become Champion: median ", median, ", mean ", mean))


def _level_row(stats: CareerStats, level: int) -> tuple[Text, ...]:
    fights = stats.mean_fights(level)
    return (
        str(level),
        Role.STRONG(percent(stats.beat[level] / stats.n)),
        bar(stats.beat[level], stats.n, 16, Role.SIDE_A),
        "" if fights is None else f"{fights:,.1f}",
        percent(stats.killed_by[level] / stats.n),
        percent(stats.reached[level] / stats.n),
    )
