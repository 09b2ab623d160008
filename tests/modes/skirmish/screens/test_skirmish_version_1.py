"""Records and saved battles of rules version 1, as the first release wrote them."""

import json
import shutil

from dnd_arena.app.main_menu import MainMenu
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules, match_from_file
from dnd_arena.modes.skirmish.mode import MODE
from dnd_arena.modes.skirmish.rules.actions import Hit, Missed
from dnd_arena.storage.store import Store
from dnd_arena.ui.match.viewer import Viewer
from tests.contract.goldens import GOLDEN
from tests.ui.harness import Player

RECORD = GOLDEN / "records" / "skirmish-1-standard.json"


def test_a_record_replays_under_the_past_rules_on_the_command_line(cli):
    assert match_from_file(RECORD).rules is MODE.past_rules[0] is not MODE.rules
    assert cli("replay", RECORD, "--json").out.encode() == RECORD.read_bytes()
    assert "Turn 1: Party" in cli("replay", RECORD, "--plain", "--speed", "instant").out


def test_a_record_is_viewed_and_taken_over_under_its_own_rules():
    match = match_from_file(RECORD)
    player = Player(first=lambda app: Viewer(app, match, lambda: MainMenu(app)), speed=1)
    assert "Winner" in player.press("end", "d").text
    player.press("home", "t", "a", "e").wait(60)
    practice = player.screen.session.saved.match
    assert (practice.rules.version, practice.state.turn) == (1, 3)


def test_a_saved_battle_resumes_against_the_computer_and_stays_version_1(home):
    home.mkdir(parents=True, exist_ok=True)
    shutil.copy(GOLDEN / "saves" / "format-1.sqlite3", home / "saves.sqlite3")
    player = Player(first=MainMenu).press("l", "c", "a")
    battle = player.screen
    saved, begun = battle.session.saved, len(battle.session.steps)
    while saved.match.decision:
        battle.play(bot_action(MODE, saved.match, "normal"))
        player.settle()
    enemy_steps = [step for step in saved.match.steps[begun:] if step.seat == 1]
    assert any(isinstance(event, Hit | Missed) for step in enemy_steps for event in step.events)
    assert player.screen.title.startswith("Winner")
    record = write_record(Store().matches.load(saved.id).match)
    assert json.loads(record)["rules"] == 1
    assert set(json.loads(record)["setup"]) == {"names", "bots", "units", "steps", "turn_limit"}
    assert read_record(record, find_rules).steps == saved.match.steps
    assert player.press("f").screen.session.saved.match.rules is MODE.rules
