"""A campaign's company: its members in order, and those who could be hired."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text, join_with_and
from dnd_arena.modes.skirmish.rules.campaign import LEVEL_XP, for_hire, hire, refitted
from dnd_arena.modes.skirmish.rules.catalogue import Character
from dnd_arena.modes.skirmish.screens import help
from dnd_arena.modes.skirmish.screens.party_draft import CampaignDraft
from dnd_arena.modes.skirmish.screens.recruiting import SCORE_LABELS, character_card, score_cells
from dnd_arena.modes.skirmish.screens.stats import gear_text, stats_table
from dnd_arena.ui.menus import LETTERS, Entry, MenuScreen, PagedMenu
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, Fill, Panel, Widget


class Company(MenuScreen):
    title = "The Company"
    help = help.COMPANY

    def __init__(self, draft: CampaignDraft, back: ScreenFactory) -> None:
        super().__init__(draft.app, back)
        self._draft = draft

    def entries(self) -> Sequence[Entry]:
        return [
            Entry(
                LETTERS[place],
                member.fighter.name,
                partial(self._move_to_top, place),
                (
                    str(place + 1) if place < self._draft.market.party_size else "-",
                    str(member.level),
                    f"{member.xp % LEVEL_XP}/{LEVEL_XP}",
                    gear_text(member.fighter),
                ),
            )
            for place, member in enumerate(self._draft.campaign.members)
        ]

    def body(self) -> Widget:
        fallen = join_with_and(self._draft.campaign.fallen)
        table = stats_table([(Role.SIDE_A(member.name), member) for member in self._draft.party])
        return Column(
            Panel(self.menu(("Name", "Start", "Level", "XP", "Gear"), "<>>><")),
            Panel(Fill(table), note=fallen and f"Fallen: {fallen}"),
        )

    def status(self) -> Text:
        return "Choose a member to give them starting square 1."

    def _move_to_top(self, place: int) -> None:
        party = self._draft.party
        self._draft.save((party[place], *party[:place], *party[place + 1 :]))
        self.cursor = 0


class Hiring(PagedMenu):
    title = "Hire"
    help = help.HIRING
    header = ("Name", "Role", "Fee", *SCORE_LABELS)
    align = "<<>>>>>>>>"
    page_size = 6

    def __init__(self, draft: CampaignDraft, back: ScreenFactory) -> None:
        self._draft, self._done = draft, back
        self._characters = for_hire(draft.catalogue, draft.campaign)
        super().__init__(draft.app, back, len(self._characters))

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        market = self._draft.market
        return [
            Entry(
                "",
                character.name,
                partial(self._hire, character),
                (character.role, Role.GOLD(f"{character.fee:,}"), *score_cells(market, character)),
                character_card(market, character),
            )
            for character in self._characters[start : start + count]
        ]

    def status(self) -> Text:
        gold = Role.GOLD(f"{self._draft.campaign.gold:,} gold")
        return (gold, f"  A newcomer joins at level {self._draft.market.scenario.level}.")

    def _hire(self, character: Character) -> Screen:
        catalogue = self._draft.catalogue
        campaign = hire(catalogue, self._draft.campaign, character.name)
        news = "but cannot yet afford any gear"
        with suppress(InputError):
            market, last = campaign.market(catalogue), len(campaign.members) - 1
            party = market.outfit(campaign.party, last, market.usual_gear(character.name))
            campaign = refitted(catalogue, campaign, party)
            news = f"and buys {gear_text(party[last])}"
        self._draft.update(campaign)
        return self._done().saying(Role.GOOD(f"{character.name} joins, {news}."))
