"""What is drawn on each square: units, the latest step, danger, and an order being given."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from dnd_arena.core.grid import Square
from dnd_arena.core.text import SIDE_ROLES, Role, damage_role
from dnd_arena.core.typeset import width_of
from dnd_arena.modes.skirmish.rules.actions import Arrived, Escaped, Event, Fell, Hit, Missed, Moved
from dnd_arena.modes.skirmish.rules.board import attacks_from
from dnd_arena.modes.skirmish.rules.danger import Danger
from dnd_arena.modes.skirmish.rules.ground import OPEN
from dnd_arena.modes.skirmish.rules.state import State
from dnd_arena.modes.skirmish.rules.units import Kind
from dnd_arena.modes.skirmish.screens.aims import Selection
from dnd_arena.modes.skirmish.screens.field import Health, SquareStyle, short_name
from dnd_arena.ui.terminal.canvas import Tint

Styles: TypeAlias = dict[Square, SquareStyle]

SIDE_MARKS = "▲▼"
_GRAVE_RISK = 0.1  # a chance of dying that gets a tint
_TRAIL = {(0, -1): "↑", (0, 1): "↓", (-1, 0): "←", (1, 0): "→"}
_EMBLEMS = {
    Kind.SWORD: "o+----",
    Kind.TWIN_SWORDS: "--+ +--",
    Kind.AXE: "----D",
    Kind.SPEAR: "----->",
    Kind.BOW: "-|)->",
    Kind.STAFF: "----(*)",
    Kind.OTHER: "\\vvv/",
}
_ACTING = (Role.KEY("["), Role.KEY("]"))
_CURSOR = (Role.STRONG("►"), Role.STRONG("◄"))


def death_text(chance: float) -> str:
    """A whole percentage, never rounded to certain or impossible."""
    return "<1%" if chance < 0.005 else f"{min(chance, 0.99) if chance < 1 else 1:.0%}"


def ground_and_units(state: State) -> Styles:
    marks = state.setup.ground.marks
    styles = {square: SquareStyle(mark) for square, mark in marks.items()}
    for unit in state.still_to_arrive():
        placed = state.setup.units[unit]
        if placed.arrives <= state.turn + 2:
            styles[placed.start].bottom = Role.SIDE_B(f"due {placed.arrives}")
    for square, unit in state.occupants().items():
        fighter, seat = state.fighter(unit), state.seat_of(unit)
        role, name = SIDE_ROLES[seat], "*" * state.setup.units[unit].vital + fighter.name
        styles[square] = SquareStyle(
            symbol=short_name(name, 9).replace(" ", "") + marks[square].replace(OPEN, ""),
            name=role(name),
            health=Health(role(SIDE_MARKS[seat]), state.pieces[unit].hp, fighter.stats.hp),
            emblem=role(_EMBLEMS[fighter.weapons[0].kind]),
        )
    return styles


def add_events(styles: Styles, state: State, events: Sequence[Event], viewer: int) -> None:
    for event in events:
        match event:
            case Moved(unit, path):
                for (x, y), (next_x, next_y) in pairwise(path):
                    arrow = _TRAIL[next_x - x, next_y - y]
                    styles[x, y].top = SIDE_ROLES[state.seat_of(unit)](arrow)
            case Missed(target=target):
                styles[state.pieces[target].square].flag = Role.STRONG("miss")
            case Hit(unit, target):
                role = Role.CRITICAL if event.critical else damage_role(state.seat_of(unit), viewer)
                style = styles[state.pieces[target].square]
                style.flag = role(f"{-event.damage}{'!' * event.critical}")
            case Fell(unit) if not (style := styles[state.pieces[unit].square]).health:
                style.name, style.bottom = Role.MUTED(state.fighter(unit).name), Role.BAD(" KO")
            case Arrived(square=square):
                styles[square].flag = Role.WARNING("new")
            case Escaped(unit):
                styles[state.pieces[unit].square].bottom = Role.GOOD("safe")


def add_actor(styles: Styles, state: State, events: Sequence[Event]) -> None:
    for event in events:
        if isinstance(event, Moved | Missed | Hit):
            styles[state.pieces[event.unit].square].sides = _ACTING
        if isinstance(event, Missed | Hit):
            styles[state.pieces[event.target].square].tint = Tint.RANGE


def add_options(styles: Styles, selection: Selection) -> None:
    state, chosen = selection.state, selection.chosen
    for square in chosen.reach:
        style = styles[square]
        can_attack = attacks_from(state, chosen.unit, square)
        style.top, symbol = (Role.KEY("♦"), "*") if can_attack else (Role.SIDE_A("○"), "o")
        if style.name:  # someone has just fallen here
            style.name, style.bottom = None, ""
        style.symbol, style.tint = symbol + style.symbol.replace(OPEN, ""), Tint.REACH
    for target, (best, *_) in chosen.aims.items():
        style = styles[state.pieces[target].square]
        aim = selection.aim if selection.aim and target == selection.under_cursor else best
        style.flag, style.tint = Role.KEY(f"{aim.odds.hit_percent}%"), Tint.RANGE
    for options in selection.allies.values():
        style = styles[options.square]
        if options.is_spent and style.name:
            style.name, style.flag = Role.MUTED(style.name.text), Role.MUTED("done")
    if selection.aim and selection.aim.origin != chosen.square:
        origin = styles[selection.aim.origin]
        origin.top, origin.bottom = Role.KEY("move"), Role.KEY("here")
    styles[chosen.square].sides = _ACTING


def add_danger(styles: Styles, dangers: Mapping[Square, Danger]) -> None:
    for square, danger in dangers.items():
        if not danger.attackers:
            continue
        style, grave = styles[square], danger.death >= _GRAVE_RISK
        role, damage = Role.BAD if grave else Role.WARNING, f"{-danger.damage:z.0f}"
        marked = damage + "!" * bool(danger.death)
        style.symbol += marked
        style.tint = Tint.THREAT if grave else style.tint
        if style.health:
            style.flag = role(marked)
            continue
        style.top = (style.top, " ", role(damage)) if width_of(style.top) == 1 else role(damage)
        if danger.death:
            style.bottom = (Role.BAD if grave else Role.MUTED)(f"die{death_text(danger.death):>3}")


def add_cursor(styles: Styles, square: Square) -> None:
    styles[square].sides, styles[square].tint = _CURSOR, Tint.CURSOR
