"""The hints of a first battle."""

from dnd_arena.modes.tactics.rules.actions import Attack
from dnd_arena.modes.tactics.rules.forecast import forecast
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens.action_bar import keyed_orders
from dnd_arena.ui.first_hints import HintTable


def _attacks(state: State) -> list[Attack]:
    orders = keyed_orders(state).values()
    return [action for order in orders for action in order.actions if isinstance(action, Attack)]


_ORDERING: HintTable[State] = {
    "pips": (
        lambda state: True,
        "Pips pay for actions: Move costs one, Aimed two. They all come back when this "
        "character's next turn begins.",
    ),
    "stance": (
        lambda state: state.actor.pips < state.actor.full_pips,
        "Only pips that you keep can defend. Stance (f) ends the turn and keeps the rest, one "
        "for each hit.",
    ),
    "pools": (
        lambda state: bool(_attacks(state)),
        "You can attack. Emptying any one pool puts a character out, so look for the weakest.",
    ),
    "cover": (
        lambda state: any(forecast(state, attack).cover for attack in _attacks(state)),
        "A target in 60% cover is hit 40% as often. Stand beside a tree or boulder to get cover.",
    ),
    "aimed": (
        lambda state: any(state.units[attack.target].pips for attack in _attacks(state)),
        "An enemy who kept pips may defend. An Aimed attack lowers that chance.",
    ),
    "tenths": (
        lambda state: any(unit.is_hurt and not unit.fate for unit in state.units),
        "On the small map, a digit after a letter is health: [A6 has six tenths of its worst pool.",
    ),
}
_DEFENDING: HintTable[State] = {
    "defence": (
        lambda state: True,
        "A kept pip buys one try at stopping all the damage. Decline to save it for a worse blow.",
    ),
}


def hints_for(state: State) -> HintTable[State]:
    """The hints about the kind of decision that is due."""
    return _DEFENDING if state.incoming else _ORDERING
