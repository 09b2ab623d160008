"""What attacking one character is worth, on a scale where emptying its pool counts 1."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Action, Attack
from dnd_arena.modes.tactics.rules.forecast import endurance
from dnd_arena.modes.tactics.rules.setup import FULL_COVER, Formulas
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from dnd_arena.modes.tactics.rules.strikes import CERTAIN, Strike, known_defences, strikes_of
from dnd_arena.modes.tactics.rules.unit import Unit

TYPICAL_POOL = 65
FELLING_BONUS = 0.5  # an enemy that is out stops hitting back
SPARE_PIP = 0.08  # for each pip left after felling the target
SPENT_GUARD = 0.02  # for making the target spend a pip on defence


class Plan(NamedTuple):
    worth: float
    first: Action | None


IDLE = Plan(0.0, None)


class StrikeValue(NamedTuple):
    """One strike against one target."""

    strike: Strike
    worth: float  # of a blow that lands
    fells: float
    stopped: float  # the chance of the target's best defence, if it has a pip

    @property
    def rate(self) -> float:
        """The worth of one pip spent on it, against an open target."""
        return self.worth * self.strike.percent / 100 / self.strike.pips


@lru_cache(maxsize=1024)
def strike_value(strike: Strike, target: Unit, formulas: Formulas) -> StrikeValue:
    """Counting the share taken of what is left makes the weakest pool the best one to attack."""
    damages, limit = strike.damages(target), endurance(target, strike.harms)
    fells = sum(damage >= limit for damage in damages) / len(damages)
    dealt = sum(min(damage, limit) for damage in damages) / len(damages)
    worth = dealt / limit + FELLING_BONUS * fells
    stopped = max(known_defences(target, strike, formulas).values()) / CERTAIN
    return StrikeValue(strike, worth, fells, stopped)


class AvailableAttacks:
    """A unit's attacks with the weapon in hand, and with the other if it still has it."""

    def __init__(self, unit: Unit, formulas: Formulas) -> None:
        self.unit = unit
        self.formulas = formulas
        self.strikes = {unit.in_hand: list(strikes_of(unit, formulas).values())}
        if (other := unit.in_hand.other) not in unit.thrown:
            self.strikes[other] = list(strikes_of(replace(unit, in_hand=other), formulas).values())

    def rate(self, strike: Strike) -> float:
        """The worth of a pip spent on the strike in the long run, reloading included."""
        pips = strike.pips + (1 / self.unit.character.ranged.ammo if strike.fires else 0)
        return (strike.low + strike.high) / 2 * strike.percent / 100 / pips / TYPICAL_POOL

    def main_attack(self, hand: Hand | None = None) -> Strike:
        """The attack to rely on, with that weapon in hand or with either."""
        hands = [hand] if hand else self.strikes
        lasting = (s for each in hands for s in self.strikes[each] if s.name != actions.THROW)
        return max(lasting, key=self.rate)

    def cost_of_throwing(self, hand: Hand, pips_to_come: float) -> float:
        fallbacks = [s for s in self.strikes[hand] if s.name in actions.UNARMED]
        fallbacks += [self.main_attack(hand.other)] if hand.other in self.strikes else []
        loss = self.rate(self.main_attack(hand)) - max(map(self.rate, fallbacks))
        return (max(loss, 0) + 0.01) * pips_to_come


class AttackPlanner:
    """The best use of some pips against one character, from any distance and cover."""

    def __init__(
        self,
        attacks: AvailableAttacks,
        target: Unit,
        number: int,
        pips_to_come: float,
        weight: float,
    ) -> None:
        """`weight` is what harm to this target counts for."""
        self._unit = attacks.unit
        self._number = number
        self._weight = weight
        self.strike_values = {
            hand: [strike_value(strike, target, attacks.formulas) for strike in strikes]
            for hand, strikes in attacks.strikes.items()
        }
        self._throwing = {h: attacks.cost_of_throwing(h, pips_to_come) for h in attacks.strikes}
        self._plans: dict[tuple[int, int, int, Hand, int, int], Plan] = {}
        ranges = [(s.min_range, s.max_range) for each in attacks.strikes.values() for s in each]
        self.reach = max(greatest for _, greatest in ranges)
        # Distances at which the same strikes apply share their plans.
        edges = {edge for least, greatest in ranges for edge in (least, greatest + 1)}
        self._band = [0]
        for steps in range(1, self.reach + 1):
            self._band.append(steps if steps in edges else self._band[-1])

    def best(self, steps: int, cover: int, pips: int, guard: int) -> Plan:
        """`guard` is the number of pips that the target has to defend with."""
        if steps > self.reach or cover == FULL_COVER:
            return IDLE
        ammo = self._unit.stats[Stat.AMMO]
        return self._search(self._band[steps], cover, pips, self._unit.in_hand, ammo, guard)

    def _search(self, steps: int, cover: int, pips: int, hand: Hand, ammo: int, guard: int) -> Plan:
        if pips <= 0:
            return IDLE
        key = (steps, cover, pips, hand, ammo, guard)
        if known := self._plans.get(key):
            return known
        best = IDLE
        for strike, worth, fells, stopped in self.strike_values[hand]:
            in_range = strike.min_range <= steps <= strike.max_range
            if not in_range or strike.pips > pips or (strike.fires and not ammo):
                continue
            hit = strike.chance(cover) / CERTAIN
            lands, left = hit * (1 - stopped) if guard else hit, pips - strike.pips
            worth *= self._weight
            total = lands * (worth + fells * left * SPARE_PIP) + (hit * SPENT_GUARD if guard else 0)
            if strike.name == actions.THROW:
                total -= self._throwing[hand]
            else:
                # The target spends a pip only on a hit, but most attacks worth making do hit.
                rest = self._search(
                    steps, cover, left, hand, ammo - strike.fires, max(guard - 1, 0)
                )
                total += (1 - lands * fells) * rest.worth
            if total > best.worth:
                best = Plan(total, Attack(strike.name, self._number))
        unit = self._unit
        if hand is Hand.RANGED and hand not in unit.thrown and not ammo:
            rest = self._search(steps, cover, pips - 1, hand, unit.character.ranged.ammo, guard)
            best = Plan(rest.worth, actions.Reload()) if rest.worth > best.worth else best
        if hand is unit.in_hand and hand.other in self.strike_values:
            rest = self._search(steps, cover, pips - 1, hand.other, ammo, guard)
            best = Plan(rest.worth, actions.Swap()) if rest.worth > best.worth else best
        self._plans[key] = best
        return best
