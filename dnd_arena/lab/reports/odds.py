"""A matchup's odds, exact or simulated, as lines of text."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from pkgutil import resolve_name
from typing import Any, NamedTuple

from dnd_arena.core.chances import Interval, fine_percent, interval_text, points_at_most
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.mode import AnyMode, Casualty, GroupOdds, Odds, Outlook
from dnd_arena.core.tables import bar, table
from dnd_arena.core.text import SIDE_ROLES, Role, Text, percent, plural
from dnd_arena.core.typeset import fit
from dnd_arena.lab.job import Job
from dnd_arena.lab.simulation import MatchToWatch, Simulation
from dnd_arena.lab.tally import StoppingRule, Tally, wilson
from dnd_arena.modes import get_manifest

BAR_WIDTH = 30
_BUCKETS = 10
_THIN_TAIL = 0.0005  # a tail with less chance than this joins the range next to it


class Appendix(NamedTuple):
    """What a mode adds to the report of its odds."""

    summary: str  # a phrase that says what it holds
    json: dict[str, Any]
    lines: Callable[[float, int], list[Text]]  # from A's chance and the page's width


def appendix_in_steps(matchup: Matchup) -> Iterator[Appendix | None]:
    """None after each short slice of the work; then the mode's appendix, if it has one."""
    if appendix := get_manifest(matchup.mode.name).odds_appendix:
        yield from resolve_name(appendix)(matchup)


def side_lines(job: Job) -> list[Text]:
    seats = range(2 if job.fields[1] else job.find_mode().sides_taken)
    return [(SIDE_ROLES[seat](f"{'AB'[seat]}: "), job.describe(seat)) for seat in seats]


def side_headings(job: Job) -> list[Text]:
    """Each side of a whole matchup, in the mode's few words if it has them."""
    lines, heading = side_lines(job), job.find_mode().side_heading
    if heading:
        for seat, side in enumerate(job.matchup().sides):
            if side is not None:
                lines[seat] = SIDE_ROLES[seat](f"{'AB'[seat]}: "), heading(side)
    return lines


def sides_as_used(job: Job) -> list[Text]:
    """Each side as it was given, and under it the numbers that the rules made of it."""
    if job.campaign:
        return side_lines(job)
    lines: list[Text] = []
    for given, used in zip(side_headings(job), job.matchup().sides_as_used(), strict=True):
        lines += [given, *(f"   {numbers}" for numbers in used)]
    return lines


def odds_method(odds: Odds) -> str:
    """How the odds were found, for a heading."""
    if isinstance(odds, GroupOdds) and odds.n:
        return f"{odds.n:,} simulated fights, with 95% intervals"
    return "exact odds"


def _interval(chance: float, n: int | None) -> Interval | None:
    return wilson(round(chance * n), n) if n else None


def down_table(down: Sequence[Casualty], n: int | None) -> list[Text]:
    """Each member's chance of going down. `n` is the matches behind it, unless it is exact."""
    rows = [
        (
            role(each.name),
            Role.STRONG(fine_percent(each.chance, interval)),
            bar(each.chance, 1, 16, role),
            interval_text(interval),
        )
        for each in down
        for role, interval in [(SIDE_ROLES[each.side], _interval(each.chance, n))]
    ]
    return ["", Role.TITLE("Chance of going down"), *table(rows, align="<>")] if rows else []


def outcome_rows(
    odds: Odds,
    intervals: Sequence[Interval | None] = (None, None, None),
    labels: Sequence[str] = ("A wins", "B wins"),
) -> list[Text]:
    """A bar for each way that it can end. The draw is left out where there is none."""
    if isinstance(odds, GroupOdds):
        intervals = [_interval(chance, odds.n) for chance in (odds.win, odds.loss, odds.draw)]
    outcomes = (
        (Role.SIDE_A(labels[0]), odds.win),
        (Role.SIDE_B(labels[1]), odds.loss),
        (Role.MUTED("Draw"), odds.draw),
    )
    rows = [
        (
            label,
            Role.STRONG(fine_percent(chance, interval)),
            bar(chance, 1, BAR_WIDTH, label.role),
            interval_text(interval),
        )
        for (label, chance), interval in zip(outcomes, intervals, strict=True)
    ]
    return table(rows if odds.draw else rows[:2], align="<>")


