"""The state of a run at one moment. It holds nothing that is still to be drawn."""

from typing import Literal, TypeAlias

from dnd_arena.core.ruleset import Value
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.first.bout import FirstBout
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator, Scores
from dnd_arena.modes.gauntlet.rules.items import Handicap, Perk, Trophy, Ware
from dnd_arena.modes.gauntlet.rules.setup import BOUTS_IN_ACT, Setup

# `gate` is before a bout, with its foes, market and surgeon. `aftermath` is just after one.
Phase = Literal["enlisting", "trophy", "talent", "gate", "bout", "aftermath", "dead", "champion"]
AnyBout: TypeAlias = Bout | FirstBout


class Dare(Value, frozen=True):
    """A patron's offer: win the next bout under the handicap, and the charm is yours."""

    handicap: Handicap
    prize: Ware


class PastBout(Value, frozen=True):
    """A bout that is over, in a run's history."""

    foe: Foe
    result: Literal["won", "yielded", "died"]
    rounds: int
    hp_lost: int
    dare: Dare | None = None  # the dare, if one was taken


class State(Value, frozen=True):
    setup: Setup
    phase: Phase
    rolls: tuple[Scores, ...]  # the stat rolls that were on offer
    gladiator: Gladiator  # until the player enlists, it has the first school and roll
    number: int = 0  # the number of the bout that is next, is being fought, or has just ended
    gold: int = 0
    earned: int = 0
    experience: int = 0
    history: tuple[PastBout, ...] = ()
    boss: Foe | None = None  # the boss of this act
    offers: tuple[Foe, ...] = ()
    dare: Dare | None = None  # the dare on offer, or in a bout the one that was taken
    stock: tuple[Ware, ...] = ()
    talents: tuple[Perk, ...] = ()  # on offer
    trophies: tuple[Trophy, ...] = ()  # on offer
    offered: tuple[str, ...] = ()  # the name of every talent, trophy and prize offered so far
    bout: AnyBout | None = None
    played: tuple[str, ...] = ()  # first rules: the moves played in this bout so far

    @property
    def act(self) -> int:
        return act_of(max(self.number, 1))

    @property
    def opens_act(self) -> bool:
        return self.number % BOUTS_IN_ACT == 1

    @property
    def faces_boss(self) -> bool:
        return self.number % BOUTS_IN_ACT == 0

    @property
    def has_yielded(self) -> bool:
        return any(past.result == "yielded" for past in self.history)

    @property
    def wins(self) -> int:
        return sum(past.result == "won" for past in self.history)

    @property
    def next_level_at(self) -> int | None:
        levels, level = self.setup.content.terms.levels, self.gladiator.level
        return levels[level - 1] if level <= len(levels) else None

    @property
    def fate(self) -> Literal["champion", "dead", "retired"]:
        """The run's fate if it ends here. Giving up in a bout is a death, so none is dodged."""
        if self.phase == "champion":
            return "champion"
        return "dead" if self.phase in ("dead", "bout") else "retired"

    @property
    def score(self) -> int:
        terms, won = self.gladiator.terms, (past for past in self.history if past.result == "won")
        points = sum(self._points(past.foe, past.dare is not None) for past in won)
        if self.phase == "champion":
            points += terms.title_points + terms.hp_points * self.gladiator.hp
        return self._at_this_tier(points)

    def points_for(self, foe: Foe, dared: bool) -> int:
        """Returns the points that beating this foe adds to the score."""
        return self._at_this_tier(self._points(foe, dared))

    def _at_this_tier(self, points: int) -> int:
        return points * (100 + self.gladiator.terms.tier_percent * (self.setup.tier - 1)) // 100

    def _points(self, foe: Foe, dared: bool) -> int:
        terms = self.gladiator.terms
        times = terms.dare_times if dared else 1
        return terms.experience_points * foe.experience * foe.act * times


def act_of(bout: int) -> int:
    return (bout - 1) // BOUTS_IN_ACT + 1
