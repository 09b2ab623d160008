"""What `balance` does in any mode, whole campaigns, and sweeps of a mode's content."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

import dnd_arena
from dnd_arena.core.errors import InputError
from dnd_arena.lab.balance import Target
from dnd_arena.lab.content_keys import with_value
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.storage.content import mode_with_content, read_content

WALKOVER = """
[skirmish.campaigns.Walk]
missions = ["The Old Road", "The Ford"]
"""


@pytest.mark.parametrize(
    ("target", "wanted", "met"),
    [
        (Target("", 0.01, 100, under=0.01), "under 1%", False),
        (Target("", 0.8 - 0.7, 10, -0.1, 0.1), "-10 to 10%", True),
        (Target("", 11, 10, least=12, is_share=False), "at least 12", False),
        (Target("", None, 0, most=0.5), "at most 50%", None),
    ],
)
def test_a_target_at_its_edges(target, wanted, met):
    assert (target.wanted, target.met) == (wanted, met)


def test_tactics_balance_plays_the_games_of_simulate(cli):
    measured = cli("balance", "tactics", "-n", 1, "--only", "Roster", "--json").json
    played = dnd_arena.simulate("hard", "hard", 1, 1, "tactics")
    assert (measured["targets"][0]["figure"], measured["complete"]) == (played.rounds, True)


def test_skirmish_balance_counts_each_mission_of_a_campaign():
    missions = dnd_arena.balance("skirmish", n=1, only=["campaign"])["campaign_hard"]
    assert [each["played"] for each in missions] == [1, *(each["won"] for each in missions[:-1])]


def test_a_campaign_ends_at_the_mission_that_is_lost(cli, tmp_path):
    (path := tmp_path / "walk.toml").write_text(WALKOVER, encoding="utf-8")
    options = ("--mode", "skirmish", "--content", path, "--campaign", "walk", "--seed", 1, "-n", 2)
    lost = cli("simulate", "random", "hard", *options, "--json").json
    assert (lost["win"], lost["missions_won"], lost["ended_at"]) == (0, 0, {"The Old Road": 2})
    won = dnd_arena.simulate("hard", "easy", 2, 1, "skirmish", content=path, campaign="Walk")
    assert (won.win, won.missions_won, won.ended_at, won.longest) == (1, 2, {}, None)
    assert "The Old Road" in cli("simulate", "random", *options).out.partition("Beaten at")[2]
    assert "its own scenario" in cli("simulate", "--scenario", 2, *options).refusal


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("balance", "heroes"), "no balance targets"),
        (("balance", "tactics", "--only", "seats,rooster"), "nearest: roster"),
        (("simulate", "--campaign", "x"), "try --mode skirmish"),
        (("sweep", "--vary", "army.units.Marine.attack=1"), "add --mode army"),
        (("sweep", "--mode", "heroes", "--vary", "heroes.a.b=1"), "no content to vary"),
        (("sweep", "--mode", "army", "--vary", "army.units=1"), "the whole key"),
        (("sweep", "--mode", "army", "--vary", "army.units.Marine=1"), "one of hit_points"),
        (("sweep", "--mode", "army", "--vary", "army.units.Marine.speed=1"), "unknown key"),
        (("sweep", "--mode", "army", "--vary", "army.units.Marine.attack.x=1"), "single value"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, arguments, cause):
    assert cause in cli(*arguments).refusal


def test_two_keys_of_one_entry_vary_together():
    vary = {"army.units.marine.hp": [40, 79], "army.units.Marine.attack": [6, 80]}
    rows = dnd_arena.sweep("marine", "siege tank", vary, "army")
    assert [row["win"] for row in rows] == [0, 1, 0, 1]
    assert list(rows[3].values())[:2] == [79, 80]


def test_a_key_reaches_into_lists_and_prefers_the_users_entry(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        """[Gauntlet.Foes."Mr. Big"]
        hp = 9
        intents = [{ name = "Hit", threat = 9, damage = 5, ac = 9, next = { Hit = 1 } }]""",
        encoding="utf-8",
    )
    files = read_content([path])
    for key in ("foes.mr. big.intents.hit.chip", 'foes."Mr. Big".intents[1].chip'):
        changed = with_value("gauntlet", files, f"gauntlet.{key}", "3")
        foe = mode_with_content("gauntlet", [*files, changed]).content.foes[-1]
        assert (foe.name, foe.hp, foe.intents[0].chip) == ("Mr. Big", 9, 3)
    with pytest.raises(InputError, match="nearest: Hit"):
        with_value("gauntlet", files, "gauntlet.foes.Mr. Big.intents.hitt.chip", "3")


def numbers(value, key):
    if isinstance(value, dict | list):
        for name, each in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from numbers(each, f"{key}.{name}")
    elif type(value) is int:
        yield key, value


@pytest.mark.parametrize("name", [name for name in MODE_NAMES if get_mode(name).content_text])
def test_giving_a_key_its_own_value_changes_no_content(name):
    mode = get_mode(name)
    for kind, table in tomllib.loads(mode.content_text())[name].items():
        for key, value in list(numbers(table, f"{name}.{kind}"))[-1:]:
            changed = mode_with_content(name, [with_value(name, (), key, str(value))])
            assert repr(changed.content) == repr(mode.content), key


def test_the_manuals_example_runs(cli, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "balance.rst").read_text("utf-8")
    toml, console = re.findall(r"(?s)\.\. code:: \w+\n\n(.*?)\n\n", page)[:2]
    monkeypatch.chdir(tmp_path)
    Path("leech.toml").write_text(toml, encoding="utf-8")
    command = shlex.split(console.replace("\\\n", "").splitlines()[0])[2:]
    bare, with_it, _ = cli(*command, "--jobs", 1, "--json").json["cells"]
    assert with_it["hp_lost"] < bare["hp_lost"]
