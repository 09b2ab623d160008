"""Finding the ranked campaigns that have moved on unsaved, and taking their ranks away."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.modes.skirmish.rules.campaign import Campaign
from dnd_arena.modes.skirmish.saved import CAMPAIGN, FINISHED_CAMPAIGNS
from dnd_arena.storage.stakes import Stake
from dnd_arena.storage.store import Store


def unsaved_campaigns(store: Store) -> Iterator[Stake]:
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
