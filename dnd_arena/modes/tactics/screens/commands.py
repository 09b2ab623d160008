"""Reading an order that was typed in plain mode."""

import re
from typing import NoReturn

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name
from dnd_arena.core.grid import Square, parse_square
from dnd_arena.core.text import plural
from dnd_arena.modes.tactics.rules.actions import MOVE, Action
from dnd_arena.modes.tactics.rules.narration import unit_names
from dnd_arena.modes.tactics.rules.orders import Order, missing_orders
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens.aim import (
    KEYS,
    aim,
    approach,
    is_attack,
    keyed_orders,
    short_name,
)
from dnd_arena.modes.tactics.screens.ordering import OrderBuilder
from dnd_arena.modes.tactics.screens.panels import square_details
from dnd_arena.modes.tactics.screens.view import DANGER_KEY, RECAP_KEY
from dnd_arena.ui.widgets import Table


def _folded(text: str) -> str:
    return fold_name(text.replace(":", " "))


def _refuse_missing(state: State, word: str) -> None:
    """Say what the character lacks, if the word is the key or name of an order that it has not."""
    for name, lack in missing_orders(state).items():
        if word in (KEYS[name], _folded(name), _folded(short_name(name))):
            raise InputError(f"{name}: {lack}")


def _split_order(state: State, text: str) -> tuple[Order | None, str]:
    """The order that a line begins with, if any, and the rest of the line."""
    known = {
        spelling: order
        for key, order in keyed_orders(state).items()
        for spelling in (key, _folded(order.name), _folded(short_name(order.name)))
    }
    known |= {"end": known["stance"]} | {"attack": known.get("1", known["p"])}
    words = text.split()
    for count in range(min(len(words), 3), 0, -1):
        spelling = _folded(" ".join(words[:count]))
        if spelling in known:
            return known[spelling], " ".join(words[count:])
        _refuse_missing(state, spelling)
    return None, text


class CommandReader:
    """Gives an order from lines of text. An order is previewed first, and then confirmed."""

    def __init__(self, ordering: OrderBuilder) -> None:
        self._ordering, self._state = ordering, ordering.state
        self._setup = ordering.view.timeline.setup

    def read(self, text: str) -> Action | None:
        ordering, state = self._ordering, self._state
        verb, _, rest = " ".join(text.lower().split()).partition(" ")
        ordering.answer = None
        if verb in ("y", "yes") and not rest:
            if ordering.order is None:
                raise InputError("there is no order to confirm")
            return ordering.press("enter")
        if not verb:
            return None
        menu = ordering.menu
        ordering.cancel()
        if verb in ("c", "team"):
            ordering.view.team_view.number = self._character(rest) if rest else state.active
        elif verb == "look":
            self._look(self._square(rest, hostile=True) if rest else state.actor.square)
        elif verb in ("danger", DANGER_KEY, "recap", RECAP_KEY) and not rest:
            ordering.view.look({"danger": DANGER_KEY, "recap": RECAP_KEY}.get(verb, verb))
        elif verb == "orders":
            self._list_orders()
        elif verb not in ("n", "no"):
            self._order(text, ordering.cursor if menu else None)
        return None

    def _order(self, text: str, pointed: Square | None) -> None:
        ordering, state = self._ordering, self._state
        order, rest = _split_order(state, text)
        if order is None:
            named = self._find(rest, hostile=True) is not None
            if not named and not re.fullmatch(r"\s*[a-zA-Z][0-9]+\s*", rest):
                self._refuse(text)
            ordering.view.put_cursor(self._square(rest, hostile=True))
            ordering.open_menu()
            return
        moving = order.name == MOVE
        square = self._square(rest, moving or is_attack(order)) if rest else pointed
        if moving and square is None:
            raise InputError("say where to: a square such as c4, or a character to go toward")
        if moving and square and state.occupant(square) not in (None, state.active):
            square = approach(state, square)
            if square is None:
                raise InputError("no Move leads to a better place for that")
        ordering.choose(order, square)
        if (attempt := aim(state, order, ordering.cursor)).action is None:
            ordering.cancel()
            attempt.legal()

    def _refuse(self, text: str) -> NoReturn:
        names = [short_name(order.name).lower() for order in self._ordering.orders.values()]
        verb = text.split()[0]
        choose_name(
            "order", verb, [*names, "look", "team", "orders", "danger", "recap", "undo", "resign"]
        )
        raise InputError(f"{verb} takes nothing after it")

    def _look(self, square: Square) -> None:
        if (occupant := self._state.occupant(square)) is None:
            self._ordering.answer = square_details(self._state, square)
        else:
            self._ordering.view.team_view.number = occupant

    def _list_orders(self) -> None:
        rows = [
            (o.name, o.refusal or plural(o.pips, "pip")) for o in self._ordering.orders.values()
        ]
        self._ordering.answer = Table([*rows, *missing_orders(self._state).items()])

    def _find(self, text: str, hostile: bool) -> int | None:
        """A character by the start of its name. Of two namesakes, the enemy if `hostile`."""
        word, state = fold_name(text), self._state
        names = enumerate(unit_names(self._setup))
        named = [n for n, name in names if len(word) > 1 and fold_name(name.text).startswith(word)]
        seat = state.actor.seat ^ hostile
        return min(named, key=lambda number: state.units[number].seat != seat, default=None)

    def _character(self, text: str, hostile: bool = False) -> int:
        if (number := self._find(text, hostile)) is not None:
            return number
        names = [name.text for name in unit_names(self._setup)]
        return names.index(choose_name("character", text, names))

    def _square(self, text: str, hostile: bool) -> Square:
        """A square by its name, or by the character on it."""
        if any(map(str.isdigit, text)):
            return parse_square(text, self._state.map.width, self._state.map.height)
        unit = self._state.units[self._character(text, hostile)]
        if unit.fate:
            raise InputError(f"{unit.character.name} is out of the game")
        return unit.square
