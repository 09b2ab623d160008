"""What a better score, a level or an item is worth to side A of an arena duel."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from dnd_arena.core.ruleset import Value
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
    """None after each short slice of the work; then every change, or none if it is too long."""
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
    """Each change, as yet without its odds, and the equally likely sides that it makes."""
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
    if side.hp is None:
        return [replace(side, level=level + 1)]
    return [
        replace(side, level=level + 1, hp=side.hp + kernel.level_hit_points(face, constitution))
        for constitution in _possible(side.constitution, level)
        for face in range(1, 11)
    ]
