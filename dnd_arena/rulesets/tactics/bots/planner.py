"""The `normal` and `hard` players. Each plans the rest of a turn and plays its first action.

A plan is a square to end on and a split of the pips between moving, acting and defending. Its
work is bounded by the squares within reach. Only a shrewd player (`hard`) weighs the target's
pools, or the danger of the square and what cover and kept pips would save it there.
"""

from dnd_arena.core.grid import Square, distance, path_to
from dnd_arena.rulesets.tactics import actions
from dnd_arena.rulesets.tactics.actions import Action, Move
from dnd_arena.rulesets.tactics.bots.assault import IDLE, Arsenal, Assault, Plan
from dnd_arena.rulesets.tactics.bots.danger import FAR, Threat, moves_for, walking_distances
from dnd_arena.rulesets.tactics.bots.support import FORESIGHT, supports
from dnd_arena.rulesets.tactics.forecast import impact
from dnd_arena.rulesets.tactics.rules import automatic_defence
from dnd_arena.rulesets.tactics.state import State

CAUTION = 0.5  # what harm next turn counts for, against harm done now
SHARED = 0.25  # what harm counts for that would otherwise fall on a friend
PASSED_OVER = 0.3  # the chance of being attacked by an enemy that has a better target
VIGILANCE = 0.8  # what harm that a kept pip would stop counts for
PATIENCE = 25  # the round by which caution is gone, so that no game stalls
SCRATCH = 4  # damage not worth a last pip
PIPS_PER_ENEMY = 4  # the attacks that a weapon would still make, if it were not thrown
STEP = 0.0001  # breaks ties in favour of a short walk


def choose(state: State, shrewd: bool) -> Action:
    if state.incoming is None:
        return _Planner(state, shrewd).first_action()
    target = state.units[state.incoming.target]
    blow = impact(state.incoming.strike, target)
    trifle = SCRATCH if target.pips == 1 and len(state.standing(state.actor.seat)) > 1 else 0
    if shrewd and blow.average <= trifle and not blow.fells:
        return actions.Decline()
    return automatic_defence(state)


class _Planner:
    def __init__(self, state: State, shrewd: bool) -> None:
        self.state = state
        self.unit = unit = state.actor
        self.ground = state.ground
        enemies = {number: state.units[number] for number in state.standing(1 - unit.seat)}
        arsenal = Arsenal(unit, state.formulas)
        to_come = PIPS_PER_ENEMY * (len(enemies) - 0.5)
        self.assaults = [
            (enemy, Assault(arsenal, enemy, number, shrewd=shrewd, pips_to_come=to_come))
            for number, enemy in enemies.items()
        ]
        self.supports = supports(state, arsenal)
        self.threats = [Threat(state, enemy) for enemy in enemies.values()] if shrewd else []
        patience = max(1 - state.round / PATIENCE, 0)
        self.caution, self.vigilance = CAUTION * patience, VIGILANCE * (1 + patience) / 2
        self.walks = [walking_distances(self.ground, enemy.square) for enemy in enemies.values()]
        staple = arsenal.staple()
        self.fighting_range = staple.max_range
        self.pull = FORESIGHT * arsenal.rate(staple) / max(unit.movement, 1)

    def first_action(self) -> Action:
        unit, pips = self.unit, self.unit.pips
        paths = self.state.paths(self.state.active, pips * unit.movement)
        taken = [other.square for other in self.state.units if not other.fate]
        here = self._uses(unit.square, pips)
        best, goal = self._settle(unit.square, here), unit.square
        for square, steps in paths.items():
            if square in taken:
                continue
            left = pips - moves_for(steps, unit.movement)
            there = self._uses(square, left)
            # Each use of the pips can come before the walk or after it.
            uses = [
                before if before.worth >= after.worth else Plan(after.worth, None)
                for before, after in zip(here, there, strict=False)
            ]
            plan = self._settle(square, uses)
            if plan.worth - steps * STEP > best.worth:
                best, goal = Plan(plan.worth - steps * STEP, plan.first), square
        if best.first is not None:
            return best.first
        stops = [
            square for square in path_to(goal, paths)[: unit.movement + 1] if square not in taken
        ]
        return Move(stops[-1]) if stops else actions.Stance()

    def _uses(self, square: Square, pips: int) -> list[Plan]:
        """The best thing to do from the square with each number of pips, from 0 up."""
        uses = [IDLE] * (pips + 1)
        if not pips:
            return uses
        for enemy, assault in self.assaults:
            steps = distance(square, enemy.square)
            if steps <= assault.reach:
                cover = self.ground.cover(square, enemy.square)
                for count in range(1, pips + 1):
                    plan = assault.best(steps, cover, count, enemy.pips)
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

    def _settle(self, square: Square, uses: list[Plan]) -> Plan:
        """The best split between those uses and pips kept, for a turn that ends on the square."""
        walk = min([walks.get(square, FAR) for walks in self.walks])
        # The second term grows with the rounds, and draws even an archer towards the enemy.
        place = -self.pull * max(walk - self.fighting_range, 0) - STEP * walk * self.state.round
        expected, worst, blow = 0.0, 0.0, None
        for threat in self.threats:
            harm, attack = threat.on(square)
            # An enemy's turn is a loss to the team only so far as it had no target as good.
            place -= self.caution * (SHARED * harm + max(harm - threat.elsewhere, 0))
            harm *= 1 if harm >= threat.elsewhere else PASSED_OVER
            expected += harm
            if harm > worst:
                worst, blow = harm, attack
        best, saved, vigilance = Plan(-FAR, None), 0.0, self.vigilance
        for use in reversed(uses):
            if place + use.worth + saved > best.worth:
                best = Plan(place + use.worth + saved, use.first)
            if blow:
                # One more pip kept answers one more hit, if that hit comes.
                answered = min(blow.worth, expected)
                saved += vigilance * answered * blow.stopped
                expected, vigilance = expected - answered, vigilance * 0.8
        return best
