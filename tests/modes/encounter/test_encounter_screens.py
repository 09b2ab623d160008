"""Stat blocks pasted into the Lab."""

from pathlib import Path

import pytest

import dnd_arena
from dnd_arena.core.chances import fine_percent
from dnd_arena.modes.encounter.rules.sides import EXAMPLES
from dnd_arena.ui.terminal.inputs import Pasted
from tests.ui.harness import Player

BLOCKS = Path(__file__).with_name("blocks")
PARTY, TROLL = ((BLOCKS / f"{name}.txt").read_text("utf-8") for name in ("party", "troll"))


@pytest.fixture
def lab():
    player = Player().click("Lab").press("f").click("Encounter, focus")
    yield player
    player.close()


def wins(a, b):
    return f" {fine_percent(dnd_arena.odds(a, b, mode='encounter').win)}  ■"


def test_a_pasted_block_is_shown_as_read_with_its_odds_and_can_be_changed(lab):
    lab.press("m").feed(Pasted(TROLL.replace("\n", "\r")))
    assert "Fen Gnasher: hp 58, AC 15, init +1, DR 2, regeneration 4" in lab.text
    assert wins(EXAMPLES[0], TROLL) in lab.text and "exact odds" in lab.text
    lab.press("esc", "l").feed(Pasted(PARTY))
    assert "10,000 simulated fights" in lab.text
    lab.press("esc", "d", *["down"] * 4, "left", "left")
    assert wins(PARTY, {"blocks": TROLL, "dr": 0}) in lab.text and "A: Maren and Osk" in lab.text


def test_a_paste_that_cannot_be_read_names_its_line_and_changes_nothing(lab):
    lab.press("m").feed(Pasted(TROLL.replace("AC 15", "AC 500")))
    assert "Line 5, 'AC 500, touch 10" in lab.text
    assert "B: Bog Lurker" in lab.press("esc").text


def test_a_heat_map_that_would_pass_a_limit_says_so_at_once(lab):
    lab.press("m").feed(Pasted(TROLL * 6))
    assert "over the limit of 30" in lab.press("esc", "b").text and lab.screen.title == "Lab"


def test_plain_mode_takes_a_block_a_line_at_a_time_or_a_file():
    player = Player(plain=True)
    player.say("Lab", "Rules", "Encounter, focus", "Paste side A", *PARTY.splitlines())
    assert "Osk: hp 55, AC 16" in player.say("end")
    assert "Ash Raider x3: hp 6" in player.say("", "m", f"{BLOCKS / 'raider.txt'},count=3")
    player.close()
