"""The arena's addition to the odds: what each score, level and item is worth to side A."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import Literal

from msgspec.structs import replace

from dnd_arena.core.chances import fine_percent, signed_points
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.ruleset import Value
from dnd_arena.core.tables import table
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import fit, width_of
from dnd_arena.lab.reports.odds import Appendix
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.catalogue import Catalogue
from dnd_arena.modes.arena.rules.fighter import HIGHEST_SCORE
from dnd_arena.modes.arena.rules.odds import odds_in_steps
from dnd_arena.modes.arena.rules.sides import Side, levels
from dnd_arena.modes.gladiator.scores import MAX_SCORE, modifier

Kind = Literal["score", "level", "weapon", "armor"]

# Each change is the whole duel worked out again. With own gear that can take thousands of rounds,
# so the effort is bounded: not by the clock, but in steps, each weighed by the hit points in play.
EFFORT_LIMIT = 4_000_000


class Worth(Value, frozen=True):
    kind: Kind
    name: str
    win: float | None  # A's chance with the change; None if it would pass the limit
    price: float | None = None  # an item's, in gold


def worth_in_steps(a: Side, b: Side, catalogue: Catalogue) -> Iterator[list[Worth] | None]:
    """Yield None after each slice of work, then A's odds with each change ([] if too slow)."""
    a_level, b_level = levels(a, b)
    # B must not follow A up a level.
    a, b = replace(a, level=a_level), replace(b, level=b_level)
    steps_left = EFFORT_LIMIT // max(a.hp or 0, b.hp or 0, 100)
    found = []
    for change, sides in _changes(a, a_level, catalogue):
        win = 0.0
        for side, count in Counter(sides).items():
            for odds in odds_in_steps(side, b):
                steps_left -= 1
                if steps_left < 0:
                    yield []
                    return
                win += count * odds.win if odds else 0
                yield None
        found.append(replace(change, win=win / len(sides) if sides else None))
    yield found


def _changes(side: Side, level: int, catalogue: Catalogue) -> Iterator[tuple[Worth, list[Side]]]:
    """Yield each change to try, with the equally likely sides that it turns `side` into."""
    for field in ("strength", "dexterity", "constitution"):
        scores = _possible(getattr(side, field), level)
        # A score that a gladiator can have is not raised to one that no gladiator can.
        limit = MAX_SCORE if max(scores) <= MAX_SCORE else HIGHEST_SCORE
        raised = [_raised(side, level, field, score) for score in scores if score + 2 <= limit]
        yield Worth("score", f"+2 {field.title()}", None), raised
    promoted = _promoted(side, level) if level < kernel.MAX_LEVEL else []
    yield Worth("level", "+1 level", None), promoted
    for weapon, halves in catalogue.weapons.items():
        yield Worth("weapon", weapon.name, None, halves / 2), [replace(side, weapon=weapon)]
    for armor, halves in catalogue.armors.items():
        yield Worth("armor", armor.name, None, halves / 2), [replace(side, armor=armor)]


def _possible(score: int | None, level: int) -> list[int]:
    return [score] if score else [kernel.opponent_score(face, level) for face in range(1, 5)]


def _raised(side: Side, level: int, field: str, score: int) -> Side:
    if field == "constitution" and side.hp is not None:
        # Hit points that were given do not follow from the score, so add what it would have.
        gain = modifier(score + 2) - modifier(score)
        side = replace(side, hp=side.hp + level * gain)
    return replace(side, **{field: score + 2})


def _promoted(side: Side, level: int) -> list[Side]:
    """Returns every equally likely version of the side one level up, by its hit point roll."""
    if side.hp is None:
        return [replace(side, level=level + 1)]
    return [
        replace(side, level=level + 1, hp=side.hp + kernel.level_hit_points(face, constitution))
        for constitution in _possible(side.constitution, level)
        for face in range(1, 11)
    ]


def worth_appendix(matchup: Matchup) -> Iterator[Appendix | None]:
    """Yield None after each slice of work, then the appendix on what changes are worth."""
    for changes in worth_in_steps(*matchup.sides, matchup.mode.content):
        if changes is None:
            yield None
        else:
            summary = "what each score, level and item is worth"
            yield Appendix(summary, {"worth": changes}, partial(worth_report, changes))


def worth_report(changes: Sequence[Worth], win: float, width: int) -> list[Text]:
    """Returns tables of how each change, weapon and armor would move A's chance to win."""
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
