"""Giving orders, by key, click or typed line."""

from collections.abc import Sequence
from typing import cast

from dnd_arena.core.errors import InputError
from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.text import Role, Text, join_with_and, sentence
from dnd_arena.rulesets.skirmish.board import strikes
from dnd_arena.rulesets.skirmish.mode import HELP
from dnd_arena.rulesets.skirmish.rules import EndTurn, Move
from dnd_arena.rulesets.skirmish.state import HEIGHT, WIDTH
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.match.session import MatchSession
from dnd_arena.ui.match.session_screen import SessionScreen
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.screens.skirmish import cards
from dnd_arena.ui.screens.skirmish.aims import Aim, Selection
from dnd_arena.ui.screens.skirmish.commands import read_order
from dnd_arena.ui.screens.skirmish.view import SkirmishView, danger
from dnd_arena.ui.widgets import Widget
from dnd_arena.ui.widgets.board import DIRECTIONS, Camera

_MAP_HELP = (
    "# The map",
    "▲ marks the party and ▼ its enemies, each with its hit points. The chosen unit, in [ ], can "
    "move to any ○, and from a ♦ it can then attack. Over an enemy is the chance to hit it. "
    "With d, each ! is an enemy that could attack that square in its next turn.",
    "Move the cursor with the arrows (or h, j, k and l) and press Enter on a friend to choose it, "
    "on a square to move, or on an enemy to attack, walking up to it if need be. Tab or 1 to 3 "
    "choose a unit, a goes from target to target, w changes weapon, and u takes a move back.",
    "With the mouse, click a friend or a square. Click an enemy once for the odds and again to "
    "attack. A right click only moves the cursor.",
)
_TYPED_HELP = (
    "# Orders",
    "Name a unit and a square to move it (brenna c4), or a unit and an enemy to attack (brenna "
    "wolf 1), walking up to it if need be. A unit's square will do for its name (c6 b2). Add a "
    "weapon's name to use that one. A unit alone chooses it, and may then be left out.",
)
_VI_KEYS = {"h": "left", "j": "down", "k": "up", "l": "right"}
_WORDS = {"end": "e", "end turn": "e", "undo": "u", "danger": "d"}
_GROUND = Camera(WIDTH, HEIGHT)


