"""What a plan for a whole turn is worth: the harm that it does, less the likely reply."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dnd_arena.core.grid import Square
from dnd_arena.rulesets.skirmish.board import forecast
from dnd_arena.rulesets.skirmish.bots.masks import BIT, EVERYWHERE, mask, ring, spread
from dnd_arena.rulesets.skirmish.bots.orders import Order, gap
from dnd_arena.rulesets.skirmish.forecast import CERTAIN, forecast_attack
from dnd_arena.rulesets.skirmish.rules import Attack
from dnd_arena.rulesets.skirmish.state import Setup, State

CAUTION = 80  # percent: the weight of the reply against the plan's own attacks
CAUTION_LOST_A_TURN = 3  # so that two careful players do come to blows
LIFE = 40  # percent: the part of a unit's worth that only its death takes
BODY = 4  # what any unit is worth for the square that it holds, as damage a turn
FOOTING = 5  # a bow or staff left out of range loses 1 / FOOTING of its bearer's worth
_ADJACENT = range(1, 2)


class _EnemyAttack(NamedTuple):
    """An enemy weapon, as the reply might use it."""

    covers: int | None  # the squares in range of a bow or staff; None for a melee weapon
    damage: Sequence[int]  # to each unit


@lru_cache(maxsize=4)
def _mean_damage(setup: Setup) -> list[list[list[int]]]:
    """By attacker, weapon and target, times CERTAIN."""
    fighters = [unit.fighter for unit in setup.units]
    return [
        [
            [
                forecast_attack(attacker, weapon, target).expected_damage(target.stats.hp)
                for target in fighters
            ]
            for weapon in attacker.weapons
        ]
        for attacker in fighters
    ]


class PlanScorer:
    """Scores plans for the side to move.

    A unit is worth the damage that it deals in a turn. Part of that goes with its hit points and
    the rest with its life, which rewards finishing an enemy off and sheltering a frail friend.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        friends, self.enemies = state.standing(state.seat), state.standing(1 - state.seat)
        damage = _mean_damage(state.setup)
        self.worth = {
            unit: BODY * CERTAIN
            + max(sum(row[n] for n in targets) for row in damage[unit]) // len(targets)
            for side, targets in ((friends, self.enemies), (self.enemies, friends))
            for unit in side
        }
        self.full_hp = [unit.fighter.stats.hp for unit in state.setup.units]
        self.menaces = {
            enemy: [
                _EnemyAttack(
                    None if weapon.is_melee else ring(state.pieces[enemy].square, weapon.reach), row
                )
                for weapon, row in zip(state.fighter(enemy).weapons, damage[enemy], strict=True)
            ]
            for enemy in self.enemies
        }
        self.caution = max(CAUTION - CAUTION_LOST_A_TURN * state.turn, 0)
        self._volleys: dict[tuple[Attack, ...], tuple[int, int]] = {}
        self._footings: dict[tuple[int, Square], int] = {}

    def score(self, plan: Sequence[Order]) -> int:
        """`plan` has one order for each standing unit."""
        volleys: dict[int, tuple[Attack, ...]] = {}
        score = 0
        for unit, square, attack in plan:
            if attack:
                volleys[attack.target] = (*volleys.get(attack.target, ()), attack)
            else:
                score -= self._poor_footing(unit, square)
        survival = dict.fromkeys(self.enemies, CERTAIN)
        for target, volley in volleys.items():
            harm, survival[target] = self._volley(volley)
            score += harm
        return score - self._reply(plan, survival) * self.caution // 100

    def _poor_footing(self, unit: int, square: Square) -> int:
        if (unit, square) not in self._footings:
            steps = gap(self.state, unit, square)
            ranged = not self.state.fighter(unit).weapons[0].is_melee
            idle = self.worth[unit] // FOOTING if ranged and steps else 0
            self._footings[unit, square] = idle + steps * self.worth[unit] // 200
        return self._footings[unit, square]

    def _volley(self, attacks: tuple[Attack, ...]) -> tuple[int, int]:
        """The worth that attacks take from their one target, and its chance to outlive them."""
        if attacks not in self._volleys:
            target = attacks[0].target
            hp, full = self.state.pieces[target].hp, self.full_hp[target]
            chances = {hp: CERTAIN}
            for attack in attacks:
                outcomes = forecast(self.state, attack.unit, target, attack.weapon).outcomes()
                before, chances = chances, defaultdict(int)
                for left, chance in before.items():
                    for damage, share in outcomes:
                        chances[max(left - damage, 0)] += chance * share // CERTAIN
            death = chances.get(0, 0)
            wounds = sum((hp - left) * chance for left, chance in chances.items()) // full
            harm = self._worth_lost(target, wounds, death)
            self._volleys[attacks] = harm, CERTAIN - death
        return self._volleys[attacks]

    def _reply(self, plan: Sequence[Order], survival: dict[int, int]) -> int:
        """The worth lost if each surviving enemy in turn attacks where it hurts most."""
        pieces, steps = self.state.pieces, self.state.setup.steps
        passable = free = EVERYWHERE ^ mask(order.square for order in plan)
        targets = [(unit, BIT[square], ring(square, _ADJACENT)) for unit, square, _ in plan]
        taken = [0] * len(pieces)
        lost = [0] * len(pieces)
        for enemy, alive in survival.items():
            posts = spread(BIT[pieces[enemy].square], steps, passable) & free
            best = (0, 0, 0, 0)
            for covers, damages in self.menaces[enemy]:
                for unit, bit, around in targets:
                    if posts & around if covers is None else covers & bit:
                        damage = damages[unit] * alive // CERTAIN
                        loss = self._loss(unit, taken[unit] + damage) - lost[unit]
                        if loss > best[0]:
                            best = loss, unit, damage, posts & around if covers is None else 0
            loss, unit, damage, used = best
            taken[unit] += damage
            lost[unit] += loss
            if 2 * alive > CERTAIN:
                free ^= used & -used  # one attacker to a square
        return sum(lost)

    def _loss(self, unit: int, damage: int) -> int:
        hp = self.state.pieces[unit].hp
        # Death grows from unlikely to certain as mean damage goes from 0.4 to 1.4 times the HP.
        death = min(max(damage // hp - 4 * CERTAIN // 10, 0), CERTAIN)
        wounds = min(damage, hp * CERTAIN) // self.full_hp[unit]
        return self._worth_lost(unit, wounds, death)

    def _worth_lost(self, unit: int, wounds: int, death: int) -> int:
        """`wounds` is a share of its full hit points and `death` a chance, both of CERTAIN."""
        return self.worth[unit] * ((100 - LIFE) * wounds + LIFE * death) // (100 * CERTAIN)
