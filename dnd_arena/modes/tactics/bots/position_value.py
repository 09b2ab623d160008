"""What it is worth to end the turn on a square: its danger, and its use for the objective."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dnd_arena.core.grid import Square, distance
from dnd_arena.modes.tactics.bots.action_value import (
    FORESIGHT,
    AvailableAttacks,
    StrikeValue,
    own_weight,
    strike_value,
)
from dnd_arena.modes.tactics.rules.ground import Ground
from dnd_arena.modes.tactics.rules.objectives import HoldZone
from dnd_arena.modes.tactics.rules.setup import FULL_COVER
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.unit import Unit

FAR = 999

# A square as one enemy sees it: its distance, the walk to it, and its cover.
_Exposure: TypeAlias = tuple[int, int, int]

POINT = 1.2  # divided by the points that the team ahead still needs
SPARE_HOLDER = 0.35  # what one more character in the zone counts for, if the count is settled
ZONE_PULL = 0.05  # for each Move that is still needed to get there
HOLDER_TARGET = 1.3  # how much more it is worth to hurt an enemy in the zone
LEADER_TARGET = 2.5  # or the enemy's leader
ATTACKER_TARGET = 1.3  # or an enemy that is near one's own leader
NEAR_LEADER = 3

CAUTION = 0.5  # what harm next turn counts for, against harm done now
SHARED = 0.25  # what harm counts for that would otherwise fall on a friend
PASSED_OVER = 0.3  # the chance of being attacked by an enemy that has a better target
VIGILANCE = 0.6  # what harm that a kept pip would stop counts for
NEXT_PIP = 0.8  # the chance that one more kept pip is needed too
MOST_HARM = 1.2  # the most that one enemy counts for: a character can be felled only once
PATIENCE = 25  # the round by which caution is gone, so that no game stalls
RESTLESSNESS = 0.0001  # grows with the rounds, and draws even an archer towards the enemy


@lru_cache(maxsize=32)
def walking_distances(ground: Ground, start: Square) -> dict[Square, int]:
    """Return the steps from `start` to every square, ignoring the characters."""
    return ground.walk(start, FAR)


def moves_for(steps: int, movement: int) -> int:
    """Return how many Moves it takes to walk that many steps."""
    return -(-steps // movement) if movement else FAR * (steps > 0)


class _Option(NamedTuple):
    """An enemy's main attack with one weapon, and its pips once that weapon is in hand."""

    attack: StrikeValue
    pips: int


class Threat:
    """Estimates the harm that one enemy could do in its next turn."""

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
            (
                self._most_harmful_attack(self._exposure(each.square), options(each))[0]
                for each in friends
            ),
            default=0,
        )

    def on(self, square: Square) -> tuple[float, StrikeValue]:
        """Return the harm that it could do to the active character there, and the attack."""
        exposure = self._exposure(square)
        if exposure not in self._known:
            self._known[exposure] = self._most_harmful_attack(exposure, self._options)
        return self._known[exposure]

    def _exposure(self, square: Square) -> _Exposure:
        steps, walk = distance(self._square, square), self._walks.get(square, FAR)
        if steps > self._reach:
            return FAR, walk, 0
        return steps, walk, self._ground.cover(self._square, square)

    def _most_harmful_attack(
        self, exposure: _Exposure, options: list[_Option]
    ) -> tuple[float, StrikeValue]:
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


@lru_cache(maxsize=8)
def steps_to_zone(ground: Ground, zone: tuple[Square, ...]) -> dict[Square, int]:
    """Return the steps from every square to the nearest square of the zone."""
    walks = [walking_distances(ground, square) for square in zone]
    return {square: min(walk.get(square, FAR) for walk in walks) for square in walks[0]}


def target_weight(state: State, number: int) -> float:
    """Return how much harm to that enemy counts for, given the objective."""
    square = state.units[number].square
    if number in state.leaders:
        return LEADER_TARGET
    if state.leaders:
        ours = state.units[state.leaders[state.actor.seat]]
        return ATTACKER_TARGET if distance(square, ours.square) <= NEAR_LEADER else 1
    return HOLDER_TARGET if square in state.zone else 1


class ZoneValue:
    """Scores a square by how much ending the turn there helps to hold the zone."""

    def __init__(self, state: State, objective: HoldZone) -> None:
        unit = state.actor
        self._steps = steps_to_zone(state.ground, objective.zone)
        self._movement = max(unit.movement, 1)
        to_come = state.order[state.turn + 1 :]

        def holders(seat: int) -> int:
            """Count those in the zone, and those who have yet to act and could get there."""
            others = ((n, state.units[n]) for n in state.standing(seat) if n != state.active)
            return sum(
                self._steps[other.square] <= (other.movement * 2 if n in to_come else 0)
                for n, other in others
            )

        decisive = holders(1 - unit.seat) - holders(unit.seat) in (0, 1)
        point = POINT / (objective.points - max(state.score))
        self._inside = point * (1 if decisive else SPARE_HOLDER)

    def at(self, square: Square) -> float:
        steps = self._steps[square]
        return -ZONE_PULL * steps / self._movement if steps else self._inside


class PositionValue:
    """Scores a square to end the turn on: its nearness to the fight, less its danger."""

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
        """List the square's score with 0 pips kept, 1 pip kept, and so on while they help."""
        if square not in self._known:
            self._known[square] = self._weigh(square)
        return self._known[square]

    def _weigh(self, square: Square) -> list[float]:
        """Returns the worth of ending on the square, for each number of pips kept for defence."""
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
