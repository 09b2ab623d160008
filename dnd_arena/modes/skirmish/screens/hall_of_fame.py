"""Finished campaigns: their ranking, and the record of one."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.tables import table
from dnd_arena.core.text import Role, Text, join_with_and, plural
from dnd_arena.modes.skirmish.rules.campaign import MOST_STARS, Campaign
from dnd_arena.modes.skirmish.screens import help
from dnd_arena.modes.skirmish.screens.campaign_save import catalogue_for, finished_campaigns
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import AnyKeyScreen
from dnd_arena.ui.halls import Hall, HallOfFame, HallRow
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.unranked import not_ranked
from dnd_arena.ui.widgets import (
    BySize,
    Centre,
    GridOrPlain,
    Page,
    Panel,
    Paragraphs,
    Scroll,
    Widget,
)

_WIDTH = 76


def stars_text(stars: int) -> Text:
    return (Role.GOLD("*" * stars), Role.FRAME("·" * (MOST_STARS - stars)))


def _company_text(campaign: Campaign) -> str:
    return join_with_and([f"{member.fighter.name} L{member.level}" for member in campaign.members])


def _total_stars(campaign: Campaign) -> str:
    return f"{campaign.stars} of {MOST_STARS * len(campaign.missions)}"


class CampaignRecord(AnyKeyScreen):
    """Shows each mission's rating. For a campaign that is over, this is its ending."""

    help = help.HALL_OF_FAME

    def __init__(self, app: App, campaign: Campaign, then: ScreenFactory) -> None:
        super().__init__(app, then, guarded=campaign.is_over)
        self._campaign = campaign
        self.scroll = self._scroll = Scroll()
        word = {"won": "Victory", "lost": "The End"}.get(campaign.stage, "So Far")
        self.title = f"{campaign.name}: {word}"
        self._standing = self._standing_text()

    def body(self) -> Widget:
        campaign = self._campaign
        rows: list[Sequence[Text]] = [
            (r.mission, stars_text(r.stars), str(r.turns), Role.BAD(join_with_and(r.fallen)))
            for r in campaign.ratings
        ]
        rows += [(Role.MUTED(name),) for name in campaign.missions[len(rows) :]]
        retries = plural(campaign.retries, "retry", "retries")
        summary = f"{_total_stars(campaign)} stars, on {campaign.difficulty}, with {retries}."
        lines: list[Text] = [self._ending(), ""] if self._ending() else []
        lines += [*table(rows, ("Mission", "Stars", "Turns", "Fallen"), "<<><", _WIDTH - 8), ""]
        lines += [Role.STRONG(summary), f"The company: {_company_text(campaign)}.", self._standing]
        role = Role.GOLD if campaign.stage == "won" else Role.FRAME
        whole = Centre(Panel(Paragraphs(*lines), role=role, padding=2), width=_WIDTH)
        scrolling = Panel(Page(lines, self._scroll), role=role, note="PageDown for more")
        fitting = BySize(lambda width, rows: whole if whole.height(width) <= rows else scrolling)
        return GridOrPlain(fitting, whole)

    def _ending(self) -> Text:
        campaign = self._campaign
        if campaign.stage == "lost":
            return f"The company's road ends at {campaign.missions[len(campaign.ratings)]}."
        entry = catalogue_for(self.app, campaign).campaigns.get(campaign.name)
        return Role.TITLE(entry.ending) if entry and entry.ending and campaign.is_over else ""

    def _standing_text(self) -> Text:
        if reason := self._campaign.unranked:
            return not_ranked(reason)
        if self._campaign not in (ranking := finished_campaigns(self.app)):
            return ""
        return Role.GOLD(f"Number {ranking.index(self._campaign) + 1} in the Hall of Fame.")


def open_hall(app: App, back: ScreenFactory) -> Screen:
    hall = Hall(
        mode="skirmish",
        title="Hall of Fame: Campaigns",
        header=("Campaign", "Rank", "Missions", "Enemy", "Stars", "Retries", "Fallen"),
        align="<>><>>>",
        when_empty="No campaign has ended yet.",
        help=help.HALL_OF_FAME,
        games=finished_campaigns(app),
        row=partial(_row, app),
    )
    return HallOfFame(app, back, hall)


def _row(app: App, campaign: Campaign) -> HallRow:
    missions = f"{len(campaign.ratings)} of {len(campaign.missions)}"
    cells = (
        Role.GOLD(missions) if campaign.stage == "won" else missions,
        campaign.difficulty,
        *map(str, (campaign.stars, campaign.retries, len(campaign.fallen))),
    )
    record = partial(CampaignRecord, app, campaign)
    return HallRow(campaign.name, campaign.unranked, cells, [_company_text(campaign)], record)
