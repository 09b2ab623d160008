"""What the active character could do besides attacking, and what each is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from dnd_arena.core.grid import Square, distance
from dnd_arena.modes.tactics.bots.attack_value import AvailableAttacks
from dnd_arena.modes.tactics.bots.objective_value import own_weight
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import PIP_COSTS, Action
from dnd_arena.modes.tactics.rules.forecast import endurance
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from dnd_arena.modes.tactics.rules.strikes import healing

HEAL_CHARGE = 0.12  # what a charge would be worth if it were kept
FORESIGHT = 0.6  # what a pip saved next turn is worth, as a share of one now
BOON_POINT = {Stat.ARMOR: 0.011, Stat.ACCURACY: 0.0022}  # for each point and turn
OTHER_BOON_POINT = 0.001


class Support(NamedTuple):
    worth: float
    action: Action
    pips: int
    friend: Square | None = None  # None if it can be done anywhere
    max_range: int = 0

    def works_from(self, square: Square) -> bool:
        return self.friend is None or distance(square, self.friend) <= self.max_range


def supports(state: State, attacks: AvailableAttacks) -> list[Support]:
    """The heals, boons, reloads and swaps that are worth something, best first."""
    options = [*_help(state), *_preparations(state, attacks)]
    return sorted((each for each in options if each.worth > 0), key=lambda each: -each.worth)


def _help(state: State) -> Iterator[Support]:
    unit = state.actor
    boon = unit.weapon.boon if unit.weapon else None
    enemies = [state.units[number].square for number in state.standing(1 - unit.seat)]
    for number in state.standing(unit.seat):
        friend = state.units[number]
        place = None if number == state.active else friend.square
        if unit.character.skills.magic and unit.stats[Stat.HEALS]:
            restored = healing(unit, friend, state.formulas).items()
            shares = (amount / (endurance(friend, stat) + amount) for stat, amount in restored)
            worth = max(shares, default=0) * own_weight(state, number) - HEAL_CHARGE
            yield Support(worth, actions.Heal(number), PIP_COSTS[actions.HEAL], place, 1)
        if boon and not friend.has_timed(trait := boon.trait):
            worth = BOON_POINT.get(trait.stat, OTHER_BOON_POINT) * trait.amount * (trait.turns or 0)
            # It is worth most to whoever is nearest the fighting.
            worth *= 1 - min(distance(friend.square, enemy) for enemy in enemies) / 30
            yield Support(
                worth, actions.Boost(trait.name, number), boon.pips, place, boon.max_range
            )


def _preparations(state: State, attacks: AvailableAttacks) -> Iterator[Support]:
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
