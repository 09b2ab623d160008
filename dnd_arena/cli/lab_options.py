"""Options that the lab's commands share."""

import re
from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.options import FILE_PATH, ascii_option, option_group, theme_option
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted, whole_number
from dnd_arena.lab.plots import plot_format
from dnd_arena.lab.runner import MAX_JOBS
from dnd_arena.lab.tally import TARGET_ERROR_RANGE


def count_up_to(most: int) -> dict[str, Any]:
    """Arguments for an option that takes a count, which may be written 1,000,000 or 1e6."""

    def read(_: click.Context, option: click.Parameter, text: str | None) -> int | None:
        if text is None:
            return None
        if power := re.fullmatch(r"\s*([0-9]{1,9})[eE]([0-9]|1[0-9])\s*", text):
            text = power[1] + "0" * int(power[2])
        return whole_number(option.opts[0], re.sub(r"[,_](?=[0-9]{3}(?![0-9]))", "", text), 1, most)

    return {"callback": read, "type": str}


def chance_within(low: float, high: float) -> dict[str, Any]:
    """Arguments for an option that takes a chance, written as 0.97 or 97%."""

    def read(_: click.Context, option: click.Parameter, text: str | None) -> float | None:
        if text is None:
            return None
        problem = (
            f"{option.opts[0]} takes a fraction or a percentage from {100 * low:g}% to "
            f"{high:.0%}, not {quoted(text)}"
        )
        number = text.strip().removesuffix("%")
        try:
            chance = float(number) / (1 if number == text.strip() else 100)
        except ValueError:
            raise InputError(problem) from None
        if not low <= chance <= high:
            meant = f" (nearest: {chance:g}%)" if low <= chance / 100 <= high else ""
            raise InputError(problem + ("" if "%" in text else meant))
        return round(chance, 12)

    return {"callback": read, "type": str}


target_error_option = click.option(
    "--target-error",
    metavar="E",
    **chance_within(*TARGET_ERROR_RANGE),
    help="Play enough for the 95% interval to be within this either way, such as 0.5%.",
)


def _checked_plot(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    if path is not None:
        plot_format(path)
    return path


plot_option = click.option(
    "--plot",
    metavar="FILE",
    type=FILE_PATH,
    callback=_checked_plot,
    help="Also draw it to a .png or .svg file.",
)
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print the result as CSV.")


def check_one_format(as_csv: bool, as_json: bool) -> None:
    if as_csv and as_json:
        raise InputError("give --csv or --json, not both")


# Passes the arguments of `Runner`.
worker_options = option_group(
    click.option(
        "--jobs",
        metavar="J",
        **count_up_to(MAX_JOBS),
        help="How many workers. By default, every core once the work proves long.",
    ),
    click.option("--cluster", metavar="ADDRESS", help="Run on this dask scheduler's workers."),
)

# Passes the arguments of `Printer`.
report_options = option_group(
    click.option("--plain", is_flag=True, help="No colour and no progress bar."),
    ascii_option,
    theme_option,
)
