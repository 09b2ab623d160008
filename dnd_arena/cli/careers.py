"""`dnd-arena careers`"""

from typing import Any

import click

from dnd_arena.cli.lab_options import chance_within, count_up_to, report_options, worker_options
from dnd_arena.cli.lab_output import Printer, ProgressBar
from dnd_arena.cli.options import json_option, seed_option
from dnd_arena.cli.output import print_json
from dnd_arena.core.dice import Seed
from dnd_arena.core.text import Role, Text, percent, plural
from dnd_arena.lab.arena.careers import CareerStats, Policy, play_careers
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.stopping import MAX_MATCHES
from dnd_arena.lab.tally import wilson
from dnd_arena.reports.odds import span_of
from dnd_arena.reports.tables import bar, table
from dnd_arena.rulesets.arena.kernel import MAX_LEVEL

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
    **look: Any,
) -> None:
    """Play whole arena careers by a policy, and see who survives.

    Each buys the best gear that it can afford before every fight, and ends at death or as Champion.
    """
    policy, series = Policy(rolls, least_odds, capped_pay), Seed.given_or_drawn(seed)
    printer, census = Printer(**look), CareerStats()
    with ProgressBar(printer, "careers") as watch, Runner(jobs, cluster) as runner:
        for census in play_careers(policy, series, n, runner):
            watch.update(census.n, n, plural(census.entry[MAX_LEVEL], "Champion"))
    if census.n and as_json:
        print_json(_summary(census, policy, series) | {"complete": watch.complete})
    elif census.n:
        _report(printer, census, policy, series)
    watch.finish(census.n)


def _summary(census: CareerStats, policy: Policy, series: Seed) -> dict[str, Any]:
    levels = [
        {
            "level": level,
            "beat": census.entry[level] / census.n,
            "interval": wilson(census.entry[level], census.n),
            "fights": census.mean_fights(level),
            "killed": census.killed_by[level] / census.n,
            "reached": census.reached[level] / census.n,
        }
        for level in _LEVELS
    ]
    last = levels[-1]
    return {
        "n": census.n,
        "seed": series.text,
        "policy": policy,
        "first_fight": levels[0]["beat"],
        "champion": last["beat"],
        "interval": last["interval"],
        "fights": last["fights"],
        "median_fights": census.median_fights,
        "levels": levels,
    }


def _report(printer: Printer, census: CareerStats, policy: Policy, series: Seed) -> None:
    roll = "The first roll" if policy.rolls == 1 else f"The best of {policy.rolls:,} rolls"
    odds = f" with odds of {100 * policy.least_odds:g}%" if policy.least_odds else ""
    pay = "; capped pay" if policy.capped_pay else ""
    printer.say(
        (Role.TITLE("Arena"), f": {plural(census.n, 'career')} from seed {series.text}"),
        f"{roll}; the highest open level{odds}{pay}",
        "",
    )
    shown = [n for n in _LEVELS if n == 1 or census.entry[n - 1] or census.reached[n]]
    header = ("Level", "Beat it", "", "Mean fights", "Killed by it", "Own level reached")
    printer.print(*table([_row(census, level) for level in shown], header, ">><>>>"), "")
    for label, level in (("Won the first fight", 1), ("Became Champion", MAX_LEVEL)):
        share = Role.STRONG(percent(census.entry[level] / census.n))
        interval = span_of(wilson(census.entry[level], census.n))
        printer.print((f"{label}: ", share, f" (95% interval {interval})"))
    if fights := census.mean_fights(MAX_LEVEL):
        median, mean = (Role.STRONG(f"{n:,.0f}") for n in (census.median_fights, fights))
        printer.print(("Fights to become Champion: median ", median, ", mean ", mean))


def _row(census: CareerStats, level: int) -> tuple[Text, ...]:
    fights = census.mean_fights(level)
    return (
        str(level),
        Role.STRONG(percent(census.entry[level] / census.n)),
        bar(census.entry[level], census.n, 16, Role.SIDE_A),
        "" if fights is None else f"{fights:,.1f}",
        percent(census.killed_by[level] / census.n),
        percent(census.reached[level] / census.n),
    )
