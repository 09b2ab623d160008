"""The `normal` and `hard` players. Each plans the rest of a turn and plays its first action.

A plan is a square to act from, a square to end on, and a split of the pips between moving, acting
and defending. Its work is bounded by the squares within reach. Only a wary player (`hard`) weighs
the danger of a square, and so takes cover, keeps pips, and strikes and withdraws. Both
pursue the objective, and a leader always weighs danger.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from dnd_arena.core.grid import Square, distance, path_to
from dnd_arena.modes.tactics.bots import action_value
from dnd_arena.modes.tactics.bots.action_value import IDLE, Plan
from dnd_arena.modes.tactics.bots.position_value import PositionValue, moves_for, target_weight
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Action, Move
from dnd_arena.modes.tactics.rules.forecast import impact
from dnd_arena.modes.tactics.rules.ruleset import automatic_defence
from dnd_arena.modes.tactics.rules.state import State

SCRATCH = 4  # damage not worth a last pip
PIPS_PER_ENEMY = 4  # the attacks that a weapon would still make, if it were not thrown
HIT_AND_RUN_SQUARES = 4  # the squares considered for striking from and then withdrawing
STEP = 0.0001  # breaks ties in favour of a short walk


def choose(state: State, wary: bool) -> Action:
    """Return the next action or defence. A `wary` player weighs the danger of each square."""
    if state.incoming is None:
        return _Planner(state, wary).first_action()
    target = state.units[state.incoming.target]
    blow = impact(state.incoming.strike, target)
    negligible = SCRATCH if target.pips == 1 and len(state.standing(state.actor.seat)) > 1 else 0
    if wary and blow.average <= negligible and not blow.fells:
        return actions.Decline()
    return automatic_defence(state)


class _Turn(NamedTuple):
    worth: float
    first: Action | None  # None to walk first, or to end the turn if already there
    goal: Square


class _Planner:
    def __init__(self, state: State, wary: bool) -> None:
        self.state = state
        self.wary = wary
        self.unit = unit = state.actor
        self.ground = state.ground
        self.enemies = {number: state.units[number] for number in state.standing(1 - unit.seat)}
        attacks = action_value.AvailableAttacks(unit, state.formulas)
        to_come = PIPS_PER_ENEMY * (len(self.enemies) - 0.5)
        self.attack_planners = [
            (
                enemy,
                action_value.AttackPlanner(
                    attacks, enemy, number, to_come, target_weight(state, number)
                ),
            )
            for number, enemy in self.enemies.items()
        ]
        self.supports = action_value.supports(state, attacks)
        self.position_value = PositionValue(state, attacks, wary)
        self.paths = state.paths(state.active, unit.pips * unit.movement)
        self.taken = {other.square for other in state.units if not other.fate} - {unit.square}

    def first_action(self) -> Action:
        best = max(
            self._candidate_turns(), key=lambda turn: turn.worth - STEP * self.paths[turn.goal]
        )
        if best.first is not None:
            return best.first
        path = path_to(best.goal, self.paths)[1 : self.unit.movement + 1]
        stops = [square for square in path if square not in self.taken]
        return Move(stops[-1]) if stops else actions.Stance()

    def _candidate_turns(self) -> Iterator[_Turn]:
        unit = self.unit
        uses = {
            square: self._uses(square, unit.pips - moves_for(steps, unit.movement))
            for square, steps in self.paths.items()
            if square not in self.taken
        }
        for square, there in uses.items():
            # Each use of the pips can come before the walk or after it.
            either = [
                before if before.worth >= after.worth else Plan(after.worth, None)
                for before, after in zip(uses[unit.square], there, strict=False)
            ]
            yield _Turn(*self._ending_on(square, either), square)
        if self.wary:
            yield from self._hit_and_run(uses)

    def _hit_and_run(self, uses: dict[Square, list[Plan]]) -> Iterator[_Turn]:
        """Yield the turns that walk to a square, act there, and spend a last pip to leave."""
        unit, enemies = self.unit, [enemy.square for enemy in self.enemies.values()]
        gains = {
            square: there[-2].worth - STEP * self.paths[square]
            for square, there in uses.items()
            if len(there) > 2 and there[-2].worth > uses[unit.square][len(there) - 2].worth
        }
        for square in nlargest(HIT_AND_RUN_SQUARES, gains, key=gains.__getitem__):
            for refuge in self.ground.walk(square, unit.movement, enemies):
                if refuge not in self.taken:
                    yield _Turn(self._ending_on(refuge, uses[square][:-1]).worth, None, square)

    def _ending_on(self, square: Square, uses: Sequence[Plan]) -> Plan:
        """Return the best split of the pips between acting and defending on the square."""
        best = None
        for use, safety in zip(reversed(uses), self.position_value.at(square), strict=False):
            if best is None or use.worth + safety > best.worth:
                best = Plan(use.worth + safety, use.first)
        assert best is not None
        return best

    def _uses(self, square: Square, pips: int) -> list[Plan]:
        """List the best thing to do from the square with 0 pips, 1 pip, and so on."""
        uses = [IDLE] * (pips + 1)
        if not pips:
            return uses
        for enemy, planner in self.attack_planners:
            steps = distance(square, enemy.square)
            if steps <= planner.reach:
                cover = self.ground.cover(square, enemy.square)
                for count in range(1, pips + 1):
                    plan = planner.best(steps, cover, count, enemy.pips)
                    if plan.worth > uses[count].worth:
                        uses[count] = plan
        for support in self.supports:
            if support.works_from(square):
                for count in range(pips, support.pips - 1, -1):
                    rest = uses[count - support.pips]
                    if support.worth + rest.worth > uses[count].worth:
                        last = isinstance(support.action, actions.Swap | actions.Reload)
                        first = rest.first if last and rest.first else support.action
                        uses[count] = Plan(support.worth + rest.worth, first)
        return uses