class SkirmishBattle(SessionScreen):
    view: SkirmishView

    def __init__(self, app: App, session: MatchSession, back: ScreenFactory) -> None:
        super().__init__(app, session, back, SkirmishView)
        self.help = (*(_TYPED_HELP if app.plain else _MAP_HELP), *HELP)
        self._focus: Selection | None = None
        self.moved_on()

    @property
    def focus(self) -> Selection:
        assert self._focus is not None
        return self._focus

    def moved_on(self) -> None:
        state, before = self.timeline.state, self._focus
        chosen = before.chosen.unit if before and before.state.turn == state.turn else None
        self._focus = Selection(state, chosen) if self.ready else None

    def body(self) -> Widget:
        return self.view.scene(self._focus)

    def status(self) -> Text:
        if not self.ready:
            return super().status()
        focus, state = self.focus, self.focus.state
        chosen, unit = focus.chosen, focus.under_cursor
        if all(options.is_spent for options in focus.squad.values()):
            return Role.STRONG("Everyone has acted. End the turn with e.")
        if self.app.plain:
            waiting = [options.name for options in focus.squad.values() if not options.is_spent]
            return f"Still to act: {join_with_and(waiting)}. Chosen: {chosen.name}."
        if focus.aim:
            return f"Enter or a click attacks {state.fighter(focus.aim.attack.target).name}."
        if unit == chosen.unit:
            return (Role.STRONG(chosen.name), ": ", self._advice())
        if unit in focus.squad:
            return f"Enter chooses {focus.squad[unit].name}."
        if unit is not None:
            return Role.MUTED(sentence(chosen.why_not_attack(unit)))
        if focus.cursor not in chosen.reach:
            return Role.MUTED(sentence(chosen.why_not_move(focus.cursor)))
        foes = danger(state, state.seat, chosen.unit).get(focus.cursor, [])
        names = join_with_and([state.fighter(foe).name for foe in foes])
        safety = f"open to {names}" if foes else "out of every enemy's reach"
        return (Role.STRONG(f"{chosen.name} to {square_name(focus.cursor)}"), f": {safety}.")

    def order_hints(self) -> Sequence[Hint]:
        focus = self.focus
        return [
            Hint("Enter", "attack" if focus.aim else "go"),
            Hint("w", "weapon") if len(focus.aims_at_cursor) > 1 else Hint("a", "aim"),
            Hint("Tab", "unit"),
            Hint("d", "danger"),
            Hint("u", "undo"),
            Hint("e", "end turn"),
            Hint("Esc", "menu"),
        ]

    def order_line_hints(self) -> Sequence[Hint]:
        return [
            Hint("UNIT c4", "move"),
            Hint("UNIT ENEMY", "attack"),
            Hint("look UNIT", "figures"),
            Hint("d", "danger"),
            Hint("u", "undo"),
            Hint("e", "end turn"),
            Hint("esc", "menu"),
        ]

    def order_key(self, key: str) -> Next:
        focus, key = self.focus, _VI_KEYS.get(key, key)
        if key in DIRECTIONS:
            focus.point(_GROUND.step(focus.cursor, key))
        elif key in ("enter", " "):
            self._confirm()
        elif key in ("tab", "backtab"):
            focus.choose(focus.after(focus.chosen.unit, 1 if key == "tab" else -1))
        elif (unit := self._numbered().get(key)) is not None:
            focus.choose(unit)
        elif key == "a":
            self._next_target()
        elif key == "w":
            focus.weapon_swaps += 1
        elif key in ("u", "backspace"):
            self._take_back()
        elif key == "e":
            return self._end_turn()
        elif key == "esc":
            return self.battle_menu()
        else:
            self.view.look(key)
        return None

    def order_point(self, target: object, right: bool) -> Next:
        focus, square = self.focus, cast(Square, target)
        pointed_before = square == focus.cursor
        if not pointed_before:
            focus.point(square)
        at_enemy = focus.under_cursor not in (None, *focus.squad)
        if not right and (pointed_before or not at_enemy):
            self._confirm()
        return None

    def order_line(self, text: str) -> Next:
        text = " ".join(text.lower().split())
        key = _WORDS.get(text, text)
        if key in ("e", "u", "d", *self._numbered()):
            return self.order_key(key)
        if not text:
            return None
        focus, state = self.focus, self.focus.state
        squares, weapon = read_order(state, text.removeprefix("look"))
        units = [state.occupants().get(square) for square in squares]
        if text.startswith("look") and units and units[0] is not None:
            return self.saying(cards.unit_line(state, units[0]))
        if text.startswith("look") or not 1 <= len(squares) <= 2:
            raise InputError("name a unit and a square or an enemy, or look and a unit; ? explains")
        if len(squares) == 2:
            if units[0] not in focus.squad:
                raise InputError(f"no unit of yours is on {square_name(squares[0])}")
            focus.choose(units[0])
            if units[1] in focus.squad:
                raise InputError(focus.chosen.why_not_move(squares[1]))
        focus.point(squares[-1])
        if weapon and units[-1] not in (None, *focus.squad):
            self._take_up(weapon)
        self._confirm()
        return None

    def _numbered(self) -> dict[str, int]:
        """A unit keeps its number when another falls."""
        state = self.focus.state
        side = [unit for unit in range(len(state.pieces)) if state.seat_of(unit) == state.seat]
        return {str(number): unit for number, unit in enumerate(side, 1) if state.pieces[unit].hp}

    def _advice(self) -> str:
        chosen = self.focus.chosen
        if chosen.is_spent:
            return "done for this turn. Tab chooses the next unit."
        if not chosen.reach:
            return "press a to aim at an enemy."
        if not any(weapon.is_melee for weapon in chosen.state.fighter(chosen.unit).weapons):
            either = "aim with a, or move to a ○ instead" if chosen.aims else "nobody is in range"
            return f"{either}. Arrows move the cursor."
        return "take the cursor to a ○ or ♦ to move, or to an enemy to attack."

    def _confirm(self) -> None:
        focus = self.focus
        chosen, unit = focus.chosen, focus.under_cursor
        if focus.aim:
            self._strike(focus.aim)
        elif unit in focus.squad:
            focus.choose(unit)
        elif unit is not None:
            raise InputError(chosen.why_not_attack(unit))
        elif focus.cursor in chosen.reach:
            self.play(Move(chosen.unit, focus.cursor))
        else:
            raise InputError(chosen.why_not_move(focus.cursor))

    def _strike(self, aim: Aim) -> None:
        if aim.post != self.focus.chosen.square:
            self.play(Move(aim.attack.unit, aim.post))
        self.play(aim.attack)

    def _next_target(self) -> None:
        focus = self.focus
        targets = list(focus.chosen.aims)
        if not targets:
            raise InputError(f"{focus.chosen.name} has nobody to attack")
        place = targets.index(focus.under_cursor) + 1 if focus.under_cursor in targets else 0
        focus.point(focus.state.pieces[targets[place % len(targets)]].square)

    def _take_up(self, name: str) -> None:
        """Aim at the enemy under the cursor with the weapon of this name."""
        focus, chosen = self.focus, self.focus.chosen
        carried = [weapon.name for weapon in focus.state.fighter(chosen.unit).weapons]
        if name not in carried:
            raise InputError(f"{chosen.name} has no {name}")
        usable = [aim.attack.weapon for aim in focus.aims_at_cursor]
        if carried.index(name) not in usable:
            assert focus.under_cursor is not None
            raise InputError(chosen.why_not_attack(focus.under_cursor, carried.index(name)))
        focus.weapon_swaps = usable.index(carried.index(name))

    def _take_back(self) -> None:
        move = self.timeline.step.action
        if not isinstance(move, Move):
            raise InputError("only a move can be taken back, and only until dice are rolled")
        self.undo()
        self.focus.choose(move.unit)

    def _end_turn(self) -> Screen:
        def end() -> Screen:
            self.play(EndTurn())
            return self

        state = self.focus.state
        poised = [o.name for o in self.focus.squad.values() if strikes(state, o.unit, o.square)]
        if not poised:
            return end()
        question = f"{join_with_and(poised)} can still attack. End the turn anyway?"
        return Confirm(self.app, "End the Turn", question, end, lambda: self, dangerous=False)
