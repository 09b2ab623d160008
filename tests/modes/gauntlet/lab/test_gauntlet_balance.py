"""`balance gauntlet`, on content whose right answers are known."""

import pytest
from msgspec.structs import replace

import dnd_arena
from dnd_arena.modes.gauntlet.rules.items import Perk
from tests.modes.gauntlet.rules.bouts import CONTENT, effect, with_foes

IDLE = Perk(name="Idle", effects=(effect("sum 61", extra=5),))
NAP = Perk(name="Nap", rest=2)
LOW = Perk(name="Low", effects=(effect("defence 1-10", holds=True),))
# Each is of no use alone, and together they block the whole blow.
STING = Perk(name="Sting", effects=(effect("hit", poison=1),))
NUMB = Perk(name="Numb", effects=(effect("poisoned", block=20),))


def with_talents(*talents, content=CONTENT):
    return replace(content, talents=talents, charms=(), trophies=())


def figures(result):
    return {target["name"]: target["figure"] for target in result["targets"]}


def test_runs_against_foes_that_fall_to_any_blow(small_gauntlet, cli, tmp_path):
    small_gauntlet(with_talents(NAP, content=with_foes()))
    result = dnd_arena.balance("gauntlet", n=2, only="titles,novices,planning")
    found = figures(result)
    assert result["parts"] == ["novices", "planning", "titles"]
    assert found["Titles at tier 1: hard"] == found["easy wins its first two bouts"] == 1
    assert (found["Median rounds a bout"], found["normal's round costs over 0.5 hp"]) == (1, 0)
    assert found["Last boss costs a champion under 1/6"] == 1
    assert found["Twin against the mean: hard"] is None
    assert sum(v for name, v in found.items() if "keeps its" in name) == pytest.approx(1)
    assert sum(foe["bouts"] for foe in result["foes_hard"]) == 30
    assert result["rewards"] == [{"name": "Nap", "offered": 2, "taken": 2, "champions": 1}]
    assert ("Nap", "a must") in [(each["name"], each["verdict"]) for each in result["remarks"]]
    pytest.importorskip("matplotlib")
    plot = tmp_path / "balance.svg"
    run = cli("balance", "gauntlet", "-n", 1, "--only=tiers", "--jobs=1", "--check", "--plot", plot)
    assert (run.status, "MISSED" in run.out) == (1, True)
    assert "Titles at tier 5" in plot.read_text("utf-8")


def test_a_reward_is_worth_what_it_saves(small_gauntlet):
    small_gauntlet(with_talents(IDLE, NAP, LOW))
    result = dnd_arena.balance("gauntlet", n=1, only="rewards")
    idle, nap, low = result["rewards"]
    assert (idle["worth"], idle["changes_play"]) == (pytest.approx(0), 0)
    assert (nap["worth"], nap["changes_play"]) == (pytest.approx(2), 0)
    assert low["worth"] > 0 and low["changes_play"] > 0.15
    assert list(figures(result).values()) == [pytest.approx(1 / 3)]


def test_two_rewards_that_need_each_other_combine(small_gauntlet):
    foes = with_foes(hp=30, threat=60, damage=4)
    small_gauntlet(with_talents(STING, NUMB, IDLE, content=foes))
    result = dnd_arena.balance("gauntlet", n=10, only="pairs")
    best, *others = result["pairs"]
    assert (best["name"], list(figures(result).values())) == ("Sting + Numb", [1])
    assert best["together"] > 1.5 * best["apart"]
    assert all(pair["ratio"] <= 1 + 1e-9 for pair in others)
