import json
import os

import pytest

from dnd_arena.modes import MODE_NAMES


@pytest.fixture
def saved(cli, tmp_path, monkeypatch):
    """A record file in the working folder."""
    monkeypatch.chdir(tmp_path)
    cli("fight", "level=9", "level=9", "--seed", 5, "--save", "fight.json")
    return tmp_path / "fight.json"


@pytest.mark.parametrize("sides", [[], ["level=3"], ["level=3", "weapon=2d8 19-20/x3"]])
@pytest.mark.parametrize("form", [[], ["--json"]], ids=["log", "json"])
def test_a_seed_gives_what_fight_gave(cli, sides, form):
    fought = cli("fight", *sides, "--seed", "dragon", *form)
    assert fought.status == 0 and cli("replay", "dragon", *sides, *form) == fought


@pytest.mark.parametrize("mode", MODE_NAMES)
def test_a_file_of_any_mode_replays_and_verifies(cli, tmp_path, mode):
    path = tmp_path / "a match"
    fought = cli("fight", "--mode", mode, "--seed", 3, "--save", path)
    assert cli("replay", path).out.splitlines()[:-1] == fought.out.splitlines()[:-1]
    assert cli("replay", path, "--json").out == path.read_text()
    verified = cli("replay", path, "--verify")
    assert verified.status == 0 and "true to the rules" in verified.out
    assert cli("replay", path, "--verify", "--json").out == path.read_text()


def test_a_code_gives_the_record(cli, saved):
    assert cli("replay", json.loads(saved.read_text())["code"], "--json").out == saved.read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_that_an_editor_saved_again(cli, saved, encoding):
    record = json.loads(saved.read_text())
    saved.write_text(json.dumps(record, indent=2, sort_keys=True), encoding, newline="\r\n")
    assert cli("replay", saved, "--json").json == record


def test_verify_exits_1_and_names_the_first_event_that_differs(cli, saved):
    record = json.loads(saved.read_text())
    true_roll = record["events"][3]["roll"]
    record["events"][3]["roll"] = record["events"][5]["roll"] = 21
    saved.write_text(json.dumps(record))
    run = cli("replay", saved, "--verify")
    assert (run.status, run.out) == (1, "")
    recorded, played = run.err.split("events[3] differs")[1].split("the rules give")
    assert '"roll":21,' in recorded and f'"roll":{true_roll},' in played
    assert "edited or damaged" in cli("replay", saved).refusal


@pytest.mark.parametrize(
    ("old", "new"),
    [('"seed":"5"', '"seed":"6"'), ('"level":9', '"level":8'), ('"death"', '"boredom"')],
)
def test_verify_notices_other_edits(cli, saved, old, new):
    saved.write_text(saved.read_text().replace(old, new, 1))
    assert cli("replay", saved, "--verify").status == 1


SPOILT = {
    "it is cut short": lambda text: text[:500],
    "it is empty": lambda text: "",
    "it is not JSON": lambda text: "Round 1",
    "not a dnd-arena record": lambda text: '{"version": "1.0"}',
    "record format 2": lambda text: text.replace('"format":1', '"format":2'),
    "version 9 of the arena rules": lambda text: text.replace('"rules":2', '"rules":9'),
    "unknown mode 'chess'": lambda text: text.replace('"arena"', '"chess"'),
    "$.setup.fighters[0].level": lambda text: text.replace('"level":9', '"level":99'),
    "no control characters": lambda text: text.replace('"name":"', '"name":"\\u001b'),
    "recursion": lambda text: '{"a":' * 100_000,
}


@pytest.mark.parametrize("cause", SPOILT)
@pytest.mark.parametrize("flags", [[], ["--verify"]], ids=["replay", "verify"])
def test_a_cut_or_foreign_file_is_bad_input(cli, saved, cause, flags):
    saved.write_text(SPOILT[cause](saved.read_text()))
    refusal = cli("replay", "fight.json", *flags).refusal
    assert "fight.json" in refusal and cause in refusal


def test_a_file_over_the_limit(cli, saved):
    os.truncate(saved, 32_000_001)
    assert "32 MB" in cli("replay", saved).refusal


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["DA1-0000"], "damaged"),
        (["da1-"], "damaged"),
        (["fihgt.json"], "cannot read"),
        (["records/fight"], "cannot read"),
        (["records\\fight"], "cannot read"),
        (["fight.json", "level=1"], "holds its own sides"),
        (["42", "--verify"], "needs a record file"),
        ([], "SEED|CODE|FILE"),
    ],
)
def test_a_mistake_is_never_taken_for_a_seed(cli, saved, arguments, message):
    assert message in cli("replay", *arguments).refusal


def test_an_existing_path_is_a_file_whatever_its_name(cli, saved):
    saved.rename("dragon")
    assert cli("replay", "dragon", "--json").json["seed"] == "5"
