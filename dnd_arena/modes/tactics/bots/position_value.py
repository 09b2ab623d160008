"""What it is worth to end the turn on a square: nearness to the fight, less its danger."""

from dnd_arena.core.grid import Square
from dnd_arena.modes.tactics.bots.attack_value import AvailableAttacks
from dnd_arena.modes.tactics.bots.danger import FAR, Threat, walking_distances
from dnd_arena.modes.tactics.bots.objective_value import ZoneValue, own_weight
from dnd_arena.modes.tactics.bots.support import FORESIGHT
from dnd_arena.modes.tactics.rules.objectives import HoldZone
from dnd_arena.modes.tactics.rules.state import State

CAUTION = 0.5  # what harm next turn counts for, against harm done now
SHARED = 0.25  # what harm counts for that would otherwise fall on a friend
PASSED_OVER = 0.3  # the chance of being attacked by an enemy that has a better target
VIGILANCE = 0.6  # what harm that a kept pip would stop counts for
NEXT_PIP = 0.8  # the chance that one more kept pip is needed too
MOST_HARM = 1.2  # the most that one enemy counts for: a character can be felled only once
PATIENCE = 25  # the round by which caution is gone, so that no game stalls
RESTLESSNESS = 0.0001  # grows with the rounds, and draws even an archer towards the enemy


class PositionValue:
    def __init__(self, state: State, attacks: AvailableAttacks, wary: bool) -> None:
        unit = state.actor
        enemies = [state.units[number] for number in state.standing(1 - unit.seat)]
        self._leads = state.active in state.leaders
        self._threats = [Threat(state, enemy) for enemy in enemies] if wary or self._leads else []
        objective = state.objective
        self._zone = ZoneValue(state, objective) if isinstance(objective, HoldZone) else None
        self._walks = [walking_distances(state.ground, enemy.square) for enemy in enemies]
        patience = max(1 - state.round / PATIENCE, 0)
        self._caution, self._vigilance = CAUTION * patience, VIGILANCE * (1 + patience) / 2
        self._caution *= own_weight(state, state.active)
        main_attack = attacks.main_attack()
        self._fighting_range = main_attack.max_range
        self._pull = FORESIGHT * attacks.rate(main_attack) / max(unit.movement, 1)
        self._restlessness = RESTLESSNESS * state.round
        self._pips = unit.pips
        self._known: dict[Square, list[float]] = {}

    def at(self, square: Square) -> list[float]:
        """The square's worth with each number of pips kept, from 0 up while they help."""
        if square not in self._known:
            self._known[square] = self._weigh(square)
        return self._known[square]

    def _weigh(self, square: Square) -> list[float]:
        walk = min([walks.get(square, FAR) for walks in self._walks])
        worth = -self._pull * max(walk - self._fighting_range, 0) - self._restlessness * walk
        if self._zone:
            worth += self._zone.at(square)
        expected, worst, blow = 0.0, 0.0, None
        for threat in self._threats:
            harm, attack = threat.on(square)
            # An enemy's turn is a loss to the team only so far as it had no target as good.
            elsewhere = 0 if self._leads else threat.elsewhere
            worth -= self._caution * min(SHARED * harm + max(harm - elsewhere, 0), MOST_HARM)
            harm *= 1 if harm >= elsewhere else PASSED_OVER
            expected += harm
            if harm > worst:
                worst, blow = harm, attack
        worths, vigilance = [worth], self._vigilance
        while blow and expected > 0 and len(worths) <= self._pips:
            # One more pip kept answers one more hit, if that hit comes.
            answered = min(blow.worth, expected)
            worths.append(worths[-1] + vigilance * answered * blow.stopped)
            expected, vigilance = expected - answered, vigilance * NEXT_PIP
        return worths
