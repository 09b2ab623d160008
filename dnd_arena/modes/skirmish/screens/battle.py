"""The screen on which orders are given, by key, click or typed line."""

import re
from collections.abc import Sequence
from functools import partial
from typing import cast

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose, fold_name
from dnd_arena.core.grid import Square, parse_square, square_name
from dnd_arena.core.text import Role, Text, join_with_and, sentence
from dnd_arena.modes.skirmish.rules.actions import EndTurn, Move
from dnd_arena.modes.skirmish.rules.board import attacks_from, danger_at
from dnd_arena.modes.skirmish.rules.ground import BIT
from dnd_arena.modes.skirmish.rules.ruleset import goal_text
from dnd_arena.modes.skirmish.rules.state import State
from dnd_arena.modes.skirmish.screens.aims import Aim, Selection
from dnd_arena.modes.skirmish.screens.help import battle_help
from dnd_arena.modes.skirmish.screens.result import BattleResult
from dnd_arena.modes.skirmish.screens.view import SkirmishView, danger_text, unit_line
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.match.session import MatchSession
from dnd_arena.ui.match.session_screen import SessionScreen
from dnd_arena.ui.menus import next_option
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Widget
from dnd_arena.ui.widgets.board import DIRECTIONS, Camera

_FILLER = ("move", "moves", "attack", "attacks", "to", "with", "at")
_LONGEST_NAME = 4  # words


def read_order(state: State, text: str) -> tuple[list[Square], str | None]:
    """Return the squares and the weapon named in an order such as `wren wolf 1 with longbow`.

    A unit's name stands for its square.
    """
    meanings: dict[str, Square | str] = {
        weapon.name: weapon.name
        for unit in state.standing(state.seat)
        for weapon in state.fighter(unit).weapons
    }
    meanings |= {state.fighter(unit).name: square for square, unit in state.occupants().items()}
    known = {fold_name(name): meaning for name, meaning in meanings.items()}
    ground = state.setup.ground
    words, found = re.findall(r"[^\s,]+", text[:200]), []
    while words:
        sizes = range(_LONGEST_NAME, 0, -1)
        size = next((size for size in sizes if fold_name("".join(words[:size])) in known), 1)
        word, words = "".join(words[:size]), words[size:]
        if fold_name(word) in known:
            found.append(known[fold_name(word)])
        elif re.fullmatch(r"[a-z][0-9]+", fold_name(word)):
            found.append(parse_square(fold_name(word), ground.width, ground.height))
        elif fold_name(word) not in _FILLER:
            choose("unit or weapon", word, meanings)  # refuses it, and names the nearest
    weapon = next((meaning for meaning in found if isinstance(meaning, str)), None)
    return [meaning for meaning in found if isinstance(meaning, tuple)], weapon


_CURSOR_KEYS = {"h": "left", "j": "down", "k": "up", "l": "right"} | {d: d for d in DIRECTIONS}
_TABS = {"tab": 1, "backtab": -1}


