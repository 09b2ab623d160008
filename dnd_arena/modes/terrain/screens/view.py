"""How a terrain duel looks: each side's ground and attributes, and then its stats."""

from collections.abc import Sequence
from typing import TypeVar

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role
from dnd_arena.modes.terrain.rules.character import ATTRIBUTES, BY_TERRAIN, HIGHEST, Attribute
from dnd_arena.modes.terrain.rules.duel import (
    Blow,
    CombatStats,
    Duel,
    Event,
    Result,
    TerrainDrawn,
    Total,
)
from dnd_arena.modes.terrain.screens.sheet import SHORT_NAMES, attribute_cells, scores
from dnd_arena.ui.match.duel_view import DuelView
from dnd_arena.ui.match.timeline import ROUND_SECONDS
from dnd_arena.ui.widgets import Art, Column, Fixed, Gauge, Lines, Panel, Row, Table, Widget

_TILES = {
    "Underwater": (Role.SIDE_A, "~~-~~~-~~~~-~", " o  ><>  ( ) "),
    "Icelands": (Role.STRONG, " *   /\\  * . ", "__/\\/  \\__/\\_"),
    "Space": (Role.MAGIC, " .  *    .  +", "   .  -(_)-  "),
    "Methlab": (Role.GOOD, "  o  . _  o  ", "_|_|__/_\\_(_)"),
    "Darkness": (Role.FRAME, "▒▒░▒▒▒▒░░▒▒▒▒", "▒▒▒▒ oo ▒▒░▒▒"),
    "Volcano": (Role.BAD, "  ' \\|/ .  ' ", "___/^^^\\__.__"),
}
# Two more rows above them, for a large window.
_SKIES = {
    "Underwater": ("     v        ,      v    ", "_.-._   _.-._"),
    "Icelands": (".    *     .   *   ", "   .    *   ."),
    "Space": ("      .        +    .  ", "*        .       "),
    "Methlab": ("     (    )      )   ", "  )    (     "),
    "Darkness": ("▒▒▒▒▒▒▒░▒▒▒", "▒░▒▒▒▒▒▒▒▒▒░░▒▒▒▒"),
    "Volcano": ("  (  ~~ )    ", "   ( ~ )  .  "),
}
_OPEN_GROUND = (Role.FRAME, " " * 13, "__.____,___._")


def scenery(terrain: str | None, width: int, tall: bool = False) -> Art:
    role, *rows = _TILES.get(terrain or "", _OPEN_GROUND)
    if tall:
        rows = [*_SKIES.get(terrain or "", (" ", " ")), *rows]
    return Art(*(role((row * (width // len(row) + 1))[:width]) for row in rows))


_T = TypeVar("_T")
_WIDEST_CORNER = 200


class TerrainView(DuelView[Duel, Result, Event]):
    attacks = (Blow,)

    def variant(self) -> str:
        return self.timeline.setup.variant

    def pause(self) -> float:
        """Hold each sum before the first blow long enough for it to be read."""
        return super().pause() if self.timeline.round else ROUND_SECONDS * 0.75

    def hit_points_by_round(self) -> list[tuple[int, int]] | None:
        if self.timeline.setup.variant != "complex":
            return None
        left = [stats.hit_points for stats in self._so_far(CombatStats)]
        if len(left) < 2:
            return []
        by_round = {0: (left[0], left[1])}
        for blow in self._so_far(Blow):
            left[1 - blow.attacker] = blow.hp_left
            by_round[blow.round] = (left[0], left[1])
        return list(by_round.values())

    def corner(self, seat: int, large: bool) -> Widget:
        duel = self.timeline.setup
        drawn = [BY_TERRAIN[event.terrain] for event in self._so_far(TerrainDrawn)]
        own = drawn[seat] if seat < len(drawn) else None
        marks = [self._mark() if each in drawn else "" for each in ATTRIBUTES]
        gauges = self._combat_gauges(seat) if duel.variant == "complex" else self._counting(seat)
        return Panel(
            scenery(own and own.terrain, _WIDEST_CORNER, tall=large),
            Lines(self._caption(own), align="^"),
            self._attribute_sheet(seat, marks) if large else self._scores(seat, marks),
            Fixed(3, *gauges),
            title=SIDE_ROLES[seat](duel.names[seat]),
            note=self.result_mark(seat),
        )

    def _scores(self, seat: int, marks: Sequence[Text]) -> Widget:
        numbers = [Role.STRONG(score) for score in scores(self.timeline.setup.characters[seat])]
        return Table([numbers, marks], SHORT_NAMES, ">" * len(SHORT_NAMES))

    def _attribute_sheet(self, seat: int, marks: Sequence[Text]) -> Widget:
        duel = self.timeline.setup
        who, columns = duel.characters[seat], 5 if duel.variant == "complex" else 4
        rows = []
        for attribute, mark in zip(ATTRIBUTES, marks, strict=True):
            score, gauge, _, use = attribute_cells(who, attribute, plain=False)
            rows.append((attribute.name, score, mark or "   ", gauge, use)[:columns])
        table = Table([*rows, ("Sum", Role.STRONG(who.total))], align="<>")
        return Column(Lines(Role.MUTED(who.backstory), align="^"), "", table, "")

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

    def _combat_gauges(self, seat: int) -> list[Widget]:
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
