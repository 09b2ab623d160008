"""Many fights side by side in numpy arrays. Each ends just as `fight` ends it with that seed."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnd_arena.core import splitmix
from dnd_arena.modes.encounter.rules.creatures import ROUND_LIMIT, Encounter
from dnd_arena.modes.encounter.rules.fight import COIN_SIDES

Array: TypeAlias = NDArray[Any]

DRAW = -1
_NO_TARGET = 0xFFFF


class Batch:
    """A row for each fight. In the methods, `rows` are the fights that a step applies to."""

    def __init__(self, encounter: Encounter, seeds: Sequence[int]) -> None:
        members, size = encounter.members, len(seeds)
        creatures = [member.creature for member in members]
        self._spread = encounter.variant == "spread"
        self._seat = np.array([member.seat for member in members])
        self._most, self._ac, self._init, self._dr, self._regeneration, self._swings = np.array(
            [(c.hp, c.ac, c.init, c.dr, c.regeneration, len(c.swings)) for c in creatures]
        ).T
        self._allies = np.where(self._seat == [[0], [1]], _NO_TARGET, 0).astype(np.uint16)
        # By swing and member: the bonus, threat and multiplier; and the damage, then each extra.
        terms = 1 + max(len(attack.extra) for each in creatures for attack in each.attacks)
        self._aims = np.zeros((self._swings.max(), 3, len(members)), np.int64)
        self._rolls = np.zeros((self._swings.max(), terms, 3, len(members)), np.int64)
        for member, creature in enumerate(creatures):
            for swing, (attack, bonus) in enumerate(creature.swings):
                self._aims[swing, :, member] = bonus, attack.threat, attack.multiplier
                for term, roll in enumerate((attack.damage, *attack.extra)):
                    self._rolls[swing, term, :, member] = roll.count, roll.sides, roll.bonus

        numbers: Any = np.array(seeds, np.uint64)
        self._dice: Any = splitmix.derive(numbers, splitmix.FIGHT_STREAM)
        self._standing = np.tile(np.bincount(self._seat), (size, 1))
        self.hp = np.tile(self._most.astype(np.int16), (size, 1))
        self.rounds = np.zeros(size, np.int64)
        self.winner = np.full(size, DRAW)

    def play(self) -> Iterator[None]:
        """Play every fight to its end, yielding after each short slice of the work."""
        rows = np.arange(len(self.hp))
        ranks = np.empty(self.hp.shape, np.int64)
        for member, init in enumerate(self._init):
            # The total counts for more than `init`, and `init` for more than the coin.
            ranks[:, member] = ((self._die(rows, 20) + init) * 1024 + init) * 2 * COIN_SIDES
            ranks[:, member] += self._die(rows, COIN_SIDES)
        order = np.argsort(-ranks, axis=1, kind="stable")
        for number in range(1, ROUND_LIMIT + 1):
            self.rounds[rows] = number
            for place in order.T:
                able = rows[self.hp[rows, place[rows]] > 0]
                yield from self._turn(able, place[able])
                rows = rows[self.winner[rows] == DRAW]
                if not len(rows):
                    return

    def _turn(self, rows: Array, who: Array) -> Iterator[None]:
        """Plays one creature's turn in each of these fights, yielding after each swing."""
        healed = self.hp[rows, who] + self._regeneration[who]
        self.hp[rows, who] = np.minimum(healed, self._most[who])
        for swing in range(len(self._aims)):
            going_on = (self._swings[who] > swing) & (self.winner[rows] == DRAW)
            rows, who = rows[going_on], who[going_on]
            if not len(rows):
                return
            self._swing(rows, who, self._targets(rows, self._seat[who]), swing)
            yield None

    def _targets(self, rows: Array, seat: Array) -> Array:
        """Returns the target in each fight: the weakest foe, or a random one if attacks spread."""
        # Unsigned, 0 hit points less 1 is _NO_TARGET too.
        weakness = (self.hp.take(rows, 0) - 1).view(np.uint16) | self._allies.take(seat, 0)
        if self._spread:
            pick = self._die(rows, self._standing[rows, 1 - seat])
            counted = (weakness != _NO_TARGET).cumsum(axis=1, dtype=np.int8)
            weakness = counted != pick[:, None]
        return np.asarray(weakness.argmin(axis=1))

    def _swing(self, rows: Array, who: Array, target: Array, swing: int) -> None:
        """Rolls one attack in each of these fights, and applies its damage and any win."""
        bonus, threat, multiplier = self._aims[swing]
        needed = np.clip(self._ac[target] - bonus[who], 2, 20)
        roll = self._die(rows, 20)
        hit = np.flatnonzero(roll >= needed)
        rows, who, target, needed, roll = (each[hit] for each in (rows, who, target, needed, roll))

        threats = np.flatnonzero(roll >= threat[who])
        critical = threats[self._die(rows[threats], 20) >= needed[threats]]
        times = np.ones(len(rows), np.int64)
        times[critical] = multiplier[who[critical]]
        weapon, *extras = self._rolls[swing]
        damage = np.maximum(self._roll_damage(rows, weapon[:, who], times), 1)
        damage = np.maximum(damage - self._dr[target], 0)
        for extra in extras:
            damage += self._roll_damage(rows, extra[:, who], 1)

        self.hp[rows, target] = left = np.maximum(self.hp[rows, target] - damage, 0)
        rows, side = rows[left == 0], self._seat[target[left == 0]]
        self._standing[rows, side] -= 1
        beaten = self._standing[rows, side] == 0
        self.winner[rows[beaten]] = 1 - side[beaten]

    def _roll_damage(self, rows: Array, roll: Array, times: Array | int) -> Array:
        count, sides = roll[0] * times, roll[1]
        total: Array = roll[2] * times
        rolling = np.arange(len(rows))
        for rolled in range(count.max(initial=0)):
            rolling = rolling[count[rolling] > rolled]
            total[rolling] += self._die(rows[rolling], sides[rolling])
        return total

    def _die(self, rows: Array, sides: Array | int) -> Array:
        unsigned: Any = np.asarray(sides, np.uint64)
        self._dice[rows], faces = splitmix.roll(self._dice[rows], unsigned)
        return np.asarray(faces, np.int64)
