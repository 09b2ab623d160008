"""The `hard` player. It plans the whole turn, plays the plan's first action, and plans again."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle
from typing import TypeAlias

from dnd_arena.core.dice import Dice
from dnd_arena.core.grid import Square
from dnd_arena.modes.skirmish.bots.orders import (
    Order,
    first_action,
    is_about_to_attack,
    orders_for,
    steps_to_go,
)
from dnd_arena.modes.skirmish.rules.actions import Action, Attack, EndTurn
from dnd_arena.modes.skirmish.rules.board import attacks_from, forecast
from dnd_arena.modes.skirmish.rules.forecast import CERTAIN, forecast_attack, hp_left_after
from dnd_arena.modes.skirmish.rules.ground import BIT, ring
from dnd_arena.modes.skirmish.rules.state import Setup, State
from dnd_arena.modes.skirmish.rules.units import MELEE

# Percent, by seat: the weight of the reply against the plan's own attacks. The party's dead stay
# dead in a campaign, so it takes more care.
CAUTION = (100, 70)
LIFE = 70  # percent: the part of a unit's worth that only its death takes
BODY = 4  # what any unit is worth for the square that it holds, as damage a turn
VITAL = 25  # added to that for a unit whose death ends the battle
OUT_OF_RANGE = 20  # percent of its worth that an archer or mage loses by having no target
STEP = 5  # thousandths of its worth that a unit loses for each step that it has still to go
ESCAPE_STEP = 40  # the same, on the way to an exit


@lru_cache(maxsize=4)
def _mean_damage(setup: Setup) -> list[list[list[int]]]:
    """Tabulate mean damage x CERTAIN by attacker, weapon and target (open, then sheltered)."""
    return [
        [
            [
                forecast_attack(unit.fighter, weapon, target.fighter, shelter).expected_damage(
                    target.fighter.stats.hp
                )
                if target.seat != unit.seat
                else 0
                for shelter in (0, setup.shelter)
                for target in setup.units
            ]
            for weapon in unit.fighter.weapons
        ]
        for unit in setup.units
    ]


class PlanScorer:
    """Scores plans for the side to move.

    A unit is worth the damage that it deals in a turn. Part of that goes with its hit points and
    the rest with its life, which rewards finishing an enemy off and sheltering a frail friend.
    """

    def __init__(self, state: State) -> None:
        self._state, setup = state, state.setup
        friends, self.enemies = state.standing(state.seat), state.standing(1 - state.seat)
        damage = _mean_damage(setup)
        self._worth = {
            unit: (BODY + VITAL * setup.units[unit].vital) * CERTAIN
            + max(sum(row[n] for n in targets) for row in damage[unit]) // max(len(targets), 1)
            for side, targets in ((friends, self.enemies), (self.enemies, friends))
            for unit in side
        }
        # For each enemy weapon: the squares in range (None in melee), and its row of damage.
        self._weapons = {
            enemy: [
                (None if weapon.is_melee else ring(state.pieces[enemy].square, weapon.reach), row)
                for weapon, row in zip(state.fighter(enemy).weapons, damage[enemy], strict=True)
            ]
            for enemy in self.enemies
        }
        self._exits = setup.exits_for(state.seat)
        self._to_go = {unit: steps_to_go(state, unit) for unit in friends}
        self._unhindered = {enemy: self._reach(enemy, 0) for enemy in self.enemies}
        self._scores: dict[Sequence[Order], int] = {}
        self._volleys: dict[tuple[Attack, ...], tuple[int, int]] = {}
        self._placings: dict[tuple[int, Square], int] = {}
        self._reaches: dict[tuple[int, int], int] = {}
        self._losses: dict[tuple[int, int], int] = {}

    def score(self, plan: tuple[Order, ...]) -> int:
        """Score a plan that has one order for each standing unit. Higher is better."""
        if plan not in self._scores:
            volleys: dict[int, tuple[Attack, ...]] = {}
            score = 0
            for unit, square, attack in plan:
                if attack:
                    volleys[attack.target] = (*volleys.get(attack.target, ()), attack)
                if self._exits or not attack:
                    score -= self._distance_cost(unit, square)
            survival = dict.fromkeys(self.enemies, CERTAIN)
            for target, volley in volleys.items():
                harm, survival[target] = self._volley(volley)
                score += harm
            caution = CAUTION[self._state.seat]
            self._scores[plan] = score - self._reply(plan, survival) * caution // 100
        return self._scores[plan]

    def _distance_cost(self, unit: int, square: Square) -> int:
        """Return the penalty for ending this far from where the goal wants the unit."""
        if (unit, square) not in self._placings:
            state, steps, worth = self._state, self._to_go[unit][square], self._worth[unit]
            # Impatience grows in a lull, so that two careful players do come to blows.
            impatience = 1 + (state.turn - state.last_attack) ** 2 // 8
            if self._exits:
                cost = steps * worth * ESCAPE_STEP * (impatience + state.turn // 4) // 1000
            else:
                cost = steps * worth * STEP * impatience // 1000
                if steps and not state.fighter(unit).weapons[0].is_melee:
                    cost += worth * OUT_OF_RANGE // 100
            self._placings[unit, square] = cost
        return self._placings[unit, square]

    def _volley(self, attacks: tuple[Attack, ...]) -> tuple[int, int]:
        """Return the worth that attacks take from one target, and its chance to survive."""
        if attacks not in self._volleys:
            state, target = self._state, attacks[0].target
            hp, full = state.pieces[target].hp, state.fighter(target).stats.hp
            chances = hp_left_after(
                hp, [forecast(state, a.unit, target, a.weapon) for a in attacks]
            )
            scale = CERTAIN ** (len(attacks) - 1)
            death = chances.get(0, 0) // scale
            wounds = sum((hp - left) * chance for left, chance in chances.items()) // full // scale
            self._volleys[attacks] = self._worth_lost(target, wounds, death), CERTAIN - death
        return self._volleys[attacks]

    def _reply(self, plan: Sequence[Order], survival: dict[int, int]) -> int:
        """Return the worth lost if each surviving enemy then attacks where it hurts most."""
        count, trees = len(self._state.pieces), self._state.setup.ground.trees
        held, targets = 0, []
        for unit, square, _ in plan:
            if not (bit := BIT[square]) & self._exits:
                held |= bit
                column = unit + count if bit & trees else unit
                targets.append((unit, bit, ring(square, MELEE), column))
        free, taken, lost, losses = ~held, [0] * count, [0] * count, self._losses
        for enemy, alive in survival.items():
            blockers = enemy, held & self._unhindered[enemy]
            if (posts := self._reaches.get(blockers)) is None:
                posts = self._reaches[blockers] = self._reach(*blockers)
            posts &= free
            worst = victim = total = used = 0
            for in_range, damages in self._weapons[enemy]:
                for unit, bit, around, column in targets:
                    if posts & around if in_range is None else in_range & bit:
                        damage = taken[unit] + damages[column] * alive // CERTAIN
                        if (loss := losses.get((unit, damage))) is None:
                            loss = losses[unit, damage] = self._loss(unit, damage)
                        if loss - lost[unit] > worst:
                            worst, victim, total = loss - lost[unit], unit, damage
                            used = posts & around if in_range is None else 0
            if worst:
                taken[victim] = total
                lost[victim] += worst
                if 2 * alive > CERTAIN:
                    free ^= used & -used  # one attacker to a square
        return sum(lost)

    def _reach(self, enemy: int, blocked: int) -> int:
        setup = self._state.setup
        start = BIT[self._state.pieces[enemy].square]
        return setup.ground.reach(start, setup.steps_of(enemy), blocked)

    def _loss(self, unit: int, damage: int) -> int:
        hp, full = self._state.pieces[unit].hp, self._state.fighter(unit).stats.hp
        # Death grows from unlikely to certain as mean damage goes from 0.4 to 1.4 times the HP.
        death = min(max(damage // hp - 4 * CERTAIN // 10, 0), CERTAIN)
        return self._worth_lost(unit, min(damage, hp * CERTAIN) // full, death)

    def _worth_lost(self, unit: int, wounds: int, death: int) -> int:
        """Value a share of hit points lost and a chance of death, both out of CERTAIN."""
        return self._worth[unit] * ((100 - LIFE) * wounds + LIFE * death) // (100 * CERTAIN)


OPENINGS = 3  # plans from which the search sets out
PLAN_BUDGET = 400  # variations scored for each of them, at most

Plan: TypeAlias = tuple[Order, ...]


def hard(state: State, dice: Dice) -> Action:
    """Plan the side's whole turn, and return the action of that plan to play first."""

    def urgency(order: Order) -> tuple[bool, bool, bool]:
        # Attacks come before mere moves, since how they fall may change the best place to stand.
        moves = order.square != state.pieces[order.unit].square
        return not is_about_to_attack(state, order.unit), order.attack is None, moves

    for unit in state.standing(state.seat):
        piece = state.pieces[unit]
        if piece.moved and len(attacks := attacks_from(state, unit, piece.square)) == 1:
            return Attack(unit, *attacks[0])  # it moved there for this, so it needs no new plan
    actions = (first_action(state, order) for order in sorted(best_plan(state), key=urgency))
    return next((action for action in actions if action), EndTurn())


