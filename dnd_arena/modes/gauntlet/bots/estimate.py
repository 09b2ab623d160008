"""A quick estimate of the hit points that a bout costs, for comparing foes, wares and talents.

Put a price in hit points on damage dealt, and another on stamina. At the right prices, taking the
best choice of each round breaks even, and the bout costs the foe's hit points at that price, less
the stamina that it starts with. This ignores overkill, the cap on stamina and the risk of death.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dnd_arena.modes.gauntlet.rules.damage import Damage
from dnd_arena.modes.gauntlet.rules.every_round import (
    changes_when_foe_is_bloodied,
    depends_on,
    resolve_every_round,
)
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.round import Fighter

_STAMINA_PRICES = (0.45, 0.8)  # in damage rolls
_SHORTFALL = 1.05  # about what the estimate falls short of the solver by


@lru_cache(maxsize=4096)
def estimated_cost(fighter: Fighter, foe: Foe) -> float:
    """Rounded, so that machines which differ in the last bit make the same choices."""
    early = _cost(fighter, foe, False, False)
    late = _cost(fighter, foe, False, True) if changes_when_foe_is_bloodied(fighter, foe) else early
    hurt = _cost(fighter, foe, True, True) if depends_on(fighter, "bloodied") else late
    return round(_SHORTFALL * (early / 2 + late / 4 + hurt / 4), 4)


def _cost(fighter: Fighter, foe: Foe, bloodied: bool, foe_bloodied: bool) -> float:
    every = resolve_every_round(fighter, foe, bloodied, foe_bloodied)
    rolls = [
        Damage(fighter.weapon, fighter.damage + each.roll_bonus, 1, 0).mean for each in foe.intents
    ]
    dealt = every.rolls * np.reshape(rolls, (-1, 1, 1, 1)) + every.flat
    taken, shares = every.taken.astype(float), _intent_shares(foe) / 400
    costs = []
    for share in _STAMINA_PRICES:
        stamina_price = share * max(rolls)
        gain = dealt + stamina_price * every.stamina

        def balance(price: float, gain: NDArray[Any] = gain) -> float:
            best = (price * gain - taken).max(axis=1)
            return float(np.maximum(best, best.swapaxes(1, 2)).sum(axis=(1, 2)) @ shares)

        low, high = balance(0), balance(0.4)
        price = 0.4 * low / (low - high)
        if (middle := balance(price)) < low * 1e-6:  # one more step along a convex curve
            price *= low / (low - middle) if middle > low else 1
        costs.append(price * max(foe.hp - stamina_price * (fighter.stamina - 1), foe.hp / 4))
    return max(costs)


@lru_cache(maxsize=256)
def _intent_shares(foe: Foe) -> NDArray[Any]:
    """How often each intent comes in a bout of usual length."""
    steps = np.zeros((len(foe.intents),) * 2)
    for row, intent in zip(steps, foe.intents, strict=True):
        ways = (intent.next, *intent.reactions.values())
        for weights in ways:
            for name, weight in weights.items():
                row[foe.place_of(name)] += weight / sum(weights.values()) / len(ways)
    rounds = [np.linalg.matrix_power(steps, count)[0] for count in range(7)]
    shares: NDArray[Any] = np.mean(rounds, axis=0)
    return shares
