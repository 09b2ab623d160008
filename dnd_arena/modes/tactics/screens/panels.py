"""The parts of the battle screen that describe a state, and their forms in plain mode."""

from collections.abc import Sequence
from functools import lru_cache

from dnd_arena.core.grid import Square, distance, square_name
from dnd_arena.core.tables import bar
from dnd_arena.core.text import SIDE_ROLES, Role, Span, Text, plural
from dnd_arena.core.typeset import fit, joined, recolour
from dnd_arena.modes.tactics.rules.narration import unit_names
from dnd_arena.modes.tactics.rules.objectives import HoldZone
from dnd_arena.modes.tactics.rules.setup import FULL_COVER, Map, Setup, Terrain
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import POOLS, Hand, Stat
from dnd_arena.modes.tactics.rules.unit import Unit
from dnd_arena.modes.tactics.screens import field
from dnd_arena.modes.tactics.screens.labels import (
    FATE_LABELS,
    LEADER_MARK,
    UnitTarget,
    badged_name,
    initial,
    most_hurt_stat,
    pip_count,
    pips,
    span,
)
from dnd_arena.modes.tactics.screens.layout import LegendItem
from dnd_arena.modes.tactics.screens.team_view import PoolGauge, button_row
from dnd_arena.ui.terminal.canvas import Tint
from dnd_arena.ui.widgets import Clickable, Column, GridOrPlain, Lines, Row, Table, Widget

_BAR_FITS = 40  # columns from which the list of characters has room for bars


@lru_cache(maxsize=2)
def turn_order(state: State) -> Widget:
    """Return this round's characters from left to right. Those who have acted are dimmed."""
    texts: list[Text] = [(" ", Role.TITLE(f"Round {state.round}"), " ")]
    numbers = [number for number in state.order if not state.units[number].fate]
    for number in numbers:
        name: Text = badged_name(state.units[number])
        if number == state.active:
            name = (Role.KEY("►"), recolour(name, Role.SELECTED))
        elif state.order.index(number) < state.turn:
            name = recolour(name, Role.MUTED)
        texts.append((" ", name, " "))
    return button_row([None, *map(UnitTarget, numbers)], texts)


def weapon_reach(unit: Unit) -> tuple[int, int]:
    """Return the least and greatest range of the weapon in hand, or of bare hands."""
    return (unit.weapon.blow.min_range, unit.weapon.blow.max_range) if unit.weapon else (1, 1)


def weapon_line(unit: Unit) -> str:
    if unit.weapon is None:
        return "Bare hands, range 1"
    return f"{unit.weapon.name}, range {span(*weapon_reach(unit))}"


def ammunition(unit: Unit) -> str:
    """Return the shots left as a suffix, such as ", 3 shots", or "" for a melee weapon."""
    holding = unit.weapon and unit.in_hand is Hand.RANGED
    return f", {plural(unit.left(Stat.AMMO), 'shot')}" if holding else ""


@lru_cache(maxsize=2)
def vitals(unit: Unit) -> Text:
    """Return a character's pips and hit points in one line."""
    pools = [
        (Role.MUTED(f"{pool.capitalize()} "), f"{unit.left(pool)}/{unit.full(pool)}")
        for pool in POOLS
    ]
    return joined([pip_count(unit), *pools])


def cover_text(cover: int) -> str:
    return "full cover" if cover == FULL_COVER else f"{cover}% cover" if cover else "no cover"


def character_details(state: State, number: int) -> Widget:
    unit, here = state.units[number], state.actor.square
    leads = number in state.leaders
    role = Role.GOLD(f" {LEADER_MARK} Leader") if leads else Role.MUTED(f" {unit.character.role}")
    name = (badged_name(unit), role)
    place: Text = f"{distance(here, unit.square)} away"
    if unit.fate:
        place = Role.BAD(f"Out: {FATE_LABELS[unit.fate]}")
    elif number == state.active:
        place = f"On {square_name(here)}, Movement {unit.movement}"
    elif unit.seat != state.actor.seat:
        place = f"{place}, {cover_text(state.ground.cover(here, unit.square))}"
    kept = Lines(pips(unit), align=">")
    heading = Row(Lines(name), kept, widths=(None, 4))
    pools = (PoolGauge(unit, pool, pool.capitalize()) for pool in POOLS)
    return Column(heading, *pools, Lines(weapon_line(unit), place))


