"""A gladiator's odds, and the advice on gear that follows from them, worked out between keys."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dnd_arena.core.chances import opposite_percent
from dnd_arena.core.mode import Odds
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.career import Career
from dnd_arena.modes.arena.rules.catalogue import Catalogue
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.luck import attack_moments
from dnd_arena.modes.arena.rules.odds import odds_in_steps
from dnd_arena.modes.arena.rules.sides import Side
from dnd_arena.modes.gladiator.gear import Item, gold
from dnd_arena.modes.gladiator.scores import modifier

_Pairing = tuple[Fighter, int]


def odds_against(fighter: Fighter, level: int) -> Iterator[Odds | None]:
    """Yield None after each slice of work, then the fighter's odds against that level."""
    return odds_in_steps(Side.of(fighter), Side(level=level))


def chance_against(fighter: Fighter, level: int) -> float:
    """Return the fighter's exact chance to beat an opponent of that level."""
    return next(odds for odds in odds_against(fighter, level) if odds is not None).win


class Chances:
    """Remembers the chances to win that a screen shows, by fighter and opponent's level."""

    def __init__(self) -> None:
        self._known: dict[_Pairing, float] = {}

    def work_out(self, pairings: Iterable[_Pairing]) -> Iterator[None]:
        """Work out the chances not yet known, in order, and yield after each slice of work."""
        for pairing in pairings:
            for odds in () if pairing in self._known else odds_against(*pairing):
                if odds is not None:
                    self._known[pairing] = odds.win
                yield None

    def so_far(self, fighter: Fighter, level: int) -> float | None:
        """Return the chance to win if it has been worked out yet, or else None."""
        return self._known.get((fighter, level))

    def now(self, fighter: Fighter, level: int) -> float:
        """Return the chance to win, working it out first if need be."""
        if (fighter, level) not in self._known:
            self._known[fighter, level] = chance_against(fighter, level)
        return self._known[fighter, level]


# An item is worth pointing out if it takes this share off the risk, or this many points.
_SHARE_SAVED = 0.25
_POINTS_SAVED = 0.05
_SLIGHT_RISK = 1e-4  # below this risk, no item is worth pointing out


class Advice(NamedTuple):
    item: Item
    cost: int  # in halves
    level: int
    risk_now: float
    risk_with_it: float

    def text(self, brief: bool = False) -> Text:
        """Say what the item costs and saves. `brief` leaves out the present risk."""
        price = f"{gold(self.cost)} gold" if self.cost else "no cost"
        now, then = (opposite_percent(1 - each) for each in (self.risk_now, self.risk_with_it))
        change = f"cuts deaths at level {self.level}{'' if brief else f' from {now}'} to {then}"
        return Role.GOLD(self.item.name), f" ({price}) {change}"


def advice_in_steps(career: Career, level: int, catalogue: Catalogue) -> Iterator[Advice | None]:
    """Yield None after each slice of work, then the item that most cuts the risk, if any."""
    items = _likely_items(career, catalogue)
    if not items:
        return
    risks = []
    for fighter in (career.fighter, *map(career.fighter.wearing, items)):
        for odds in odds_against(fighter, level):
            if odds is not None:
                risks.append(1 - odds.win)
            yield None
    now, *others = risks
    best = min(others)
    if now >= _SLIGHT_RISK and now - best >= min(_SHARE_SAVED * now, _POINTS_SAVED):
        item = items[others.index(best)]
        yield Advice(item, career.cost(item, catalogue), level, now, best)


def _likely_items(career: Career, catalogue: Catalogue) -> list[Item]:
    """Return the best armor and the two best weapons that are affordable upgrades."""
    fighter = career.fighter

    def damage(item: Item) -> float:
        return attack_moments(fighter.wearing(item), fighter)[0]

    def armor_class(item: Item) -> float:
        return fighter.wearing(item).armor_class

    found: list[Item] = []
    for worn, merit, count in ((fighter.weapon, damage, 2), (fighter.armor, armor_class, 1)):
        costs = {item: career.cost(item, catalogue) for item in career.choices(worn, catalogue)}
        better = [i for i, cost in costs.items() if cost <= career.gold and merit(i) > merit(worn)]
        found += sorted(sorted(better, key=costs.__getitem__), key=merit, reverse=True)[:count]
    return found


def why_no_armor_matters(career: Career, level: int, catalogue: Catalogue) -> str:
    """Return a warning if opponents of the level hit every armor on any roll, or else ""."""
    armors = career.choices(career.fighter.armor, catalogue)
    best = max(career.fighter.wearing(armor).armor_class for armor in armors)
    weakest = level + modifier(kernel.opponent_score(1, level))
    if not kernel.hits(1, weakest, best):
        return ""
    return (
        f"No armor matters against level {level}: it attacks at +{weakest} or more, so even a roll "
        f"of 1 hits your best AC, {best}. Only hit points and damage help."
    )
