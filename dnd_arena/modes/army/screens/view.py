"""How a battle looks: two armies trading volleys, and at the end a chart and the losses."""

from collections.abc import Sequence

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role, plural
from dnd_arena.core.typeset import clip
from dnd_arena.modes.army.rules.army import Battle, Roster, describe
from dnd_arena.modes.army.rules.battle import Aftermath, Barrage, Ending, Event, Volley
from dnd_arena.modes.army.screens.chart import StrengthChart, StrengthSample
from dnd_arena.modes.army.screens.field import MOST_SQUADS, UNIT_ROWS, Ranks
from dnd_arena.ui.app import App
from dnd_arena.ui.match.timeline import ROUND_SECONDS, MatchView, Timeline
from dnd_arena.ui.widgets import (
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

_TICK_SECONDS = 0.7  # for each tick with fire in it
_LONGEST_SECONDS = 45
_HALF = 32  # the fewest columns that an army has
_GAP = 9  # columns between the armies
_MOST_DEPTH = 5  # sprites in a squad's column
_CHART_FROM = (130, 28)  # the least room in which the chart is shown during the battle
_CHART_TITLE = Role.TITLE("Hit points over time")


def _history(battle: Battle, events: Sequence[object]) -> list[StrengthSample]:
    """How the armies stand after each event."""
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
            return BySize(lambda _, height: self._result(latest, height))
        return BySize(self._battle)

    def _battle(self, width: int, height: int) -> Widget:
        depth = min(max((height - 15) // 6, 1), _MOST_DEPTH)
        now = self._history[self.timeline.position]
        fired = [e for e in self.timeline.past[-2:] if isinstance(e, Volley) and e.tick == now.tick]
        volleys = {volley.attacker: volley for volley in fired}
        a, b = (self._army(side, now, volleys, depth) for side in (0, 1))
        field = Row(a, self._fire(volleys, depth), b, widths=(None, _GAP, None), gap=1)
        top = Panel(field, title=f"Tick {now.tick:,}", note=self.timeline.setup.variant)
        bottom: Widget = Panel(self.timeline.log())
        if width >= _CHART_FROM[0] and height >= _CHART_FROM[1]:
            chart = StrengthChart(self.timeline.setup.names, self._history, now.tick)
            bottom = Row(bottom, Panel(chart, title=_CHART_TITLE))
        return Column(GridOrPlain(top), bottom)

    def _army(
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

    def _fire(self, volleys: dict[int, Volley], depth: int) -> Widget:
        rows: list[Text] = [""] * 8
        tracer = "- ── ── " if self.timeline.round % 2 else " ── ── -"
        for side, volley in volleys.items():
            role = damage_role(side, 0)
            shot = SIDE_ROLES[side](f"◄{tracer}" if side else f"{tracer}►")
            harm = role(f"-{_short(volley.damage)}")
            kills = Role.CRITICAL(f"{_short(volley.kills)} down") if volley.kills else ""
            rows[2 + 3 * side : 5 + 3 * side] = [shot, harm, kills] if side else [kills, harm, shot]
        return Lines(*[""] * (UNIT_ROWS * (depth - 1) // 2), *rows, align="^")

    def _result(self, aftermath: Aftermath, height: int) -> Widget:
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


def _short(number: int) -> str:
    """In at most four characters."""
    for size, suffix in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if number >= max(size, 10_000):
            return f"{number // size}{suffix}"
    return str(number)
