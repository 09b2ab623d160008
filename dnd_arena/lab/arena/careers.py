"""Whole arena careers, played by a fixed policy through the game's own career code."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from statistics import median

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.ruleset import Value
from dnd_arena.lab.engines import match_seed
from dnd_arena.lab.runner import Runner
from dnd_arena.rulesets.arena.career import Career, CareerSeed
from dnd_arena.rulesets.arena.fighter import Fighter
from dnd_arena.rulesets.arena.kernel import MAX_LEVEL
from dnd_arena.rulesets.arena.luck import attack_moments
from dnd_arena.rulesets.arena.odds import odds
from dnd_arena.rulesets.arena.sides import Side
from dnd_arena.rulesets.gladiator.gear import ARMORS, WEAPONS, Item, Weapon


class Policy(Value, frozen=True):
    rolls: int = 20
    least_odds: float = 0.97
    capped_pay: bool = False


@dataclass(frozen=True)
class CareerStats:
    """What became of a number of careers. The counters are keyed by level, but the last."""

    n: int = 0
    reached: Counter[int] = field(default_factory=Counter)  # the character's own level
    entry: Counter[int] = field(default_factory=Counter)  # an opponent's
    fights_to_beat: Counter[int] = field(default_factory=Counter)  # summed over those who did
    killed_by: Counter[int] = field(default_factory=Counter)
    champions: Counter[int] = field(default_factory=Counter)  # by the fights that it took

    def __add__(self, other: "CareerStats") -> "CareerStats":
        return CareerStats(
            self.n + other.n,
            self.reached + other.reached,
            self.entry + other.entry,
            self.fights_to_beat + other.fights_to_beat,
            self.killed_by + other.killed_by,
            self.champions + other.champions,
        )

    @property
    def median_fights(self) -> float | None:
        """A Champion's. A few cautious careers take many times as long, and pull the mean up."""
        return median(self.champions.elements()) if self.champions else None

    def mean_fights(self, level: int) -> float | None:
        return self.fights_to_beat[level] / self.entry[level] if self.entry[level] else None


@lru_cache(maxsize=4096)
def _chance(side: Side, level: int) -> float:
    return odds(side, Side(level=level)).win


def chance(fighter: Fighter, level: int) -> float:
    return _chance(replace(Side.of(fighter), name=None), level)


def recruit(origin: CareerSeed, policy: Policy) -> Career:
    """The roll with the best odds in the first fight, which is the figure that the game shows."""
    rolls = (origin.recruit(roll, "Recruit") for roll in range(1, policy.rolls + 1))
    return Career(origin, max(rolls, key=lambda fighter: chance(fighter, 1)), policy.capped_pay)


def _merit(career: Career, item: Item) -> float:
    fighter = career.wearing(item)
    return attack_moments(fighter, fighter)[0] if isinstance(item, Weapon) else fighter.armor_class


def shop(career: Career) -> Career:
    """Buy the weapon within reach that deals the most, then the armor with the best AC."""
    for worn, table in ((career.fighter.weapon, WEAPONS), (career.fighter.armor, ARMORS)):
        within_reach = [item for item in table if career.cost(item) <= career.gold]
        # Of equals, max takes the first: what is worn, or else the cheapest.
        career = career.equip(max([worn, *within_reach], key=partial(_merit, career)))
    return career


def choose_level(career: Career, least_odds: float) -> int:
    """The highest open level that is safe enough, or level 1 if none is."""
    if career.fighter.level == MAX_LEVEL:  # waiting would gain nothing more
        return career.highest_open
    levels = range(career.highest_open, 1, -1)
    safe = (n for n in levels if not least_odds or chance(career.fighter, n) >= least_odds)
    return next(safe, 1)


def play_career(origin: CareerSeed, policy: Policy) -> Iterator[Career]:
    """The career after each of its fights, until death or the championship."""
    career = recruit(origin, policy)
    while career.alive and career.champion_after is None:
        career = shop(career)
        career, _ = career.fight(choose_level(career, policy.least_odds))
        yield career


def _census(policy: Policy, series: Seed, places: range) -> CareerStats:
    census = CareerStats(len(places))
    for place in places:
        beaten = 0
        for career in play_career(CareerSeed(match_seed(series, place).text), policy):
            if career.best_win > beaten:
                beaten = career.best_win
                census.entry[beaten] += 1
                census.fights_to_beat[beaten] += career.fights
        census.reached.update(range(1, career.fighter.level + 1))
        if career.slain_by is not None:
            census.killed_by[career.slain_by.level] += 1
        else:
            census.champions[career.fights] += 1
    return census


def play_careers(policy: Policy, seed: Seed, n: int, runner: Runner) -> Iterator[CareerStats]:
    """The census as it grows."""
    census = CareerStats()
    for part in runner.run(partial(_census, policy, seed), range(n)):
        census += part
        yield census