def square_details(state: State, square: Square) -> Widget:
    """Return a panel with a square's terrain, and each enemy's distance and cover from it.

    It has one shape for every kind of ground, so that little changes as the cursor moves.
    """
    ground, terrain = state.ground, state.ground.terrain[square]
    note = f", {cover_text(terrain.cover)}" if terrain.cover or not terrain.passable else ""
    note = ", in the zone" if square in state.zone else note
    name = Lines((Role.STRONG(f"{square_name(square):<3}"), f" {terrain.name.capitalize()}{note}"))

    def cover(shooter: Square, target: Square) -> str:
        if not terrain.passable:
            return "-"
        return "full" if (share := ground.cover(shooter, target)) == FULL_COVER else f"{share}%"

    rows: list[Text] = [Role.MUTED(f"{'Cover':>23}"), Role.MUTED("From here  Away   Its   Own")]
    sentences = []
    for number in state.standing(1 - state.actor.seat):
        enemy = state.units[number]
        away = distance(square, enemy.square)
        its, own = cover(square, enemy.square), cover(enemy.square, square)
        rows.append((fit(badged_name(enemy), 11), f"{away:>4}{its:>6}{own:>6}"))
        sentences.append(f"{enemy.character.name} is {away} away. Its cover: {its}. Yours: {own}.")
    plain = Lines(*sentences) if terrain.passable else Lines("Nobody can stand here.")
    return Column(name, GridOrPlain(Lines(*rows), plain))


@lru_cache(maxsize=2)
def ground_key(layout: Map) -> Widget:
    """Return a table of the map's obstacles and the cover that each gives."""

    def row(terrain: Terrain) -> tuple[Text, ...]:
        return (
            field.picture(terrain, field.SMALL),
            terrain.name,
            Role.MUTED(cover_text(terrain.cover)),
        )

    return Table([row(t) for t in layout.legend if t.cover or not t.passable])


@lru_cache(maxsize=2)
def health_list(state: State, everyone: bool = False) -> Widget:
    """Return a row of health and pips for each character but the active one, or for `everyone`."""
    numbers = [n for n in range(len(state.units)) if everyone or n != state.active]
    rows = (Clickable(UnitTarget(n), _HealthRow(state, n)) for n in numbers)
    return GridOrPlain(Column(*rows))


class _HealthRow(Lines):
    """A character, its most hurt pool, and the pips that it holds."""

    def __init__(self, state: State, number: int) -> None:
        super().__init__("")
        self._unit = state.units[number]
        self._leads = number in state.leaders

    def rows(self, width: int) -> Sequence[Text]:
        unit = self._unit
        name = fit((badged_name(unit), Role.GOLD(LEADER_MARK * self._leads)), 9)
        if unit.fate:
            return [(name, " ", Role.MUTED(FATE_LABELS[unit.fate]))]
        stat = most_hurt_stat(unit)
        left, full = unit.left(stat), unit.full(stat)
        gauge = bar(left, full, max(width - 33, 1))
        if width >= _BAR_FITS:
            health: Text = (gauge, f"{left:>4}/{full:<4}", Role.MUTED(stat.label))
        elif left < full:
            health = (gauge[0].role(f"{left:>3}"), Role.MUTED(f" {stat.label}"))
        else:
            health = Role.MUTED("    unhurt")
        return [(name, " ", fit(health, width - 15), " ", fit(pips(unit), 4, ">"))]


def _item(label: str, tint: Tint, mark: Span, colour: bool) -> LegendItem:
    return LegendItem(label, tint) if colour else LegendItem((mark, f" {label}"))


