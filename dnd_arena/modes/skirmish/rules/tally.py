"""What each unit did in a battle."""

from dataclasses import dataclass
from itertools import pairwise

from dnd_arena.core.match import AnyMatch
from dnd_arena.modes.skirmish.rules.actions import Attack
from dnd_arena.modes.skirmish.rules.board import forecast
from dnd_arena.modes.skirmish.rules.forecast import CERTAIN


@dataclass
class UnitTally:
    dealt: int = 0  # hit points actually taken, so never more than the target had
    expected: float = 0  # what the same attacks deal on average
    taken: int = 0
    kills: int = 0


def tally(match: AnyMatch) -> list[UnitTally]:
    units = [UnitTally() for _ in match.state.pieces]
    for before, step in pairwise(match.steps):
        if isinstance(attack := step.action, Attack):
            hp, left = (state.pieces[attack.target].hp for state in (before.state, step.state))
            odds = forecast(before.state, attack.unit, attack.target, attack.weapon)
            attacker = units[attack.unit]
            attacker.dealt += hp - left
            attacker.expected += odds.expected_damage(hp) / CERTAIN
            attacker.kills += not left
            units[attack.target].taken += hp - left
    return units
