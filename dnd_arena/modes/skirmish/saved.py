"""What the skirmish saves besides its battles."""

from msgspec import Struct

from dnd_arena.modes.skirmish.rules.campaign import Campaign
from dnd_arena.modes.skirmish.rules.catalogue import Scenario
from dnd_arena.modes.skirmish.rules.state import DEFAULT_LEVEL, Level
from dnd_arena.storage.notes import StorageKey


class SavedParty(Struct, frozen=True):
    """By name, so that a party follows any change to the stats or the prices."""

    level: Level = DEFAULT_LEVEL
    gear: dict[str, list[str]] = {}
    scenario: str = ""


class SavedCampaign(Struct, frozen=True):
    campaign: Campaign
    battle: int | None = None  # the id of its mission's match, while that is unfinished


class MissionReport(Struct, frozen=True):
    """A campaign's mission, and the campaign on either side of it."""

    mission: Scenario
    before: Campaign
    after: Campaign | None = None  # None until it is settled


class BattleContext(Struct, frozen=True, omit_defaults=True):
    """Saved beside a battle. It also reads as `Players`, and the reverse."""

    bots: tuple[str | None, str | None]
    report: MissionReport | None = None


PARTY = StorageKey("skirmish", SavedParty)
CAMPAIGN = StorageKey("skirmish campaign", SavedCampaign)
FINISHED_CAMPAIGNS = StorageKey("skirmish campaigns", Campaign)  # among the creations
