"""`dnd-arena simulate`"""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from dnd_arena.cli.lab_options import (
    count_up_to,
    report_options,
    target_error_option,
    worker_options,
)
from dnd_arena.cli.lab_output import Printer, ProgressBar
from dnd_arena.cli.options import json_option, matchup_options, one_of, seed_option
from dnd_arena.cli.output import print_json
from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.text import Role, percent, plural
from dnd_arena.lab.engines import ENGINES, match_seed
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import MAX_MATCHES, StoppingRule, simulate
from dnd_arena.lab.tally import NotableMatch, Tally, wilson
from dnd_arena.reports.odds import outcome_rows, span_of
from dnd_arena.rulesets import get_mode

DEFAULT_MATCHES = 1000


@click.command("simulate")
@matchup_options
@click.option(
    "-n",
    metavar="N",
    **count_up_to(MAX_MATCHES),
    help=f"How many matches: {DEFAULT_MATCHES:,} by default. With --target-error, the most.",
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
@json_option
@report_options
def command(
    a: str | None,
    b: str | None,
    mode: str,
    variant: str | None,
    units: Path | None,
    content: tuple[Path, ...],
    n: int | None,
    target_error: float | None,
    seed: str | None,
    jobs: int | None,
    cluster: str | None,
    engine: str,
    as_json: bool,
    **look: Any,
) -> None:
    """Play many matches between sides A and B, and sum them up.

    A seed gives the same result with any engine and any number of workers. Ctrl-C prints the
    result so far.
    """
    job = Job.find(a, b, mode, variant, units, content)
    matchup, series = job.matchup(), Seed.given_or_drawn(seed)
    goal = StoppingRule.of(n, target_error, DEFAULT_MATCHES)
    printer, tally = Printer(**look), Tally()
    with ProgressBar(printer, "matches") as watch, Runner(jobs, cluster) as runner:
        for tally in simulate(job, series, goal, runner, engine):
            watch.update(tally.n, goal.expected(tally), f"A {percent(tally.odds.win)}")
    if tally.n:
        notable = {
            name: _notable(match, matchup, series)
            for name, match in (("longest", tally.longest), ("closest", tally.closest))
            if match is not None
        }
        if as_json:
            print_json(_summary(tally, series) | notable | {"complete": watch.complete})
        else:
            _report(printer, job, tally, series, notable)
    watch.finish(tally.n)


def _notable(match: NotableMatch, matchup: Matchup, series: Seed) -> dict[str, Any]:
    seed = match_seed(series, match.place)
    return {
        "seed": seed.text,
        "winner": match.winner,
        "rounds": match.rounds,
        "margin": match.margin,
        "command": matchup.command(seed),
    }


def _summary(tally: Tally, series: Seed) -> dict[str, Any]:
    return asdict(tally.odds) | {
        "n": tally.n,
        "interval": tally.interval,
        "rounds": tally.mean_rounds,
        "rounds_interval": tally.rounds_interval,
        "seed": series.text,
    }


def _report(
    printer: Printer, job: Job, tally: Tally, series: Seed, notable: dict[str, dict[str, Any]]
) -> None:
    matches = plural(tally.n, "match", "matches")
    printer.print_sides(job, f"{matches} from seed {series.text}, with 95% intervals")
    counts = (tally.wins, tally.losses, tally.draws)
    printer.print(*outcome_rows(tally.odds, [span_of(wilson(count, tally.n)) for count in counts]))
    spread = " ({:,.2f} to {:,.2f})".format(*ends) if (ends := tally.rounds_interval) else ""
    word = get_mode(job.mode).round_word
    printer.print((f"Mean {word}s: ", Role.STRONG(f"{tally.mean_rounds:,.2f}"), spread), "")
    for name, match in notable.items():
        ending = "a draw"
        if match["winner"] is not None:
            ending = f"won by {'AB'[match['winner']]} with {plural(match['margin'], 'hit point')}"
        story = f"{plural(match['rounds'], word)}, {ending}"
        printer.print((Role.STRONG(f"{name.title()}: "), story), f"  {match['command']}")