def turn_legend(state: State, colour: bool) -> list[LegendItem]:
    actor = state.actor
    items = [
        _item(f"move {actor.movement}", Tint.REACH, field.REACH, colour),
        *aiming_legend(weapon_reach(actor), hostile=True, colour=colour),
        _item("both", Tint.REACH_AND_RANGE, field.BOTH, colour),
    ]
    shots = ammunition(actor).removeprefix(", ")
    return [*items, LegendItem(Role.MUTED(shots))] if shots else items


def aiming_legend(reach: tuple[int, int], hostile: bool, colour: bool) -> list[LegendItem]:
    return [
        _item(f"range {span(*reach)}", Tint.RANGE if hostile else Tint.REACH, field.RANGE, colour)
    ]


def danger_legend(colour: bool) -> list[LegendItem]:
    counts = (Role.WARNING(" ".join(field.DANGER[1:])), " enemies can attack")
    safe = _item("safe move", Tint.REACH, field.REACH, colour)
    return [safe, LegendItem(counts, Tint.RANGE if colour else Tint.NONE)]


def map_note(state: State, turns: int) -> Text:
    """Return the text under the map: the objective or the map's name, and where north is."""
    north = f"north {'↑→↓←'[turns]}"
    if isinstance(state.objective, HoldZone):
        first, second = (role(points) for role, points in zip(SIDE_ROLES, state.score, strict=True))
        score = (field.ZONE_ROLE(field.ZONE_GLYPH), " ", first, "-", second)
        goal: Text = (score, f", first to {state.objective.points}")
    elif state.leaders:
        goal = (Role.GOLD(LEADER_MARK), " Guard your leader")
    else:
        return Role.MUTED(f"{state.map.name}, {north}")
    return goal, Role.MUTED(f", N {north[-1]}" if turns else "")


def map_key(state: State, with_danger: bool) -> Widget:
    """Return the line that explains the map's symbols in plain mode."""
    kinds = ", ".join(f"{terrain.symbol} {terrain.name}" for terrain in state.map.legend)
    zone = ", @ the zone" if state.zone else ""
    danger = "; ! one enemy can attack there, 2 or 3 that many" if with_danger else ""
    return Lines(f"Map: {kinds}{zone}; + within one Move{danger}.")


def situation(setup: Setup, state: State) -> Widget:
    """Describe the turn order and each character in words, for plain mode."""
    names = unit_names(setup)

    def describe(number: int) -> Text:
        unit = state.units[number]
        name = (f"{initial(unit.character.name)}{unit.seat + 1} ", names[number])
        if unit.fate:
            return name, f" is out: {FATE_LABELS[unit.fate]}."
        pools = ", ".join(f"{pool} {unit.left(pool)}/{unit.full(pool)}" for pool in POOLS)
        holds = f"{plural(unit.pips, 'pip')}; {weapon_line(unit)}{ammunition(unit)}"
        leads = ", the leader," if number in state.leaders else ""
        return name, f"{leads} on {square_name(unit.square)}: {pools}; {holds}."

    def distance_and_cover(number: int) -> Text:
        here, there = state.actor.square, state.units[number].square
        cover = cover_text(state.ground.cover(here, there))
        return names[number], f" {distance(here, there)} away, {cover}"

    zone = None
    if isinstance(goal := state.objective, HoldZone):
        squares, (first, second) = " ".join(map(square_name, state.zone)), state.score
        zone = Lines(f"Zone: {squares}. Score: {first}-{second}; {goal.points} points win.")
    order = joined((names[n] for n in state.order if not state.units[n].fate), ", ")
    enemies = joined(map(distance_and_cover, state.standing(1 - state.actor.seat)), "; ")
    return Column(
        zone,
        Lines(("Turn order: ", order, ".")),
        *(Lines(describe(number)) for number in range(len(state.units))),
        Lines(("Enemies: ", enemies, ".")) if enemies else None,
    )
