"""The arena's addition to the odds: what each score, level and item is worth to side A."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from dnd_arena.core.chance_text import fine_percent, signed_points
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.tables import table
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import fit, width_of
from dnd_arena.lab.reports.odds import Appendix
from dnd_arena.modes.arena.lab.worth import Worth, worth_in_steps


def worth_appendix(matchup: Matchup) -> Iterator[Appendix | None]:
    """None after each short slice of the work; then the appendix."""
    for changes in worth_in_steps(*matchup.sides, matchup.mode.content):
        if changes is None:
            yield None
        else:
            summary = "what each score, level and item is worth"
            yield Appendix(summary, {"worth": changes}, partial(worth_report, changes))


def worth_report(changes: Sequence[Worth], win: float, width: int) -> list[Text]:
    if not changes:
        return [Role.MUTED("This duel is too long to work out what each change is worth.")]

    def listing(heading: str, kind: str) -> list[Text]:
        rows = [
            (
                change.name,
                Role.GOLD(f"{change.price:,.1f}".removesuffix(".0")),
                *_effect(change, win),
            )
            for change in changes
            if change.kind == kind and change.price is not None
        ]
        return table(rows, (heading, "Gold", "A wins", "Points"), "<>>>", width)

    weapons, armors = listing("Weapon", "weapon"), listing("Armor", "armor")
    left = width_of(weapons[0]) + 2
    if left + width_of(armors[0]) <= width:
        gear: list[Text] = [
            (fit(w, left), a) for w, a in zip_longest(weapons, armors, fillvalue="")
        ]
    else:
        gear = [*weapons, "", *armors]
    free = [(change.name, *_effect(change, win)) for change in changes if change.price is None]
    title = Role.TITLE("What one change is worth to A")
    return [title, *table(free, ("Change", "A wins", "Points"), "<>>"), "", *gear]


def _effect(change: Worth, win: float) -> Sequence[Text]:
    if change.win is None:
        return Role.MUTED("at its limit"), ""
    points = signed_points(change.win - win)
    role = Role.MUTED if not float(points) else Role.GOOD if change.win > win else Role.BAD
    return fine_percent(change.win), role(points if float(points) else "0")
