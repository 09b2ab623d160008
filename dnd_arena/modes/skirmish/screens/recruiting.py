"""The screens that choose who fights: recruiting a party, hiring, and the company's order."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import astuple

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text, join_with_and, plural
from dnd_arena.modes.skirmish.rules.campaign import LEVEL_XP, for_hire, hire, refitted
from dnd_arena.modes.skirmish.rules.catalogue import Character
from dnd_arena.modes.skirmish.rules.party import Market, Party, carrying, dismiss, is_recruited
from dnd_arena.modes.skirmish.screens import help
from dnd_arena.modes.skirmish.screens.party_draft import CampaignDraft, PartyDraft
from dnd_arena.modes.skirmish.screens.shop import Shop
from dnd_arena.modes.skirmish.screens.stats import gear_text, stats_table
from dnd_arena.ui.menus import LETTERS, Entry, MenuScreen, PagedMenu
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, Fill, GridOrPlain, Panel, Widget

SCORE_LABELS = ("Str", "Dex", "Con", "Int", "Wis", "Luck", "HP")


def score_cells(market: Market, character: Character) -> list[str]:
    """Return a character's scores as text, in the order of SCORE_LABELS."""
    return list(map(str, astuple(character.stats_at(market.scenario.level))))


def character_card(market: Market, character: Character) -> Widget:
    bare = character.unequipped(market.scenario.level)
    usual = carrying(bare, market.usual_gear(character.name))
    return Panel(
        character.blurb,
        GridOrPlain(""),
        stats_table([("No gear", bare), ("Usual gear", usual)]),
        Fill(Role.MUTED(f"Usual gear: {gear_text(usual)} ({market.gear_cost(usual):,} gold)")),
        title=f"{character.name} the {character.role}",
    )


class Recruiting(PagedMenu):
    title = "Recruit a Party"
    help = help.RECRUITING
    page_size = 6

    def __init__(self, draft: PartyDraft, back: ScreenFactory) -> None:
        self._draft, self._characters = draft, list(draft.catalogue.characters.values())
        super().__init__(draft.app, back, len(self._characters))
        self._select_next_if_full()

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        return [
            Entry("", character.name, partial(self._toggle, character.name), self._cells(character))
            for character in self._characters[start : start + count]
        ]

    def extra_entries(self) -> Sequence[Entry]:
        missing = self._draft.market.party_size - len(self._draft.party)
        return [
            Entry(
                "n",
                "Next: buy weapons and armor",
                lambda: Shop(self._draft, lambda: self),
                refusal=f"recruit {plural(missing, 'more character')} first" if missing else "",
            ),
            Entry("s", "Start from the suggested party", self._suggest),
        ]

    def body(self) -> Widget:
        market, shown = self._draft.market, self.on_page(self._characters)
        menu = self.menu(("Name", "Role", *SCORE_LABELS, ""), "<<>>>>>>><")
        details: Widget
        if self.app.plain:
            details = Column(*(character_card(market, character) for character in shown))
        elif self.cursor < len(shown):
            details = character_card(market, shown[self.cursor])
        else:
            details = self._party_panel()
        return Column(Panel(menu, note=self.page_note()), details)

    def status(self) -> Text:
        party, market = self._draft.party, self._draft.market
        names = join_with_and([member.name for member in party]) or f"choose {market.party_size}"
        gold = Role.GOLD(f"{market.gold_left(party):,} gold")
        return (f"Party ({len(party)} of {market.party_size}): ", Role.STRONG(names), "  ", gold)

    def _cells(self, character: Character) -> Sequence[Text]:
        # In plain mode the status line says who has joined, so the list need not be repeated.
        joined = is_recruited(self._draft.party, character.name) and not self.app.plain
        mark = Role.SIDE_A("■ in the party") if joined else ""
        return character.role, *score_cells(self._draft.market, character), mark

    def _party_panel(self) -> Widget:
        rows = [(Role.SIDE_A(member.name), member) for member in self._draft.party]
        table = stats_table(rows) if rows else Role.MUTED("Nobody yet.")
        return Panel(Fill(table), title="Your party")

    def _toggle(self, name: str) -> Next:
        party = self._draft.party
        if is_recruited(party, name):
            self._save(dismiss(party, name))
            return self.saying(f"{name} leaves the party.")
        self._save(self._draft.market.recruit(party, name))
        return None

    def _suggest(self) -> None:
        self._save(self._draft.market.suggested_party())

    def _save(self, party: Party) -> None:
        self._draft.save(party)
        self.reload_page()
        self._select_next_if_full()

    def _select_next_if_full(self) -> None:
        if len(self._draft.party) == self._draft.market.party_size:
            self.cursor = len(self.on_page(self._characters))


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
        """Hires the character, with their usual gear if the purse allows, and saves."""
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
