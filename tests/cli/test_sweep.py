import csv
import io
import json
import math

import pytest

from dnd_arena import odds
from dnd_arena.cli.output import Printer
from dnd_arena.core.matchup import Matchup
from tests.ui.harness import Terminal

GRID = ("level=2", "str=12", "--vary", "a.weapon=dagger,greataxe", "--vary", "b.level=1..3")
BOTS = ("easy", "easy", "--mode", "skirmish", "-n", 2, "--seed", 3)


def test_each_cell_is_the_exact_odds(cli):
    result = cli("sweep", *GRID, "--json").json
    assert result["exact"] and len(result["cells"]) == 6
    for cell in result["cells"]:
        a, b = f"level=2,weapon={cell['a.weapon']}", f"str=12,level={cell['b.level']}"
        assert cell["win"] == odds(a, b).win


def test_the_heat_map_and_the_csv_show_the_same_cells(cli):
    rows = list(csv.DictReader(io.StringIO(cli("sweep", *GRID, "--csv").out)))
    exact = [100 * float(row["win"]) for row in rows if row["a.weapon"] == "Dagger"]
    shown = next(line for line in cli("sweep", *GRID).out.splitlines() if line.startswith("Dagger"))
    assert [*map(float, shown.split()[1:])] == pytest.approx(exact, abs=0.5)


def test_small_risks_differ_on_the_map_and_two_values_get_their_difference(cli):
    vary = ("--vary", "a.weapon=mace,spear", "--vary", "b.level=5..7")
    rows = [line.split() for line in cli("sweep", "level=6,str=16", *vary).out.splitlines()]
    assert ["Mace", "99.08", "94.6", "82"] in rows and ["Spear", "99.52", "97.0", "90"] in rows
    mace, spear = (odds(f"level=6,str=16,weapon={w}", "level=7").win for w in ("mace", "spear"))
    assert rows[-1][:4] == ["7", f"{mace:.1%}", f"{spear:.1%}", f"{100 * (spear - mace):+.1f}"]


def test_the_heading_bounds_every_interval_and_a_missed_target_is_reported(cli):
    run = ("sweep", *BOTS, "--vary", "a.bot=random,easy", "--target-error", "5%")
    result, out = cli(*run, "--json").json, cli(*run).out
    reach = max(abs(end - cell["win"]) for cell in result["cells"] for end in cell["interval"])
    assert f"reach up to {math.ceil(100 * reach)} points" in out
    assert result["target_met"] is False and "5% was missed in 2 cells" in out


def test_a_varied_field_may_complete_a_side(cli):
    out = cli("sweep", "race=human", "rogue", "--mode", "heroes", "--vary", "a.class=*").out
    assert ["Wizard", "77.5%"] in [line.split()[:2] for line in out.splitlines()]


def test_a_mode_with_no_exact_odds_is_simulated(cli):
    result = cli("sweep", *BOTS, "--vary", "a.bot=random,easy", "--json").json
    alone, cell = cli("simulate", *BOTS, "--json").json, result["cells"][1]
    assert not result["exact"] and cell.pop("a.bot") == "easy"
    assert cell == {key: alone[key] for key in ("win", "loss", "draw", "n", "interval", "sides")}


def test_a_gauntlet_sweep_simulates_runs(cli):
    out = cli("sweep", "random", "--mode", "gauntlet", "--vary", "a.tier=1,5", "-n", 1).out
    assert "1 run a cell" in out and "Titles" in out and "B:" not in out
    assert "no side B" in cli("sweep", "--mode", "gauntlet", "--vary", "b.tier=1").refusal


def test_the_plot_is_written_even_if_the_report_cannot_be(cli, tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")

    def refuse(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Printer, "print_sides", refuse)
    cli("sweep", "--vary", "a.str=10", "--plot", tmp_path / "one.svg")
    assert (tmp_path / "one.svg").stat().st_size


def test_a_wide_map_keeps_to_80_columns(cli):
    tiny = ("sweep", "hp=1", "hp=1", "--vary", "a.str=10")
    wide, named = cli(*tiny, "--vary", "b.hp=1..40").out, cli(*tiny, "--vary", "b.armor=*").out
    assert max(map(len, (wide + named).splitlines())) <= 80
    assert ["39", "40"] in [
        line.split()[-2:] for line in wide.splitlines()
    ] and "13. Full Plate" in named


def test_csv_holds_no_formula(cli):
    out = cli("sweep", "--vary", "a.armor=+6/+2", "--vary", "a.name==1+1,@x", "--csv").out
    assert [row[:2] for row in csv.reader(out.splitlines()[1:])] == [
        ["'+6/+2", "'=1+1"],
        ["'+6/+2", "'@x"],
    ]


def test_ctrl_c_prints_the_finished_cells(cli, monkeypatch):
    exact = Matchup.odds

    def interrupted(matchup):
        if matchup.fields[1]["level"] == "2":
            raise KeyboardInterrupt
        return exact(matchup)

    monkeypatch.setattr(Matchup, "odds", interrupted)
    run = cli("sweep", *GRID, "--json")
    assert (run.status, len(json.loads(run.out)["cells"])) == (130, 1)
    assert "Greataxe" in cli("sweep", *GRID).out


def test_on_a_terminal_the_map_is_coloured():
    with Terminal("sweep", *GRID) as terminal:
        assert terminal.finish() == 0
        row = next(y for y, text in enumerate(terminal.rows) if text.startswith("Dagger"))
        assert len({cell.bg for cell in terminal.screen.buffer[row].values()} - {"default"}) == 3


def test_plots(cli, tmp_path):
    pytest.importorskip("matplotlib")
    for name, arguments, mark in (
        ("pair.SVG", GRID, b"<!-- What Greataxe gains over Dagger -->"),
        ("map.svg", ("--mode", "heroes", "--vary", "a.class=*", "--vary", "b.class=*"), b"<image"),
        ("curve.png", ("name=$\\frac$ 龍", "--vary", "b.level=1..3"), b"\x89PNG"),
        ("bars.svg", (*BOTS, "--vary", "a.bot=random"), b"<!-- random -->"),
    ):
        run = cli("sweep", *arguments, "--plot", tmp_path / name)
        assert (run.status, run.err) == (0, "")
        assert mark in (tmp_path / name).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--vary b.level=19..21", "with b.level='21'"),
        ("--vary a.weapon=dagger,dager", "nearest: Dagger"),
        ("--vary a.str=* --csv --json", "not both"),
        ("--vary a.str=* --plot chart.gif", ".png or .svg"),
        ("--vary a.str=* --plot no/such/chart.png", "no such folder"),
        ("--mode tactics --vary a.map=* --vary b.map=*", "different maps"),
    ],
)
def test_bad_input_is_refused_before_any_work(cli, arguments, message):
    assert message in cli("sweep", *arguments.split()).refusal
