"""The actions that a player can take in a run."""

from typing import TypeAlias

from dnd_arena.core.ruleset import Tagged


class Enlist(Tagged, frozen=True, tag="enlist"):
    school: str
    roll: int  # which of the three stat rolls, from 0


class Challenge(Tagged, frozen=True, tag="challenge"):
    foe: str
    dare: bool = False  # whether the dare on offer is taken


class UseTrick(Tagged, frozen=True, tag="trick"):
    """Changes the dice that show `old` to show `new`. A reroll has no `new`."""

    trick: str
    old: tuple[int, ...]
    new: tuple[int, ...]


class Place(Tagged, frozen=True, tag="place"):
    """Plays the round, with the dice that show these faces in the three places."""

    attack: int
    defence: int
    keep: int


class Play(Tagged, frozen=True, tag="play"):
    """Plays a round of the first rules, with a move, a die to attack and a die to defend."""

    move: str
    attack: int
    defence: int


class Yield(Tagged, frozen=True, tag="yield"):
    pass


class LeaveSand(Tagged, frozen=True, tag="leave_sand"):
    """Goes on from a bout that is over. What comes next is drawn only now, with its own dice."""


class Learn(Tagged, frozen=True, tag="learn"):
    talent: str


class TakeTrophy(Tagged, frozen=True, tag="take_trophy"):
    trophy: str


class Buy(Tagged, frozen=True, tag="buy"):
    item: str


class Heal(Tagged, frozen=True, tag="heal"):
    hp: int


RoundAction: TypeAlias = Place | UseTrick | Play
Action: TypeAlias = (
    RoundAction | Enlist | Challenge | Yield | LeaveSand | Learn | TakeTrophy | Buy | Heal
)
