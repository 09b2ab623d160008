"""What the skirmish saves besides its battles, and how an unsaved campaign loses its rank."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.modes.skirmish.rules.campaign import Campaign
from dnd_arena.modes.skirmish.rules.catalogue import Scenario
from dnd_arena.modes.skirmish.rules.state import DEFAULT_LEVEL, Level
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.stakes import Stake
from dnd_arena.storage.store import Store


class SavedParty(Struct, frozen=True):
    """Stores a party by names alone, so that it follows changes to stats and prices."""

    level: Level = DEFAULT_LEVEL
    gear: dict[str, list[str]] = {}
    scenario: str = ""


class SavedCampaign(Struct, frozen=True):
    campaign: Campaign
    battle: int | None = None  # the id of its mission's match, while that is unfinished


class MissionReport(Struct, frozen=True):
    """Holds a campaign's mission, and the campaign before and after it."""

    mission: Scenario
    before: Campaign
    after: Campaign | None = None  # None until it is settled


class BattleContext(Struct, frozen=True, omit_defaults=True):
    """Is saved beside a battle. Its JSON also reads as `Players`, and the reverse."""

    bots: tuple[str | None, str | None]
    report: MissionReport | None = None


PARTY = StorageKey("skirmish", SavedParty)
CAMPAIGN = StorageKey("skirmish campaign", SavedCampaign)
FINISHED_CAMPAIGNS = StorageKey("skirmish campaigns", Campaign)  # among the creations


def unsaved_campaigns(store: Store) -> Iterator[Stake]:
    """Yield a Stake for each ranked campaign with changes that are not yet on disk."""
    current = store.notes.get(CAMPAIGN)
    for table, key, _, row in store.unsaved_changes:
        if row is None:
            continue
        campaign = None
        if current and (table, *key) in (("notes", CAMPAIGN.name), ("matches", current.battle)):
            campaign = current.campaign
        elif (table, key[0]) == ("creations", FINISHED_CAMPAIGNS.name):
            campaign = msgspec.json.decode(row[-1], type=Campaign)
        if campaign and not campaign.unranked:
            yield Stake("campaign", _number_of(campaign))


def unrank_campaign(store: Store, number: int) -> None:
    """Marks a campaign, under way or finished, as played unsaved, so that it is not ranked."""

    def is_it(campaign: Campaign) -> bool:
        return not campaign.unranked and _number_of(campaign) == number

    if (saved := store.notes.get(CAMPAIGN)) and is_it(saved.campaign):
        unranked = replace(saved.campaign, unranked="unsaved")
        store.notes.put(CAMPAIGN, replace(saved, campaign=unranked))
    for name, campaign in store.creations.all(FINISHED_CAMPAIGNS).items():
        if is_it(campaign):
            store.creations.put(FINISHED_CAMPAIGNS, name, replace(campaign, unranked="unsaved"))


def _number_of(campaign: Campaign) -> int:
    return Seed.of(campaign.seed).number
