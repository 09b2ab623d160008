"""What the enemy could do to a character that ends its turn on some square."""

from functools import lru_cache

from dnd_arena.core.grid import Square, distance
from dnd_arena.rulesets.tactics.bots.assault import Arsenal, Prospect, prospect
from dnd_arena.rulesets.tactics.ground import Ground
from dnd_arena.rulesets.tactics.setup import FULL_COVER
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.rulesets.tactics.unit import Unit

FAR = 999


@lru_cache(maxsize=32)
def walking_distances(ground: Ground, start: Square) -> dict[Square, int]:
    return ground.walk(start, FAR)


def moves_for(steps: int, movement: int) -> int:
    return -(-steps // movement) if movement else FAR * (steps > 0)


class Threat:
    """One enemy's next turn, if it spends it on the active character."""

    def __init__(self, state: State, enemy: Unit) -> None:
        self._ground = state.ground
        self._square = enemy.square
        self._movement = enemy.movement
        self._walks = walking_distances(self._ground, enemy.square)
        arsenal = Arsenal(enemy, state.formulas)
        # Its staple attack with each weapon, and the pips left once that weapon is in hand.
        self._options = [
            (
                prospect(arsenal.staple(hand), state.actor, state.formulas, shrewd=True),
                enemy.full_pips - (hand is not enemy.in_hand),
            )
            for hand in arsenal.strikes
        ]

    def on(self, square: Square) -> tuple[float, Prospect]:
        """The harm to expect there, and the attack that would do it."""
        steps, walk = distance(self._square, square), self._walks.get(square, FAR)
        worst = 0.0, self._options[0][0]
        for option, pips in self._options:
            strike = option.strike
            moves = max(moves_for(walk - strike.max_range, self._movement), 1)
            attacks: float = pips - moves
            if strike.min_range <= steps <= strike.max_range:
                cover = self._ground.cover(self._square, square)
                if strike.ranged:
                    # It shoots from where it is, or moves and gets round half of the cover.
                    attacks = max(pips * (1 - cover / 100), attacks * (1 - cover / 200))
                elif cover < FULL_COVER:
                    attacks = pips
            if attacks * option.rate > worst[0]:
                worst = attacks * option.rate, option
        return worst
