"""A whole campaign played with no retries, for `simulate --campaign` and the balance."""

from collections.abc import Callable
from contextlib import suppress

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.mode import MatchSummary
from dnd_arena.modes.skirmish.rules import campaign as campaigns
from dnd_arena.modes.skirmish.rules.campaign import Campaign, Difficulty
from dnd_arena.modes.skirmish.rules.catalogue import Catalogue


def prepared(catalogue: Catalogue, campaign: Campaign) -> Campaign:
    """Fills the company, the mission's suggested members first, and buys the suggested gear."""

    def equipped(campaign: Campaign) -> Campaign:
        party = campaign.market(catalogue).with_suggested_gear(campaign.party)
        return campaigns.refitted(catalogue, campaign, party)

    market = campaign.market(catalogue)
    if not campaign.members:
        return campaigns.refitted(catalogue, campaign, market.suggested_party())
    for name in (*market.suggested_names(), *catalogue.characters):
        with suppress(InputError):
            campaign = equipped(campaigns.hire(catalogue, campaign, name))
    return equipped(campaign)


def play_campaign(
    catalogue: Catalogue,
    name: str,
    enemy: Difficulty,
    seed: Seed,
    play_out: Callable[[AnyMatch], AnyMatch],
) -> tuple[Campaign, int]:
    """The campaign as it stands after its last battle, and the turns that all of them took."""
    campaign, turns = campaigns.begin(catalogue, name, enemy, seed), 0
    while campaign.stage == "preparing":
        campaign = prepared(catalogue, campaign)
        match = play_out(campaigns.start_mission(catalogue, campaign))
        campaign = campaigns.after_mission(catalogue, campaign, campaign.mission(catalogue), match)
        turns += campaign.ratings[-1].turns if campaign.stage != "beaten" else match.state.turn
    return campaign, turns


def campaign_summary(campaign: Campaign, turns: int) -> tuple[int, MatchSummary]:
    """The winner's seat and the summary, as the lab counts those of a match."""
    won, count = campaign.stage == "won", len(campaign.ratings)
    figures = {"missions_won": count, "stars": campaign.stars}
    ending = None if won else campaign.missions[count]
    return int(not won), MatchSummary(turns, 0, figures=figures, ending=ending)
