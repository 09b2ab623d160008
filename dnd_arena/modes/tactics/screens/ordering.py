"""Puts an order together from keys and clicks: an action and its target, in either order."""

from collections.abc import Sequence
from dataclasses import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.grid import Square, distance
from dnd_arena.core.text import Role, Text, plural, sentence
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.events import TurnBegan
from dnd_arena.modes.tactics.rules.orders import Order
from dnd_arena.modes.tactics.screens import aim as aiming
from dnd_arena.modes.tactics.screens import order_panels
from dnd_arena.modes.tactics.screens.aim import KEYS, Aim, aim, is_attack, keyed_orders
from dnd_arena.modes.tactics.screens.field import Marks, aiming_areas, path_trail, shot_trail
from dnd_arena.modes.tactics.screens.labels import UnitTarget
from dnd_arena.modes.tactics.screens.layout import BattleLayout, Box
from dnd_arena.modes.tactics.screens.order_panels import TargetMenu
from dnd_arena.modes.tactics.screens.panels import aiming_legend, character_details
from dnd_arena.modes.tactics.screens.view import RECAP_KEY, TacticsView
from dnd_arena.ui.commands import ARROWS, Command
from dnd_arena.ui.match.session_screen import SessionScreen
from dnd_arena.ui.menus import next_option
from dnd_arena.ui.screen import Next
from dnd_arena.ui.widgets import Column, Log, Panel, Paragraphs, Widget


