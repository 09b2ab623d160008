"""How a battle looks: two armies trading volleys, and at the end a chart and the losses."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role, plural
from dnd_arena.core.typeset import clip, width_of
from dnd_arena.modes.army.rules.army import Battle, Roster, Squad, describe
from dnd_arena.modes.army.rules.battle import Aftermath, Barrage, Ending, Event, Volley
from dnd_arena.modes.army.screens.sheet import sprite, sprite_width
from dnd_arena.ui.app import App
from dnd_arena.ui.match.timeline import ROUND_SECONDS, MatchView, Timeline
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import (
    Block,
    BySize,
    Column,
    Fixed,
    Gauge,
    GridOrPlain,
    Lines,
    Panel,
    Row,
    Table,
    Widget,
)

MOST_SQUADS = 24  # more do not fit in 300 columns
UNIT_ROWS = 4  # a sprite, and the flash above it
_LABEL_ROWS = 3  # a squad's name and count, and the note on those out of sight
_NAME_WIDTH = 13


class Ranks(Widget):
    """Draws squads in columns of up to `depth` sprites. `firing` is a volley's tick."""

    def __init__(
        self, side: int, squads: Sequence[Squad], left: int, firing: int | None, depth: int
    ) -> None:
        self._side, self._squads, self._left, self._firing = side, squads, left, firing
        self._depth = depth

    def height(self, width: int) -> int:
        return UNIT_ROWS * self._depth + _LABEL_ROWS

    def draw(self, canvas: Canvas) -> None:
        used, hidden, rows = 0, self._left, self.height(canvas.width)
        gap, most_columns = min(self._depth, 3), self._most_columns(canvas.width)
        for squad in self._squads:
            width = self._width(squad, most_columns)
            if used + width > canvas.width:
                break
            x = used if self._side else canvas.width - used - width
            y = UNIT_ROWS * (self._depth - min(squad.size, self._depth)) // 2
            self._block(squad, most_columns).draw(canvas.part(x, y, width, rows - y))
            used, hidden = used + width + gap, hidden - squad.size
        if hidden:
            more = f"{hidden:,} more behind"
            reserves = Role.MUTED(f"{more} ►" if self._side else f"◄ {more}")
            Lines(reserves, align="<>"[self._side]).draw(canvas.part(0, rows - 1, canvas.width, 1))

    def blocks(self) -> Iterable[Block]:
        return ()

    def _most_columns(self, room: int) -> int:
        """Return the most columns that a squad may have while all squads stay in sight."""
        for most in range(room // 5 if self._depth > 1 else 1, 1, -1):
            if sum(self._width(squad, most) + 3 for squad in self._squads) <= room:
                return most
        return 1

    def _columns(self, squad: Squad, most: int) -> list[int]:
        """Return how many sprites stand in each of the squad's columns, from the front."""
        shown = min(squad.size, most * self._depth)
        return [min(shown - start, self._depth) for start in range(0, shown, self._depth)]

    def _width(self, squad: Squad, most_columns: int) -> int:
        sprites = len(self._columns(squad, most_columns)) * sprite_width(squad.unit)
        return max(sprites, min(width_of(squad.unit.name), _NAME_WIDTH), len(f"x{squad.size:,}"))

    def _block(self, squad: Squad, most_columns: int) -> Widget:
        art = sprite(squad.unit, SIDE_ROLES[self._side], facing_left=self._side == 1)
        fires = self._firing is not None and self._firing % squad.unit.cooldown == 0
        unit = Column(Lines(Role.CRITICAL("* * *") if fires else "", align="^"), art)
        columns = [Column(*[unit] * count) for count in self._columns(squad, most_columns)]
        label = Lines(squad.unit.name, Role.STRONG(f"x{squad.size:,}"), align="^")
        return Column(Row(*(columns if self._side else reversed(columns))), label)


_LEAST_ROWS = 4  # for each army
_PLAIN_ROWS = 8


class StrengthSample(NamedTuple):
    """Records both armies' units and hit points after an event."""

    tick: int
    units: tuple[int, int]
    hit_points: tuple[int, int]


class StrengthChart(Widget):
    """Charts hit points over time, A above the axis and B below, up to the tick `now`."""

    flexible = True

    def __init__(
        self, names: tuple[str, str], history: Sequence[StrengthSample], now: int | None = None
    ) -> None:
        self._names, self._history = names, history
        self._ticks = history[-1].tick
        self._now = self._ticks if now is None else now

    @property
    def legend(self) -> Text:
        keys = zip(SIDE_ROLES, "▲▼", self._names, strict=True)
        return [("  ", clip(role(f"{arrow} {name}"), 24)) for role, arrow, name in keys]

    def height(self, width: int) -> int:
        return 2 * _LEAST_ROWS + 1

    def draw(self, canvas: Canvas) -> None:
        rows, most = (canvas.height - 1) // 2, max(self._history[0].hit_points)
        left = len(f"{most:,}") + 2
        columns = max(canvas.width - left, 2)
        ticks = (self._ticks * x // (columns - 1) for x in range(columns))
        samples = [self._at(tick) for tick in ticks if tick <= self._now]
        for side, role in enumerate(SIDE_ROLES):
            # In half cells, rounded up so that only a dead army shows nothing.
            heights = [-(-2 * rows * sample.hit_points[side] // most) for sample in samples]
            shapes = " ▀█" if side else " ▄█"
            for level in range(rows):
                area = "".join(shapes[min(max(height - 2 * level, 0), 2)] for height in heights)
                y = rows + 1 + level if side else rows - 1 - level
                label = f"{most:,} ┤" if level == rows - 1 else "│"
                canvas.put(0, y, (Role.MUTED(label.rjust(left)), role(area)))
        canvas.put(0, rows, Role.MUTED("0 ┼".rjust(left) + "─" * columns))
        for quarter in (1, 2, 3, 4):
            x = (columns - 1) * quarter // 4
            mark = f" {'tick ' * (quarter == 1)}{self._ticks * x // (columns - 1):,} ┼"
            canvas.put(left + x + 1 - len(mark), rows, Role.MUTED(mark))

    def blocks(self) -> Iterable[Block]:
        ticks = sorted({self._ticks * n // _PLAIN_ROWS for n in range(_PLAIN_ROWS + 1)})
        rows = [[f"{n:,}" for n in (tick, *self._at(tick).hit_points)] for tick in ticks]
        return Table(rows, ("Tick", *self._names), ">>>").blocks()

    def _at(self, tick: int) -> StrengthSample:
        return self._history[bisect_right(self._history, tick, key=lambda each: each.tick) - 1]


_TICK_SECONDS = 0.7  # for each tick with fire in it
_LONGEST_SECONDS = 45
_HALF = 32  # the fewest columns that an army has
_GAP = 9  # columns between the armies
_MOST_DEPTH = 5  # sprites in a squad's column
_CHART_FROM = (130, 28)  # the least room in which the chart is shown during the battle
_CHART_TITLE = Role.TITLE("Hit points over time")


def _history(battle: Battle, events: Sequence[object]) -> list[StrengthSample]:
    """Return both armies' strength after each event."""
    tick = 0
    units = [army.size for army in battle.armies]
    hit_points = [army.hit_points for army in battle.armies]
    history = []
    for event in events:
        if isinstance(event, Volley):
            tick, target = event.tick, 1 - event.attacker
            units[target], hit_points[target] = event.units_left, event.hp_left
        history.append(StrengthSample(tick, (units[0], units[1]), (hit_points[0], hit_points[1])))
    return history


class ArmyView(MatchView[Battle, Ending, Event]):
    fills_window = True
    help = (
        "# The battlefield",
        "Each army faces the middle, front squad first. The bar above it is all its hit points, "
        "and the one below is the unit that is being shot at. Stars mark who fires on this tick, "
        "and the arrows show the damage and the kills.",
        "The chart has both armies' hit points on one scale: the first army's above the line, and "
        "the second's below it.",
    )

    def __init__(self, app: App, timeline: Timeline[Battle, Ending, Event]) -> None:
        super().__init__(app, timeline)
        self._rosters = [Roster(army) for army in timeline.setup.armies]
        self._history = _history(timeline.setup, timeline.events)
        self._losses: Widget | None = None

    def pause(self) -> float:
        if not self.timeline.round_is_over:
            return 0
        if not self.timeline.round:
            return ROUND_SECONDS
        return min(_TICK_SECONDS, _LONGEST_SECONDS / self.timeline.rounds)

    def scene(self) -> Widget:
        latest = self.timeline.fresh[0]
        if isinstance(latest, Aftermath):
            return BySize(lambda _, height: self._result_layout(latest, height))
        return BySize(self._battle_layout)

    def _battle_layout(self, width: int, height: int) -> Widget:
        depth = min(max((height - 15) // 6, 1), _MOST_DEPTH)
        now = self._history[self.timeline.position]
        fired = [e for e in self.timeline.past[-2:] if isinstance(e, Volley) and e.tick == now.tick]
        volleys = {volley.attacker: volley for volley in fired}
        a, b = (self._army_column(side, now, volleys, depth) for side in (0, 1))
        field = Row(a, self._shots_column(volleys, depth), b, widths=(None, _GAP, None), gap=1)
        top = Panel(field, title=f"Tick {now.tick:,}", note=self.timeline.setup.variant)
        bottom: Widget = Panel(self.timeline.log())
        if width >= _CHART_FROM[0] and height >= _CHART_FROM[1]:
            chart = StrengthChart(self.timeline.setup.names, self._history, now.tick)
            bottom = Row(bottom, Panel(chart, title=_CHART_TITLE))
        return Column(GridOrPlain(top), bottom)

    def _army_column(
        self, side: int, now: StrengthSample, volleys: dict[int, Volley], depth: int
    ) -> Widget:
        roster, left, hit_points = self._rosters[side], now.units[side], now.hit_points[side]
        role, squads = SIDE_ROLES[side], roster.front(left, MOST_SQUADS)
        size = f"  {plural(left, 'unit')}"
        name = clip(role(self.timeline.setup.names[side]), _HALF - len(size))
        heading = Lines((name, Role.MUTED(size)), align="<>"[side])
        strength = Gauge("", hit_points, self._history[0].hit_points[side], role)
        volley = volleys.get(side)
        firing = volley.tick if volley and not isinstance(volley, Barrage) else None
        front: Widget = Lines(Role.BAD("Wiped out"), align="^")
        if squads:
            health = squads[0].unit.hit_points
            front = Gauge("Front unit", health - roster.wounds(left, hit_points), health)
        return Column(heading, strength, Ranks(side, squads, left, firing, depth), front)

    def _shots_column(self, volleys: dict[int, Volley], depth: int) -> Widget:
        rows: list[Text] = [""] * 8
        tracer = "- ── ── " if self.timeline.round % 2 else " ── ── -"
        for side, volley in volleys.items():
            role = damage_role(side, 0)
            shot = SIDE_ROLES[side](f"◄{tracer}" if side else f"{tracer}►")
            harm = role(f"-{_abbreviated(volley.damage)}")
            kills = Role.CRITICAL(f"{_abbreviated(volley.kills)} down") if volley.kills else ""
            rows[2 + 3 * side : 5 + 3 * side] = [shot, harm, kills] if side else [kills, harm, shot]
        return Lines(*[""] * (UNIT_ROWS * (depth - 1) // 2), *rows, align="^")

    def _result_layout(self, aftermath: Aftermath, height: int) -> Widget:
        battle = self.timeline.setup
        if self._losses is None:  # it goes through every squad, so it is made once
            rows = [
                (
                    clip(SIDE_ROLES[side](battle.names[side]), 18),
                    describe(self._rosters[side].survivors(aftermath.survivors[side])) or "none",
                    f"{aftermath.cost_lost[side]:,} of {army.cost:,}",
                )
                for side, army in enumerate(battle.armies)
            ]
            self._losses = Table(rows, ("Army", "Survivors", "Cost lost"), "<<>")
        chart = StrengthChart(battle.names, self._history)
        log = self.timeline.log()
        losses = Row("", self._losses, "", widths=(2, None, 2))
        top = Panel(chart, title=(_CHART_TITLE, chart.legend))
        drawn = Column(top, losses, Fixed(max(height // 3, 7), Panel(log)))
        return GridOrPlain(drawn, Column(log, Panel(chart, title=_CHART_TITLE), losses))


def _abbreviated(number: int) -> str:
    """Write a number in at most four characters, such as `12k`."""
    for size, suffix in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if number >= max(size, 10_000):
            return f"{number // size}{suffix}"
    return str(number)
