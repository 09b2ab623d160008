"""The frozen first rules, which stored runs still play by. Their goldens are in tests/contract."""

import shutil

import pytest
from msgspec.structs import replace

from dnd_arena.core.sliced_work import result_of
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.first.bout import FirstBout, preview
from dnd_arena.modes.gauntlet.rules.first.round import FirstFighter
from dnd_arena.modes.gauntlet.rules.first_moves import BASIC_MOVES
from dnd_arena.modes.gauntlet.solver.solutions import judge_in_steps
from dnd_arena.modes.gladiator.notation import parse_weapon
from tests.contract.goldens import GOLDEN
from tests.modes.gauntlet.rules.bouts import BRUTE
from tests.modes.gauntlet.screens.runs import rig
from tests.ui.harness import Player

VETERAN = FirstFighter(40, 4, 15, parse_weapon("1d8 19-20/x2"), 2, 3, BASIC_MOVES)
JAB, WINDUP, SMASH = BRUTE.intents
FIRST_BRUTE = replace(
    BRUTE,
    intents=(replace(JAB, damage=5, chip=0), WINDUP, replace(SMASH, threat=18, damage=14, chip=0)),
)
BOUT = FirstBout(VETERAN, FIRST_BRUTE, 40, 2, 48, 0, (14, 6))


# The least and most damage dealt, the damage taken, and the stamina left, against a Jab.
@pytest.mark.parametrize(
    ("play", "expected"),
    [
        (Play("Strike", 10, 9), (3, 10, 0, 2)),
        (Play("Strike", 9, 8), (1, 1, 5, 2)),
        (Play("Strike", 19, 8), (6, 20, 5, 2)),
        (Play("Lunge", 6, 9), (3, 10, 0, 1)),
        (Play("Dodge", 10, 5), (3, 10, 0, 1)),
        (Play("Power", 20, 9), (9, 30, 0, 1)),
        (Play("Riposte", 2, 13), (4, 11, 0, 1)),
        (Play("Breathe", 20, 8), (0, 0, 5, 3)),
    ],
)
def test_the_six_moves(play, expected):
    ahead = preview(BOUT, play)
    assert (ahead.damage.least, ahead.damage.most, 40 - ahead.hp, ahead.stamina) == expected


def test_the_reference_value():
    value = result_of(judge_in_steps(BOUT)).start_value(40)
    assert value == pytest.approx(35.811381351, abs=1e-8)


@pytest.fixture
def player(home):
    home.mkdir()
    shutil.copyfile(GOLDEN / "saves" / "gauntlet-1-bout.sqlite3", home / "saves.sqlite3")
    return Player(seed=None)


def test_a_stored_bout_plays_by_keys_and_clicks_to_its_review_and_a_retry(player):
    rig(player, dice=(14, 6))
    assert "Attack 14, defend 6" in player.text and "Attack 6, defend 14" in player.text
    assert player.click("a. deal").screen.run.match.actions[-1] == Play("Strike", 6, 14)
    rig(player, foe_hp=1)
    assert player.press("1").screen.title == "Victory" and "Expected to lose" in player.text
    assert "Yours: " in player.press("v").text
    assert player.press("1").screen.title.startswith("Practice")


def test_it_asks_before_a_certain_death(player):
    bout = player.screen.state.bout
    rig(player, hp=1, dice=(2, 1), foe=replace(FIRST_BRUTE, name=bout.foe.name), intent_place=0)
    assert "certain death" in player.press("1").text
    assert player.press("n").screen.state.bout.hp == 1
