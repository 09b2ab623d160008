"""Whole arena careers, played by a fixed policy through the game's own career code."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from statistics import median
from typing import Literal

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.ruleset import Value
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import match_seed
from dnd_arena.lab.tally import wilson
from dnd_arena.modes.arena.lab.quick_odds import chance, is_safe
from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.kernel import MAX_LEVEL
from dnd_arena.modes.arena.rules.luck import attack_moments
from dnd_arena.modes.gladiator.gear import ARMORS, WEAPONS, Item, Weapon


class Policy(Value, frozen=True):
    rolls: int = 20
    least_odds: float = 0.97
    capped_pay: bool = False


class LevelStats(Value, frozen=True):
    """Holds one level's row of the report. All but `fights` are shares of the careers."""

    level: int
    beat: float
    interval: tuple[float, float]  # of `beat`, at 95%
    fights: float | None  # the mean, until the level was first beaten
    killed: float
    reached: float


@dataclass(frozen=True)
class CareerStats:
    """Counts how a number of careers went. All counters but `champions` are keyed by level."""

    n: int = 0
    reached: Counter[int] = field(default_factory=Counter)  # the character's own level
    beat: Counter[int] = field(default_factory=Counter)  # an opponent's
    fights_to_beat: Counter[int] = field(default_factory=Counter)  # summed over those who did
    killed_by: Counter[int] = field(default_factory=Counter)
    champions: Counter[int] = field(default_factory=Counter)  # by the fights that it took

    def __add__(self, other: "CareerStats") -> "CareerStats":
        return CareerStats(
            self.n + other.n,
            self.reached + other.reached,
            self.beat + other.beat,
            self.fights_to_beat + other.fights_to_beat,
            self.killed_by + other.killed_by,
            self.champions + other.champions,
        )

    @property
    def median_fights(self) -> float | None:
        """Return the median fights to become Champion. A few slow careers skew the mean."""
        return median(self.champions.elements()) if self.champions else None

    def mean_fights(self, level: int) -> float | None:
        return self.fights_to_beat[level] / self.beat[level] if self.beat[level] else None

    def by_level(self) -> list[LevelStats]:
        return [
            LevelStats(
                level,
                self.beat[level] / self.n,
                wilson(self.beat[level], self.n),
                self.mean_fights(level),
                self.killed_by[level] / self.n,
                self.reached[level] / self.n,
            )
            for level in range(1, MAX_LEVEL + 1)
        ]


def recruit(origin: CareerSeed, policy: Policy) -> Career:
    """Start a career with the stat roll that has the best odds in the first fight."""
    rolls = (origin.recruit(roll, "Recruit") for roll in range(1, policy.rolls + 1))
    return Career(origin, max(rolls, key=lambda fighter: chance(fighter, 1)), policy.capped_pay)


@lru_cache(maxsize=4096)
def _upgrades(fighter: Fighter, stock: Literal["weapons", "armor"]) -> list[Item]:
    """List the items better than the one worn: best first, and of equals the cheapest."""

    def merit(item: Item) -> float:
        fitted = fighter.wearing(item)
        return attack_moments(fitted, fitted)[0] if isinstance(item, Weapon) else fitted.armor_class

    worn, items = (fighter.weapon, WEAPONS) if stock == "weapons" else (fighter.armor, ARMORS)
    least = merit(worn)
    return sorted((item for item in items if merit(item) > least), key=merit, reverse=True)


def shop(career: Career) -> Career:
    """Buy the affordable weapon that deals the most, then the armor with the best AC."""
    for stock in ("weapons", "armor"):
        # Without what makes no difference to gear, many careers share one answer.
        alike = replace(career.fighter, name="", constitution=10, hp=1)
        for item in _upgrades(alike, stock):
            if career.cost(item) <= career.gold:
                career = career.equip(item)
                break
    return career


def choose_level(career: Career, least_odds: float) -> int:
    """Return the highest open level with at least those odds, or 1 if there is none."""
    if career.fighter.level == MAX_LEVEL:  # waiting would gain nothing more
        return career.highest_open
    levels = range(career.highest_open, 1, -1)
    safe = (n for n in levels if not least_odds or is_safe(career.fighter, n, least_odds))
    return next(safe, 1)


def play_career(origin: CareerSeed, policy: Policy) -> Iterator[Career]:
    """Yield the career after each of its fights, until it dies or becomes Champion."""
    career = recruit(origin, policy)
    while career.alive and career.champion_after is None:
        career = shop(career)
        career = career.after_fight(choose_level(career, policy.least_odds))
        yield career


def _play_careers(policy: Policy, series: Seed, places: range) -> CareerStats:
    stats = CareerStats(len(places))
    for place in places:
        beaten = 0
        for career in play_career(CareerSeed(match_seed(series, place).text), policy):
            if career.best_win > beaten:
                beaten = career.best_win
                stats.beat[beaten] += 1
                stats.fights_to_beat[beaten] += career.fights
        stats.reached.update(range(1, career.fighter.level + 1))
        if career.slain_by is not None:
            stats.killed_by[career.slain_by.level] += 1
        else:
            stats.champions[career.fights] += 1
    return stats


def play_careers(policy: Policy, seed: Seed, n: int, runner: Runner) -> Iterator[CareerStats]:
    """Play `n` careers on the runner, and yield the running totals after each batch."""
    stats = CareerStats()
    for part in runner.run(partial(_play_careers, policy, seed), range(n)):
        stats += part
        yield stats
