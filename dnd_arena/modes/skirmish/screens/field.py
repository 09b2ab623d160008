"""The map: ruled squares that grow with the window, and what is drawn on each of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.tables import bar
from dnd_arena.core.text import SIDE_ROLES, Role, Span, Text, damage_role
from dnd_arena.core.typeset import clip, fit, width_of
from dnd_arena.modes.skirmish.rules.actions import Arrived, Escaped, Event, Fell, Hit, Missed, Moved
from dnd_arena.modes.skirmish.rules.board import Danger, attacks_from
from dnd_arena.modes.skirmish.rules.ground import EXIT, MUD, OPEN, ROCK, TREES, Ground
from dnd_arena.modes.skirmish.rules.state import State
from dnd_arena.modes.skirmish.rules.units import Kind
from dnd_arena.modes.skirmish.screens.aims import Selection
from dnd_arena.ui.terminal.canvas import Canvas, Tint
from dnd_arena.ui.widgets import Block, Widget
from dnd_arena.ui.widgets.board import Board, Camera, Tile

GROUND_ROLES = {
    OPEN: Role.FRAME,
    ROCK: Role.MUTED,
    MUD: Role.SIDE_A,
    TREES: Role.GOOD,
    EXIT: Role.GOLD,
}
_TEXTURES = {ROCK: "▒", MUD: "~ ", TREES: "^ ", EXIT: "> "}
_RULER = 2
_NARROWEST, _TALLEST = 6, 8  # a square, with the lines to its left and above it


class Health(NamedTuple):
    mark: Span  # of the unit's side
    hp: int
    most: int


@dataclass
class SquareStyle:
    """Says how one square is drawn."""

    symbol: str  # in plain mode
    name: Span | None = None
    health: Health | None = None
    emblem: Text = ""  # above the name, if there is room
    top: Text = ""  # these two are for a square with no unit
    bottom: Text = ""
    flag: Text = ""  # a unit's hit chance or damage
    sides: tuple[Text, Text] | None = None  # in place of the lines to its left and right
    tint: Tint = Tint.NONE


def short_name(name: str, width: int) -> str:
    """Cut a name to the width, keeping any number at its end."""
    if width_of(name) <= width:
        return name
    base, _, number = name.rpartition(" ")
    if not (number == "II" or (number.isdecimal() and len(number) < 3)):
        base, number = name, ""
    while base and width_of(base + number) > width:
        base = base[:-1]
    return base + number


class Field(Widget):
    """Draws the map. A click on a square is passed to the screen's `on_point`."""

    flexible = True

    def __init__(self, ground: Ground, styles: Mapping[Square, SquareStyle]) -> None:
        self._ground, self._styles = ground, styles

    def height(self, width: int) -> int:
        return 1 + 2 * self._ground.height

    def width_within(self, width: int, height: int) -> int:
        """Return how many columns the map would use of that much space."""
        return _RULER + self._ground.width * self._square_size(width, height)[0]

    def draw(self, canvas: Canvas) -> None:
        wide, tall = self._square_size(canvas.width, canvas.height)
        inner = max(tall - 1, 2)  # the smallest squares have no line between their rows
        spare = canvas.height - 1 - tall * (self._ground.height - 1) - inner
        canvas = canvas.part(0, spare // 2, canvas.width, canvas.height)
        self._draw_lines(canvas, wide, tall, inner)
        for (x, y), style in self._styles.items():
            inside = canvas.part(_RULER + x * wide, 1 + y * tall, wide - 1, inner)
            _draw_square(inside, self._ground.marks[x, y], style)
            if tall == inner and style.tint is Tint.NONE and (x + y) % 2:
                inside.tint(Tint.SHADE)
            inside.clickable((x, y))
        # The cursor's marks go last, since two squares share a line.
        for (x, y), style in sorted(self._styles.items(), key=lambda s: s[1].tint is Tint.CURSOR):
            for side, mark in enumerate(style.sides or ()):
                for row in range(1, inner + 1):
                    canvas.put(_RULER - 1 + (x + side) * wide, y * tall + row, mark)

    def blocks(self) -> Iterable[Block]:
        camera = Camera(self._ground.width, self._ground.height)
        return Board(camera, lambda square: Tile((), self._styles[square].symbol), (1, 1)).blocks()

    def _square_size(self, width: int, height: int) -> tuple[int, int]:
        tall = max(min(height // self._ground.height, _TALLEST), 2)
        widest = max(8 * tall // 3, 10)
        return max(min((width - _RULER) // self._ground.width, widest), _NARROWEST), tall

    def _draw_lines(self, canvas: Canvas, wide: int, tall: int, inner: int) -> None:
        columns, rows = self._ground.width, self._ground.height
        across = Role.FRAME("┼".join(["─" * (wide - 1)] * columns))
        uprights = Role.FRAME("│".join([" " * (wide - 1)] * columns))
        for row in range(tall * (rows - 1) + inner):
            canvas.put(_RULER, 1 + row, uprights if row % tall < inner else across)
        for x in range(columns):
            canvas.put(_RULER + x * wide + wide // 2 - 1, 0, Role.MUTED(square_name((x, 0))[0]))
        for y in range(rows):
            canvas.put(0, 1 + y * tall + (inner - 1) // 2, Role.MUTED(y + 1))


def _draw_square(canvas: Canvas, mark: str, style: SquareStyle) -> None:
    width = canvas.width
    canvas.tint(style.tint)
    rows = (
        _unit_rows(style, mark, width, canvas.height) if style.name else [style.top, style.bottom]
    )
    first = (canvas.height - len(rows) + (not style.name and canvas.height % 2)) // 2
    if mark in _TEXTURES:
        for y in range(canvas.height):
            canvas.put(0, y, GROUND_ROLES[mark]((_TEXTURES[mark] * (width + 1))[y % 2 :][:width]))
    for y, text in enumerate(rows, first):
        if style.name and text:
            canvas.put(0, y, fit(text, width, "^"))
        elif text:
            padded = clip((" ", text, " ") if width_of(text) + 2 <= width else text, width)
            canvas.put((width - width_of(padded)) // 2, y, padded)


def _unit_rows(style: SquareStyle, mark: str, width: int, height: int) -> Sequence[Text]:
    assert style.name is not None
    # A small square has no room for its texture, so one mark beside the name stands for it.
    ground = GROUND_ROLES[mark](mark) if mark != OPEN and height < 4 else ""
    name = (style.name.role(short_name(style.name.text, width - width_of(ground))), ground)
    if height == 2:
        return [name, _health_row(style, style.flag, width)]
    rows = [name, _health_row(style, "", width), style.flag]
    return [style.emblem, *rows] if height > 3 else rows


def _health_row(style: SquareStyle, flag: Text, width: int) -> Text:
    """Show a unit's hit points as a bar, or beside `flag` if there is one."""
    if style.health is None:
        return (flag, style.bottom) if width_of((flag, style.bottom)) <= width else flag
    mark, hp, most = style.health
    if not flag:
        return (mark, bar(hp, most, min(width - 4, 8)), f"{hp:>3}")
    forms: list[Text] = [(mark, f"{hp} ", flag), (f"{hp} ", flag), (mark, flag)]
    return next((form for form in forms if width_of(form) <= width), flag)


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
    """Write a chance as a whole percentage, never rounded to 0% or 100%."""
    return "<1%" if chance < 0.005 else f"{min(chance, 0.99) if chance < 1 else 1:.0%}"


def ground_and_units(state: State) -> Styles:
    """Return the style of every square, showing only its ground and the unit on it."""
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
    """Mark the unit that has just acted, and its target."""
    for event in events:
        if isinstance(event, Moved | Missed | Hit):
            styles[state.pieces[event.unit].square].sides = _ACTING
        if isinstance(event, Missed | Hit):
            styles[state.pieces[event.target].square].tint = Tint.RANGE


def add_options(styles: Styles, selection: Selection) -> None:
    """Mark where the chosen unit can move, and its chance to hit each enemy in reach."""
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
