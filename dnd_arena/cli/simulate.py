"""`dnd-arena simulate`"""

from collections import deque
from pathlib import Path

import click

from dnd_arena.cli.options import json_option, matchup_options, one_of, seed_option
from dnd_arena.cli.output import print_json
from dnd_arena.core.dice import Seed
from dnd_arena.core.files import read_toml
from dnd_arena.lab.engines import ENGINES
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import Goal, simulate
from dnd_arena.storage.lookup import find_matchup


@click.command("simulate")
@matchup_options
@click.option("-n", type=click.IntRange(1), default=1000)
@seed_option
@click.option("--jobs", type=click.IntRange(1))
@click.option("--engine", default="auto", **one_of("engine", ENGINES))
@json_option
def command(
    a: str | None,
    b: str | None,
    mode: str,
    variant: str | None,
    units: Path | None,
    n: int,
    seed: str | None,
    jobs: int | None,
    engine: str,
    as_json: bool,
) -> None:
    """Play many matches between sides A and B, and sum them up."""
    job = Job.of(find_matchup(a, b, mode, variant, units), read_toml(units) if units else None)
    series = Seed.given_or_drawn(seed)
    with Runner(jobs) as runner:
        (tally,) = deque(simulate(job, series, Goal(n), runner, engine), maxlen=1)
    odds = tally.odds
    result = {"win": odds.win, "loss": odds.loss, "draw": odds.draw, "n": tally.n}
    summary = result | {"interval": tally.interval, "rounds": tally.mean_rounds}
    if as_json:
        print_json(summary | {"seed": series.text})
    else:
        print(summary, series.text)
