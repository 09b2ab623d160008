"""Reading an order, or a question about the battle, that was typed in plain mode."""

import re

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name
from dnd_arena.core.grid import Square, parse_square
from dnd_arena.core.text import plural
from dnd_arena.modes.tactics.rules.actions import MOVE
from dnd_arena.modes.tactics.rules.narration import unit_names
from dnd_arena.modes.tactics.rules.orders import Order, missing_orders
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens import aim
from dnd_arena.modes.tactics.screens.ordering import OrderBuilder
from dnd_arena.modes.tactics.screens.panels import square_details
from dnd_arena.modes.tactics.screens.view import TacticsView
from dnd_arena.ui.widgets import Table

_OTHER_VERBS = ("look", "team", "orders", "danger", "recap", "undo", "resign")


def read_order(builder: OrderBuilder, text: str) -> None:
    """Answer a question, or take up an order so that it is previewed and can be confirmed."""
    view, state, builder.answer = builder.view, builder.state, None
    verb, _, rest = " ".join(text.lower().split()).partition(" ")
    if verb in ("y", "yes") and not rest:
        raise InputError("there is no order to confirm")
    if not verb:
        return
    menu_target = builder.cursor if builder.menu else None
    builder.cancel()
    if verb in ("c", "team"):
        view.team_view.number = _character(view, rest) if rest else state.active
    elif verb == "look":
        square = _square(view, rest, hostile=True) if rest else state.actor.square
        view.team_view.number = state.occupant(square)
        builder.answer = None if view.team_view.is_open else square_details(state, square)
    elif verb in ("v", "danger") and not rest:
        view.toggle_danger()
    elif verb in ("i", "recap") and not rest:
        view.toggle_recap()
    elif verb == "orders":
        rows = [(o.name, o.refusal or plural(o.pips, "pip")) for o in builder.orders.values()]
        builder.answer = Table([*rows, *missing_orders(state).items()])
    elif verb not in ("n", "no"):
        order, rest = _split_order(state, text)
        if order:
            _take_up(builder, order, rest, menu_target)
        else:
            _open_target_menu(builder, text)


def _split_order(state: State, text: str) -> tuple[Order | None, str]:
    """Return the order that a line begins with, if any, and the rest of the line."""
    known = {
        spelling: order
        for key, order in aim.keyed_orders(state).items()
        for spelling in aim.spellings(key, order.name)
    }
    known |= {"end": known["stance"], "attack": known.get("1", known["p"])}
    words = text.split()
    for count in range(min(len(words), 3), 0, -1):
        spelling = fold_name(" ".join(words[:count]).replace(":", " "))
        if spelling in known:
            return known[spelling], " ".join(words[count:])
        aim.refuse_missing_order(state, spelling)
    return None, text


def _take_up(builder: OrderBuilder, order: Order, target: str, default: Square | None) -> None:
    """Aim an order at the target that was typed. Raise InputError if that is not legal."""
    state, moving = builder.state, order.name == MOVE
    square = _square(builder.view, target, moving or aim.is_attack(order)) if target else default
    if moving and square is None:
        raise InputError("say where to: a square such as c4, or a character to go toward")
    if moving and square and state.occupant(square) not in (None, state.active):
        square = aim.approach(state, square)
        if square is None:
            raise InputError("no Move leads to a better place for that")
    builder.choose(order, square)
    if (attempt := aim.aim(state, order, builder.cursor)).action is None:
        builder.cancel()
        attempt.legal()


def _open_target_menu(builder: OrderBuilder, text: str) -> None:
    """List what can be done to the character or square that a line names."""
    is_square = re.fullmatch(r"\s*[a-zA-Z][0-9]+\s*", text)
    if not is_square and _find(builder.view, text, hostile=True) is None:
        names = [aim.short_name(order.name).lower() for order in builder.orders.values()]
        choose_name("order", verb := text.split()[0], [*names, *_OTHER_VERBS])
        raise InputError(f"{verb} takes nothing after it")
    builder.view.put_cursor(_square(builder.view, text, hostile=True))
    builder.open_menu()


def _find(view: TacticsView, text: str, hostile: bool) -> int | None:
    """Find a character by the start of its name. Of two namesakes, `hostile` takes the enemy."""
    word, state = fold_name(text), view.timeline.state
    names = enumerate(unit_names(view.timeline.setup))
    named = [n for n, name in names if len(word) > 1 and fold_name(name.text).startswith(word)]
    seat = state.actor.seat ^ hostile
    return min(named, key=lambda number: state.units[number].seat != seat, default=None)


def _character(view: TacticsView, text: str, hostile: bool = False) -> int:
    if (number := _find(view, text, hostile)) is not None:
        return number
    names = [name.text for name in unit_names(view.timeline.setup)]
    return names.index(choose_name("character", text, names))


def _square(view: TacticsView, text: str, hostile: bool) -> Square:
    """Return a square, given its name or the name of the character on it."""
    state = view.timeline.state
    if any(map(str.isdigit, text)):
        return parse_square(text, state.map.width, state.map.height)
    unit = state.units[_character(view, text, hostile)]
    if unit.fate:
        raise InputError(f"{unit.character.name} is out of the game")
    return unit.square
