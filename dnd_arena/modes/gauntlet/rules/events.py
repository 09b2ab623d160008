"""The events that record what happens in a run."""

from typing import TypeAlias

from dnd_arena.core.ruleset import Tagged


class Enlisted(Tagged, frozen=True, tag="enlisted"):
    school: str
    scores: tuple[int, int, int]


class ActBegan(Tagged, frozen=True, tag="act_began"):
    act: int
    boss: str


class BoutBegan(Tagged, frozen=True, tag="bout_began"):
    bout: int
    foe: str
    weapon: str  # the gladiator's weapon
    handicap: str | None = None  # the handicap, if a dare was taken
    studied: tuple[str, ...] = ()  # first rules: the moves that cost more against this foe


class RoundBegan(Tagged, frozen=True, tag="round_began"):
    round: int
    intent: str
    dice: tuple[int, ...]


class TrickUsed(Tagged, frozen=True, tag="trick_used"):
    trick: str
    old: tuple[int, ...]
    new: tuple[int, ...]
    stamina: int  # the stamina that is left


class Blows(Tagged, frozen=True, tag="blows"):
    """A round as it was played, and how both sides stand after it."""

    attack: int
    defence: int
    keep: int
    hit: bool
    critical: bool
    countered: bool  # whether the defence riposted
    held: bool | None  # None if the foe made no attack, or fell before it could
    strikes: int
    dealt: int
    healed: int
    taken: int
    recoil: int  # the part of `taken` that is not from the foe's blow
    hp: int
    stamina: int
    foe_hp: int


class Exchange(Tagged, frozen=True, tag="exchange"):
    """A round of the first rules, and how both sides stand after it."""

    move: str
    attack: int | None  # the attack die, or None in a rest
    defence: int
    hit: bool
    critical: bool
    countered: bool
    held: bool | None  # None if the foe made no attack, or fell before it could
    dealt: int
    taken: int
    recoil: int  # the part of `taken` that is not from the foe's blow
    drained: int
    hp: int
    stamina: int
    foe_hp: int


class BoutWon(Tagged, frozen=True, tag="bout_won"):
    gold: int
    experience: int
    prize: str | None = None  # the charm won, if a dare was taken


class Yielded(Tagged, frozen=True, tag="yielded"):
    pass


class Died(Tagged, frozen=True, tag="died"):
    pass


class TitleWon(Tagged, frozen=True, tag="title_won"):
    pass


class Rested(Tagged, frozen=True, tag="rested"):
    hp: int


class LevelGained(Tagged, frozen=True, tag="level_gained"):
    level: int
    max_hp: int


class Learned(Tagged, frozen=True, tag="learned"):
    talent: str


class TrophyTaken(Tagged, frozen=True, tag="trophy_taken"):
    trophy: str


class Bought(Tagged, frozen=True, tag="bought"):
    item: str
    gold: int


class Healed(Tagged, frozen=True, tag="healed"):
    hp: int
    gold: int


Event: TypeAlias = (
    Enlisted
    | ActBegan
    | BoutBegan
    | RoundBegan
    | TrickUsed
    | Blows
    | Exchange
    | BoutWon
    | Yielded
    | Died
    | TitleWon
    | Rested
    | LevelGained
    | Learned
    | TrophyTaken
    | Bought
    | Healed
)
