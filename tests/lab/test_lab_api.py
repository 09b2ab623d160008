"""`dnd_arena.simulate` and `dnd_arena.sweep` give what the commands give."""

import csv
import json
from dataclasses import asdict
from itertools import count

import numpy as np
import pytest

from dnd_arena import InputError, odds, simulate, sweep

BOT = "def first(game):\n    return game.legal_actions()[-1]\n"
UNITS = "[army.units.Ogre]\nhit_points = 900\nattack = 50\ncooldown = 8\n"


def first(game):
    return game.legal_actions()[-1]


def test_simulate_has_the_fields_of_the_json(cli):
    result = simulate({"level": 4}, "level=5", n=1e3, seed=1, target_error=0.05)
    printed = cli(
        "simulate", "level=4", "level=5", "-n", 1000, "--target-error", "5%", "--seed", 1, "--json"
    )
    assert json.loads(json.dumps(asdict(result))) == printed.json | {"down": None}
    assert simulate("level=1", "level=1").n == 1000


def test_sweep_has_the_rows_of_the_csv_with_numbers_as_numbers(cli):
    rows = sweep("level=2", "", vary={"a.weapon": ["dagger", "2d8"], "b.level": np.arange(9, 11)})
    assert [(row["a.weapon"], row["b.level"]) for row in rows] == [
        ("Dagger", 9),
        ("Dagger", 10),
        ("2d8", 9),
        ("2d8", 10),
    ]
    assert rows[-1]["win"] == odds("level=2,weapon=2d8", "level=10").win
    rows = sweep("easy", "easy", {"a.bot": "random,easy"}, "skirmish", n=2, seed=1)
    printed = cli(
        "sweep",
        "easy",
        "easy",
        "--vary",
        "a.bot=random,easy",
        "--mode",
        "skirmish",
        "-n",
        2,
        "--seed",
        1,
        "--csv",
    )
    as_text = [{name: str(value) for name, value in row.items()} for row in rows]
    assert as_text == list(csv.DictReader(printed.out.splitlines()))


def test_a_listed_value_may_hold_commas_and_name_content(tmp_path):
    (path := tmp_path / "ogre.toml").write_text(UNITS, encoding="utf-8")
    armies = ["1 ogre, 1 marine", "1 marine"]
    rows = sweep(None, "2 marines", vary={"a.units": armies}, mode="army", content=path)
    assert [(row["a.units"], row["win"]) for row in rows] == [(armies[0], 1), (armies[1], 0)]


def test_a_users_bot_is_a_value_to_sweep_in_python_and_on_the_command_line(cli, tmp_path):
    (path := tmp_path / "mine.py").write_text(BOT, encoding="utf-8")
    mine, _ = sweep(None, "easy", {"a.bot": [first, "easy"]}, "skirmish", n=2, seed=1)
    alone = simulate({"bot": first}, "easy", n=2, seed=1, mode="skirmish")
    assert (mine["a.bot"], mine["win"], mine["loss"]) == ("first", alone.win, alone.loss)
    run = ("sweep", "", "easy", "--mode", "skirmish", "-n", 2, "--seed", 1, "--jobs", 2, "--json")
    (cell,) = cli(*run, "--vary", f"a.bot={path}:first").json["cells"]
    assert cell["a.bot"].endswith("mine.py:first") and cell["loss"] == alone.loss == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"n": 0}, "n must be a whole number from 1"),
        ({"n": 1.5}, "n must be"),
        ({"n": float("nan")}, "n must be"),
        ({"jobs": None}, "jobs must be"),
        ({"target_error": "2%"}, "target_error is a fraction"),
        ({"target_error": 2}, "from 0.000001 to 0.25"),
        ({"a": {"bot": lambda game: 0}, "mode": "skirmish", "jobs": 2}, "top of a module"),
    ],
)
def test_simulate_refuses_bad_arguments(arguments, message):
    with pytest.raises(InputError, match=message):
        simulate(**arguments)


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        (None, "one or two fields"),
        (["b.level"], "one or two fields"),
        ({"level": [1]}, "a.level or b.level"),
        ({"b.level": []}, "no values"),
        ({"b.level": [1.5]}, "text or a whole number"),
        ({"b.level": range(19, 22)}, "with b.level='21'"),
        ({"b.hp": count(1)}, "10,000 cells"),
        ({"a.name": [first]}, "only bot can"),
    ],
)
def test_sweep_refuses_bad_fields(vary, message):
    with pytest.raises(InputError, match=message):
        sweep(vary=vary)


def test_two_bots_of_one_name_are_not_taken_for_one():
    with pytest.raises(InputError, match="two bots are called '<lambda>'"):
        sweep(vary={"a.bot": [lambda game: 0, lambda game: 1]}, mode="skirmish")