def odds_report(odds: Odds, outlook: Outlook) -> list[Text]:
    rounds = ("Expected rounds: ", Role.STRONG(f"{outlook.rounds:,.1f}"))
    down = down_table(odds.down, odds.n) if isinstance(odds, GroupOdds) else []
    return [*outcome_rows(odds), rounds, *down, *_winner_hp_chart(outlook.winner_hp)]


def hp_buckets(winner_hp: Sequence[dict[int, float]]) -> list[tuple[str, float, float]]:
    """Ranges of hit points, with each side's chance to win in them. Thin tails are merged."""
    every = sorted({hp for side in winner_hp for hp in side})
    if not every:
        return []
    low, high = (_past_tail(order, winner_hp) for order in (every, every[::-1]))
    size = max(ceil((high - low + 1) / _BUCKETS), 1)
    starts = [every[0], *range(low + size, high + 1, size)]
    buckets = []
    for start, end in zip(starts, [*(start - 1 for start in starts[1:]), every[-1]], strict=True):
        a, b = (sum(p for hp, p in side.items() if start <= hp <= end) for side in winner_hp)
        buckets.append((f"{start:,}" if start == end else f"{start:,}-{end:,}", a, b))
    return buckets


def _past_tail(order: Sequence[int], winner_hp: Sequence[dict[int, float]]) -> int:
    tail = 0.0
    for hp in order:
        tail += sum(side.get(hp, 0) for side in winner_hp)
        if tail >= _THIN_TAIL:
            break
    return hp


def _winner_hp_chart(winner_hp: Sequence[dict[int, float]]) -> list[Text]:
    buckets = hp_buckets(winner_hp)
    if len(buckets) < 2:
        return [("The winner's hit points left: ", Role.STRONG(label)) for label, _, _ in buckets]
    most = max(max(chances) for _, *chances in buckets)

    def half(chance: float, seat: int) -> Text:
        blocks = SIDE_ROLES[seat]("█" * round(22 * chance / most))
        share = "" if not chance else percent(chance)
        return (blocks, " ", share) if seat else fit((share, " ", blocks), 29, ">")

    rows = [(half(a, 0), label, half(b, 1)) for label, a, b in buckets]
    chart = table(rows, ("A wins with", "hp", "B wins with"), ">^<")
    return ["", Role.TITLE("The winner's hit points left"), *chart]


def simulation_method(job: Job, result: Simulation) -> str:
    matches = plural(result.n, *job.profile.match_noun)
    return f"{matches} from seed {result.seed}, with 95% intervals"


def simulation_report(job: Job, tally: Tally, result: Simulation) -> list[Text]:
    mode, profile = job.find_mode(), job.profile
    counts = (tally.wins, tally.losses, tally.draws)
    intervals = [wilson(count, tally.n) for count in counts]
    spread = " ({:,.2f} to {:,.2f})".format(*ends) if (ends := result.rounds_interval) else ""
    lines: list[Text] = [
        *outcome_rows(tally.odds, intervals, profile.outcome_labels),
        (f"Mean {mode.round_word}s: ", Role.STRONG(f"{result.rounds:,.2f}"), spread),
        *(
            (f"Mean {label}: ", Role.STRONG(f"{result.figures[key]:,.2f}"))
            for key, label in profile.means.items()
        ),
        *down_table(result.down or (), tally.n),
    ]
    if profile.endings and (endings := result.figures[profile.endings[0]]):
        most = max(endings.values())
        rows = [(name, f"{n:,}", bar(n, most, 16, Role.SIDE_B)) for name, n in endings.items()]
        lines += ["", Role.TITLE(profile.endings[1]), *table(rows, align="<>")]
    lines += [""] if result.longest else []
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
