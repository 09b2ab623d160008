"""The campaign's screens between battles: its start, each briefing, and the choice after a loss."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.core.typeset import joined
from dnd_arena.modes.skirmish.rules import campaign as campaigns
from dnd_arena.modes.skirmish.rules.campaign import DIFFICULTIES, Campaign, Difficulty
from dnd_arena.modes.skirmish.rules.catalogue import CampaignEntry
from dnd_arena.modes.skirmish.saved import CAMPAIGN, SavedCampaign
from dnd_arena.modes.skirmish.screens import help
from dnd_arena.modes.skirmish.screens.campaign_save import (
    catalogue_of,
    progress_text,
    save_campaign,
    why_unranked,
)
from dnd_arena.modes.skirmish.screens.hall_of_fame import CampaignRecord
from dnd_arena.modes.skirmish.screens.party_draft import CampaignDraft
from dnd_arena.modes.skirmish.screens.recruiting import Company, Hiring, Recruiting
from dnd_arena.modes.skirmish.screens.shop import Shop
from dnd_arena.modes.skirmish.screens.stats import enemy_table, mission_card
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm, Notice
from dnd_arena.ui.match.opening import open_session
from dnd_arena.ui.menus import Entry, MenuScreen, Picker, SimpleMenu
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.unranked import not_ranked
from dnd_arena.ui.widgets import Centre, Column, Page, Panel, Row, Scroll, Widget

LEVEL_DESCRIPTIONS = {
    "random": "They stumble about, and seldom attack.",
    "easy": "They attack whoever is near, and often wander.",
    "normal": "Each of them makes its most harmful attack.",
    "hard": "They plan the whole turn, and gang up on one target.",
}


def open_campaign(app: App, home: ScreenFactory) -> Screen:
    """Open the screen for where the saved campaign stands, or the one that starts one."""
    saved = app.store.notes.get(CAMPAIGN)
    if saved is None:
        return _choose_campaign(app, home)
    if saved.battle is not None:
        with suppress(InputError):  # if its match was lost to damage, the mission starts again
            return open_session(app, app.store.matches.load(saved.battle), home)
        saved = SavedCampaign(save_campaign(app, saved, saved.campaign))
    if saved.campaign.stage == "beaten":
        return _retry_or_end_menu(app, home, saved.campaign)
    try:
        return Briefing(CampaignDraft(app, home, saved.campaign))
    except InputError as error:
        entries = [_end_campaign_entry("a", app, home, saved.campaign)]
        return SimpleMenu(app, "Campaign", entries, home, sentence(str(error)), help.NEW_CAMPAIGN)


def _choose_campaign(app: App, home: ScreenFactory) -> Screen:
    offered = list(catalogue_of(app).campaigns.values())
    if len(offered) == 1:
        return _choose_difficulty(app, home, offered[0])
    entries = [
        Entry("", entry.name, partial(_choose_difficulty, app, home, entry)) for entry in offered
    ]
    return Picker(app, "Choose a Campaign", entries, home, help.NEW_CAMPAIGN)


def _choose_difficulty(app: App, home: ScreenFactory, entry: CampaignEntry) -> Screen:
    def start(difficulty: Difficulty) -> Screen:
        catalogue = catalogue_of(app)
        campaign = campaigns.begin(catalogue, entry.name, difficulty, app.new_seed())
        campaign = replace(campaign, unranked=why_unranked(app))
        party = campaign.market(catalogue).suggested_party()
        save_campaign(app, None, campaigns.refitted(catalogue, campaign, party))
        return open_campaign(app, home)

    entries = [
        Entry(key, level.title(), partial(start, level), [Role.MUTED(LEVEL_DESCRIPTIONS[level])])
        for key, level in zip("abc", DIFFICULTIES, strict=True)
    ]
    terms = "The fallen stay dead. A lost mission can be retried, against an easier enemy."
    blurb = [entry.blurb, ""] if entry.blurb else []
    rank = [not_ranked(reason)] if (reason := why_unranked(app)) else []
    about = Column(*blurb, terms, *rank, "", "How good is the enemy?")
    menu = SimpleMenu(app, entry.name, entries, home, about, help.NEW_CAMPAIGN)
    menu.cursor = DIFFICULTIES.index("normal")
    return menu


def _retry_or_end_menu(app: App, home: ScreenFactory, campaign: Campaign) -> Screen:
    def retry() -> Screen:
        save_campaign(app, SavedCampaign(campaign), campaigns.retried(campaign))
        return open_campaign(app, home)

    entries = [
        Entry("a", f"Try the mission again, on {campaign.easier}", retry),
        _end_campaign_entry("b", app, home, campaign),
    ]
    lasting = (
        f"The enemy stays {campaign.easier} from then on, and the Hall of Fame counts retries."
    )
    about = f"{campaign.missions[len(campaign.ratings)]} is lost. A retry restores the company "
    about += f"as it set out, with new dice. {lasting}"
    return SimpleMenu(
        app, f"{progress_text(campaign)}: Lost", entries, home, about, help.NEW_CAMPAIGN
    )


def _end_campaign_entry(key: str, app: App, home: ScreenFactory, campaign: Campaign) -> Entry:
    def end() -> Screen:
        ended = save_campaign(app, SavedCampaign(campaign), replace(campaign, stage="lost"))
        return CampaignRecord(app, ended, home)

    question = "The campaign goes to the Hall of Fame as it stands, and cannot go on. End it?"
    stay = partial(open_campaign, app, home)
    return Entry(
        key, "End the campaign", lambda: Confirm(app, "End the Campaign", question, end, stay)
    )


class Briefing(MenuScreen):
    """Shows the next mission's story and map, and all that can be done before it."""

    help = help.BRIEFING

    def __init__(self, draft: CampaignDraft) -> None:
        super().__init__(draft.app, draft.home)
        self._draft, self._mission = draft, draft.market.scenario
        self.scroll = self._scroll = Scroll()
        self.title = f"{draft.campaign.name}: {progress_text(draft.campaign)}"

    def entries(self) -> Sequence[Entry]:
        draft, campaign = self._draft, self._draft.campaign
        unused = not campaign.unranked and self.app.mode("skirmish").has_user_content
        nobody = "" if draft.party else "choose the party first"
        return [
            Entry("a", "To battle", self._to_battle),
            Entry("b", "Buy and sell gear", lambda: Shop(draft, lambda: self), refusal=nobody),
            self._recruiting_entry(),
            Entry("d", "The company", lambda: Company(draft, lambda: self), refusal=nobody),
            Entry("e", "The enemy", lambda: _EnemyStats(draft, lambda: self)),
            Entry("f", "Missions so far", lambda: CampaignRecord(self.app, campaign, lambda: self)),
            _end_campaign_entry("g", self.app, draft.home, campaign),
            *([Entry("h", "Use your own content", self._ask_to_use_content)] if unused else []),
        ]

    def body(self) -> Widget:
        mission = self._mission
        terms = Role.MUTED(f"For a star, {campaigns.par_text(mission)}.")
        card = mission_card(self._draft.catalogue, mission, terms, mission.advice)
        return Row(
            Column(Panel(Page([mission.story], self._scroll)), Panel(self.menu())),
            card,
            widths=(None, 37),
        )

    def status(self) -> Text:
        campaign = self._draft.campaign
        members = [(Role.SIDE_A(m.fighter.name), f" L{m.level}") for m in campaign.members]
        return (Role.GOLD(f"{campaign.gold:,} gold"), "  ", joined(members, ", "))

    def _ask_to_use_content(self) -> Screen:
        app, campaign = self.app, self._draft.campaign

        def use() -> Screen:
            save_campaign(app, SavedCampaign(campaign), replace(campaign, unranked="content"))
            return open_campaign(app, self._draft.home)

        question = (
            "This campaign is ranked, so it is played without your own content. With that, it "
            "will never be ranked again. Use it?"
        )
        return Confirm(app, "Your Own Content", question, use, lambda: self)

    def _free_places(self) -> int:
        draft = self._draft
        room = draft.market.party_size - len(draft.party)
        return max(min(room, len(campaigns.for_hire(draft.catalogue, draft.campaign))), 0)

    def _recruiting_entry(self) -> Entry:
        draft, free = self._draft, self._free_places()
        if not draft.campaign.ratings:
            return Entry("c", "Choose the party", lambda: Recruiting(draft, lambda: self))
        label = ("Hire", Role.GOOD(f" (room for {free})") if free else "")
        full = len(draft.party) >= draft.market.party_size
        refusal = "this mission has no room for more" if full else "nobody is left to hire"
        hiring = partial(Hiring, draft, lambda: self)
        return Entry("c", label, hiring, refusal="" if free else refusal)

    def _to_battle(self) -> Screen:
        draft = self._draft
        if not (draft.campaign.ratings and self._free_places()):
            return draft.start_battle()
        question = "There is room to hire someone. Go to battle short-handed?"
        return Confirm(self.app, "To Battle", question, draft.start_battle, lambda: self, False)


class _EnemyStats(Notice):
    help = help.ENEMIES

    def __init__(self, draft: CampaignDraft, back: ScreenFactory) -> None:
        self._table = enemy_table(draft.catalogue, draft.market.scenario)
        super().__init__(draft.app, f"{draft.market.scenario.name}: The Enemy", self._table, back)

    def body(self) -> Widget:
        return Centre(Panel(self._table), width=78)
