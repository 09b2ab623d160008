"""`dnd-arena odds`"""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from dnd_arena.cli.lab_options import report_options
from dnd_arena.cli.lab_output import Printer
from dnd_arena.cli.options import json_option, matchup_options
from dnd_arena.cli.output import print_json
from dnd_arena.core.matchup import GivenSide
from dnd_arena.lab.job import Job
from dnd_arena.lab.reports.odds import appendix_in_steps, odds_method, odds_report, sides_as_used
from dnd_arena.modes import get_mode
from dnd_arena.storage.lookup import find_matchup, find_part_odds


@click.command("odds")
@matchup_options
@json_option
@report_options
def command(
    a: GivenSide,
    b: GivenSide,
    mode: str,
    variant: str | None,
    content: tuple[Path, ...],
    as_json: bool,
    **style: Any,
) -> None:
    """The exact chances of side A against side B.

    Also the rounds to expect, the winner's hit points and, in the arena, what each score, level
    and item is worth to A. Arena fields left out are averaged over, as in: odds me level=6

    In the Gauntlet it is one bout under best play: A has hp, attack, ac, weapon, damage and
    stamina, and B is a foe's name.
    """
    if get_mode(mode).part_odds:
        found = find_matchup(None, None, mode, variant, content).mode
        odds, report = find_part_odds(found, a, b)
        if as_json:
            print_json(odds)
        else:
            Printer(**style).print(*report)
        return
    job = Job.find(a, b, mode, variant, content)
    matchup = job.matchup()
    odds, outlook = matchup.odds(), matchup.outlook()
    appendix = next(filter(None, appendix_in_steps(matchup)), None)
    if as_json:
        print_json(asdict(odds) | asdict(outlook) | (appendix.json if appendix else {}))
        return
    printer = Printer(**style)
    printer.print_sides(job, odds_method(odds), sides_as_used(job))
    printer.print(*odds_report(odds, outlook))
    if appendix:
        printer.print("", *appendix.lines(odds.win, printer.width))
