import csv
from itertools import pairwise

import pytest

RECKLESS = ("careers", "--rolls", 1, "--least-odds", 0, "--seed", 1)


def test_the_reckless_mostly_win_their_first_fight_and_all_die(cli):
    result = cli(*RECKLESS, "-n", 400, "--jobs", 1, "--json").json
    levels = result["levels"]
    low, high = levels[0]["interval"]
    assert low < 0.93 < high
    assert (result["champion"], result["fights"], result["median_fights"]) == (0, None, None)
    # They fight each level once, so whoever beats one either beats the next or dies there.
    for before, level in pairwise(levels):
        assert before["beat"] == pytest.approx(level["beat"] + level["killed"])
        assert level["fights"] in (level["level"], None)


def test_the_careful_can_become_champion_and_capped_pay_takes_longer(cli):
    careful = ("careers", "--rolls", 200, "--least-odds", "99.5%", "-n", 1, "--seed", 2)
    scaled, capped = cli(*careful, "--json").json, cli(*careful, "--capped-pay", "--json").json
    assert scaled["champion"] == 1 and scaled["fights"] == scaled["median_fights"]
    assert capped["levels"][9]["fights"] > scaled["levels"][9]["fights"]
    assert f"Champion: median {scaled['fights']:.0f}," in cli(*careful).out


def test_the_report_states_its_policy_and_seed(cli):
    out = cli(*RECKLESS, "-n", 20).out
    assert "20 careers from seed 1\nThe first roll; the highest open level\n" in out
    assert "Became Champion: 0% (95% interval 0% to 16.1%)" in out


def test_a_percentage_without_its_sign_is_refused(cli):
    assert "nearest: 97%" in cli("careers", "--least-odds", 97).refusal


def test_the_csv_has_the_levels_of_the_json(cli):
    levels = cli(*RECKLESS, "-n", 20, "--json").json["levels"]
    rows = list(csv.DictReader(cli(*RECKLESS, "-n", 20, "--csv").out.splitlines()))
    for row, level in zip(rows, levels, strict=True):
        level["low"], level["high"] = level.pop("interval")
        assert {key: float(text) if text else None for key, text in row.items()} == level
    assert "not both" in cli("careers", "--csv", "--json").refusal


def test_the_plot_says_what_it_shows(cli, tmp_path):
    pytest.importorskip("matplotlib")
    cli(*RECKLESS, "-n", 20, "--plot", tmp_path / "careers.svg")
    picture = (tmp_path / "careers.svg").read_text(encoding="utf-8")
    assert "20 careers from seed 1" in picture and "Killed by it" in picture
