"""The screen at the end of a battle: who did what, and what it means for a campaign."""

from collections.abc import Sequence

from msgspec.structs import replace

from dnd_arena.core.match import Match
from dnd_arena.core.text import Role, Text, join_with_and, plural
from dnd_arena.modes.skirmish.mode import MODE, summary
from dnd_arena.modes.skirmish.rules.campaign import par_text, tally
from dnd_arena.modes.skirmish.rules.state import LONGEST_BATTLE, State
from dnd_arena.modes.skirmish.saved import BattleContext, MissionReport
from dnd_arena.modes.skirmish.screens import help
from dnd_arena.modes.skirmish.screens.campaign import open_campaign
from dnd_arena.modes.skirmish.screens.hall_of_fame import CampaignRecord, stars_text
from dnd_arena.ui.match.opening import start_session
from dnd_arena.ui.match.playback import ResultScreen
from dnd_arena.ui.match.session import LocalSession
from dnd_arena.ui.match.session_screen import SessionScreen
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.widgets import Column, Content, GridOrPlain, Panel, Table, Widget

_MOST_LISTED = 8


class BattleResult(ResultScreen):
    def __init__(self, battle: SessionScreen) -> None:
        assert isinstance(battle.session, LocalSession)
        self._battle, self._session = battle, battle.session
        self._report = battle.session.saved.context(BattleContext).report
        match, again = battle.session.saved.match, None if self._report else self._play_again
        super().__init__(battle.view, match, self._go_on, again=again, viewer=Viewer)
        battle.timeline.closing_lines, self.fills_window = [], False
        self._seat = (*battle.session.seats, 0)[0]
        self._table = self._tally_table()
        self.help = help.MISSION_RESULT if self._report else help.RESULT

    def body(self) -> Widget:
        assert self._match.outcome is not None
        state, winner = self._match.state, self._match.outcome.winner
        word, role = ("Victory", Role.GOOD) if winner == self._seat else ("Defeat", Role.BAD)
        if winner is None:
            word, role = "A draw", Role.WARNING
        heading = role(
            f"{word} at {state.setup.title}, after {plural(summary(state).rounds, 'turn')}"
        )
        news = _campaign_news(self._report) if self._report else []
        result = Panel(
            self._table, *([GridOrPlain(""), *news] if news else []), title=heading, role=role
        )
        log = self._battle.timeline.log()
        return GridOrPlain(Column(result, Panel(log)), Column(log, result))

    def _go_on(self) -> Screen:
        """Returns the next screen: the menu, the campaign's next step, or its record if over."""
        campaign = self._report.after if self._report else None
        if campaign is None:
            return self._battle.leave()
        self._session.close()
        home = self._battle.back
        if campaign.is_over:
            return CampaignRecord(self.app, campaign, home)
        return open_campaign(self.app, home)

    def _play_again(self) -> Screen:
        setup = replace(self._match.state.setup, bots=self._session.bots, turn_limit=LONGEST_BATTLE)
        match = Match(MODE.rules, setup, self.app.new_seed())
        return start_session(self.app, match, self._session.bots, self._battle.back)

    def _tally_table(self) -> Widget:
        state: State = self._match.state
        units, rows = tally(self._match), list[Sequence[Text]]()
        side = state.setup.sides[self._seat]
        for unit in side[:_MOST_LISTED]:
            fighter, hp, did = state.fighter(unit), state.pieces[unit].hp, units[unit]
            health = f"{hp}/{fighter.stats.hp}" if hp else Role.BAD("fell")
            numbers = (did.dealt, round(did.expected), did.taken, did.kills)
            level = _level_news(self._report, fighter.name) if self._report else ""
            rows.append((Role.SIDE_A(fighter.name), health, *map(str, numbers), level))
        if len(side) > _MOST_LISTED:
            rows.append((Role.MUTED(f"and {len(side) - _MOST_LISTED} more"), *[""] * 6))
        return Table(rows, ("", "HP", "Dealt", "Expected", "Taken", "Kills", ""), "<>>>>><")


def _level_news(report: MissionReport, name: str) -> Text:
    old, new = (
        next((member for member in campaign.members if member.fighter.name == name), None)
        for campaign in (report.before, report.after or report.before)
    )
    if old is None or new is None or old.level == new.level:
        return ""
    return Role.GOOD(f"Level {new.level}! +{new.fighter.stats.hp - old.fighter.stats.hp} HP")


def _campaign_news(report: MissionReport) -> list[Content]:
    after, mission = report.after, report.mission
    if after is None:
        return []
    if after.stage == "beaten":
        return [Role.BAD("The mission is lost. You can try it again.")]
    rating = after.ratings[-1]
    feats = {"win": True, "lose nobody": rating.nobody_fell, par_text(mission): rating.met_par}
    stars = [
        Role.GOLD(f"  * {it}") if done else Role.MUTED(f"  · {it}") for it, done in feats.items()
    ]
    news: list[Content] = [(Role.STRONG("Rating "), stars_text(rating.stars), "  ", *stars)]
    if mission.reward:
        news.append(
            Role.GOLD(f"The company is paid {mission.reward:,} gold, and has {after.gold:,}.")
        )
    if rating.fallen:
        news.append(Role.BAD(f"{join_with_and(rating.fallen)} will not fight again."))
    return [*news, GridOrPlain(""), Role.TITLE(mission.ending)] if mission.ending else news
