"""The `balance` command."""

from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.lab_options import count_up_to, plot_option, report_options, worker_options
from dnd_arena.cli.options import complete_names, content_option, json_option
from dnd_arena.cli.output import Printer, ProgressBar, print_json
from dnd_arena.core.dice import Seed
from dnd_arena.core.text import Role
from dnd_arena.lab.balance import MAX_SIZE, Balance, Plan, Study
from dnd_arena.lab.job import Job
from dnd_arena.lab.reports.balance import balance_json, balance_report, write_balance_plot
from dnd_arena.lab.runner import Runner
from dnd_arena.modes import manifests

_MODES = [name for name, manifest in manifests().items() if manifest.balance]


@click.command("balance")
@click.argument("mode", metavar="|".join(_MODES), shell_complete=complete_names(_MODES))
@content_option
@click.option(
    "-n",
    metavar="N",
    **count_up_to(MAX_SIZE),
    help="Matches for each figure: 100 by default in most modes. Other samples scale with it.",
)
@click.option("--only", metavar="PART,...", multiple=True, help="Measure only these parts.")
@click.option("--seed", metavar="S", default="1", help="Any text. It is 1 if none is given.")
@click.option("--check", is_flag=True, help="Exit with status 1 if a target is missed.")
@worker_options
@json_option
@plot_option
@report_options
def command(
    mode: str,
    content: tuple[Path, ...],
    n: int | None,
    only: tuple[str, ...],
    seed: str,
    check: bool,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    plot: Path | None,
    **style: Any,
) -> None:
    """Measure a mode's content against its balance targets.

    It also shows what is too strong or too weak. It takes minutes; Ctrl-C prints what has been
    measured so far.
    """
    job = Job.find(mode=mode, content=content)
    plan, series = Plan.of(job.mode), Seed.of(seed)
    parts = plan.chosen(",".join(only).split(","))
    balance, printer = Balance(job.mode, n or plan.default_n, series.text), Printer(**style)
    progress = ProgressBar(printer, "parts")

    def show(done: int, total: int, what: str) -> None:
        part = len(balance.parts)
        progress.update(done, total, f"({parts[part]}, part {part + 1} of {len(parts)})", what)

    with progress, Runner(jobs, cluster) as runner:
        balance.measure(Study(job, balance.n, series, runner, show), parts)
    title = job.find_mode().title
    method = f"balance at -n {balance.n:,}, seed {series.text}; parts: {', '.join(parts)}"
    try:  # The plot comes first, since a closed pipe ends the command.
        if plot is not None:
            write_balance_plot(balance, title, method, plot)
    finally:
        if as_json:
            print_json(balance_json(balance) | {"complete": progress.complete})
        else:
            printer.say((Role.TITLE(title), f": {method}"), "")
            printer.print(*balance_report(balance))
    progress.finish(len(balance.parts))
    if check and not balance.met:
        raise click.ClickException("a target was missed")
