"""The duel: a coin orders each round, until one of the two drops."""

from typing import Literal, TypeAlias

from dnd_arena.core.dice import Dice
from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Outcome, Tagged, Value
from dnd_arena.core.text import distinct_names
from dnd_arena.modes.heroes.rules.combatant import Combatant

Variant: TypeAlias = Literal["classic", "skilled"]
VARIANTS: tuple[Variant, ...] = ("classic", "skilled")


class Duel(Value, frozen=True):
    variant: Variant  # only a label: the combatants' stats already follow it
    combatants: tuple[Combatant, Combatant]

    def __post_init__(self) -> None:
        a, b = self.combatants
        if not (a.weapon.hitting_faces(b.armor) or b.weapon.hitting_faces(a.armor)):
            raise InputError("neither side can hit the other, so the duel would never end")

    @property
    def names(self) -> tuple[str, str]:
        return distinct_names(self.combatants[0].name, self.combatants[1].name)


class Coin(Tagged, frozen=True, tag="coin"):
    round: int
    first: int


class Miss(Tagged, frozen=True, tag="miss"):
    round: int
    attacker: int
    roll: int


class Hit(Tagged, frozen=True, tag="hit"):
    round: int
    attacker: int
    roll: int | None  # the natural d20; None for a weapon that always hits
    damage_roll: int
    tripled: bool
    damage: int
    hp_left: int  # the target's, never below 0


class Standing(Tagged, frozen=True, tag="standing"):
    """Records both sides' hit points at the end of a round."""

    round: int
    hit_points: tuple[int, int]


Event: TypeAlias = Coin | Miss | Hit | Standing


def start(duel: Duel, dice: Dice) -> tuple[Standing, list[Event]]:
    """Fight to the end. The last standing is the match's state."""
    standing = Standing(0, (duel.combatants[0].hit_points, duel.combatants[1].hit_points))
    events: list[Event] = [standing]
    while all(standing.hit_points):
        number, hit_points = standing.round + 1, list(standing.hit_points)
        first = dice.roll(2) - 1
        events.append(Coin(number, first))
        for attacker in (first, 1 - first):
            if hit_points[attacker]:
                attack = _roll_attack(duel, number, attacker, hit_points[1 - attacker], dice)
                events.append(attack)
                if isinstance(attack, Hit):
                    hit_points[1 - attacker] = attack.hp_left
        standing = Standing(number, (hit_points[0], hit_points[1]))
        events.append(standing)
    return standing, events


def status(standing: Standing) -> Outcome:
    return Outcome(winner=0 if standing.hit_points[0] else 1, reason="knockout")


def _roll_attack(duel: Duel, number: int, attacker: int, target_hp: int, dice: Dice) -> Hit | Miss:
    weapon = duel.combatants[attacker].weapon
    roll = None
    if weapon.attack is not None:
        roll = dice.roll(20)
        if weapon.attack + roll < duel.combatants[1 - attacker].armor:
            return Miss(number, attacker, roll)
    damage_roll = weapon.low - 1 + dice.roll(weapon.high - weapon.low + 1)
    tripled = weapon.triple_percent > 0 and dice.roll(100) <= weapon.triple_percent
    damage = weapon.damage(damage_roll, tripled)
    return Hit(number, attacker, roll, damage_roll, tripled, damage, max(target_hp - damage, 0))
