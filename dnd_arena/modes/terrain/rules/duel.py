"""The three variants of a duel. The only dice are the terrains and one coin."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Outcome, Tagged, Value
from dnd_arena.core.text import distinct_names
from dnd_arena.modes.terrain.rules.character import (
    ATTRIBUTES,
    CHARISMA,
    CONSTITUTION,
    DEXTERITY,
    INTELLIGENCE,
    STRENGTH,
    WISDOM,
    Attribute,
    Character,
)

Variant: TypeAlias = Literal["complex", "simple", "moderate"]
# The default comes first. Codes hold places in this table, so it only ever grows at the end.
VARIANTS: tuple[Variant, ...] = ("complex", "simple", "moderate")


class Duel(Value, frozen=True):
    variant: Variant
    characters: tuple[Character, Character]

    @property
    def names(self) -> tuple[str, str]:
        return distinct_names(self.characters[0].name, self.characters[1].name)

    @property
    def terrain_count(self) -> int:
        return 0 if self.variant == "simple" else 2

    @property
    def openers(self) -> tuple[int, ...]:
        """Return the seat with more Charisma, or both seats if a coin must decide."""
        a, b = (character.score(CHARISMA) for character in self.characters)
        return (0, 1) if a == b else (int(b > a),)


class Entrance(Tagged, frozen=True, tag="entrance"):
    side: int


class TerrainDrawn(Tagged, frozen=True, tag="terrain"):
    side: int
    terrain: str


class Total(Tagged, frozen=True, tag="total"):
    """Records the sum of the attributes that count, in `simple` and `moderate`."""

    side: int
    total: int


class CombatStats(Tagged, frozen=True, tag="figures"):
    """Records the stats that a character takes into a `complex` duel."""

    side: int
    hit_points: int
    attack: int
    shield: int


class Initiative(Tagged, frozen=True, tag="initiative"):
    first: int
    by_coin: bool


class Blow(Tagged, frozen=True, tag="blow"):
    round: int
    attacker: int
    damage: int  # with the opening bonus, before the shield
    opening_bonus: int
    soaked: int
    shield_left: int  # the target's
    hp_left: int  # the target's, never below 0


class Result(Tagged, frozen=True, tag="result"):
    """Ends the duel. It is both the last event and the match's state."""

    round: int
    winner: int | None
    margin: int  # the winner's hit points left, or lead in the totals
    reason: str


Event: TypeAlias = Entrance | TerrainDrawn | Total | CombatStats | Initiative | Blow | Result


def skill(character: Character, attribute: Attribute, drawn: Sequence[Attribute]) -> int:
    """Return the attribute's score, doubled if its terrain was drawn."""
    return character.score(attribute) * (2 if attribute in drawn else 1)


def combat_stats(duel: Duel, side: int, drawn: Sequence[Attribute]) -> CombatStats:
    own, foe = duel.characters[side], duel.characters[1 - side]
    hit_points = own.total + skill(own, CONSTITUTION, drawn) - skill(foe, INTELLIGENCE, drawn)
    attack = own.total // 6 + skill(own, STRENGTH, drawn) // 4 - skill(foe, WISDOM, drawn) // 4
    return CombatStats(side, max(hit_points, 1), max(attack, 1), skill(own, DEXTERITY, drawn))


def resolve(duel: Duel, drawn: Sequence[Attribute], first: int) -> tuple[Result, list[Event]]:
    """Play the duel out, given the attributes of its terrains and who strikes first."""
    if duel.variant == "complex":
        return _trade_blows(duel, drawn, first)
    a, b = (who.total - sum(map(who.score, drawn)) for who in duel.characters)
    winner, reason = (None, "equal totals") if a == b else (int(b > a), "greater total")
    return Result(1, winner, abs(a - b), reason), [Total(0, a), Total(1, b)]


def start(duel: Duel, dice: Dice) -> tuple[Result, list[Event]]:
    """Draws the terrains, plays the whole duel, and returns its result and events."""
    drawn = dice.sample(ATTRIBUTES, duel.terrain_count)
    result, steps = resolve(duel, drawn, dice.choice(duel.openers))
    draws = [TerrainDrawn(side, attribute.terrain) for side, attribute in enumerate(drawn)]
    return result, [Entrance(0), Entrance(1), *draws, *steps, result]


def _trade_blows(duel: Duel, drawn: Sequence[Attribute], first: int) -> tuple[Result, list[Event]]:
    """Plays a complex duel to the knockout, and returns its result and its events."""
    sides = [combat_stats(duel, side, drawn) for side in (0, 1)]
    events: list[Event] = [*sides, Initiative(first, by_coin=len(duel.openers) > 1)]
    hit_points = [side.hit_points for side in sides]
    shields = [side.shield for side in sides]
    bonus = skill(duel.characters[first], CHARISMA, drawn) // 2
    attacker, number = first, 1
    while True:
        target = 1 - attacker
        damage = sides[attacker].attack + bonus
        soaked = min(damage, shields[target])
        shields[target] -= soaked
        hit_points[target] = max(hit_points[target] - (damage - soaked), 0)
        events.append(
            Blow(number, attacker, damage, bonus, soaked, shields[target], hit_points[target])
        )
        if not hit_points[target]:
            return Result(number, attacker, hit_points[attacker], "knockout"), events
        attacker, bonus = target, 0
        number += attacker == first


def status(result: Result) -> Outcome:
    return Outcome(result.winner, result.reason)
