"""What the enemy could do to a character that ends its turn on some square."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dnd_arena.core.grid import Square, distance
from dnd_arena.modes.tactics.bots.attack_value import AvailableAttacks, StrikeValue, strike_value
from dnd_arena.modes.tactics.rules.ground import Ground
from dnd_arena.modes.tactics.rules.setup import FULL_COVER
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.unit import Unit

FAR = 999

# A square as one enemy sees it: its distance, the walk to it, and its cover.
_Exposure: TypeAlias = tuple[int, int, int]


@lru_cache(maxsize=32)
def walking_distances(ground: Ground, start: Square) -> dict[Square, int]:
    return ground.walk(start, FAR)


def moves_for(steps: int, movement: int) -> int:
    return -(-steps // movement) if movement else FAR * (steps > 0)


class _Option(NamedTuple):
    """An enemy's main attack with one weapon, and its pips once that weapon is in hand."""

    attack: StrikeValue
    pips: int


class Threat:
    """One enemy's next turn."""

    def __init__(self, state: State, enemy: Unit) -> None:
        self._ground = state.ground
        self._square = enemy.square
        self._movement = enemy.movement
        self._walks = walking_distances(self._ground, enemy.square)
        available = AvailableAttacks(enemy, state.formulas)
        main_attacks = {hand: available.main_attack(hand) for hand in available.strikes}

        def options(target: Unit) -> list[_Option]:
            attacks = {h: strike_value(s, target, state.formulas) for h, s in main_attacks.items()}
            return [
                _Option(attack, enemy.full_pips - (hand is not enemy.in_hand))
                for hand, attack in attacks.items()
            ]

        self._options = options(state.actor)
        self._reach = max(strike.max_range for strike in main_attacks.values())
        self._known: dict[_Exposure, tuple[float, StrikeValue]] = {}
        friends = (state.units[n] for n in state.standing(state.actor.seat) if n != state.active)
        # The most that it could do to the active character's friends instead.
        self.elsewhere = max(
            (self._worst(self._exposure(each.square), options(each))[0] for each in friends),
            default=0,
        )

    def on(self, square: Square) -> tuple[float, StrikeValue]:
        """The harm that it could do to the active character there, and with which attack."""
        exposure = self._exposure(square)
        if exposure not in self._known:
            self._known[exposure] = self._worst(exposure, self._options)
        return self._known[exposure]

    def _exposure(self, square: Square) -> _Exposure:
        steps, walk = distance(self._square, square), self._walks.get(square, FAR)
        if steps > self._reach:
            return FAR, walk, 0
        return steps, walk, self._ground.cover(self._square, square)

    def _worst(self, exposure: _Exposure, options: list[_Option]) -> tuple[float, StrikeValue]:
        steps, walk, cover = exposure
        worst = 0.0, options[0].attack
        for attack, pips in options:
            strike = attack.strike
            attacks: float = pips - moves_for(max(walk - strike.max_range, 1), self._movement)
            if strike.min_range <= steps <= strike.max_range:
                if strike.ranged:
                    # It shoots from where it is, or moves and gets round half of the cover.
                    attacks = max(pips * (1 - cover / 100), attacks * (1 - cover / 200))
                elif cover < FULL_COVER:
                    attacks = pips
            if attacks * attack.rate > worst[0]:
                worst = attacks * attack.rate, attack
        return worst