class SkirmishBattle(SessionScreen):
    harmless = True
    view: SkirmishView

    def __init__(self, app: App, session: MatchSession, back: ScreenFactory) -> None:
        super().__init__(app, session, back, SkirmishView)
        setup = self.timeline.state.setup
        self.title, self.help = setup.title, battle_help(goal_text(setup), app.plain)
        self._camera = Camera(setup.ground.width, setup.ground.height)
        self._selection: Selection | None = None
        self.moved_on()

    @property
    def selection(self) -> Selection:
        assert self._selection is not None
        return self._selection

    def moved_on(self) -> None:
        state, before = self.timeline.state, self._selection
        chosen = before.chosen.unit if before and before.state.turn == state.turn else None
        self._selection = Selection(state, chosen) if self.ready else None

    def body(self) -> Widget:
        return self.view.scene(self._selection)

    def result(self) -> Screen:
        return BattleResult(self)

    def status(self) -> Text:
        if not self.ready:
            return super().status()
        selection, state = self.selection, self.selection.state
        chosen, unit = selection.chosen, selection.under_cursor
        if all(options.is_spent for options in selection.allies.values()):
            return Role.STRONG("Everyone has acted. End the turn with e.")
        if self.app.plain:
            waiting = [
                options.name for options in selection.allies.values() if not options.is_spent
            ]
            return f"Still to act: {join_with_and(waiting)}. Chosen: {chosen.name}."
        if selection.aim:
            return f"Enter or a click attacks {state.fighter(selection.aim.attack.target).name}."
        if unit == chosen.unit:
            return (Role.STRONG(chosen.name), ": ", self._what_to_press_hint())
        if unit in selection.allies:
            return f"Enter chooses {selection.allies[unit].name}."
        if unit is not None:
            return Role.MUTED(sentence(chosen.why_not_attack(unit)))
        if selection.cursor not in chosen.reach:
            return Role.MUTED(sentence(chosen.why_not_move(selection.cursor)))
        square = selection.cursor
        move = Role.STRONG(f"{chosen.name} to {square_name(square)}")
        if BIT[square] & state.setup.exits_for(state.seat):
            return (move, ": an exit, and safety.")
        return (move, ": ", danger_text(state, danger_at(state, chosen.unit, square)), ".")

    def order_commands(self) -> Sequence[Command]:
        selection, keys = self.selection, partial(Command, only="keys")
        verb = "attack" if selection.aim else "go"
        has_two_weapons = len(selection.aims_at_cursor) > 1
        return [
            keys("Enter", verb, self._press_enter, also="space", guard=Guard.FINAL),
            keys("w", "weapon" if has_two_weapons else "", selection.swap_weapon),
            keys("a", "" if has_two_weapons else "aim", self._next_target),
            keys("Tab", "unit", selection.choose_next, values=_TABS),
            keys("←↑→↓", "", self._move_cursor, values=_CURSOR_KEYS),
            Command("1-9", "", selection.choose, values=self._numbered()),
            Command("UNIT c4", "move", only="lines"),
            Command("UNIT ENEMY", "attack", only="lines"),
            Command("look UNIT", "stats", only="lines"),
            Command("d", "danger", self.view.toggle_danger, words=["danger"]),
            Command("u", "undo", self._undo_move, also="backspace", words=["undo"]),
            Command("e", "end turn", self._end_turn, words=["end", "end turn"], guard=Guard.FINAL),
            Command("esc" if self.app.plain else "Esc", "menu", self.battle_menu),
        ]

    def order_point(self, target: object, right: bool) -> Next:
        """Moves the cursor to a clicked square and confirms. An enemy takes a second click."""
        selection, square = self.selection, cast(Square, target)
        pointed_before = square == selection.cursor
        if not pointed_before:
            selection.point(square)
        at_enemy = selection.under_cursor not in (None, *selection.allies)
        if not right and (pointed_before or not at_enemy):
            self._confirm()
        return None

    def order_line(self, text: str) -> Next:
        text = " ".join(text.lower().split())
        if not text:
            return None
        selection, state = self.selection, self.selection.state
        squares, weapon = read_order(state, text.removeprefix("look"))
        units = [state.occupants().get(square) for square in squares]
        if text.startswith("look") and units and units[0] is not None:
            return self.saying(unit_line(state, units[0]))
        if text.startswith("look") or not 1 <= len(squares) <= 2:
            raise InputError("name a unit and a square or an enemy, or look and a unit; ? explains")
        if len(squares) == 2:
            if units[0] not in selection.allies:
                raise InputError(f"no unit of yours is on {square_name(squares[0])}")
            selection.choose(units[0])
            if units[1] in selection.allies:
                raise InputError(selection.chosen.why_not_move(squares[1]))
        selection.point(squares[-1])
        if weapon and units[-1] not in (None, *selection.allies):
            self._choose_weapon(weapon)
        self._confirm()
        return None

    def _numbered(self) -> dict[str, int]:
        """Map digit keys to the side's units. A unit keeps its digit when another falls."""
        state = self.selection.state
        side = enumerate(state.setup.sides[state.seat][:9], 1)
        return {str(number): unit for number, unit in side if state.pieces[unit].on_map}

    def _what_to_press_hint(self) -> str:
        chosen = self.selection.chosen
        if chosen.is_spent:
            return "done for this turn. Tab chooses the next unit."
        if not chosen.reach:
            return "press a to aim at an enemy."
        if not any(weapon.is_melee for weapon in chosen.state.fighter(chosen.unit).weapons):
            either = "aim with a, or move to a ○ instead" if chosen.aims else "nobody is in range"
            return f"{either}. Arrows move the cursor."
        return "move to a ○ or ♦, or pick an enemy to attack."

    def _move_cursor(self, direction: str) -> None:
        self.selection.point(self._camera.step(self.selection.cursor, direction))

    def _press_enter(self) -> Next:
        if self.selection.under_cursor == self.selection.chosen.unit:
            return self.saying("First point at a square with the arrows, or at an enemy with a.")
        self._confirm()
        return None

    def _confirm(self) -> None:
        """Attacks the enemy, chooses the ally or moves to the square under the cursor."""
        selection = self.selection
        chosen, unit = selection.chosen, selection.under_cursor
        if selection.aim:
            self._attack(selection.aim)
        elif unit in selection.allies:
            selection.choose(unit)
        elif unit is not None:
            raise InputError(chosen.why_not_attack(unit))
        elif selection.cursor in chosen.reach:
            self.play(Move(chosen.unit, selection.cursor))
        else:
            raise InputError(chosen.why_not_move(selection.cursor))

    def _attack(self, aim: Aim) -> None:
        if aim.origin != self.selection.chosen.square:
            self.play(Move(aim.attack.unit, aim.origin))
        self.play(aim.attack)

    def _next_target(self) -> None:
        selection = self.selection
        targets = list(selection.chosen.aims)
        if not targets:
            raise InputError(f"{selection.chosen.name} has nobody to attack")
        target = next_option(targets, selection.under_cursor)
        assert target is not None
        selection.point(selection.state.pieces[target].square)

    def _choose_weapon(self, name: str) -> None:
        """Aim at the enemy under the cursor with the weapon of this name."""
        selection, chosen = self.selection, self.selection.chosen
        carried = [weapon.name for weapon in selection.state.fighter(chosen.unit).weapons]
        if name not in carried:
            raise InputError(f"{chosen.name} has no {name}")
        usable = [aim.attack.weapon for aim in selection.aims_at_cursor]
        if carried.index(name) not in usable:
            assert selection.under_cursor is not None
            raise InputError(chosen.why_not_attack(selection.under_cursor, carried.index(name)))
        selection.weapon_swaps = usable.index(carried.index(name))

    def _undo_move(self) -> None:
        move = self.timeline.step.action
        if not isinstance(move, Move):
            raise InputError("only a move can be taken back, and only until dice are rolled")
        self.undo()
        self.selection.choose(move.unit)

    def _end_turn(self) -> Screen:
        """Ends the turn, asking first if a unit can still attack."""

        def end() -> Screen:
            self.play(EndTurn())
            return self

        state = self.selection.state
        can_attack = [
            o.name for o in self.selection.allies.values() if attacks_from(state, o.unit, o.square)
        ]
        if not can_attack:
            return end()
        question = f"{join_with_and(can_attack)} can still attack. End the turn anyway?"
        return Confirm(self.app, "End the Turn", question, end, lambda: self, dangerous=False)
