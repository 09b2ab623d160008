"""The action bar, and the key and short name of each order."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.core.typeset import recolour, width_of
from dnd_arena.rulesets.tactics import actions
from dnd_arena.rulesets.tactics.orders import Order, orders
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.ui.terminal.canvas import Canvas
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
        self._orders, self._live, self._chosen = keyed_orders(state), live, chosen

    def height(self, width: int) -> int:
        return 2

    def draw(self, canvas: Canvas) -> None:
        buttons = [(key, self._button(key, order)) for key, order in self._orders.items()]
        widths = [width_of(text) for _, text in buttons]
        first = min(range(len(widths)), key=lambda n: abs(sum(widths[:n]) - sum(widths[n:])))
        for y, row in enumerate((buttons[:first], buttons[first:])):
            self._draw_row(canvas.part(0, y, canvas.width, 1), row)

    def blocks(self) -> Iterable[Block]:
        ready = ", ".join(
            f"{short_name(order.name).lower()} ({plural(order.pips, 'pip')})"
            for order in self._orders.values()
            if not order.refusal
        )
        return [Block([f"Orders: {ready}."])] if self._live else []

    def _draw_row(self, canvas: Canvas, row: Sequence[tuple[str, Text]]) -> None:
        spare = canvas.width - sum(width_of(text) for _, text in row)
        gap, x = min(max(spare // max(len(row) - 1, 1), 1), 3), 0
        for key, text in row:
            if self._live:
                canvas.part(x, 0, width_of(text), 1).clickable(Key(key))
            x = canvas.put(x, 0, text) + gap

    def _button(self, key: str, order: Order) -> Text:
        name, cost = short_name(order.name), "•" * order.pips
        if not self._live:
            return Role.MUTED(name + cost)
        text: Text = (Role.KEY(key), f" {name}", Role.GOLD(cost))
        if order.refusal:
            text = Role.MUTED(f"({key} {name})")
        chosen = self._chosen is not None and order.name == self._chosen.name
        return recolour(text, Role.SELECTED) if chosen else text
