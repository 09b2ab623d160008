"""Finds rewards that save more together than apart, for a new gladiator at an act 1 boss.

There are too many pairs to solve them all. The computer players' quick estimate picks the likely
ones, and only those are solved, so the count is a lower bound.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from math import ceil
from typing import NamedTuple

from dnd_arena.core.mode import AnyMode
from dnd_arena.lab.balance import Column, Finding, Study, Table, Target
from dnd_arena.modes.gauntlet.bots.estimate import estimated_cost
from dnd_arena.modes.gauntlet.lab.runs import wounds
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.setup import Content
from dnd_arena.modes.gauntlet.sides import recruit

_COMBINES = 1.5  # a pair combines if it saves this many times what its two save apart
_FLOOR = 1.0  # the fewest hit points that the two count as saving apart
_ESTIMATED, _SOLVED = 16, 0.3  # the pairs estimated and solved for each school, per unit of -n
_SHOWN = 25


class Build(NamedTuple):
    """A school and some rewards, by their places in the content."""

    school: int
    rewards: tuple[int, ...]

    @property
    def parts(self) -> list["Build"]:
        """Returns the builds to compare this one with: the bare school, and each reward alone."""
        return [Build(self.school, each) for each in ((), *zip(self.rewards))]


class Saving(NamedTuple):
    ratio: float
    together: float
    apart: float


def _bout(content: Content, build: Build) -> tuple[Fighter, Foe] | None:
    """Returns the build's fighter and its boss, or None if it has no room for a reward's trick."""
    gladiator, bosses = recruit(content, content.schools[build.school]), content.foes_of(1, "boss")
    for perk in (content.rewards[place] for place in build.rewards):
        if not gladiator.has_room_for(perk):
            return None
        gladiator = gladiator.given(perk)
    return gladiator.fighter(), bosses[build.school % len(bosses)]


def _cost(cost: Callable[[Fighter, Foe], float], mode: AnyMode, build: Build) -> float | None:
    bout = _bout(mode.content, build)
    return bout and cost(*bout)


def _savings(
    study: Study, what: str, cost: Callable[[Fighter, Foe], float], builds: Sequence[Build]
) -> dict[Build, Saving]:
    """Returns what each pair of rewards saves, with the pair that combines best first."""
    needed = list(dict.fromkeys(each for build in builds for each in (*build.parts, build)))
    costs = dict(zip(needed, study.each(what, partial(_cost, cost), needed), strict=True))
    savings = {}
    for build in builds:
        known = [each for part in (build, *build.parts) if (each := costs[part]) is not None]
        if len(known) == 4:
            both, neither, *singles = known
            apart = sum(max(neither - single, 0) for single in singles)
            savings[build] = Saving((neither - both) / max(apart, _FLOOR), neither - both, apart)
    return dict(sorted(savings.items(), key=lambda item: -item[1].ratio))


def pairs(study: Study) -> Iterator[Finding]:
    """Measures which pairs of rewards save more hit points together than apart."""
    content, dice = study.mode.content, study.seed.keyed("pairs")
    every, schools = list(combinations(range(len(content.rewards)), 2)), range(len(content.schools))
    count = min(len(every), _ESTIMATED * study.n)
    drawn = [Build(school, pair) for school in schools for pair in dice.sample(every, count)]
    likely = list(_savings(study, "estimates", estimated_cost, drawn))
    solved = _savings(study, "bouts", wounds, likely[: ceil(_SOLVED * study.n * len(schools))])
    best: dict[str, tuple[str, float, float, float]] = {}
    for build, saving in solved.items():
        name = " + ".join(content.rewards[place].name for place in build.rewards)
        best.setdefault(name, (content.schools[build.school].name, *saving))
    found = sum(ratio >= _COMBINES for _, ratio, *_ in best.values())
    yield Target(f"Pairs that save {_COMBINES} times as much", found, len(best), 12, is_share=False)
    columns = [
        Column("school", "School"),
        Column("ratio", "Ratio", "z.2f"),
        Column("together", "Together", "z.1f"),
        Column("apart", "Apart", ".1f"),
    ]
    yield Table("pairs", "Pair", columns, dict(list(best.items())[: max(found, _SHOWN)]))
