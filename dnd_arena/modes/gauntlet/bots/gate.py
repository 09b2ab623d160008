"""How the computer players choose a talent, spend their gold, and pick a foe and a dare."""

from collections.abc import Sequence

from dnd_arena.modes.gauntlet.bots.estimate import estimated_cost
from dnd_arena.modes.gauntlet.rules.actions import Action, Buy, Challenge, Heal
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import Perk, Ware
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, named
from dnd_arena.modes.gauntlet.rules.state import State

# Each level expects a bout to cost it this many times what it costs best play.
_CAUTION = {"easy": 5.0, "normal": 1.5, "hard": 1.0}
# It is safe to enter a bout with 1.7 times its cost in hit points, plus 10.
_SAFE_MARGIN = (1.7, 10)
_USUAL_BOUT = 0.6  # a usual bout costs this share of what the boss costs
_DARE_CAUTION = 2.0  # the estimate sees about half of what a handicap costs
_GEAR_BOUTS = 7  # the bouts that a weapon or armor lasts before a better one is bought
# Gold counts as this share of the healing that it buys, since gear also lowers the risk.
_GOLD_VALUE = 0.95
_EXPERIENCE = 0.25  # the hit points that a point of experience is worth in each bout left


def best_perk(state: State, perks: Sequence[Perk]) -> Perk:
    return max(perks, key=lambda perk: _worth(state, perk))


def choose_at_gate(state: State, actions: Sequence[Action], level: str) -> Action:
    """Heals enough for the easiest foe, buys what pays, and then picks the best safe foe."""
    gladiator = state.gladiator
    costs = {foe.name: _CAUTION[level] * _cost(gladiator, foe) for foe in state.offers}
    heals = [action for action in actions if isinstance(action, Heal)]
    short = _needed(min(costs.values())) - gladiator.hp
    wares = [named(state.stock, action.item) for action in actions if isinstance(action, Buy)]
    price = state.setup.surgeon_price
    spare = state.gold - price * max(min(short, gladiator.max_hp - gladiator.hp), 0) * bool(heals)
    gold_value = 0 if state.number == BOUTS else _GOLD_VALUE
    gains = {
        ware.name: gain
        for ware in wares
        if ware.price <= spare
        and (gain := _gain(state, ware) - gold_value * ware.price / price) > 0
    }
    if gains:
        return Buy(max(gains, key=lambda name: gains[name]))
    if heals and (short > 0 or state.faces_boss or state.gold > 2 * _dearest(state)):
        return heals[0]
    foe = _choose_foe(state, costs)
    return Challenge(foe.name, _dare_pays(state, foe, costs[foe.name], _CAUTION[level]))


def _dare_pays(state: State, foe: Foe, cost: float, caution: float) -> bool:
    if state.dare is None:
        return False
    dared = caution * _cost(state.gladiator.given(state.dare.handicap), foe)
    risk = max(_needed(dared) - state.gladiator.hp, 0)
    return _DARE_CAUTION * (dared - cost) + 2 * risk < _gain(state, state.dare.prize)


def _cost(gladiator: Gladiator, foe: Foe) -> float:
    return estimated_cost(gladiator.fighter(), foe)


def _needed(cost: float) -> float:
    return _SAFE_MARGIN[0] * cost + _SAFE_MARGIN[1]


def _dearest(state: State) -> int:
    return max((ware.price for ware in state.stock), default=0)


def _gain(state: State, ware: Ware) -> float:
    """Returns the hit points that a ware should save over all the bouts in which it is used."""
    left = BOUTS + 1 - state.number
    return _worth(state, ware) * (left if type(ware) is Ware else min(left, _GEAR_BOUTS))


def _worth(state: State, perk: Perk) -> float:
    """Returns the hit points that a perk saves in a usual bout."""
    before, after = state.gladiator, state.gladiator.given(perk)
    saved = _usual_cost(state, before) - _usual_cost(state, after)
    left = BOUTS + 1 - state.number
    return (
        saved
        + (after.rest - before.rest) * (left > 1)
        + (after.max_hp - before.max_hp) / min(left, 6)
    )


def _usual_cost(state: State, gladiator: Gladiator) -> float:
    assert state.boss is not None
    return _USUAL_BOUT * _cost(gladiator, state.boss)


def _choose_foe(state: State, costs: dict[str, float]) -> Foe:
    """Returns the offered foe whose prize, valued in hit points, most exceeds its cost."""
    hp, left = state.gladiator.hp, BOUTS - state.number

    def prize(foe: Foe) -> float:
        return foe.gold / state.setup.surgeon_price + _EXPERIENCE * left * foe.experience

    def estimated(foe: Foe) -> float:
        cost = costs[foe.name]
        return prize(foe) - cost - 2 * max(_needed(cost) - hp, 0)

    return max(state.offers, key=estimated)
