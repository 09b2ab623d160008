"""The lab's answers as lines of text, for a screen or for standard output."""

from collections.abc import Sequence
from math import ceil

from dnd_arena.core.mode import Odds, Outlook
from dnd_arena.core.text import SIDE_ROLES, Role, Text, percent
from dnd_arena.core.typeset import fit
from dnd_arena.lab.arena.worth import Worth
from dnd_arena.lab.job import Job
from dnd_arena.reports.tables import bar, table

BAR_WIDTH = 30
_BUCKETS = 10
_UNSEEN = 0.0005  # a tail that would round to nothing


def span_of(interval: tuple[float, float]) -> str:
    """An interval, with enough decimals to tell its ends apart."""
    low, high = interval
    decimals = next((n for n in (1, 2, 3) if high - low >= 5 * 10 ** -(n + 2)), 4)
    return f"{low:.{decimals}%} to {high:.{decimals}%}"


def side_lines(job: Job) -> list[Text]:
    return [(SIDE_ROLES[seat](f"{'AB'[seat]}: "), job.describe(seat)) for seat in (0, 1)]


def outcome_rows(odds: Odds, notes: Sequence[Text] = ("", "", "")) -> list[Text]:
    """A bar for each way that it can end. The draw is left out where there is none."""
    outcomes = (
        (Role.SIDE_A("A wins"), odds.win),
        (Role.SIDE_B("B wins"), odds.loss),
        (Role.MUTED("Draw"), odds.draw),
    )
    rows = [
        (label, Role.STRONG(percent(chance)), bar(chance, 1, BAR_WIDTH, label.role), note)
        for (label, chance), note in zip(outcomes, notes, strict=True)
    ]
    return table(rows if odds.draw else rows[:2], align="<>")


def odds_report(odds: Odds, outlook: Outlook) -> list[Text]:
    rounds = ("Expected rounds: ", Role.STRONG(f"{outlook.rounds:,.1f}"))
    return [*outcome_rows(odds), rounds, *_winner_hp(outlook.winner_hp)]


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
        if tail >= _UNSEEN:
            break
    return hp


def _winner_hp(winner_hp: Sequence[dict[int, float]]) -> list[Text]:
    buckets = hp_buckets(winner_hp)
    if len(buckets) < 2:
        return [("The winner's hit points left: ", Role.STRONG(label)) for label, _, _ in buckets]
    most = max(max(chances) for _, *chances in buckets)

    def half(chance: float, seat: int) -> Text:
        blocks = SIDE_ROLES[seat]("█" * round(22 * chance / most))
        figure = "" if not chance else percent(chance) if chance >= _UNSEEN else "<0.1%"
        return (blocks, " ", figure) if seat else fit((figure, " ", blocks), 29, ">")

    rows = [(half(a, 0), label, half(b, 1)) for label, a, b in buckets]
    chart = table(rows, ("A wins with", "hp", "B wins with"), ">^<")
    return ["", Role.TITLE("The winner's hit points left"), *chart]


def worth_report(changes: Sequence[Worth], win: float, width: int) -> list[Text]:
    if not changes:
        return [Role.MUTED("This duel is too long to work out what each change is worth.")]

    def listing(heading: str, *kinds: str) -> list[Text]:
        rows = [_worth_row(change, win) for change in changes if change.kind in kinds]
        return table(rows, (heading, "A wins", "Points"), "<>>")

    weapons, armors = listing("Weapon", "weapon"), listing("Armor", "armor")
    if width >= 74:
        armors += [""] * (len(weapons) - len(armors))
        gear: list[Text] = [(fit(w, 38), a) for w, a in zip(weapons, armors, strict=True)]
    else:
        gear = [*weapons, "", *armors]
    title = Role.TITLE("What one change is worth to A")
    return [title, *listing("Change", "score", "level"), "", *gear]


def _worth_row(change: Worth, win: float) -> Sequence[Text]:
    if change.win is None:
        return change.name, Role.MUTED("over 20"), ""
    points = round(100 * (change.win - win), 1)
    gain = (
        (Role.GOOD if points > 0 else Role.BAD)(f"{points:+.1f}") if points else Role.MUTED("0.0")
    )
    return change.name, percent(change.win), gain
