import os

import pytest

from dnd_arena import odds
from tests.ui.harness import run_script

CASPIAN = "level=4,str=15,dex=14,con=12,hp=31,weapon=shortsword,armor=scale mail"
# Each always hits and deals exactly 2, so whoever strikes first wins in round 2 with 2 left.
CLOCKWORK = "level=20,str=10,dex=10,hp=4,weapon=1d1 1-20/x2,armor=unarmored"


def test_the_reference_odds(cli):
    result = cli("odds", CASPIAN, "level=6", "--json").json
    assert result["win"] == pytest.approx(0.820243921, abs=1e-9)
    assert (result["win"] + result["loss"], result["draw"]) == (pytest.approx(1), 0)
    by_side = [sum(side.values()) for side in result["winner_hp"]]
    assert by_side == pytest.approx([result["win"], result["loss"]])
    assert {"kind": "weapon", "name": "Shortsword", "win": result["win"], "price": 6.5} in result[
        "worth"
    ]


def test_rounds_and_hit_points_of_a_duel_that_can_be_followed_by_hand(cli):
    result = cli("odds", CLOCKWORK, CLOCKWORK, "--json").json
    assert (result["rounds"], result["winner_hp"]) == (2, [{"2": 0.5}, {"2": 0.5}])


def test_the_report_fits_80_columns_and_has_no_escapes_in_a_pipe(cli):
    out = cli("odds", CASPIAN, "level=6").out
    for text in ("A wins  82.0%", "Expected rounds: 9.4", "hit points left", "91.3%    +9.3"):
        assert text in out
    assert "\x1b" not in out and max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("mode", "a", "b", "text"),
    [("heroes", "wizard", "rogue", "77.5%"), ("army", "1 marine", "1 marine", "Draw    100%")],
)
def test_other_modes_have_odds_but_no_worth(cli, mode, a, b, text):
    out = cli("odds", a, b, "--mode", mode).out
    assert text in out and "worth" not in out


def test_an_ascii_only_output_still_gets_its_chart():
    done = run_script([], "odds", "name=Zoë\x1b[2J", "level=1", env={"PYTHONIOENCODING": "ascii"})
    assert done.stdout.isascii() and "####" in done.stdout and "\x1b" not in done.stdout


def test_what_has_no_exact_odds_is_refused(cli):
    assert "simulate --mode tactics" in cli("odds", "easy", "hard", "--mode", "tactics").refusal
    assert "both sides" in cli("odds", "level=1").refusal


@pytest.mark.posix("/dev/fd")
def test_content_from_a_pipe_is_read_once(cli):
    def pipe():
        reader, writer = os.pipe()
        os.write(writer, b"[army.units]\nZed = { hp = 900, attack = 90, cooldown = 1 }")
        os.close(writer)
        return os.fdopen(reader)

    with pipe() as first, pipe() as second:
        options = "--mode", "army", "--content", f"/dev/fd/{first.fileno()}", "--json"
        assert cli("odds", "zed", "marine", *options).json["win"] == 1
        assert odds("zed", "marine", mode="army", content=f"/dev/fd/{second.fileno()}").win == 1
