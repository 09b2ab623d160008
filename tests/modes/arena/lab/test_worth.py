from statistics import mean

import pytest

from dnd_arena import odds
from dnd_arena.core.sliced_work import result_of
from dnd_arena.lab.job import Job
from dnd_arena.modes.arena import report as worth_module
from dnd_arena.modes.arena.report import worth_in_steps
from dnd_arena.modes.arena.rules.catalogue import STANDARD


def chances(a, b):
    changes = result_of(worth_in_steps(*Job.find(a, b).matchup().sides, STANDARD))
    return {change.name: change.win for change in changes}


def test_each_change_is_the_odds_of_the_changed_fighter():
    def win(**changed):
        fields = {"level": 4, "str": 15, "dex": 14, "con": 12, "hp": 31} | changed
        return odds(",".join(f"{k}={v}" for k, v in fields.items()), "level=6").win

    found = chances("level=4,str=15,dex=14,con=12,hp=31", "level=6")
    assert len(found) == 4 + 15 + 13
    assert found["+2 Strength"] == win(str=17)
    assert found["+2 Dexterity"] == win(dex=16)
    assert found["+2 Constitution"] == win(con=14, hp=35)
    assert found["+1 level"] == pytest.approx(mean(win(level=5, hp=hp) for hp in range(33, 43)))
    assert found["Halberd"] == win(weapon="halberd")
    assert found["Full Plate"] == win(armor="full plate")


def test_a_generated_score_is_raised_whatever_it_comes_out_as():
    raised = mean(odds(f"level=1,con={con}", "level=1").win for con in (10, 11, 12, 13))
    assert chances("level=1", "level=1")["+2 Constitution"] == pytest.approx(raised)


def test_constitution_9_to_11_adds_no_hit_points():
    assert chances("con=9,hp=10", "level=1")["+2 Constitution"] == odds("hp=10", "level=1").win


def test_an_opponent_with_no_level_does_not_follow_a_up():
    assert chances("level=2", "str=10")["+1 level"] == odds("level=3", "level=2,str=10").win


def test_nothing_goes_past_the_limits():
    found = chances("level=20,str=19,dex=18,hp=9", "level=1")
    assert (found["+1 level"], found["+2 Strength"]) == (None, None)
    assert found["+2 Dexterity"] is not None


def test_the_effort_is_bounded(monkeypatch):
    monkeypatch.setattr(worth_module, "EFFORT_LIMIT", 10_000)
    assert chances("level=1", "level=1") == {}
