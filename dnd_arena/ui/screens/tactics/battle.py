"""The battle screen: it turns keys, clicks and lines into orders and defences."""

from collections.abc import Sequence

from dnd_arena.core.fields import fold
from dnd_arena.core.text import Text
from dnd_arena.rulesets.tactics.actions import Action
from dnd_arena.rulesets.tactics.rules import automatic_defence
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Hint, Next, Way
from dnd_arena.ui.screens.battle import Battle
from dnd_arena.ui.screens.battle_screen import BattleScreen
from dnd_arena.ui.screens.menus import Entry
from dnd_arena.ui.screens.tactics import help
from dnd_arena.ui.screens.tactics.coach import Coach
from dnd_arena.ui.screens.tactics.commands import Typist
from dnd_arena.ui.screens.tactics.defending import Defending, defence_entry
from dnd_arena.ui.screens.tactics.desk import Box
from dnd_arena.ui.screens.tactics.marks import player_name
from dnd_arena.ui.screens.tactics.ordering import Ordering
from dnd_arena.ui.screens.tactics.stage import TacticsStage
from dnd_arena.ui.typeset import joined
from dnd_arena.ui.widgets import Column, Widget, Words


class TacticsBattle(BattleScreen):
    stage: TacticsStage

    def __init__(self, game: Game, battle: Battle, back: Way) -> None:
        super().__init__(game, battle, back, TacticsStage)
        self.help = (*(help.TYPED if game.plain else help.SCREEN), *self.help)
        self.title = "Tactics: " + " vs. ".join(battle.setup.players)
        self.stage.seat = battle.seats[0] if len(battle.seats) == 1 else None
        self.moved_on()
        self._coach = Coach(game)
        self._hint = ""
        self._dialog: Ordering | Defending | None = None
        self._asked: object = None  # the step that the dialog is for

    @property
    def ready(self) -> bool:
        return super().ready and not self._answers_itself()

    @property
    def dialog(self) -> Ordering | Defending:
        """The decision being made. It lasts as long as its step."""
        if self._dialog is None or self._asked is not self.reel.step:
            state: State = self.reel.state
            self._asked, self._hint = self.reel.step, self._coach.hint(state)
            self._dialog = Defending(self.stage) if state.incoming else Ordering(self.stage)
        return self._dialog

    def body(self) -> Widget:
        if not self.ready:
            return super().body()
        desk = self.dialog.desk()
        if self._hint:
            desk.boxes = [Box("Hint", Words(self._hint)), *desk.boxes]
            desk.told = Column(desk.told, f"Hint: {self._hint}")
        return self.stage.team_view.over(desk, self.reel.state)

    def status(self) -> Text:
        if self.stage.over:
            return super().status()
        seat = self.stage.deciding_seat()
        player = player_name(self.battle.setup, seat)
        if self.ready:
            you = " (you)" if self.polls else ""
            news = filter(None, (self.battle.status(), self.dialog.prompt()))
            return player, you, ": ", joined(news, " · ")
        doing = " is defending.  " if self.reel.state.incoming else " is playing.  "
        return player, doing, super().status()

    def moved_on(self) -> None:
        if len(self.battle.seats) == 2 and not self.game.plain:
            player = self.battle.setup.players[self.stage.deciding_seat()]
            self.title = f"Tactics: {player} to {'defend' if self.reel.state.incoming else 'move'}"

    def menu_entries(self) -> Sequence[Entry]:
        return [defence_entry(self.game, "c", self.battle_menu)] if self.battle.seats else ()

    def hints(self) -> Sequence[Hint]:
        return self.stage.hints() if self.stage.team_view.is_open else super().hints()

    def order_hints(self) -> Sequence[Hint]:
        return self.dialog.hints(self.battle.can_undo())

    def order_line_hints(self) -> Sequence[Hint]:
        return self.dialog.line_hints()

    def risky(self, key: str) -> bool:
        # An attacker's second Enter, or one meant to skip, must not answer for the defender.
        return key == "enter" and self.ready and isinstance(self.dialog, Defending)

    def waiting(self) -> bool:
        return super().waiting() and not self._answers_itself()

    def on_tick(self) -> Next:
        if self._answers_itself():
            self.play(automatic_defence(self.reel.state))
            return None
        return super().on_tick()

    def on_key(self, key: str) -> Next:
        if self.stage.team_view.is_open:
            self.stage.look(key)
            return None
        return super().on_key(key)

    def on_point(self, target: object, right: bool) -> Next:
        if self.stage.team_view.is_open:
            self.stage.point(target)
            return None
        return super().on_point(target, right)

    def order_key(self, key: str) -> Next:
        if key == "esc":
            return None if self.dialog.cancel() else self.battle_menu()
        if key == "u":
            self.undo()
            return None
        return self._give(self.dialog.press(key))

    def order_point(self, target: object, right: bool) -> Next:
        square = self.stage.square_of(target)
        return None if square is None else self._give(self.dialog.click(target, square, right))

    def order_line(self, text: str) -> Next:
        self.stage.team_view.close()
        if fold(text) in ("u", "undo"):
            return self.order_key("u")
        dialog = self.dialog
        typist = Typist(dialog) if isinstance(dialog, Ordering) else dialog
        return self._give(typist.read(text))

    def _give(self, action: Action | None) -> Next:
        if action is not None:
            self.play(action)
            self._coach.acted()
        return None

    def _answers_itself(self) -> bool:
        defending = self.reel.at_end and self.battle.our_move and self.reel.state.incoming
        return bool(defending) and self.game.settings.automatic_defence
