"""How a battle looks: the map on the left, and on the right the goal, the units and the log."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.tables import bar
from dnd_arena.core.text import SIDE_ROLES, Role, Text, join_with_and, plural
from dnd_arena.core.typeset import fit, joined
from dnd_arena.modes.skirmish.rules.actions import Event, Hit, Missed
from dnd_arena.modes.skirmish.rules.board import Danger, danger_at, destinations
from dnd_arena.modes.skirmish.rules.forecast import CERTAIN
from dnd_arena.modes.skirmish.rules.ground import GROUND_NAMES, OPEN
from dnd_arena.modes.skirmish.rules.narration import unit_name
from dnd_arena.modes.skirmish.rules.ruleset import goal_text
from dnd_arena.modes.skirmish.rules.state import Setup, State
from dnd_arena.modes.skirmish.screens import field, help
from dnd_arena.modes.skirmish.screens.aims import Aim, Selection
from dnd_arena.modes.skirmish.screens.field import SIDE_MARKS, Field, death_text
from dnd_arena.modes.skirmish.screens.stats import derived_stats, reach_text, slashed
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command
from dnd_arena.ui.match.timeline import MatchView, Timeline
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import (
    Clickable,
    Column,
    Content,
    Fill,
    Gauge,
    GridOrPlain,
    LabelledValues,
    Lines,
    Panel,
    Row,
    Widget,
)


def exact_percent(chance: int) -> str:
    """Write a chance out of CERTAIN as an exact percentage, with up to two decimals."""
    return f"{100 * chance / CERTAIN:g}%"


def roster(state: State) -> Widget:
    """List everyone on the map with their hit points, and the party's fallen and escaped."""
    rows: list[Widget] = []
    for unit, piece in enumerate(state.pieces):
        seat, fighter = state.seat_of(unit), state.fighter(unit)
        role = SIDE_ROLES[seat] if piece.on_map else Role.MUTED
        label = fit(role(f"{SIDE_MARKS[seat]} {fighter.name}"), 11)
        if piece.on_map:
            health = (
                bar(piece.hp, fighter.stats.hp, 6),
                fit(f"{piece.hp}/{fighter.stats.hp}", 8, ">"),
            )
            rows.append(Clickable(piece.square, Lines((label, health))))
        elif seat == 0:
            rows.append(Lines((label, Role.GOOD("escaped") if piece.hp else Role.MUTED("fallen"))))
    return Panel(*rows)


def roster_line(state: State, seat: int) -> str:
    units = ((state.fighter(unit), state.pieces[unit]) for unit in state.standing(seat))
    listed = (f"{f.name} {square_name(p.square)} {p.hp}/{f.stats.hp} HP" for f, p in units)
    return f"{state.setup.names[seat]}: {', '.join(listed) or 'none left'}"


def unit_card(state: State, unit: int) -> Widget:
    fighter = state.fighter(unit)
    weapons = [
        (fit(w.name, 13), f"{fighter.damage(w):4}{fighter.hit(w):4}{reach_text(w):>4}")
        for w in fighter.weapons
    ]

    def stat_row(*pairs: tuple[str, int]) -> Text:
        return joined(((Role.MUTED(label), f" {value}") for label, value in pairs), "  ")

    return Panel(
        Gauge("HP", state.pieces[unit].hp, fighter.stats.hp),
        Lines(
            Role.MUTED("Weapon        Dmg Hit Rng"),
            *weapons,
            stat_row(("Defence", fighter.defense), ("Magic Def", fighter.magic_defense)),
            stat_row(("Avoid", fighter.avoid), ("Dodge", fighter.dodge)),
        ),
        title=(unit_name(state.setup, unit), f", {fighter.role}"),
        note=", ".join([*_traits(state, unit), f"Crit {fighter.critical}"]),
    )


def unit_line(state: State, unit: int) -> str:
    """Returns a unit's weapons and stats as one sentence, for plain mode."""
    fighter = state.fighter(unit)
    weapons = "/".join(f"{w.name} (range {reach_text(w)})" for w in fighter.weapons)
    listed = ", ".join(
        f"{label} {slashed(values)}" for label, values in derived_stats(fighter).items()
    )
    about = ", ".join((fighter.name, fighter.role, *_traits(state, unit)))
    return f"{about}, with {weapons}: {listed}."


