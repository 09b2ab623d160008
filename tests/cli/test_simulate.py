import csv
import json
import sys

import pytest

from dnd_arena.lab import extras, simulation
from dnd_arena.lab.job import LabError
from dnd_arena.modes import MODE_NAMES
from tests.shell import split_command
from tests.ui.harness import Terminal

SIDES = ("level=4,str=15,dex=14,con=12,hp=31,weapon=shortsword,armor=scale mail", "level=6")


def replayed(cli, notable):
    return cli(*split_command(notable["command"])[1:], "--json").json


def test_the_interval_holds_the_exact_odds(cli):
    result = cli("simulate", *SIDES, "-n", "2e3", "--seed", 1, "--json").json
    low, high = result["interval"]
    assert result["n"] == 2000 and low < 0.820243921 < high < low + 0.04
    low, high = result["rounds_interval"]
    assert low < cli("odds", *SIDES, "--json").json["rounds"] < high


@pytest.mark.parametrize(
    "sides", [("level=1", "level=20"), ("level=20", "level=1"), ("level=4", "level=6")]
)
def test_a_target_error_holds_on_both_sides_and_its_count_repeats_it(cli, sides):
    result = cli("simulate", *sides, "--target-error", "2%", "--seed", 1, "--json").json
    low, high = result["interval"]
    assert result.pop("target_met") and max(result["win"] - low, high - result["win"]) <= 0.02
    assert result == cli("simulate", *sides, "-n", result["n"], "--seed", 1, "--json").json


def test_a_missed_target_is_reported_in_every_format(cli):
    short = ("simulate", *SIDES, "--target-error", "0.01%", "-n", 100, "--seed", 1)
    missed = "target error of 0.01% was missed"
    assert missed in cli(*short).out and missed in cli(*short, "--csv").err
    run = cli(*short, "--json")
    assert missed in run.err and run.json["target_met"] is False


def test_csv_is_one_row_of_the_same_result(cli):
    run = ("simulate", *SIDES, "-n", 50, "--seed", "=1+1")
    (row,), result = csv.DictReader(cli(*run, "--csv").out.splitlines()), cli(*run, "--json").json
    assert row.pop("seed") == "'=1+1"
    result["low"], result["high"] = result["interval"]
    result["rounds_low"], result["rounds_high"] = result["rounds_interval"]
    assert len(row) == 9 and all(float(text) == result[name] for name, text in row.items())


def test_notable_matches_replay_as_they_are_described(cli):
    result = cli("simulate", *SIDES, "-n", 200, "--seed", 1, "--json").json
    longest, closest = (replayed(cli, result[name])["events"] for name in ("longest", "closest"))
    assert longest[-1]["round"] == result["longest"]["rounds"] > 1.5 * result["rounds"]
    assert closest[-2]["hp_left"] == result["closest"]["margin"] == 1
    out = cli("simulate", *SIDES, "-n", 200, "--seed", 1).out
    assert result["longest"]["command"] in out and "200 matches from seed 1" in out


@pytest.mark.parametrize("mode", MODE_NAMES)
def test_every_mode_simulates(cli, mode, small_gauntlet):
    sides = ("random", "easy") if mode in ("skirmish", "tactics") else ()
    result = cli("simulate", *sides, "--mode", mode, "-n", 2, "--seed", 1, "--json").json
    assert result["win"] + result["loss"] + result["draw"] == 1
    assert replayed(cli, result["longest"])["outcome"]["winner"] == result["longest"]["winner"]


def test_a_gauntlet_report_speaks_of_runs_and_titles_and_has_no_side_b(cli):
    out = cli("simulate", "random", "--mode", "gauntlet", "-n", 2, "--seed", 1).out
    assert "2 runs from seed 1" in out and "Titles    0%" in out and "rounds, lost" in out
    assert not any(word in out for word in ("B:", "wins", "won by", "Closest"))
    assert "no side B" in cli("simulate", "easy", "easy", "--mode", "gauntlet").refusal


def test_own_units_reach_the_workers_and_the_replay(cli, tmp_path):
    units = tmp_path / "my units.toml"
    units.write_text('[[unit]]\nname = "Ogre"\nhit_points = 900\nattack = 50\ncooldown = 8\n')
    army = ("1 ogre", "1 marine", "--mode", "army", "--content", units)
    result = cli("simulate", *army, "-n", 2, "--jobs", 2, "--json").json
    assert result["win"] == 1 and replayed(cli, result["closest"])["outcome"]["winner"] == 0


@pytest.mark.parametrize(("cause", "status"), [(KeyboardInterrupt(), 130), (LabError("lost"), 1)])
def test_work_cut_short_prints_what_it_has(cli, monkeypatch, cause, status):
    play = simulation.play

    def fail_later(job, series, engine, places):
        if places.start > 10:
            raise cause
        return play(job, series, engine, places)

    with monkeypatch.context() as patch:
        patch.setattr(simulation, "play", fail_later)
        run = cli("simulate", "-n", 40_000, "--seed", 1, "--jobs", 1, "--json")
    partial = json.loads(run.out)
    assert run.status == status and run.err.count("\n") == 1
    whole = cli("simulate", "-n", partial["n"], "--seed", 1, "--json").json
    assert partial == whole | {"complete": False}


def test_on_a_terminal_there_is_progress_and_ctrl_c_reports():
    long_run = ("simulate", "-n", "1e9", "--engine", "python", "--jobs", "2")
    with Terminal(*long_run, env={"NO_COLOR": "1"}) as terminal:
        terminal.expect("of 1,000,000,000 matches  A wins")
        assert terminal.press("\x03").finish() == 130
        assert "A wins" in terminal.text and "stopped early" in terminal.text
        assert "Traceback" not in terminal.text and not terminal.screen.cursor.hidden
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert {cell.fg for cell in cells} == {"default"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-n 0", "nearest: 1"),
        ("-n 1.5", "whole number"),
        ("--csv --json", "not both"),
        ("--jobs 999", "nearest: 256"),
        ("--target-error 0", "0.0001%"),
        ("--target-error nan", "fraction or a percentage"),
        ("--target-error 0.5", "nearest: 0.5%"),
        ("--engine numbr", "nearest: numba"),
        ("--engine numba --mode heroes", "arena only"),
        ("level=21", "nearest: 20"),
        ("map=nowhere --mode tactics", "unknown map"),
    ],
)
def test_bad_input_is_refused(cli, arguments, message):
    assert message in cli("simulate", *arguments.split()).refusal


@pytest.mark.parametrize(
    ("arguments", "package"),
    [
        ("simulate --engine numba", "numba"),
        ("simulate --cluster tcp://127.0.0.1:0", "distributed"),
        ("sweep --vary a.str=* --plot chart.png", "matplotlib"),
    ],
)
def test_a_missing_extra_names_its_install_command(cli, monkeypatch, arguments, package):
    monkeypatch.setattr(extras, "installed", lambda _: False)
    command = cli(*arguments.split()).refusal.partition("install it with: ")[2].strip()
    assert split_command(command) == [sys.executable, "-m", "pip", "install", package]
