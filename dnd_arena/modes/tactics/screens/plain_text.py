"""A state in words, for plain mode."""

from dnd_arena.core.grid import distance, square_name
from dnd_arena.core.text import Text, plural
from dnd_arena.core.typeset import joined
from dnd_arena.modes.tactics.rules.narration import unit_names
from dnd_arena.modes.tactics.rules.objectives import HoldZone
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import POOLS
from dnd_arena.modes.tactics.screens.labels import ENDS, initial
from dnd_arena.modes.tactics.screens.panels import ammunition, cover_text, weapon_line
from dnd_arena.ui.widgets import Column, Lines, Widget


def map_key(state: State, with_danger: bool) -> Widget:
    kinds = ", ".join(f"{terrain.symbol} {terrain.name}" for terrain in state.map.legend)
    zone = ", @ the zone" if state.zone else ""
    danger = "; ! one enemy can attack there, 2 or 3 that many" if with_danger else ""
    return Lines(f"Map: {kinds}{zone}; + within one Move{danger}.")


def _zone(state: State) -> Widget | None:
    if not isinstance(state.objective, HoldZone):
        return None
    squares, (first, second) = " ".join(map(square_name, state.zone)), state.score
    return Lines(f"Zone: {squares}. Score: {first}-{second}; {state.objective.points} points win.")


def situation(setup: Setup, state: State) -> Widget:
    """The turn order and each character, as blocks that are printed again only when they change."""
    names = unit_names(setup)

    def describe(number: int) -> Text:
        unit = state.units[number]
        name = (f"{initial(unit.character.name)}{unit.seat + 1} ", names[number])
        if unit.fate:
            return name, f" is out: {ENDS[unit.fate]}."
        pools = ", ".join(f"{pool} {unit.left(pool)}/{unit.full(pool)}" for pool in POOLS)
        holds = f"{plural(unit.pips, 'pip')}; {weapon_line(unit)}{ammunition(unit)}"
        leads = ", the leader," if number in state.leaders else ""
        return name, f"{leads} on {square_name(unit.square)}: {pools}; {holds}."

    def distance_and_cover(number: int) -> Text:
        here, there = state.actor.square, state.units[number].square
        cover = cover_text(state.ground.cover(here, there))
        return names[number], f" {distance(here, there)} away, {cover}"

    order = joined((names[n] for n in state.order if not state.units[n].fate), ", ")
    enemies = joined(map(distance_and_cover, state.standing(1 - state.actor.seat)), "; ")
    return Column(
        _zone(state),
        Lines(("Turn order: ", order, ".")),
        *(Lines(describe(number)) for number in range(len(state.units))),
        Lines(("Enemies: ", enemies, ".")) if enemies else None,
    )
