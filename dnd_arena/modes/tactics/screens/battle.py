"""The battle screen, which turns keys, clicks and typed lines into orders and defences."""

from collections.abc import Sequence

from dnd_arena.core.text import Text
from dnd_arena.modes.tactics import help as help_text
from dnd_arena.modes.tactics.rules.actions import Action, Attack
from dnd_arena.modes.tactics.rules.forecast import forecast
from dnd_arena.modes.tactics.rules.ruleset import automatic_defence
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.saved import HINTS_SEEN
from dnd_arena.modes.tactics.screens.aim import keyed_orders, refuse_missing_order
from dnd_arena.modes.tactics.screens.defending import DefencePrompt, defence_entry
from dnd_arena.modes.tactics.screens.labels import player_name
from dnd_arena.modes.tactics.screens.layout import Box
from dnd_arena.modes.tactics.screens.ordering import OrderBuilder
from dnd_arena.modes.tactics.screens.typed_orders import read_order
from dnd_arena.modes.tactics.screens.view import TacticsView
from dnd_arena.modes.tactics.sides import rematch_setup
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command, Guard, key_named
from dnd_arena.ui.first_hints import FirstHints, HintTable
from dnd_arena.ui.match.opening import start_session
from dnd_arena.ui.match.session import LocalSession, MatchSession
from dnd_arena.ui.match.session_screen import SessionScreen
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, Paragraphs, Widget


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
    """Return the first game's hints about defending, or about giving an order."""
    return _DEFENDING if state.incoming else _ORDERING


class TacticsBattle(SessionScreen):
    view: TacticsView

    def __init__(self, app: App, session: MatchSession, back: ScreenFactory) -> None:
        super().__init__(app, session, back, TacticsView)
        self.view.shows_result, self.viewer = True, Viewer
        self.title = "Tactics: " + " vs. ".join(session.setup.players)
        self.view.seat = session.seats[0] if len(session.seats) == 1 else None
        self.moved_on()
        self._first_hints = FirstHints(app.store, HINTS_SEEN)
        self._hint = ""
        self._dialog: OrderBuilder | DefencePrompt | None = None
        self._dialog_step: object = None

    @property
    def help(self) -> Sequence[str]:
        """The help for the decision at hand, followed by that for the map and the rules."""
        if self.view.team_view.is_open and not self.app.plain:
            first: Sequence[str] = help_text.TEAM_VIEW
        elif self.ready and self.timeline.state.incoming:
            first = help_text.DEFENDING
        elif self.app.plain:
            first = help_text.TYPED
        else:
            first = help_text.ORDERS if self.ready else help_text.WATCHING
        return (*first, *self._more_help)

    @help.setter
    def help(self, paragraphs: Sequence[str]) -> None:
        self._more_help = paragraphs

    @property
    def ready(self) -> bool:
        return super().ready and not self._defends_automatically()

    @property
    def dialog(self) -> OrderBuilder | DefencePrompt:
        """The order or defence that the player is now choosing. Each step gets a new one."""
        if self._dialog is None or self._dialog_step is not self.timeline.step:
            state: State = self.timeline.state
            self._dialog_step = self.timeline.step
            self._hint = self._first_hints.show(hints_for(state), state)
            self._dialog = (DefencePrompt if state.incoming else OrderBuilder)(self, self.view)
        return self._dialog

    def body(self) -> Widget:
        if not self.ready:
            return super().body()
        layout = self.dialog.layout()
        if self._hint:
            layout.boxes = [Box("Hint", Paragraphs(self._hint)), *layout.boxes]
            layout.plain = Column(layout.plain, f"Hint: {self._hint}")
        return self.view.team_view.over(layout, self.timeline.state)

    def status(self) -> Text:
        if self.view.over:
            return super().status()
        seat = self.view.deciding_seat()
        player = player_name(self.session.setup, seat)
        if self.ready:
            return player, ": ", self.dialog.prompt()
        doing = " is defending.  " if self.timeline.state.incoming else " is playing.  "
        return player, doing, super().status()

    def moved_on(self) -> None:
        if len(self.session.seats) == 2 and not self.app.plain:
            player = self.session.setup.players[self.view.deciding_seat()]
            self.title = (
                f"Tactics: {player} to {'defend' if self.timeline.state.incoming else 'move'}"
            )

    def menu_entries(self) -> Sequence[Entry]:
        return [defence_entry(self.app, "c", self.battle_menu)] if self.session.seats else ()

    def play_again(self) -> ScreenFactory | None:
        """Returns a function that starts a rematch on a new seed, or None for an online game."""
        if not isinstance(session := self.session, LocalSession):
            return None

        def start() -> Screen:
            seed = self.app.new_seed()
            match = session.mode.new_match(rematch_setup(session.setup, seed), seed)
            return start_session(self.app, match, session.bots, self.back)

        return start

    def commands(self) -> Sequence[Command]:
        covered = self.view.team_view.is_open and not (self.app.plain and self.ready)
        return self.view.commands() if covered else super().commands()

    def order_commands(self) -> Sequence[Command]:
        undo = Command("u", "undo", self.undo, words=["undo"], guard=Guard.HARMLESS)
        return [
            *(command._replace(only="keys") for command in self.dialog.commands(undo)),
            *(command._replace(only="lines") for command in self.dialog.typed_commands()),
            undo._replace(label=""),
        ]

    def is_final(self, key: str) -> bool:
        return self.ready and super().is_final(key)

    def waiting(self) -> bool:
        return super().waiting() and not self._defends_automatically()

    def on_tick(self) -> Next:
        if self._defends_automatically():
            self.play(automatic_defence(self.timeline.state))
            return None
        return super().on_tick()

    def on_key(self, key: str) -> Next:
        if builder := self._builder():
            builder.clear_last_step(key)
        return super().on_key(key)

    def on_line(self, text: str) -> Next:
        if self.ready and key_named(text) != "esc":
            self.view.team_view.close()
        return super().on_line(text)

    def order_key(self, key: str) -> None:
        if (builder := self._builder()) and not self.view.look(key) and not builder.menu:
            refuse_missing_order(builder.state, key)

    def order_point(self, target: object, right: bool) -> None:
        if (builder := self._builder()) and (square := self.view.square_of(target)):
            builder.click(target, square, right)
        else:
            self.view.point(target)

    def order_line(self, text: str) -> None:
        if isinstance(self.dialog, OrderBuilder):
            read_order(self.dialog, text)
        else:
            self.dialog.read(text)

    def play(self, action: Action) -> None:
        self._first_hints.mark_seen()
        super().play(action)

    def _builder(self) -> OrderBuilder | None:
        """Return the order being put together, if keys and clicks are now meant for it."""
        dialog = self.dialog if self.ready and not self.view.team_view.is_open else None
        return dialog if isinstance(dialog, OrderBuilder) else None

    def _defends_automatically(self) -> bool:
        defending = self.timeline.at_end and self.session.our_move and self.timeline.state.incoming
        return bool(defending) and self.app.settings.automatic_defence