class OrderBuilder:
    """The order that a player is putting together, until it is confirmed and played."""

    def __init__(self, battle: SessionScreen, view: TacticsView) -> None:
        self._battle, self.view, self.state = battle, view, view.timeline.state
        self.orders = keyed_orders(self.state)
        self.order: Order | None = None
        self.menu: TargetMenu | None = None
        self.answer: Widget | None = None  # to a question typed in plain mode
        self._touched = False
        # The cursor stays on a target for as long as the turn lasts, ready for another blow.
        struck = view.last_target()
        new_turn = any(isinstance(event, TurnBegan) for event in view.timeline.fresh)
        if struck is None or new_turn or self.state.units[struck].fate:
            struck = self.state.active
        view.put_cursor(self.state.units[struck].square)
        view.shows_recap = False
        self._news = view.recap(whole_round=False) if new_turn else []

    @property
    def cursor(self) -> Square:
        return self.view.cursor or self.state.actor.square

    @property
    def aim(self) -> Aim | None:
        """What Enter would do. With no order chosen, an empty square stands for a Move."""
        if self.menu:
            return self.menu.selected
        empty = self.state.occupant(self.cursor) is None
        order = self.order or (self.orders[KEYS[actions.MOVE]] if empty else None)
        return aim(self.state, order, self.cursor) if order else None

    def commands(self, undo: Command) -> Sequence[Command]:
        if self.menu:
            return [*self.menu.commands(), Command("Esc", "cancel", self._back_out)]
        *looking, camera = self.view.commands()
        picking = Command("", "", self._pick, values=self.orders)
        arrows = Command("↑↓←→", "cursor", self._step, values={key: key for key in ARROWS})
        tab = Command("Tab", "", self._cycle, values={"tab": 1, "backtab": -1})
        if self.order:
            return [
                Command("Enter", "confirm", self._confirm),
                Command("Esc", "cancel", self._back_out),
                tab._replace(label="next target" if self.order.reach else ""),
                *(picking, arrows, *looking, camera),
            ]
        can_undo = self._battle.session.can_undo()
        return [
            arrows._replace(label="look"),
            Command("Enter", "move" if self.aim else "menu", self._confirm),
            *([undo] if can_undo else []),
            tab._replace(label="" if can_undo else "enemy"),
            *(picking, *looking),
            Command("Esc", "leave", self._back_out),
            camera,
        ]

    def typed_commands(self) -> Sequence[Command]:
        """Return the commands of plain mode. `read_order` takes every other line."""
        if self.order:
            return [
                Command("y", "confirm", self._confirm, words=["yes"]),
                Command("n", "cancel", self.cancel, words=["no"]),
            ]
        return [
            Command("ORDER TARGET", "such as move c4"),
            Command("NAME", "what can be done to it"),
            Command("stance", "end the turn"),
        ]

    def clear_last_step(self, key: str = "") -> None:
        """Stop showing the last step's traces and the recap, since the player has moved on."""
        if key not in ("esc", "u"):
            self._touched = True
            self.view.shows_recap &= key == RECAP_KEY

    def click(self, target: object, square: Square, right: bool) -> None:
        """Moves the cursor to a square. A second click confirms; a right click opens the menu."""
        self.clear_last_step()
        again = square == self.cursor and self.menu is None
        self.menu = None
        self._go(square, steady=not isinstance(target, UnitTarget))
        if right:
            self.open_menu()
        elif again:
            self._confirm()

    def cancel(self) -> None:
        """Drop a half-given order, and close the target menu and the recap."""
        self.view.shows_recap = False
        self.order = self.menu = None

    def choose(self, order: Order, square: Square | None = None) -> None:
        """Select an order, and aim it at `square` or else at the likeliest target."""
        self.order, self.menu = order, None
        if square is None and aim(self.state, order, self.cursor).action is None:
            square = next(iter(aiming.targets(self.state, order)), self.state.actor.square)
        self.view.put_cursor(square or self.cursor)

    def open_menu(self) -> None:
        menu = TargetMenu(self.state, self.cursor, self._battle.play)
        if not menu.aims:
            raise InputError("none of this character's actions applies to a friend")
        self.order, self.menu = None, menu

    def prompt(self) -> Text:
        """Returns the status line that tells the player what to choose or confirm next."""
        actor, current = self.state.actor, self.aim
        if self.menu:
            return f"choose what {actor.character.name} does."
        if self.order is None or current is None:
            held = f"{actor.character.name} has {plural(actor.pips, 'pip')}"
            return f"{held}. Pick an action or a target."
        if current.action is None:
            return Role.WARNING(f"{self._refusal(current)}.")
        loss = " and the weapon" if self.order.name == actions.THROW else ""
        price = f" for {plural(self.order.pips, 'pip')}" if self.order.pips else ""
        return f"confirm {self.order.name}{price}{loss}?"

    def layout(self) -> BattleLayout:
        current, bar = self.aim, order_panels.ActionBar(self.state, live=True, chosen=self.order)
        layout = self.view.layout(self._map_marks(current))
        assert layout.bar is not None
        layout.bar = Box(layout.bar.title, bar)
        scroll = self.view.timeline.scroll
        if self._news and not scroll.offset:
            # The other side's turns are too many lines of the log to be read without scrolling.
            layout.recap = Log([Role.MUTED("Since your last turn:"), *self._news], scroll)
        layout.console = self.menu.box() if self.menu else None
        plain = [layout.plain, bar, self.answer, self.menu.plain() if self.menu else None]
        if current and current.order.reach and self.cursor == self.state.actor.square:
            layout.details = character_details(self.state, self.state.active)
        if current and (self.order or self.menu or self._touched):
            price = Role.GOLD(" " + "•" * current.order.pips) if current.order.pips else ""
            title = Role.TITLE(current.order.name), price
            outlook = self._outlook(current)
            layout.outlook = Box(title, outlook)
            if self.order and current.action:
                plain.append(Panel(outlook, title=self._heading(current)))
            if current.order.reach:
                hostile = is_attack(current.order)
                layout.legend = aiming_legend(current.order.reach, hostile, self.view.colour)
        layout.plain = Column(*plain)
        return layout

    def _outlook(self, current: Aim) -> Widget:
        if current.action:
            return order_panels.preview(self.state, current.action)
        refusal = Role.WARNING(sentence(self._refusal(current)))
        if current.order.name == actions.MOVE:
            return order_panels.move_outlook(self.state, self.cursor, refusal)
        return Paragraphs(refusal)

    def _heading(self, current: Aim) -> str:
        occupant = self.state.occupant(self.cursor) if current.order.reach else None
        on = "" if occupant is None else f" on {self.state.units[occupant].character.name}"
        return current.order.name + on

    def _refusal(self, current: Aim) -> str:
        unaimed = current.order.name == actions.MOVE and self.cursor == self.state.actor.square
        return "choose a square" if unaimed else current.refusal

    def _map_marks(self, current: Aim | None) -> Marks:
        state, marks = self.state, self.view.marks()
        if self._touched:
            marks = replace(marks, trail={}, captions={})
        if current is None:
            return marks
        # The route has no effect on the game, so a cursor that is only looking around has none.
        if isinstance(current.action, actions.Move) and (self.order or self.menu):
            path = state.path_to(current.action.to)
            marks = replace(marks, trail=path_trail(path, Role.KEY))
        if reach := current.order.reach:
            hostile = is_attack(current.order)
            there = distance(state.actor.square, self.cursor)
            aimed = hostile and there <= reach[1] and state.occupant(self.cursor) is not None
            trail = shot_trail(state.actor.square, self.cursor, Role.KEY) if aimed else {}
            return replace(marks, areas=aiming_areas(state, reach, hostile), trail=trail)
        return marks

    def _pick(self, order: Order) -> None:
        """Take up the order whose key was pressed. A second press confirms it."""
        if order is self.order:
            self._confirm()
        else:
            self.choose(order)

    def _confirm(self) -> None:
        if (current := self.aim) is None:
            self.open_menu()
        else:
            self._battle.play(current._replace(refusal=self._refusal(current)).legal())

    def _back_out(self) -> Next:
        pending = self.order or self.menu or self.view.team_view.is_open
        self.view.team_view.close()
        self.cancel()
        return None if pending else self._battle.battle_menu()

    def _step(self, arrow: str) -> None:
        self._go(self.view.camera.step(self.cursor, arrow))

    def _go(self, square: Square, steady: bool = False) -> None:
        # An order that takes no target, or can have none, is dropped by pointing elsewhere.
        order = self.order
        if order and (order.refusal or not (order.reach or order.name == actions.MOVE)):
            self.order = None
        self.view.put_cursor(square, steady)

    def _cycle(self, step: int) -> None:
        aimed_at = aiming.targets(self.state, self.order) if self.order else []
        squares = aimed_at or aiming.tab_stops(self.state)
        go = self.view.put_cursor if self.order and self.order.reach else self._go
        go(next_option(squares, self.cursor, step))