def _traits(state: State, unit: int) -> list[str]:
    placed, shelter = state.setup.units[unit], state.setup.shelter_at(state.pieces[unit].square)
    traits = {
        "vital": placed.vital,
        f"{placed.steps} steps": placed.steps,
        f"trees +{shelter}": shelter,
        "guard": placed.guards,
    }
    return [trait for trait, holds in traits.items() if holds]


def goal_line(state: State) -> Text:
    turns = [state.setup.units[unit].arrives for unit in state.still_to_arrive()]
    coming = Role.WARNING(f" More come on turn {min(turns)}.") if turns else ""
    return (Role.STRONG(goal_text(state.setup)), coming)


def danger_text(state: State, danger: Danger) -> str:
    if not danger.attackers:
        return "out of every enemy's reach"
    names = [state.fighter(enemy).name for enemy in danger.attackers]
    who = join_with_and(names) if len(names) < 3 else plural(len(names), "enemy", "enemies")
    death = f", {death_text(danger.death)} to die" if danger.death else ""
    return f"open to {who}; about {danger.damage:.0f} damage{death}"


def _odds_rows(state: State, aim: Aim) -> list[tuple[str, str]]:
    odds = aim.odds
    return [
        ("Hit", f"{odds.hit_percent}%"),
        ("Critical", f"{odds.critical_percent}% of hits"),
        ("Kill", exact_percent(odds.kill_chance(state.pieces[aim.attack.target].hp))),
        ("Damage", f"{odds.damage}, crit {odds.critical_damage}"),
    ]


def _weapon_and_post(state: State, aim: Aim) -> str:
    unit = aim.attack.unit
    moving = "" if aim.origin == state.pieces[unit].square else f" from {square_name(aim.origin)}"
    return state.fighter(unit).weapons[aim.attack.weapon].name + moving


def forecast_card(state: State, aim: Aim) -> Widget:
    attack = aim.attack
    title = (unit_name(state.setup, attack.unit), " → ", unit_name(state.setup, attack.target))
    sheet = LabelledValues(
        *((label, Role.STRONG(value)) for label, value in _odds_rows(state, aim))
    )
    return Panel(sheet, title=title, note=_weapon_and_post(state, aim), role=Role.KEY)


def forecast_line(state: State, aim: Aim) -> str:
    attacker, target = (state.fighter(n).name for n in (aim.attack.unit, aim.attack.target))
    odds = "; ".join(f"{label.lower()} {value}" for label, value in _odds_rows(state, aim))
    return f"{attacker} can attack {target} ({_weapon_and_post(state, aim)}): {odds}"


_MOVE_SECONDS, _ATTACK_SECONDS = 0.5, 0.9
_NARROWEST_SIDE, _WIDEST_SIDE = 29, 60
_SHORTEST_LOG = 6


@lru_cache(maxsize=16)
def _dangers(state: State, seat: int, mover: int | None) -> dict[Square, Danger]:
    """Return the danger to each of the seat's units, and to `mover` wherever it can go."""
    places = [(unit, state.pieces[unit].square) for unit in state.standing(seat)]
    if mover is not None:
        places += [(mover, square) for square in destinations(state, mover)]
    return {square: danger_at(state, unit, square) for unit, square in places}


