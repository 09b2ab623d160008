"""The skirmish menu."""

from collections.abc import Sequence

from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.rulesets.skirmish.content import FOES, PURSE
from dnd_arena.rulesets.skirmish.mode import HELP, MODE
from dnd_arena.rulesets.skirmish.party import suggested_party
from dnd_arena.rulesets.skirmish.sides import LEVELS
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.battle import SavedBattles
from dnd_arena.ui.screens.menus import Entry, MenuScreen
from dnd_arena.ui.screens.skirmish.camp import Camp
from dnd_arena.ui.screens.skirmish.figures import SHORT_LABELS, figure_cells
from dnd_arena.ui.screens.skirmish.recruiting import Recruiting
from dnd_arena.ui.widgets import Column, Either, Fill, Panel, Row, Table, Widget

_LEVELS_TOLD = {
    "random": "They stumble about, and seldom strike.",
    "easy": "They attack whoever is in reach, and often wander off.",
    "normal": "Each of them makes its most harmful attack.",
    "hard": "They plan the whole turn, gang up on one target and shelter their frail ones.",
}


class SkirmishMenu(MenuScreen):
    title = MODE.title
    help = HELP

    def __init__(self, game: Game, back: Way) -> None:
        super().__init__(game, back)
        self._camp = Camp(game, self._again)
        self._suggested = suggested_party()
        self._unfinished = len(game.store.matches.unfinished(MODE.name))

    def entries(self) -> Sequence[Entry]:
        camp = self._camp
        so_far = ", ".join(member.name for member in camp.party)
        return [
            Entry(
                "a",
                "Quick battle",
                lambda: camp.march(self._suggested),
                about="Lead the suggested party against two wolves and three bandits.",
            ),
            Entry(
                "b",
                "Recruit and equip a party",
                lambda: Recruiting(camp),
                about=f"Pick three of six characters, and arm them from {PURSE:,} gold."
                + (so_far and f" Your party: {so_far}."),
            ),
            Entry(
                "c",
                "Continue a battle" + (f" ({self._unfinished})" if self._unfinished else ""),
                lambda: SavedBattles(self.game, MODE.name, self._again),
                about="A battle that you left goes on with the same dice.",
                refusal="" if self._unfinished else "no battle is unfinished",
            ),
            Entry("d", f"Enemy: {camp.level}", self._next_level, about=_LEVELS_TOLD[camp.level]),
        ]

    def body(self) -> Widget:
        rows: list[Sequence[Text]] = []
        for role, heading, side in zip(
            SIDE_ROLES, ("Suggested", "Enemies"), (self._suggested, FOES), strict=True
        ):
            rows += [(), (Role.TITLE(heading), "", *map(Role.MUTED, SHORT_LABELS))]
            rows += [(role(f.name), f.weapons[0].name, *figure_cells(f)) for f in side]
        return Column(
            Row(Panel(self.menu()), Either(Panel(Fill(self.selected().about))), widths=(36,)),
            Panel(Fill(Table(rows[1:], align="<<>>>>>>>>"))),
        )

    def _next_level(self) -> None:
        levels = list(LEVELS.values())
        following = levels[(levels.index(self._camp.level) + 1) % len(levels)]
        self._camp.keep(self._camp.party, following)

    def _again(self) -> Screen:
        assert self.back is not None
        return SkirmishMenu(self.game, self.back)
