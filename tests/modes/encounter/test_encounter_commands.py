"""Encounters from the command line and from Python."""

import re
import textwrap
from pathlib import Path

import pytest

import dnd_arena
from tests.shell import split_command

BLOCKS = Path(__file__).with_name("blocks")
PARTY, RAIDER, TROLL = (BLOCKS / f"{name}.txt" for name in ("party", "raider", "troll"))
FIGHTER = 'hp=44,ac=19,init=1,attacks="longsword +9/+4 melee (1d8+5/19-20)"'
MODE = ("--mode", "encounter")


def test_the_manuals_first_command_prints_what_the_manual_shows(cli, tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "encounter.rst").read_text("utf-8")
    block, session = map(textwrap.dedent, re.findall(r"code:: \w+\n\n((?:   .*\n|\n)+)", page)[:2])
    command, shown = session.split("\n", 1)
    monkeypatch.chdir(tmp_path)
    Path("gnasher.txt").write_text(block, encoding="utf-8")
    assert cli("odds", *MODE, command.split("'")[1], "gnasher.txt").out.startswith(shown.strip())


def test_odds_for_a_group_say_that_they_are_simulated(cli):
    sides = PARTY, f"{RAIDER},count=9"
    assert "10,000 simulated fights, with 95% intervals" in cli("odds", *MODE, *sides).out
    odds = cli("odds", *MODE, *sides, "--json").json
    played = cli("simulate", *MODE, *sides, "--seed", 0, "--json").json
    for key in ("win", "loss", "draw", "rounds", "down", "n", "interval"):
        assert odds[key] == played[key]
    assert [each["name"] for each in odds["down"]][:3] == ["Maren", "Osk", "Ash Raider 1"]


def test_a_printed_command_replays_its_fight_without_the_files(cli):
    result = dnd_arena.simulate(PARTY, f"{TROLL} count=2", 50, 1, "encounter")
    assert ".txt" not in result.longest.command
    again = cli(*split_command(result.longest.command)[1:], "--json").json
    first = cli("fight", *MODE, PARTY, f"{TROLL},count=2", "--seed", result.longest.seed, "--json")
    assert again == first.json


def test_a_sweep_is_exact_only_if_every_cell_is(cli):
    by_count = cli("sweep", *MODE, FIGHTER, RAIDER, "--vary", "b.count=1..7:3", "-n", 500, "--json")
    wins = [cell["win"] for cell in by_count.json["cells"]]
    assert not by_count.json["exact"] and wins[0] > wins[1] > wins[2]
    (row,) = dnd_arena.sweep(FIGHTER, TROLL, {"b.dr": [0]}, "encounter")
    odds = dnd_arena.odds(FIGHTER, f"{TROLL},dr=0", mode="encounter")
    assert row == {"b.dr": 0, "win": odds.win, "loss": odds.loss, "draw": odds.draw}


def test_a_toml_file_takes_a_list_of_attacks_or_whole_blocks(tmp_path):
    path = tmp_path / "my beast.toml"
    path.write_text('hp = 9\nAC = 12\nattacks = ["bite +3 (1d6)", "+1 axe +2 (1d8)"]', "utf-8")
    typed = "hp=9,ac=12,count=2,attacks=bite +3 (1d6) and +1 axe +2 (1d8)"
    assert played(f"{path},count=2") == played(typed)
    path.write_text(f'blocks = """{PARTY.read_text("utf-8")}"""', "utf-8")
    assert played(path) == played(PARTY)


def played(side):
    return dnd_arena.fight(side, FIGHTER, seed=1, mode="encounter").code


@pytest.mark.parametrize(
    ("side", "cause"),
    [
        ("hp=5", "ac and attacks must be given"),
        ("missing.txt,count=2", "cannot read missing.txt"),
        (f"{RAIDER},cuont=2", "nearest: count"),
        (f"{RAIDER},count=31", "from 1 to 30"),
        (f"{PARTY},count=16", "32 creatures are over the limit of 30"),
        (f"{RAIDER},count=7,attacks=20 arms +1 (1)", "140 attacks a round"),
        (f"{RAIDER},attacks=20 arms +1 (1) and bite +1 (1)", "21 attacks a turn"),
        (f"{RAIDER},hp=5001", "from 1 to 5,000"),
        (Path(__file__).parents[3] / "setup.cfg", "setup.cfg: there is no stat block"),
        ("hp 5\n" * 31, "31 blocks are over the limit"),
        ("hp 5\n" + "x" * 200_000, "200,000 characters"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_side_is_refused_with_its_cause(cli, side, cause):
    assert cause in cli("odds", *MODE, FIGHTER, side).refusal