def best_plan(state: State) -> Plan:
    """Take the most promising all-out attacks, improve each, and keep the best."""
    scorer = PlanScorer(state)
    choices = [orders_for(state, unit) for unit in state.standing(state.seat)]
    targets: Sequence[int | None] = scorer.enemies or (None,)  # all may be yet to arrive
    openings = dict.fromkeys(_focus_fire(choices, target) for target in targets)
    promising = sorted(openings, key=scorer.score, reverse=True)[:OPENINGS]
    return max((_improved(plan, choices, scorer) for plan in promising), key=scorer.score)


def _improved(plan: Plan, choices: Sequence[Sequence[Order]], scorer: PlanScorer) -> Plan:
    """Change one unit's order at a time, until no change helps or the budget is spent."""
    score, budget = scorer.score(plan), PLAN_BUDGET
    settled = 0  # units in a row whose order could not be bettered
    for place in cycle(range(len(plan))):
        settled += 1
        for trial in _variations(plan, place, choices[place]):
            if not budget:
                return plan
            budget -= 1
            if (trial_score := scorer.score(trial)) > score:
                score, plan, settled = trial_score, trial, 1
        if settled == len(plan):
            break
    return plan


def _focus_fire(choices: Sequence[Sequence[Order]], target: int | None) -> Plan:
    """Plan for everyone who can to attack the target, and for the rest to stay put."""
    plan: list[Order] = []
    for orders in choices:
        taken = [order.square for order in plan]
        attacks = (
            order
            for order in orders
            if order.attack and order.attack.target == target and order.square not in taken
        )
        plan.append(next(attacks, orders[0]))
    return tuple(plan)


def _variations(plan: Plan, place: int, orders: Sequence[Order]) -> Iterator[Plan]:
    before, after = plan[:place], plan[place + 1 :]
    taken = [order.square for order in (*before, *after)]
    for order in orders:
        if order != plan[place] and order.square not in taken:
            yield (*before, order, *after)
