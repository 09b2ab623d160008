"""Every write of the campaign in progress. Each is refused if another game got there first."""

from msgspec.structs import replace

from dnd_arena.modes.skirmish.mode import MODE
from dnd_arena.modes.skirmish.rules.campaign import Campaign, after_mission, start_mission
from dnd_arena.modes.skirmish.rules.catalogue import Catalogue
from dnd_arena.modes.skirmish.rules.ruleset import RULES
from dnd_arena.modes.skirmish.saved import (
    CAMPAIGN,
    FINISHED_CAMPAIGNS,
    BattleContext,
    MissionReport,
    SavedCampaign,
)
from dnd_arena.storage.database import StaleError
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved import note_progress
from dnd_arena.ui.app import App


def catalogue_of(app: App) -> Catalogue:
    """Return the game's content together with the user's."""
    catalogue: Catalogue = app.mode(RULES.name).content
    return catalogue


def catalogue_for(app: App, campaign: Campaign) -> Catalogue:
    """Return the content for a campaign. A ranked one gets only the game's own."""
    catalogue: Catalogue = catalogue_of(app) if campaign.unranked else MODE.content
    return catalogue


def why_unranked(app: App) -> str:
    """Return why a campaign begun now would not be ranked, or "" if it would."""
    return "seeded" if app.seed else "content" if app.mode(RULES.name).has_user_content else ""


def progress_text(campaign: Campaign) -> str:
    return f"Mission {len(campaign.ratings) + 1} of {len(campaign.missions)}"


def save_campaign(
    app: App, before: SavedCampaign | None, campaign: Campaign, battle: int | None = None
) -> Campaign:
    """Save the campaign in place of `before`. One that is over goes to the Hall of Fame."""
    store = app.store

    def write() -> Campaign:
        stored = store.notes.get(CAMPAIGN)
        if _ignoring_rank(stored) != _ignoring_rank(before):
            raise StaleError
        lost_rank = stored.campaign.unranked if stored else ""  # perhaps since `before` was read
        saved = replace(campaign, unranked=campaign.unranked or lost_rank)
        if saved.is_over:
            store.notes.drop(CAMPAIGN)
            store.creations.put(FINISHED_CAMPAIGNS, _free_name(app, saved), saved)
        else:
            store.notes.put(CAMPAIGN, SavedCampaign(saved, battle))
        note_progress(store, RULES.name, None if saved.is_over else progress_text(saved))
        return saved

    return store.transaction(write)


def add_mission(app: App, campaign: Campaign) -> SavedMatch:
    """Start the next mission, in one transaction with the campaign that points at it."""
    catalogue = catalogue_for(app, campaign)
    match = start_mission(catalogue, campaign)
    context = BattleContext(match.setup.bots, MissionReport(campaign.mission(catalogue), campaign))

    def write() -> SavedMatch:
        saved = app.store.matches.add(match, context)
        save_campaign(app, SavedCampaign(campaign), campaign, saved.id)
        return saved

    return app.store.transaction(write)


def settle(app: App, saved: SavedMatch) -> BattleContext:
    """Apply a finished battle to the campaign, if it was the campaign's current mission."""
    context, current = saved.context(BattleContext), app.store.notes.get(CAMPAIGN)
    if context.report is None or current is None or current.battle != saved.id:
        return context
    catalogue = catalogue_for(app, current.campaign)
    after = after_mission(catalogue, current.campaign, context.report.mission, saved.match)
    return replace(
        context, report=replace(context.report, after=save_campaign(app, current, after))
    )


def finished_campaigns(app: App) -> list[Campaign]:
    """List the campaigns that have ended: the best first, and of equals the earliest."""
    oldest_first = reversed(app.store.creations.all(FINISHED_CAMPAIGNS).values())
    return sorted(oldest_first, key=lambda campaign: campaign.ranking_key, reverse=True)


def _ignoring_rank(saved: SavedCampaign | None) -> SavedCampaign | None:
    return saved and replace(saved, campaign=replace(saved.campaign, unranked=""))


def _free_name(app: App, campaign: Campaign) -> str:
    # Under --seed, two campaigns can have one seed.
    return f"{len(app.store.creations.all(FINISHED_CAMPAIGNS)) + 1}/{campaign.seed}"
