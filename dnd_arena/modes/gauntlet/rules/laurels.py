"""Laurels are goals across runs. They are worked out from finished runs, and change no run.

Every function here takes the runs that count, in the order in which they ended.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from dnd_arena.modes.gauntlet.rules.deeds import Deeds
from dnd_arena.modes.gauntlet.rules.foes import ACTS, TIERS
from dnd_arena.modes.gauntlet.rules.setup import Content
from dnd_arena.modes.gauntlet.rules.state import act_of

_FEW_HP = 3
_GREAT_DAMAGE = 40
_MANY_DARES = 5
_MIDDLE_TIER = (TIERS + 1) // 2
_ACCURACY_PERCENT = 95
_MANY_TRICKS = 5
_MANY_DAYS = 3
_GOALS_IN_TURN = 3


class PastRun(Protocol):
    """The fields of a Hall of Fame entry that the laurels read."""

    @property
    def school(self) -> str: ...
    @property
    def tier(self) -> int: ...
    @property
    def fate(self) -> str: ...
    @property
    def bout(self) -> int: ...
    @property
    def day(self) -> str | None: ...
    @property
    def accuracy(self) -> float | None: ...
    @property
    def deeds(self) -> Deeds: ...


class Laurel(NamedTuple):
    """A goal, and how far the player has got with it."""

    name: str
    line: str
    have: int
    need: int = 1
    progress: str = ""  # `have` and `need` in words, such as "7 of 10 bosses"
    found: tuple[str, ...] = ()  # the items of a collection that are done
    missing: tuple[str, ...] = ()
    in_reach: bool = True  # whether it makes sense as the next goal

    @property
    def earned(self) -> bool:
        return self.have >= self.need


def laurel_groups(content: Content, runs: Sequence[PastRun]) -> dict[str, list[Laurel]]:
    """Returns every laurel under its heading, the easier ones first."""
    return {
        "On the sand": _bout_laurels(runs),
        "For the title": _title_laurels(runs),
        "For a lifetime": _many_run_laurels(content, runs),
    }


def all_laurels(content: Content, runs: Sequence[PastRun]) -> list[Laurel]:
    return [laurel for group in laurel_groups(content, runs).values() for laurel in group]


def earned_by_last(content: Content, runs: Sequence[PastRun]) -> list[Laurel]:
    """Returns the laurels that the last run was the first to earn."""
    pairs = zip(all_laurels(content, runs[:-1]), all_laurels(content, runs), strict=True)
    return [after for before, after in pairs if after.earned and not before.earned]


def next_goal(content: Content, runs: Sequence[PastRun]) -> Laurel | None:
    """Returns one of the nearest unearned laurels. They take turns, so that none nags."""
    left = [laurel for laurel in all_laurels(content, runs) if not laurel.earned]
    near = [laurel for laurel in left if laurel.in_reach] or left
    # A laurel that is earned all at once has no progress to sort by, and counts as half done.
    near.sort(key=lambda laurel: -(laurel.have / laurel.need if laurel.need > 1 else 0.5))
    del near[_GOALS_IN_TURN:]
    return near[max(len(runs) - 1, 0) % len(near)] if near else None


def best_tiers(content: Content, runs: Sequence[PastRun]) -> dict[str, int]:
    """Returns the highest tier at which each school has won the title, or 0."""
    titles = _titles(runs)
    return {
        school.name: max((run.tier for run in titles if run.school == school.name), default=0)
        for school in content.schools
    }


def _titles(runs: Sequence[PastRun]) -> list[PastRun]:
    return [run for run in runs if run.fate == "champion"]


def _bout_laurels(runs: Sequence[PastRun]) -> list[Laurel]:
    deeds = [run.deeds for run in runs]
    least_hp = min((each.least_hp for each in deeds if each.least_hp), default=0)
    damage = max((each.most_damage for each in deeds), default=0)
    return [
        Laurel("Giant Killer", "Beat a boss.", any(each.bosses for each in deeds)),
        Laurel("Crowd Pleaser", "Take a dare, and win it.", any(each.dares for each in deeds)),
        Laurel(
            "Laid to Rest",
            "Beat the ghost of one of your own dead.",
            any(each.beat_ghost for each in deeds),
            in_reach=any(run.fate == "dead" for run in runs),
        ),
        Laurel("Untouched", "Win a bout unhurt.", any(each.won_unhurt for each in deeds)),
        Laurel(
            "By a Thread",
            f"Win a bout with {_FEW_HP} hit points or fewer left.",
            0 < least_hp <= _FEW_HP,
            progress=f"closest so far: {least_hp} hp" if least_hp else "",
            in_reach=False,  # nobody should be advised to try for this
        ),
        _record(
            "Thunderbolt",
            f"Deal {_GREAT_DAMAGE} damage in one round.",
            damage,
            _GREAT_DAMAGE,
            str(damage),
            in_reach=bool(_titles(runs)),
        ),
    ]


def _title_laurels(runs: Sequence[PastRun]) -> list[Laurel]:
    titles = _titles(runs)
    dares = max((len(run.deeds.dares) for run in titles), default=0)
    tier = max((run.tier for run in titles), default=0)

    def at_tier(name: str, need: int) -> Laurel:
        line = f"Win the title at tier {need}{' or higher' * (need < TIERS)}."
        return _record(name, line, tier, need, f"tier {tier}", in_reach=tier >= need - 1)

    return [
        Laurel(
            "Champion",
            "Win the title.",
            bool(titles),
            in_reach=any(run.deeds.bosses for run in runs),
        ),
        _record(
            "Daredevil",
            f"Win the title, and {_MANY_DARES} dares on the way.",
            dares,
            _MANY_DARES,
            str(dares),
            in_reach=bool(titles),
        ),
        Laurel(
            "Old Faithful",
            "Win the title with no weapon but your school's.",
            any(run.deeds.kept_weapon for run in titles),
            in_reach=bool(titles),
        ),
        at_tier("Veteran", _MIDDLE_TIER),
        Laurel(
            "No Stitches",
            "Win the title without paying the surgeon.",
            any(run.deeds.shunned_surgeon for run in titles),
            in_reach=tier > 1,
        ),
        at_tier("Immortal", TIERS),
    ]


def _many_run_laurels(content: Content, runs: Sequence[PastRun]) -> list[Laurel]:
    titles = _titles(runs)
    days = len({run.day for run in runs if run.day and run.deeds.bosses})
    # The accuracy is rounded down, as the screens show it.
    shares = (run.accuracy or 0 for run in runs if act_of(run.bout) == ACTS)
    accuracy = int(max(shares, default=0) * 100 + 1e-6)
    # Moves that were learned under the first rules count too, so that no laurel is lost.
    learned = [move for run in titles for move in run.deeds.moves]
    tricks = [*dict.fromkeys([each.name for each in content.talents if each.trick] + learned)]
    many_tricks = min(_MANY_TRICKS, len(tricks))
    return [
        Laurel(
            "Regular",
            f"Beat a boss in the daily run on {_MANY_DAYS} days.",
            days,
            _MANY_DAYS,
            f"{days} of {_MANY_DAYS} days",
        ),
        _record(
            "Cool Head",
            f"Reach the last act, and end the run with {_ACCURACY_PERCENT}% accuracy.",
            accuracy,
            _ACCURACY_PERCENT,
            f"{accuracy}%",
            in_reach=accuracy >= _ACCURACY_PERCENT - 10,
        ),
        _collection(
            "Lanista",
            "Win the title with every school.",
            "schools",
            [school.name for school in content.schools],
            (run.school for run in titles),
        ),
        _collection(
            "Bag of Tricks",
            f"Win titles with {many_tricks} different tricks learned as talents.",
            "tricks",
            tricks,
            learned,
            many_tricks,
        ),
        _collection(
            "Headhunter",
            "Beat every boss.",
            "bosses",
            [foe.name for foe in content.foes if foe.role == "boss"],
            (boss for run in runs for boss in run.deeds.bosses),
        ),
        _collection(
            "Showman",
            "Win a dare under every handicap.",
            "handicaps",
            [handicap.name for handicap in content.handicaps],
            (handicap for run in runs for handicap in run.deeds.dares),
        ),
    ]


def _record(name: str, line: str, best: int, need: int, words: str, in_reach: bool) -> Laurel:
    """Returns a laurel that is earned when a single run reaches a number."""
    return Laurel(name, line, best, need, f"your best: {words}" if best else "", in_reach=in_reach)


def _collection(
    name: str, line: str, nouns: str, every: Sequence[str], met: Iterable[str], need: int = 0
) -> Laurel:
    """Returns a laurel that is earned by collecting `need` different things, or all of them."""
    seen, need = set(met), need or len(every)
    found = tuple(each for each in every if each in seen)
    missing = tuple(each for each in every if each not in seen)
    progress = f"{min(len(found), need)} of {need} {nouns}"
    return Laurel(name, line, len(found), need, progress, found, missing, in_reach=bool(found))
