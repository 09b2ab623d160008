"""The action bar, and the key and short name of each order."""

from collections.abc import Iterable
from functools import lru_cache

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.core.typeset import recolour, width_of
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.orders import Order, orders
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.ui.terminal.canvas import Canvas, Grid
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import Block, Widget

# An order keeps its key whoever acts. W, A, S, D, Q, E and C belong to the camera and team view.
KEYS = {
    actions.MOVE: "m",
    actions.MELEE_STANDARD: "1",
    actions.RANGED_STANDARD: "1",
    actions.MELEE_AIMED: "2",
    actions.RANGED_AIMED: "2",
    actions.MELEE_HEAVY: "3",
    actions.KARATE_CHOP: "6",
    actions.KARATE_KICK: "7",
    actions.THROW: "t",
    actions.PUNCH: "p",
    actions.KICK: "k",
    actions.SLAP: "l",
    actions.HEAL: "h",
    actions.RELOAD: "r",
    actions.SWAP: "x",
    actions.STANCE: "f",
}
SPELL_KEY, BOON_KEY = "4", "5"
_SHORT = {actions.SWAP: "Swap", actions.STANCE: "Stance"}


def short_name(name: str) -> str:
    return _SHORT.get(name) or name.rpartition(": ")[2]


@lru_cache(maxsize=8)
def keyed_orders(state: State) -> dict[str, Order]:
    weapon = state.actor.weapon
    spell = weapon.spell.name if weapon and weapon.spell else None
    return {
        KEYS.get(order.name, SPELL_KEY if order.name == spell else BOON_KEY): order
        for order in orders(state)
    }


class ActionBar(Widget):
    """Each order with a dot for each pip that it costs, in brackets if it cannot be given now."""

    def __init__(self, state: State, live: bool, chosen: Order | None = None) -> None:
        self._state, self._live, self._chosen = state, live, chosen.name if chosen else None

    def height(self, width: int) -> int:
        return 2

    def draw(self, canvas: Canvas) -> None:
        for key, x, y, picture in _buttons(self._state, self._live, self._chosen, canvas.width):
            canvas.stamp(x, y, picture, Key(key) if self._live else None)

    def blocks(self) -> Iterable[Block]:
        ready = ", ".join(
            f"{short_name(order.name).lower()} ({plural(order.pips, 'pip')})"
            for order in keyed_orders(self._state).values()
            if not order.refusal
        )
        return [Block([f"Orders: {ready}."])] if self._live else []


@lru_cache(maxsize=4)
def _buttons(
    state: State, live: bool, chosen: str | None, width: int
) -> list[tuple[str, int, int, Grid]]:
    """Each order's key, place and picture, in two rows of about equal length."""
    labels = {key: _label(key, order, live, chosen) for key, order in keyed_orders(state).items()}
    keys, widths = list(labels), [width_of(text) for text in labels.values()]
    split = min(range(len(keys)), key=lambda n: abs(sum(widths[:n]) - sum(widths[n:])))
    buttons = []
    for y, row in enumerate((keys[:split], keys[split:])):
        spare = width - sum(width_of(labels[key]) for key in row)
        gap, x = min(max(spare // max(len(row) - 1, 1), 1), 3), 0
        for key in row:
            picture = Grid(max(min(width_of(labels[key]), width - x), 0), 1)
            picture.canvas().put(0, 0, labels[key])
            buttons.append((key, x, y, picture))
            x += picture.width + gap
    return buttons


def _label(key: str, order: Order, live: bool, chosen: str | None) -> Text:
    name, cost = short_name(order.name), "•" * order.pips
    if not live:
        return Role.MUTED(name + cost)
    text: Text = (Role.KEY(key), f" {name}", Role.GOLD(cost))
    if order.refusal:
        text = Role.MUTED(f"({key} {name})")
    return recolour(text, Role.SELECTED) if order.name == chosen else text
