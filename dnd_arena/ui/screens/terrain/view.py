"""How a terrain duel looks: each side's ground and attributes, and then its figures."""

from typing import TypeVar

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role
from dnd_arena.rulesets.terrain.character import ATTRIBUTES, BY_TERRAIN, HIGHEST, Attribute
from dnd_arena.rulesets.terrain.duel import (
    Blow,
    CombatStats,
    Duel,
    Event,
    Result,
    TerrainDrawn,
    Total,
)
from dnd_arena.ui.match.duel_view import DuelView
from dnd_arena.ui.match.timeline import ROUND_SECONDS
from dnd_arena.ui.screens.terrain.scenery import scenery
from dnd_arena.ui.screens.terrain.sheet import SHORT_NAMES, scores
from dnd_arena.ui.widgets import Fixed, Gauge, Lines, Panel, Row, Table, Widget

_T = TypeVar("_T")


class TerrainView(DuelView[Duel, Result, Event]):
    attacks = (Blow,)

    def variant(self) -> str:
        return self.timeline.setup.variant

    def pause(self) -> float:
        """Each step of the working stands long enough to be read."""
        return super().pause() if self.timeline.round else ROUND_SECONDS * 0.75

    def corner(self, seat: int) -> Widget:
        duel = self.timeline.setup
        drawn = [BY_TERRAIN[event.terrain] for event in self._so_far(TerrainDrawn)]
        own = drawn[seat] if seat < len(drawn) else None
        marks = [self._mark() if each in drawn else "" for each in ATTRIBUTES]
        figures = [Role.STRONG(score) for score in scores(duel.characters[seat])]
        table = Table([figures, marks], SHORT_NAMES, ">" * len(SHORT_NAMES))
        standing = self._fighting(seat) if duel.variant == "complex" else self._counting(seat)
        return Panel(
            scenery(own and own.terrain, 50),
            Lines(self._caption(own), align="^"),
            table,
            Fixed(3, *standing),
            title=SIDE_ROLES[seat](duel.names[seat]),
            note=self._verdict(seat),
        )

    def _so_far(self, kind: type[_T]) -> list[_T]:
        return [event for event in self.timeline.past if isinstance(event, kind)]

    def _mark(self) -> Text:
        return Role.GOOD("x2") if self.timeline.setup.variant == "complex" else Role.BAD("off")

    def _caption(self, attribute: Attribute | None) -> Text:
        if attribute is None:
            return Role.MUTED("Drawing..." if self.timeline.setup.terrain_count else "Open ground")
        return Role.MAGIC(attribute.terrain), f": {attribute.name} ", self._mark()

    def _counting(self, seat: int) -> list[Widget]:
        totals = [event.total for event in self._so_far(Total)]
        if seat >= len(totals):
            return []
        counted = len(ATTRIBUTES) - self.timeline.setup.terrain_count
        label = "Hit points" if self.timeline.setup.terrain_count else "Total"
        return [Lines(""), Gauge(label, totals[seat], counted * HIGHEST, SIDE_ROLES[seat])]

    def _fighting(self, seat: int) -> list[Widget]:
        own = next((event for event in self._so_far(CombatStats) if event.side == seat), None)
        if own is None:
            return []
        wounds = [blow for blow in self._so_far(Blow) if blow.attacker != seat]
        hp, shield, hurt = own.hit_points, own.shield, 0
        if wounds:
            hp, shield = wounds[-1].hp_left, wounds[-1].shield_left
            hurt = wounds[-1].damage if wounds[-1].round == self.timeline.round else 0
        taken = damage_role(1 - seat, 0)(f"takes {hurt}") if hurt else ""
        return [
            Gauge("HP    ", hp, own.hit_points),
            Gauge("Shield", shield, own.shield, Role.SIDE_A),
            Row(("Attack ", Role.STRONG(own.attack)), Lines(taken, align=">")),
        ]

    def _verdict(self, seat: int) -> Text:
        if not self.timeline.at_end:
            return ""
        winner = self.timeline.state.winner
        return "draw" if winner is None else Role.GOLD("WINNER") if winner == seat else ""
