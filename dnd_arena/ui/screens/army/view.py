"""How a battle looks: two armies trading volleys, and at the end the chart and the reckoning."""

from collections.abc import Sequence

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role, plural
from dnd_arena.core.typeset import clip
from dnd_arena.rulesets.army.army import Battle, Roster, describe
from dnd_arena.rulesets.army.battle import Aftermath, Barrage, Ending, Event, Volley
from dnd_arena.ui.app import App
from dnd_arena.ui.match.timeline import ROUND_SECONDS, MatchView, Timeline
from dnd_arena.ui.screens.army.chart import StrengthChart, StrengthSample
from dnd_arena.ui.screens.army.field import MOST_SQUADS, Ranks
from dnd_arena.ui.widgets import Column, Fixed, Gauge, GridOrPlain, Lines, Panel, Row, Table, Widget

_TICK_SECONDS = 0.7  # for each tick with fire in it
_LONGEST_SECONDS = 45
_HALF = 32  # the fewest columns that an army has
_GAP = 9  # columns between the armies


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
    def __init__(self, app: App, timeline: Timeline[Battle, Ending, Event]) -> None:
        super().__init__(app, timeline)
        self._rosters = [Roster(army) for army in timeline.setup.armies]
        self._history = _history(timeline.setup, timeline.events)
        self._ledger: Widget | None = None

    def pause(self) -> float:
        if not self.timeline.round_is_over:
            return 0
        if not self.timeline.round:
            return ROUND_SECONDS
        return min(_TICK_SECONDS, _LONGEST_SECONDS / self.timeline.rounds)

    def scene(self) -> Widget:
        latest = self.timeline.fresh[0]
        if isinstance(latest, Aftermath):
            return self._result(latest)
        now = self._history[self.timeline.position]
        fired = [e for e in self.timeline.past[-2:] if isinstance(e, Volley) and e.tick == now.tick]
        volleys = {volley.attacker: volley for volley in fired}
        a, b = (self._army(side, now, volleys) for side in (0, 1))
        field = Row(a, self._fire(volleys), b, widths=(None, _GAP, None), gap=1)
        top = Panel(field, title=f"Tick {now.tick:,}", note=self.timeline.setup.variant)
        return Column(GridOrPlain(top), Panel(self.timeline.log()))

    def _army(self, side: int, now: StrengthSample, volleys: dict[int, Volley]) -> Widget:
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
        return Column(heading, strength, Ranks(side, squads, left, firing), front)

    def _fire(self, volleys: dict[int, Volley]) -> Widget:
        rows: list[Text] = [""] * 8
        tracer = "- ── ── " if self.timeline.round % 2 else " ── ── -"
        for side, volley in volleys.items():
            role = damage_role(side, 0)
            shot = SIDE_ROLES[side](f"◄{tracer}" if side else f"{tracer}►")
            harm = role(f"-{_short(volley.damage)}")
            kills = Role.CRITICAL(f"{_short(volley.kills)} down") if volley.kills else ""
            rows[2 + 3 * side : 5 + 3 * side] = [shot, harm, kills] if side else [kills, harm, shot]
        return Lines(*rows, align="^")

    def _result(self, aftermath: Aftermath) -> Widget:
        battle = self.timeline.setup
        if self._ledger is None:  # it goes through every squad, so it is made once
            rows = [
                (
                    clip(SIDE_ROLES[side](battle.names[side]), 18),
                    describe(self._rosters[side].survivors(aftermath.survivors[side])) or "none",
                    f"{aftermath.cost_lost[side]:,} of {army.cost:,}",
                )
                for side, army in enumerate(battle.armies)
            ]
            self._ledger = Table(rows, ("Army", "Survivors", "Cost lost"), "<<>")
        chart = StrengthChart(battle.names, self._history)
        title, log = Role.TITLE("Hit points over time"), self.timeline.log()
        ledger = Row("", self._ledger, "", widths=(2, None, 2))
        drawn = Column(Panel(chart, title=(title, chart.legend)), ledger, Fixed(7, Panel(log)))
        return GridOrPlain(drawn, Column(log, Panel(chart, title=title), ledger))


def _short(number: int) -> str:
    """In at most four characters."""
    for size, suffix in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if number >= max(size, 10_000):
            return f"{number // size}{suffix}"
    return str(number)
