"""`hard`: plans the whole turn, plays the plan's first action, and plans again."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import TypeAlias

from dnd_arena.core.dice import Dice
from dnd_arena.modes.skirmish.bots.orders import Order, first_action, is_under_way, orders_for
from dnd_arena.modes.skirmish.bots.scoring import PlanScorer
from dnd_arena.modes.skirmish.rules.actions import Action, Attack, EndTurn
from dnd_arena.modes.skirmish.rules.board import attacks_from
from dnd_arena.modes.skirmish.rules.state import State

OPENINGS = 3  # plans from which the search sets out
PLAN_BUDGET = 400  # variations scored for each of them, at most

Plan: TypeAlias = tuple[Order, ...]


def hard(state: State, dice: Dice) -> Action:
    def urgency(order: Order) -> tuple[bool, bool, bool]:
        # Attacks come before mere moves, since how they fall may change the best place to stand.
        moves = order.square != state.pieces[order.unit].square
        return not is_under_way(state, order.unit), order.attack is None, moves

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
    openings = dict.fromkeys(_all_out(choices, target) for target in targets)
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


def _all_out(choices: Sequence[Sequence[Order]], target: int | None) -> Plan:
    """Everyone who can attacks the target, and the rest stay where they are."""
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
