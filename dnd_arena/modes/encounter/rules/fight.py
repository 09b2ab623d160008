"""One fight, roll by roll. `batch` plays the same dice for many fights at once."""

from collections.abc import Iterator
from typing import TypeAlias

from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Outcome, Tagged, Value
from dnd_arena.modes.encounter.rules.creatures import ROUND_LIMIT, Attack, Encounter, Roll

# A die this large settles a tie of any number of creatures as fairly as coins would.
COIN_SIDES = 2**30


class Initiative(Tagged, frozen=True, tag="initiative"):
    """The members in the order in which they act, and the total of each."""

    order: tuple[int, ...]
    totals: tuple[int, ...]


class Round(Tagged, frozen=True, tag="round"):
    round: int


class Regain(Tagged, frozen=True, tag="regain"):
    member: int
    amount: int
    hp_left: int


class Swing(Tagged, frozen=True, tag="attack", omit_defaults=True):
    """One attack roll. `swing` is its place among the attacker's, and a miss has no damage."""

    attacker: int
    target: int
    swing: int
    roll: int
    hp_left: int
    confirm: int | None = None  # the second roll, after a threat
    critical: bool = False
    damage: int | None = None
    reduced: int = 0  # what damage reduction took off


Event: TypeAlias = Initiative | Round | Regain | Swing


class Ending(Value, frozen=True):
    rounds: int
    winner: int | None
    hit_points: tuple[int, ...]  # of each member


def hits(roll: int, bonus: int, ac: int) -> bool:
    return roll == 20 or (roll > 1 and roll + bonus >= ac)


def start(encounter: Encounter, dice: Dice) -> tuple[Ending, list[Event]]:
    fight = _Fight(encounter, dice)
    events = list(fight.play())
    return Ending(fight.round, fight.winner, tuple(fight.hp)), events


def status(ending: Ending) -> Outcome:
    if ending.winner is None:
        return Outcome(None, f"{ROUND_LIMIT} rounds")
    return Outcome(ending.winner, "last standing")


class _Fight:
    def __init__(self, encounter: Encounter, dice: Dice) -> None:
        self._dice, self._spread = dice, encounter.variant == "spread"
        self._seats = [member.seat for member in encounter.members]
        self._creatures = [member.creature for member in encounter.members]
        self.hp = [creature.hp for creature in self._creatures]
        self.round = 0
        self.winner: int | None = None

    def play(self) -> Iterator[Event]:
        """Rolls initiative and plays the whole fight, yielding its events."""
        ranks = [
            (self._dice.roll(20) + creature.init, creature.init, self._dice.roll(COIN_SIDES))
            for creature in self._creatures
        ]
        order = sorted(range(len(ranks)), key=ranks.__getitem__, reverse=True)
        yield Initiative(tuple(order), tuple(ranks[member][0] for member in order))
        while self.winner is None and self.round < ROUND_LIMIT:
            self.round += 1
            yield Round(self.round)
            for member in order:
                if self.hp[member] and self.winner is None:
                    yield from self._play_turn(member)

    def _play_turn(self, member: int) -> Iterator[Event]:
        creature, seat, hp = self._creatures[member], self._seats[member], self.hp
        if amount := min(creature.regeneration, creature.hp - hp[member]):
            hp[member] += amount
            yield Regain(member, amount, hp[member])
        foes = [other for other, side in enumerate(self._seats) if side != seat and hp[other]]
        for number, (attack, bonus) in enumerate(creature.swings):
            target = self._dice.choice(foes) if self._spread else min(foes, key=hp.__getitem__)
            yield self._swing(member, target, number, attack, bonus)
            if not hp[target]:
                foes.remove(target)
            if not foes:
                self.winner = seat
                return

    def _swing(self, member: int, target: int, number: int, attack: Attack, bonus: int) -> Swing:
        """Rolls one attack, takes its damage off the target, and returns the event."""
        victim, roll = self._creatures[target], self._dice.roll(20)
        if not hits(roll, bonus, victim.ac):
            return Swing(member, target, number, roll, self.hp[target])
        confirm = self._dice.roll(20) if roll >= attack.threat else None
        critical = confirm is not None and hits(confirm, bonus, victim.ac)
        damage = max(self._roll(attack.damage, attack.multiplier if critical else 1), 1)
        reduced = min(damage, victim.dr)
        damage += sum(map(self._roll, attack.extra)) - reduced
        self.hp[target] = left = max(self.hp[target] - damage, 0)
        return Swing(member, target, number, roll, left, confirm, critical, damage, reduced)

    def _roll(self, roll: Roll, times: int = 1) -> int:
        return self._dice.roll(roll.sides, roll.count * times) + roll.bonus * times
