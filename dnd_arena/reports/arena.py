"""The arena's addition to the odds: what each score, level and item is worth to side A."""

from collections.abc import Iterator, Sequence
from functools import partial

from dnd_arena.core.matchup import Matchup
from dnd_arena.core.text import Role, Text, percent
from dnd_arena.core.typeset import fit
from dnd_arena.lab.arena.worth import Worth, worth_in_steps
from dnd_arena.reports.odds import Appendix
from dnd_arena.reports.tables import table


def worth_appendix(matchup: Matchup) -> Iterator[Appendix | None]:
    """None after each short slice of the work; then the appendix."""
    for changes in worth_in_steps(*matchup.sides):
        if changes is None:
            yield None
        else:
            summary = "what each score, level and item is worth"
            yield Appendix(summary, {"worth": changes}, partial(worth_report, changes))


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
