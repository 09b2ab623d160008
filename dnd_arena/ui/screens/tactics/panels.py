"""The parts of the battle screen that describe a state: turn order, target, square and teams."""

from collections import Counter
from collections.abc import Iterable

from dnd_arena.core.grid import Square, distance, square_name
from dnd_arena.core.text import Role, Text, plural
from dnd_arena.core.typeset import joined, recolour, width_of
from dnd_arena.reports.tables import bar
from dnd_arena.rulesets.tactics.events import Attacked, Damaged, Event
from dnd_arena.rulesets.tactics.narration import unit_names
from dnd_arena.rulesets.tactics.setup import FULL_COVER, Map, Setup, Terrain
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.rulesets.tactics.stats import POOLS, Hand, Stat
from dnd_arena.rulesets.tactics.unit import Unit
from dnd_arena.ui.screens.tactics.field import look
from dnd_arena.ui.screens.tactics.labels import (
    ENDS,
    UnitTarget,
    pip_count,
    pips,
    span,
    tagged,
    weakest_pool,
)
from dnd_arena.ui.screens.tactics.sheets import pool_gauge
from dnd_arena.ui.widgets import Clickable, Column, GridOrPlain, Lines, Row, Table, Widget


def turn_order(state: State) -> Widget:
    """This round, from left to right. Those who have had their turn are dimmed."""
    texts: list[Text] = [(" ", Role.TITLE(f"Round {state.round}"), " ")]
    numbers = [number for number in state.order if not state.units[number].fate]
    for number in numbers:
        name: Text = tagged(state.units[number])
        if number == state.active:
            name = (Role.KEY("►"), recolour(name, Role.SELECTED))
        elif state.order.index(number) < state.turn:
            name = recolour(name, Role.MUTED)
        texts.append((" ", name, " "))
    targets = [None, *map(UnitTarget, numbers)]
    chips = (Clickable(target, Lines(text)) for target, text in zip(targets, texts, strict=True))
    return Row(*chips, widths=[width_of(text) for text in texts])


def weapon_reach(unit: Unit) -> tuple[int, int]:
    """The least and greatest range of the weapon in hand, or of bare hands."""
    return (unit.weapon.blow.min_range, unit.weapon.blow.max_range) if unit.weapon else (1, 1)


def weapon_line(unit: Unit) -> str:
    if unit.weapon is None:
        return "Bare hands, range 1"
    return f"{unit.weapon.name}, range {span(*weapon_reach(unit))}"


def ammunition(unit: Unit) -> str:
    holding = unit.weapon and unit.in_hand is Hand.RANGED
    return f", {plural(unit.left(Stat.AMMO), 'shot')}" if holding else ""


def vitals(unit: Unit) -> Text:
    """Pips and hit points, in one line."""
    pools = [
        (Role.MUTED(f"{pool.capitalize()} "), f"{unit.left(pool)}/{unit.full(pool)}")
        for pool in POOLS
    ]
    return joined([pip_count(unit), *pools])


def cover_text(cover: int) -> str:
    return "full cover" if cover == FULL_COVER else f"{cover}% cover" if cover else "no cover"


def character_details(state: State, number: int) -> Widget:
    unit, here = state.units[number], state.actor.square
    name = (tagged(unit), Role.MUTED(f" {unit.character.role}"))
    place: Text = f"{distance(here, unit.square)} away"
    if unit.fate:
        place = Role.BAD(f"Out: {ENDS[unit.fate]}")
    elif number == state.active:
        place = f"On {square_name(here)}, Movement {unit.movement}"
    elif unit.seat != state.actor.seat:
        place = f"{place}, {cover_text(state.ground.cover(here, unit.square))}"
    kept = Lines(pips(unit), align=">")
    heading = Row(Lines(name), kept, widths=(None, 4))
    pools = (pool_gauge(unit, pool, pool.capitalize()) for pool in POOLS)
    return Column(heading, *pools, Lines(weapon_line(unit), place))


def square_details(state: State, square: Square) -> Widget:
    """What a square is, and how things would stand with each enemy from there."""
    ground, terrain = state.ground, state.ground.terrain[square]
    name = (Role.STRONG(square_name(square)), f" {terrain.name.capitalize()}")
    if not terrain.passable:
        gives = f"Gives {cover_text(terrain.cover)}." if terrain.cover else "Shots pass over it."
        return Column(Lines(name), "Nobody can stand here.", gives)

    def share(cover: int) -> str:
        return "full" if cover == FULL_COVER else f"{cover}%"

    enemies = [state.units[number] for number in state.standing(1 - state.actor.seat)]
    rows = [
        (
            tagged(enemy),
            str(distance(square, enemy.square)),
            share(ground.cover(square, enemy.square)),
            share(ground.cover(enemy.square, square)),
        )
        for enemy in enemies
    ]
    heading = GridOrPlain(Lines(Role.MUTED(f"{'Cover':>23}")))
    table = Table(rows, ("From here", "Away", "Its", "Own"), "<>>>")
    plain = Lines(
        *(
            f"{enemy.character.name} is {away} away. Its cover: {its}. Yours: {own}."
            for enemy, (_, away, its, own) in zip(enemies, rows, strict=True)
        )
    )
    return Column(Lines(name), heading, GridOrPlain(table, plain))


def ground_key(layout: Map) -> Widget:
    def row(terrain: Terrain) -> tuple[Text, ...]:
        role, picture, *_ = look(terrain)
        return role(picture), terrain.name, Role.MUTED(cover_text(terrain.cover))

    return Table([row(t) for t in layout.legend if t.cover or not t.passable])


def health_list(state: State, numbers: Iterable[int]) -> Widget:
    """A row for each character: its weakest pool, and the pips that it holds."""

    def row(number: int) -> Widget:
        unit = state.units[number]
        if unit.fate:
            return Row(Lines(tagged(unit)), Lines(Role.MUTED(ENDS[unit.fate])), widths=(9, None))
        pool = weakest_pool(unit)
        left, full = unit.left(pool), unit.full(pool)
        role = bar(left, full, 1)[0].role
        health = Lines((role(f"{left:>3}"), Role.MUTED(f" {pool}")))
        parts = Lines(tagged(unit)), health, Lines(pips(unit), align=">")
        return Row(*parts, widths=(9, None, 4))

    return GridOrPlain(Column(*(Clickable(UnitTarget(number), row(number)) for number in numbers)))


def final_summary(setup: Setup, state: State, happened: Iterable[Event]) -> Widget:
    """What each character did in a finished game, and how it ended for them."""
    dealt: Counter[int] = Counter()
    attacker = 0
    for event in happened:
        if isinstance(event, Attacked):
            attacker = event.unit
        elif isinstance(event, Damaged):
            dealt[attacker] += event.damage

    rows = [
        (name, str(dealt[number]), Role.MUTED("out") if state.units[number].fate else "standing")
        for number, name in enumerate(unit_names(setup))
    ]
    return Table(rows, ("", "Damage", ""), "<><")
