"""Hints for a first game. Each is shown at the first moment that it applies, and never again."""

from collections.abc import Callable

from dnd_arena.rulesets.tactics.actions import Attack
from dnd_arena.rulesets.tactics.forecast import forecast
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.storage.saved.tactics import HINTS_SEEN
from dnd_arena.ui.app import App
from dnd_arena.ui.screens.tactics.action_bar import keyed_orders


def _attacks(state: State) -> list[Attack]:
    orders = keyed_orders(state).values()
    return [action for order in orders for action in order.actions if isinstance(action, Attack)]


_HINTS: dict[str, tuple[Callable[[State], bool], str]] = {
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
}
_DEFENDING = (
    "A kept pip buys one try at stopping all the damage. Decline to save it for a worse blow."
)


class Tutorial:
    def __init__(self, app: App) -> None:
        self._notes = app.store.notes
        self._seen = self._notes.get(HINTS_SEEN) or []
        self._showing: str | None = None

    def hint(self, state: State) -> str:
        """The hint for a decision that is about to be made, if there is one."""
        if state.incoming:
            self._showing = None if "defence" in self._seen else "defence"
            return _DEFENDING if self._showing else ""
        fresh = (name for name in _HINTS if name not in self._seen)
        self._showing = next((name for name in fresh if _HINTS[name][0](state)), None)
        return _HINTS[self._showing][1] if self._showing else ""

    def acted(self) -> None:
        """The player has made the decision, so its hint has had its time."""
        if self._showing:
            self._seen.append(self._showing)
            self._showing = None
            self._notes.put(HINTS_SEEN, self._seen)
