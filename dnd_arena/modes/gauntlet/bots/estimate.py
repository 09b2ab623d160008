"""A quick estimate of the hit points that a bout costs, for comparing foes, wares and talents.

It solves a few rounds of the foe's pattern with a fixed price on damage, in place of the foe's hit
points. The bout then costs the foe's hit points, at the rate at which those rounds trade wounds
for damage. This ignores overkill and the risk of death.
"""

from functools import lru_cache

import numpy as np

from dnd_arena.modes.gauntlet.rules.foes import FOLLOW_UPS, Foe
from dnd_arena.modes.gauntlet.rules.round import Fighter, Situation, trick_prices
from dnd_arena.modes.gauntlet.solver.hands import ORDERS, intent_chances, with_tricks
from dnd_arena.modes.gauntlet.solver.one_round import best_placings, every_placing

_DAMAGE_PRICE = 0.17  # the hit points that a point of damage dealt is worth
_WITH_TRICKS = 1.3  # a round's damage with tricks, as a multiple of the most without one
_SHORTFALL = 1.25  # the solver's cost is about this many times the raw estimate


@lru_cache(maxsize=4096)
def estimated_cost(fighter: Fighter, foe: Foe) -> float:
    """Returns the hit points that the bout should cost, rounded so that all machines agree."""
    sides = 2 * fighter.max_hp // 3, fighter.max_hp, (foe.hp + 1) // 2, foe.hp
    count, staminas = len(foe.intents), range(fighter.stamina + 1)
    # The values are by intent, stamina and kept die. The rounds are added from last to first.
    values, rounds, dealt = np.zeros((count, len(staminas), 20)), np.zeros(count), 0.0
    totals = []
    for place in (0, *reversed(range(count))):
        intent = foe.intent_now(place, bloodied=True)
        weights = (getattr(intent, way) or intent.next for way in FOLLOW_UPS)
        chances = np.array([intent_chances(foe, each) for each in weights])
        ahead, placed = (chances @ values.reshape(count, -1)).ravel(), []
        for stamina in staminas:
            each = every_placing(fighter, intent, Situation(*sides, stamina, True, True))
            left = (stamina + each.stamina).clip(0, fighter.stamina)
            later = ahead.take((each.follow_up * len(staminas) + left) * 20 + each.kept - 1)
            now = _DAMAGE_PRICE * each.dealt + (each.healed - each.taken)
            placed.append(best_placings(now + later))
        values[place] = [kept for _, kept in with_tricks(placed, trick_prices(fighter, intent))]
        rounds[place] = 1 + chances[0] @ rounds
        dealt += _WITH_TRICKS * float(each.dealt.take(ORDERS).max(axis=0).mean()) / (count + 1)
        totals.append(float(values[0, fighter.start_stamina].mean()))
    # The first round added only values the leftover stamina and die, so it is left out.
    gain = (totals[-1] - totals[0]) / max(float(rounds[0]) - 1, 1)
    return round(_SHORTFALL * max(_DAMAGE_PRICE - gain / dealt, 0.01) * foe.hp, 4)
