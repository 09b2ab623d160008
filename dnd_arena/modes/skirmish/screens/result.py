"""The screen at the end of a battle: who did what, and what it means for a campaign."""

from collections.abc import Sequence

from msgspec.structs import replace

from dnd_arena.core.match import AnyMatch, Match
from dnd_arena.core.narration import verdict
from dnd_arena.core.text import Role, Text, join_with_and, plural
from dnd_arena.modes.skirmish.mode import MODE, summary
from dnd_arena.modes.skirmish.rules.campaign import Campaign, par_text, tally
from dnd_arena.modes.skirmish.rules.state import LONGEST_BATTLE, State
from dnd_arena.modes.skirmish.saved import BattleContext, MissionReport
from dnd_arena.modes.skirmish.screens import help
from dnd_arena.modes.skirmish.screens.campaign import open_campaign
from dnd_arena.modes.skirmish.screens.hall_of_fame import CampaignRecord, stars_text
from dnd_arena.ui.dialogs import AnyKeyScreen
from dnd_arena.ui.match.opening import start_session
from dnd_arena.ui.match.playback import command_to_copy, result_hints
from dnd_arena.ui.match.session import LocalSession
from dnd_arena.ui.match.session_screen import SessionScreen
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.screen import Hint, Next, Screen
from dnd_arena.ui.widgets import Column, Content, GridOrPlain, Panel, Table, Widget

_MOST_LISTED = 8


class BattleResult(AnyKeyScreen):
    def __init__(self, battle: SessionScreen) -> None:
        super().__init__(battle.app, battle.leave, guarded=True)
        assert isinstance(battle.session, LocalSession)
        self._battle, self._session = battle, battle.session
        self._match: AnyMatch = battle.session.saved.match
        self._report = battle.session.saved.context(BattleContext).report
        self._seat = (*battle.session.seats, 0)[0]
        self._command = command_to_copy(self.app, self._match)
        self._table = self._tally_table()
        self.title = verdict(MODE, self._match.setup, self._match.outcome)
        self.help = help.MISSION_RESULT if self._report else help.RESULT
        self.scroll = battle.timeline.scroll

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

    def hints(self) -> Sequence[Hint]:
        return result_hints("" if self._report else "play again", watch=True)

    def copyable(self) -> str:
        return self._command

    def risky(self, key: str) -> bool:
        return key not in ("up", "down")

    def on_key(self, key: str) -> Next:
        if key in ("up", "down"):
            self._battle.timeline.scroll.move(-1 if key == "up" else 1)
            return None
        if key == "w":
            return Viewer(self.app, self._match, lambda: self)
        if self._report and (after := self._report.after):
            return self._go_on(after)
        return self._play_again() if key == "f" and not self._report else self.then()

    def _go_on(self, campaign: Campaign) -> Screen:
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