class _BattleLayout(Fill):
    """Puts the map beside a column of panels. Each of `extras` is shown only if it fits."""

    def __init__(
        self, board: Field, main: Sequence[Widget], extras: Sequence[Widget], log: Widget
    ) -> None:
        super().__init__()
        self._board, self._main, self._extras, self._log = board, main, extras, log

    def draw(self, canvas: Canvas) -> None:
        least_side = max(_NARROWEST_SIDE, canvas.width // 4)
        left = self._board.width_within(canvas.width - least_side, canvas.height)
        right = min(canvas.width - left, _WIDEST_SIDE)
        side = list(self._main)
        for extra in self._extras:
            if Column(*side, extra).height(right) + _SHORTEST_LOG <= canvas.height:
                side.append(extra)
        centred = canvas.part((canvas.width - left - right) // 2, 0, left + right, canvas.height)
        Row(self._board, Column(*side, self._log), widths=(left, right)).draw(centred)


class SkirmishView(MatchView[Setup, State, Event]):
    fills_window = True
    help = help.WATCHING

    def __init__(self, app: App, timeline: Timeline[Setup, State, Event]) -> None:
        super().__init__(app, timeline)
        self.shows_danger = False
        self.inspected: int | None = None

    def scene(self, selection: Selection | None = None) -> Widget:
        """Draw the battle. A `selection` adds the cursor and the chosen unit's options."""
        state = self.timeline.state
        board = Field(state.setup.ground, self._square_styles(selection))
        if self.app.plain:
            sides = (roster_line(state, seat) for seat in (0, 1))
            lines = (goal_line(state), *sides, *self._plain_lines(selection))
            return GridOrPlain(plain=Column(self.timeline.log(), board, *lines))
        turn = max(self.timeline.round, 1)
        seat = (turn - 1) % 2  # unlike `state.seat`, right after the last turn too
        mover = SIDE_ROLES[seat](state.setup.names[seat])
        log = Panel(self.timeline.log(), title=(Role.TITLE(f"Turn {turn}: "), mover), padding=0)
        extras = [Row("", goal_line(state), widths=(1,)), roster(state)]
        return _BattleLayout(board, self._cards(selection), extras, log)

    def pause(self) -> float:
        attacked = any(isinstance(event, Hit | Missed) for event in self.timeline.fresh)
        return _ATTACK_SECONDS if attacked else _MOVE_SECONDS

    def commands(self) -> Sequence[Command]:
        return [
            Command("d", "danger", self.toggle_danger),
            Command("Tab", "inspect", self._inspect_next),
        ]

    def toggle_danger(self) -> None:
        self.shows_danger = not self.shows_danger

    def _inspect_next(self) -> None:
        after = -1 if self.inspected is None else self.inspected
        later = [unit for unit in self.timeline.state.occupants().values() if unit > after]
        self.inspected = min(later, default=None)

    def point(self, target: object) -> None:
        units = self.timeline.state.occupants().items()
        clicked = next((unit for square, unit in units if square == target), None)
        self.inspected = None if clicked == self.inspected else clicked

    def _dangers(self, selection: Selection | None) -> dict[Square, Danger]:
        state = self.timeline.state
        if selection is None:
            return _dangers(state, self.timeline.viewer, None)
        return _dangers(state, state.seat, selection.chosen.unit)

    def _square_styles(self, selection: Selection | None) -> field.Styles:
        state, events = self.timeline.state, self.timeline.fresh
        styles = field.ground_and_units(state)
        field.add_events(styles, state, events, self.timeline.viewer)
        if selection is None:
            field.add_actor(styles, state, events)
        else:
            field.add_options(styles, selection)
        if self.shows_danger:
            field.add_danger(styles, self._dangers(selection))
        if selection is not None:
            field.add_cursor(styles, selection.cursor)
        return styles

    def _cards(self, selection: Selection | None) -> Sequence[Widget]:
        state = self.timeline.state
        if selection is None:
            return [] if self.inspected is None else [unit_card(state, self.inspected)]
        unit, aim = selection.under_cursor, selection.aim
        card = unit_card(state, selection.chosen.unit if unit is None else unit)
        return [card, forecast_card(state, aim)] if aim else [card]

    def _plain_lines(self, selection: Selection | None) -> Iterable[Content]:
        marks = set(self.timeline.state.setup.ground.marks.values()) - {OPEN}
        if marks:
            yield ", ".join(
                f"{mark} {name}" for mark, name in GROUND_NAMES.items() if mark in marks
            )
        if self.shows_danger:
            yield "-12 is the damage to expect on a square, and ! marks where the unit could die."
            deadly = sorted(it for it in self._dangers(selection).items() if it[1].death)
            risks = (f"{square_name(at)} {death_text(it.death)}" for at, it in deadly)
            yield f"Chance of dying: {', '.join(risks) or 'none anywhere'}"
        if selection is None:
            return
        for options in selection.allies.values():
            for aims in options.aims.values():
                yield from (forecast_line(selection.state, aim) for aim in aims)
        chosen = selection.chosen
        if reach := " ".join(map(square_name, sorted(chosen.reach))):
            yield f"{chosen.name} can move to {reach} (marked o, or * if an attack follows)"
