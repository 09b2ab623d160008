"""A simulation's result as lines of text."""

from dnd_arena.core.chance_text import points_at_most
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.text import Role, Text, plural
from dnd_arena.lab.reports.odds import down_table, outcome_rows
from dnd_arena.lab.stopping import StoppingRule
from dnd_arena.lab.summary import MatchToWatch, Simulation
from dnd_arena.lab.tally import Tally, wilson


def simulation_method(mode: AnyMode, result: Simulation) -> str:
    matches = plural(result.n, *mode.lab.match_noun)
    return f"{matches} from seed {result.seed}, with 95% intervals"


def simulation_report(mode: AnyMode, tally: Tally, result: Simulation) -> list[Text]:
    counts = (tally.wins, tally.losses, tally.draws)
    intervals = [wilson(count, tally.n) for count in counts]
    spread = " ({:,.2f} to {:,.2f})".format(*ends) if (ends := result.rounds_interval) else ""
    lines: list[Text] = [
        *outcome_rows(tally.odds, intervals, mode.lab.outcome_labels),
        (f"Mean {mode.round_word}s: ", Role.STRONG(f"{result.rounds:,.2f}"), spread),
        *down_table(result.down or (), tally.n),
        "",
    ]
    closest = result.closest if tally.wins or mode.sides_taken > 1 else None
    for name, match in (("Longest", result.longest), ("Closest", closest)):
        if match is not None:
            story = f"{plural(match.rounds, mode.round_word)}, {_ending(mode, match)}"
            lines += [(Role.STRONG(f"{name}: "), story), f"  {match.command}"]
    return lines


def _ending(mode: AnyMode, match: MatchToWatch) -> str:
    if match.winner is None:
        return "a draw"
    margin = f" with {plural(match.margin, 'hit point')}" if match.margin else ""
    if mode.sides_taken == 1:
        return f"won{margin}" if match.winner == 0 else "lost"
    return f"won by {'AB'[match.winner]}{margin}"


def missed_target(goal: StoppingRule, tallies: list[Tally]) -> str:
    """Says that an interval is wider than the target error, and what -n would do; or is empty."""
    missed = [tally for tally in tallies if goal.target_met(tally) is False]
    if goal.error is None or not missed:
        return ""
    where = f" in {plural(len(missed), 'cell')}" if len(tallies) > 1 else ""
    reach = points_at_most(max(tally.error for tally in missed))
    needed = max(StoppingRule(error=goal.error).count(tally) for tally in missed)
    return (
        f"the target error of {100 * goal.error:g}% was missed{where}: the interval reaches "
        f"{reach}; it may take -n {needed:,}"
    )
