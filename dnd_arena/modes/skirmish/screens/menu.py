"""The skirmish menu."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, join_with_and
from dnd_arena.modes.skirmish.mode import LEVELS, MODE
from dnd_arena.modes.skirmish.rules.catalogue import Scenario
from dnd_arena.modes.skirmish.saved import CAMPAIGN
from dnd_arena.modes.skirmish.screens import help
from dnd_arena.modes.skirmish.screens.campaign import LEVEL_DESCRIPTIONS, open_campaign
from dnd_arena.modes.skirmish.screens.campaign_save import progress_text
from dnd_arena.modes.skirmish.screens.hall_of_fame import open_hall
from dnd_arena.modes.skirmish.screens.party_draft import SingleBattleDraft
from dnd_arena.modes.skirmish.screens.recruiting import Recruiting
from dnd_arena.modes.skirmish.screens.stats import gear_text, mission_card
from dnd_arena.ui.app import App
from dnd_arena.ui.match.unfinished import UnfinishedMatches
from dnd_arena.ui.menus import Entry, MenuScreen, PagedMenu, next_option
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, Fill, GridOrPlain, Panel, Paragraphs, Row, Widget

_MENU_WIDTH = 35


class SkirmishMenu(MenuScreen):
    harmless_keys = "bcdefg"
    title = MODE.title
    help = help.MENU

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self._draft = SingleBattleDraft(app, self._again)
        self._suggested = self._draft.market.suggested_party()
        self._unfinished = len(app.store.matches.unfinished(MODE.name))
        self._campaign = app.store.notes.get(CAMPAIGN)

    def entries(self) -> Sequence[Entry]:
        draft, market = self._draft, self._draft.market
        so_far = join_with_and([member.name for member in draft.party])
        going_on = self._campaign and progress_text(self._campaign.campaign).lower()
        unfinished = Entry(
            "c",
            f"Continue a battle ({self._unfinished})",
            lambda: UnfinishedMatches(self.app, MODE.name, self._again),
            about="A battle that you left goes on with the same dice.",
        )
        return [
            Entry(
                "e",
                f"Campaign: {going_on}" if going_on else "Campaign",
                lambda: open_campaign(self.app, self._again),
                about="Lead one company through a story of missions. Survivors keep their gear, "
                "gold and levels. The fallen stay dead.",
            ),
            *([unfinished] if self._unfinished else []),
            Entry(
                "a",
                "Quick battle",
                lambda: draft.start_battle(self._suggested),
                about="Play this mission alone, with the suggested party. For the whole story, "
                "take the campaign.",
            ),
            Entry(
                "b",
                "Recruit and equip a party",
                lambda: Recruiting(draft, self._again),
                about=f"Pick {market.party_size} of {len(draft.catalogue.characters)} characters "
                f"for this mission, and arm them from {market.purse:,} gold."
                + (so_far and f" Your party: {so_far}."),
            ),
            Entry(
                "d",
                f"Enemy: {draft.level}",
                lambda: draft.set_level(next_option(list(LEVELS.values()), draft.level)),
                about=LEVEL_DESCRIPTIONS[draft.level],
            ),
            Entry(
                "f",
                "Choose another mission",
                lambda: _MissionPicker(draft),
                about="Any mission can be played alone, your own too.",
            ),
            Entry(
                "g",
                "Hall of Fame",
                lambda: open_hall(self.app, lambda: self),
                about="Finished campaigns, with their stars.",
            ),
        ]

    def body(self) -> Widget:
        party = [(Role.SIDE_A(member.name), f": {gear_text(member)}") for member in self._suggested]
        card = mission_card(
            self._draft.catalogue,
            self._draft.market.scenario,
            Paragraphs(Role.MUTED("The suggested party"), *party),
        )
        about = GridOrPlain(Panel(Fill(self.selected().about)))
        return Row(Column(Panel(self.menu()), about), card, widths=(_MENU_WIDTH,))

    def _again(self) -> Screen:
        assert self.back is not None
        return SkirmishMenu(self.app, self.back)


class _MissionPicker(PagedMenu):
    harmless = True
    title = "Choose a Mission"
    help = help.MISSIONS

    def __init__(self, draft: SingleBattleDraft) -> None:
        self._draft, self._scenarios = draft, list(draft.catalogue.scenarios.values())
        super().__init__(draft.app, draft.home, len(self._scenarios))
        place = self._scenarios.index(draft.market.scenario)
        self.page, self.cursor = divmod(place, self.page_size)

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        shown = self._scenarios[start : start + count]
        return [Entry("", scenario.name, partial(self._choose, scenario)) for scenario in shown]

    def body(self) -> Widget:
        place = self.page * self.page_size + min(self.cursor, len(self.entries()) - 1)
        scenario = self._scenarios[place]
        card = mission_card(self._draft.catalogue, scenario, scenario.advice)
        return Row(super().body(), GridOrPlain(card), widths=(_MENU_WIDTH,))

    def _choose(self, scenario: Scenario) -> Screen:
        self._draft.set_scenario(scenario)
        return self._draft.home()
