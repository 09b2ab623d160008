"""What an attack, heal, boon, reload or swap is worth. Emptying a pool counts as 1."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from dnd_arena.core.grid import Square, distance
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import PIP_COSTS, Action, Attack
from dnd_arena.modes.tactics.rules.forecast import damage_to_put_out
from dnd_arena.modes.tactics.rules.setup import FULL_COVER, Formulas
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from dnd_arena.modes.tactics.rules.strikes import (
    CERTAIN,
    Strike,
    healing,
    known_defences,
    strikes_of,
)
from dnd_arena.modes.tactics.rules.unit import Unit

TYPICAL_POOL = 65
FELLING_BONUS = 0.5  # an enemy that is out stops hitting back
SPARE_PIP = 0.08  # for each pip left after felling the target
SPENT_GUARD = 0.02  # for making the target spend a pip on defence

HEAL_CHARGE = 0.12  # what a charge would be worth if it were kept
FORESIGHT = 0.6  # what a pip saved next turn is worth, as a share of one now
BOON_POINT = {Stat.ARMOR: 0.011, Stat.ACCURACY: 0.0022}  # for each point and turn
OTHER_BOON_POINT = 0.001
LEADER_CAUTION = 1.3  # how much more harm to one's own leader counts for


class Plan(NamedTuple):
    """What some use of pips is worth, and the first action of it."""

    worth: float
    first: Action | None


IDLE = Plan(0.0, None)


class StrikeValue(NamedTuple):
    """What one kind of attack is worth against one target."""

    strike: Strike
    worth: float  # of a blow that lands
    fells: float
    stopped: float  # the chance of the target's best defence, if it has a pip

    @property
    def rate(self) -> float:
        """Return what one pip spent on this attack is worth, if the target cannot defend."""
        return self.worth * self.strike.percent / 100 / self.strike.pips


@lru_cache(maxsize=1024)
def strike_value(strike: Strike, target: Unit, formulas: Formulas) -> StrikeValue:
    """Score an attack by the share of the target's remaining pool that it takes."""
    damages, limit = strike.damages(target), damage_to_put_out(target, strike.harms)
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
        """Return what a pip spent on the attack is worth in the long run, counting reloads."""
        pips = strike.pips + (1 / self.unit.character.ranged.ammo if strike.fires else 0)
        return (strike.low + strike.high) / 2 * strike.percent / 100 / pips / TYPICAL_POOL

    def main_attack(self, hand: Hand | None = None) -> Strike:
        """Return the best attack other than a throw, with that weapon or with either."""
        hands = [hand] if hand else self.strikes
        lasting = (s for each in hands for s in self.strikes[each] if s.name != actions.THROW)
        return max(lasting, key=self.rate)

    def cost_of_throwing(self, hand: Hand, pips_to_come: float) -> float:
        """Return how much worse the attacks to come would be without the weapon in that hand."""
        fallbacks = [s for s in self.strikes[hand] if s.name in actions.UNARMED]
        fallbacks += [self.main_attack(hand.other)] if hand.other in self.strikes else []
        loss = self.rate(self.main_attack(hand)) - max(map(self.rate, fallbacks))
        return (max(loss, 0) + 0.01) * pips_to_come


class AttackPlanner:
    """Finds the best way to spend some pips on one target, at any distance and cover."""

    def __init__(
        self,
        attacks: AvailableAttacks,
        target: Unit,
        number: int,
        pips_to_come: float,
        weight: float,
    ) -> None:
        """All harm to the target is multiplied by `weight`."""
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
        """Return the best plan against a target that has `guard` pips to defend with."""
        if steps > self.reach or cover == FULL_COVER:
            return IDLE
        ammo = self._unit.stats[Stat.AMMO]
        return self._search(self._band[steps], cover, pips, self._unit.in_hand, ammo, guard)

    def _search(self, steps: int, cover: int, pips: int, hand: Hand, ammo: int, guard: int) -> Plan:
        """Returns the worth and first action of the best way to spend these pips on the target."""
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


class Support(NamedTuple):
    """A heal, boon, reload or swap, with what it is worth and where it can be done from."""

    worth: float
    action: Action
    pips: int
    friend: Square | None = None  # None if it can be done anywhere
    max_range: int = 0

    def works_from(self, square: Square) -> bool:
        return self.friend is None or distance(square, self.friend) <= self.max_range


def own_weight(state: State, number: int) -> float:
    """Return how much harm to that friend counts for, and so how much helping it does."""
    return LEADER_CAUTION if number in state.leaders else 1


def supports(state: State, attacks: AvailableAttacks) -> list[Support]:
    """List the heals, boons, reloads and swaps that are worth something, best first."""
    options = [*_heals_and_boosts(state), *_reloads_and_swaps(state, attacks)]
    return sorted((each for each in options if each.worth > 0), key=lambda each: -each.worth)


def _heals_and_boosts(state: State) -> Iterator[Support]:
    unit = state.actor
    boon = unit.weapon.boon if unit.weapon else None
    enemies = [state.units[number].square for number in state.standing(1 - unit.seat)]
    for number in state.standing(unit.seat):
        friend = state.units[number]
        place = None if number == state.active else friend.square
        if unit.character.skills.magic and unit.stats[Stat.HEALS]:
            restored = healing(unit, friend, state.formulas).items()
            shares = (
                amount / (damage_to_put_out(friend, stat) + amount) for stat, amount in restored
            )
            worth = max(shares, default=0) * own_weight(state, number) - HEAL_CHARGE
            yield Support(worth, actions.Heal(number), PIP_COSTS[actions.HEAL], place, 1)
        if boon and not friend.has_timed(trait := boon.trait):
            worth = BOON_POINT.get(trait.stat, OTHER_BOON_POINT) * trait.amount * (trait.turns or 0)
            # It is worth most to whoever is nearest the fighting.
            worth *= 1 - min(distance(friend.square, enemy) for enemy in enemies) / 30
            yield Support(
                worth, actions.Boost(trait.name, number), boon.pips, place, boon.max_range
            )


def _reloads_and_swaps(state: State, attacks: AvailableAttacks) -> Iterator[Support]:
    unit = state.actor
    next_pip = FORESIGHT * attacks.rate(attacks.main_attack())
    if unit.weapon and unit.in_hand is Hand.RANGED:
        shortfall = min(unit.weapon.ammo, unit.full_pips) - unit.stats[Stat.AMMO]
        worth = next_pip * shortfall / min(unit.weapon.ammo, unit.full_pips)
        yield Support(worth, actions.Reload(), PIP_COSTS[actions.RELOAD])
    if unit.in_hand.other in attacks.strikes:
        now, then = (
            attacks.rate(attacks.main_attack(h)) for h in (unit.in_hand, unit.in_hand.other)
        )
        if then > 1.5 * now:
            yield Support(next_pip, actions.Swap(), PIP_COSTS[actions.SWAP])
