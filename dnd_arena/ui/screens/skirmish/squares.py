"""What is drawn on each square: units, the latest step, threats, and an order being given."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from dnd_arena.core.grid import Square
from dnd_arena.core.text import SIDE_ROLES, Role, damage_role
from dnd_arena.core.typeset import clip, recolour
from dnd_arena.reports.tables import bar
from dnd_arena.rulesets.skirmish.board import SQUARES, strikes
from dnd_arena.rulesets.skirmish.rules import Event, Fell, Hit, Missed, Moved
from dnd_arena.rulesets.skirmish.state import State
from dnd_arena.rulesets.skirmish.units import Kind
from dnd_arena.ui.screens.skirmish.aims import Selection
from dnd_arena.ui.screens.skirmish.field import SquareStyle
from dnd_arena.ui.terminal.canvas import Tint

Looks: TypeAlias = dict[Square, SquareStyle]

SIDE_MARKS = "▲▼"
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


def with_units(state: State) -> Looks:
    looks = {square: SquareStyle() for square in SQUARES}
    for square, unit in state.occupants().items():
        fighter, hp, seat = state.fighter(unit), state.pieces[unit].hp, state.seat_of(unit)
        role = SIDE_ROLES[seat]
        looks[square] = SquareStyle(
            symbol="".join(span.text for span in clip(fighter.name.replace(" ", ""), 9)),
            top=role(fighter.name),
            bottom=(role(SIDE_MARKS[seat]), bar(hp, fighter.stats.hp, 3), f"{hp:>3}"),
            emblem=role(_EMBLEMS[fighter.weapons[0].kind]),
        )
    return looks


def add_events(looks: Looks, state: State, events: Sequence[Event], viewer: int) -> None:
    for event in events:
        match event:
            case Moved(unit, path):
                for (x, y), (next_x, next_y) in pairwise(path):
                    arrow = _TRAIL[next_x - x, next_y - y]
                    looks[x, y].top = looks[x, y].top or SIDE_ROLES[state.seat_of(unit)](arrow)
            case Missed(target=target):
                looks[state.pieces[target].square].flag = Role.STRONG("miss")
            case Hit(unit, target):
                role = Role.CRITICAL if event.critical else damage_role(state.seat_of(unit), viewer)
                look = looks[state.pieces[target].square]
                look.flag = role(f"{-event.damage}{'!' * event.critical}")
            case Fell(unit):
                look = looks[state.pieces[unit].square]
                look.top, look.bottom = Role.MUTED(state.fighter(unit).name), Role.BAD("falls")


def add_actor(looks: Looks, state: State, events: Sequence[Event]) -> None:
    for event in events:
        if isinstance(event, Moved | Missed | Hit):
            looks[state.pieces[event.unit].square].sides = _ACTING
        if isinstance(event, Missed | Hit):
            looks[state.pieces[event.target].square].tint = Tint.RANGE


def add_options(looks: Looks, focus: Selection) -> None:
    state, chosen = focus.state, focus.chosen
    for square in chosen.reach:
        look = looks[square]
        armed = strikes(state, chosen.unit, square)
        look.top, look.symbol = (Role.KEY("♦"), "*") if armed else (Role.SIDE_A("○"), "o")
        look.tint = Tint.REACH
    for target, (best, *_) in chosen.aims.items():
        look = looks[state.pieces[target].square]
        aim = focus.aim if focus.aim and target == focus.under_cursor else best
        look.flag, look.tint = Role.KEY(f"{aim.blow.hit_percent}%"), Tint.RANGE
    for options in focus.squad.values():
        if options.is_spent:
            look = looks[options.square]
            look.top, look.flag = recolour(look.top, Role.MUTED), Role.MUTED("done")
    if focus.aim and focus.aim.post != chosen.square:
        post = looks[focus.aim.post]
        post.top, post.bottom = Role.KEY("move"), Role.KEY("here")
    looks[chosen.square].sides = _ACTING


def add_threats(looks: Looks, state: State, threats: Mapping[Square, Sequence[int]]) -> None:
    occupied = state.occupants()
    for square, enemies in threats.items():
        look, marks = looks[square], Role.WARNING("!" * len(enemies))
        look.tint = Tint.THREAT
        look.symbol = f"{look.symbol.removesuffix('.')}!{len(enemies)}"
        if square in occupied:
            look.flag = marks
        else:
            look.bottom = marks


def add_cursor(looks: Looks, square: Square) -> None:
    looks[square].sides, looks[square].tint = _CURSOR, Tint.CURSOR
