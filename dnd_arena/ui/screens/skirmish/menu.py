"""The skirmish menu."""

from collections.abc import Sequence

from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.rulesets.skirmish.content import FOES, PURSE
from dnd_arena.rulesets.skirmish.mode import HELP, MODE
from dnd_arena.rulesets.skirmish.party import suggested_party
from dnd_arena.rulesets.skirmish.sides import LEVELS
from dnd_arena.ui.app import App
from dnd_arena.ui.match.unfinished import UnfinishedMatches
from dnd_arena.ui.menus import Entry, MenuScreen, next_option
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.screens.skirmish.party_draft import PartyDraft
from dnd_arena.ui.screens.skirmish.recruiting import Recruiting
from dnd_arena.ui.screens.skirmish.stats import SHORT_LABELS, stat_cells
from dnd_arena.ui.widgets import Column, Fill, GridOrPlain, Panel, Row, Table, Widget

_LEVELS_TOLD = {
    "random": "They stumble about, and seldom strike.",
    "easy": "They attack whoever is in reach, and often wander off.",
    "normal": "Each of them makes its most harmful attack.",
    "hard": "They plan the whole turn, gang up on one target and shelter their frail ones.",
}


class SkirmishMenu(MenuScreen):
    title = MODE.title
    help = HELP

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self._draft = PartyDraft(app, self._again)
        self._suggested = suggested_party()
        self._unfinished = len(app.store.matches.unfinished(MODE.name))

    def entries(self) -> Sequence[Entry]:
        draft = self._draft
        so_far = ", ".join(member.name for member in draft.party)
        return [
            Entry(
                "a",
                "Quick battle",
                lambda: draft.start_battle(self._suggested),
                about="Lead the suggested party against two wolves and three bandits.",
            ),
            Entry(
                "b",
                "Recruit and equip a party",
                lambda: Recruiting(draft),
                about=f"Pick three of six characters, and arm them from {PURSE:,} gold."
                + (so_far and f" Your party: {so_far}."),
            ),
            Entry(
                "c",
                "Continue a battle" + (f" ({self._unfinished})" if self._unfinished else ""),
                lambda: UnfinishedMatches(self.app, MODE.name, self._again),
                about="A battle that you left goes on with the same dice.",
                refusal="" if self._unfinished else "no battle is unfinished",
            ),
            Entry("d", f"Enemy: {draft.level}", self._next_level, about=_LEVELS_TOLD[draft.level]),
        ]

    def body(self) -> Widget:
        rows: list[Sequence[Text]] = []
        for role, heading, side in zip(
            SIDE_ROLES, ("Suggested", "Enemies"), (self._suggested, FOES), strict=True
        ):
            rows += [(), (Role.TITLE(heading), "", *map(Role.MUTED, SHORT_LABELS))]
            rows += [(role(f.name), f.weapons[0].name, *stat_cells(f)) for f in side]
        return Column(
            Row(Panel(self.menu()), GridOrPlain(Panel(Fill(self.selected().about))), widths=(36,)),
            Panel(Fill(Table(rows[1:], align="<<>>>>>>>>"))),
        )

    def _next_level(self) -> None:
        following = next_option(list(LEVELS.values()), self._draft.level)
        self._draft.keep(self._draft.party, following)

    def _again(self) -> Screen:
        assert self.back is not None
        return SkirmishMenu(self.app, self.back)
