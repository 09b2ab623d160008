"""The party being made for a single battle or a campaign. Each change is saved at once."""

from abc import ABC, abstractmethod
from contextlib import suppress

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose
from dnd_arena.core.match import Match
from dnd_arena.modes.skirmish.rules.campaign import Campaign, refitted
from dnd_arena.modes.skirmish.rules.catalogue import TUNIC, Scenario
from dnd_arena.modes.skirmish.rules.layout import lay_out
from dnd_arena.modes.skirmish.rules.party import Market, Party
from dnd_arena.modes.skirmish.rules.ruleset import RULES
from dnd_arena.modes.skirmish.rules.state import Level
from dnd_arena.modes.skirmish.saved import PARTY, SavedCampaign, SavedParty
from dnd_arena.modes.skirmish.screens.campaign_save import (
    add_mission,
    catalogue_for,
    catalogue_of,
    save_campaign,
)
from dnd_arena.ui.app import App
from dnd_arena.ui.match.opening import open_session, start_session
from dnd_arena.ui.screen import Screen, ScreenFactory


class PartyDraft(ABC):
    """Holds the party that recruiting and the shop change. Its battle returns to `home`."""

    market: Market
    party: Party

    def __init__(self, app: App, home: ScreenFactory) -> None:
        self.app, self.home, self.catalogue = app, home, catalogue_of(app)

    @abstractmethod
    def save(self, party: Party) -> None: ...

    @abstractmethod
    def start_battle(self) -> Screen: ...


class SingleBattleDraft(PartyDraft):
    """Holds the party, the mission and the enemy's level for a battle played alone."""

    def __init__(self, app: App, home: ScreenFactory) -> None:
        super().__init__(app, home)
        self._load(app.store.notes.get(PARTY) or SavedParty())

    @property
    def level(self) -> Level:
        return self._saved.level

    def save(self, party: Party) -> None:
        gear = {member.name: [i.name for i in member.gear if i != TUNIC] for member in party}
        self._store(gear=gear)
        self.party = party

    def set_level(self, level: Level) -> None:
        self._store(level=level)

    def set_scenario(self, scenario: Scenario) -> None:
        self._store(scenario=scenario.name)
        self._load(self._saved)

    def start_battle(self, party: Party | None = None) -> Screen:
        party = party or self.party
        self.market.check_ready(party)
        setup = lay_out(self.catalogue, self.market.scenario, party, (None, self.level))
        match = Match(RULES, setup, self.app.seed_for(RULES.name))
        return start_session(self.app, match, setup.bots, self.home)

    def _store(self, **changes: object) -> None:
        self._saved: SavedParty = replace(self._saved, **changes)
        self.app.store.notes.put(PARTY, self._saved)

    def _load(self, saved: SavedParty) -> None:
        """Restores the saved party, leaving out members or gear that are no longer allowed."""
        scenario = self.catalogue.scenarios.get(saved.scenario, self.catalogue.first_scenario)
        market = Market(self.catalogue, scenario)
        party: Party = ()
        for name, gear in saved.gear.items():
            with suppress(InputError):  # whatever is still on offer and affordable stays
                party = market.recruit(party, name)
                items = [choose("item", item, market.stock) for item in gear]
                party = market.outfit(party, len(party) - 1, items)
        self._saved, self.market, self.party = saved, market, party


class CampaignDraft(PartyDraft):
    """Holds a campaign's company before its next mission."""

    def __init__(self, app: App, home: ScreenFactory, campaign: Campaign) -> None:
        super().__init__(app, home)
        self._load(campaign)

    def save(self, party: Party) -> None:
        self.update(refitted(self.catalogue, self.campaign, party))

    def update(self, campaign: Campaign) -> None:
        self._load(save_campaign(self.app, SavedCampaign(self.campaign), campaign))

    def start_battle(self) -> Screen:
        return open_session(self.app, add_mission(self.app, self.campaign), self.home)

    def _load(self, campaign: Campaign) -> None:
        self.campaign: Campaign = campaign
        self.catalogue = catalogue_for(self.app, campaign)
        self.market, self.party = campaign.market(self.catalogue), campaign.party
