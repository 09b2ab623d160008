"""Output replaces earlier output of its own kind, and no other file."""

import json
from contextlib import closing

import pytest

from dnd_arena.app.replays import Replays
from tests.contract.goldens import GOLDEN
from tests.ui.harness import Player

RECORD = (GOLDEN / "records" / "arena-1-standard.json").read_bytes()
OTHER_KINDS = {
    "save": (GOLDEN / "saves" / "format-1.sqlite3").read_bytes(),
    "seat": (GOLDEN / "server" / "ticket-2.json").read_bytes(),
    "side": b'name = "Caspian"\n',
    "report": b'{"mode": "arena", "seed": "1", "win": 0.5}',
    "photo": b"\x89PNG\r\n\x1a\n" + bytes(99),
    "drawing": b'<?xml version="1.0"?><svg/>',
    "deep": b"[" * 100_000,
}
SAVE = ("fight", "--seed", 1, "--save")
SWEEP = ("sweep", "level=1", "level=1", "--vary", "a.level=1,2", "--plot")
CAREERS = ("careers", "-n", 2, "--seed", 1, "--plot")


@pytest.mark.parametrize("command", [SAVE, SWEEP, CAREERS], ids=lambda command: command[0])
@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_no_flag_replaces_a_file_of_another_kind(cli, tmp_path, command, kind):
    path = tmp_path / "mine.png"
    path.write_bytes(OTHER_KINDS[kind])
    assert "mine.png holds something other than a" in cli(*command, path).refusal
    assert path.read_bytes() == OTHER_KINDS[kind]


@pytest.mark.parametrize("name", ["saves.sqlite3", "saves.sqlite3-journal", "Server.SQLITE3-wal"])
def test_nor_takes_the_place_of_a_save_that_is_yet_to_be_written(cli, home, name):
    home.mkdir()
    assert "named like a save file" in cli(*SAVE, home / name).refusal
    assert not list(home.iterdir())


@pytest.mark.posix("symbolic links")
def test_nor_reaches_the_save_through_a_link(cli, home, tmp_path):
    cli("fight")
    before = (home / "saves.sqlite3").read_bytes()
    (tmp_path / "duel.json").symlink_to(home / "saves.sqlite3")
    assert cli(*SAVE, tmp_path / "duel.json").refusal
    assert (home / "saves.sqlite3").read_bytes() == before


@pytest.mark.parametrize(
    "old",
    [b"", RECORD, json.dumps(json.loads(RECORD), indent=2, sort_keys=True).encode("utf-16")],
    ids=["empty", "record", "saved again by an editor"],
)
def test_a_record_replaces_a_record(cli, tmp_path, old):
    path = tmp_path / "duel.json"
    path.write_bytes(old)
    assert cli(*SAVE, path, "--json").out == path.read_text("utf-8")


@pytest.mark.parametrize("name", ["plot.png", "plot.svg"])
def test_a_plot_replaces_a_plot_and_a_record_does_not(cli, tmp_path, name):
    path = tmp_path / name
    assert [cli(*SWEEP, path).status for _ in range(2)] == [0, 0]
    assert "other than a record" in cli(*SAVE, path).refusal


def test_the_export_key_refuses_too(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("fight", "--seed", 1)
    (tmp_path / "side.toml").write_bytes(OTHER_KINDS["side"])
    with closing(Player(first=lambda app: Replays(app, lambda: None), plain=True)) as player:
        assert "other than a record" in player.say("a", "x", "side.toml")
    assert (tmp_path / "side.toml").read_bytes() == OTHER_KINDS["side"]
