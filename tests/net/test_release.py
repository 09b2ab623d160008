"""This game against the real client and server of release 1.0, taken from git's history."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from dnd_arena.core.record import write_record
from dnd_arena.net.client import Phase
from dnd_arena.net.lobby_client import LobbyClient
from dnd_arena.net.protocol import Watch
from dnd_arena.rulesets.tactics.content.catalogue import STANDARD
from tests.net.harness import CONTENT, NEWEST, WAIT, finish, steps_of, until
from tests.net.release import RELEASE, release_archive


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The options that make `spawn` run the release."""
    try:
        archive = release_archive()
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and commit {RELEASE} in its history")
    folder = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    where = [sys.executable, "-c", "import dnd_arena; print(dnd_arena.__file__)"]
    assert Path(subprocess.check_output(where, cwd=folder, text=True).strip()).is_relative_to(
        folder
    )
    return {"cwd": folder}


def test_a_released_client_plays_and_watches_the_standard_game_here(network, released):
    network.serve(content=[CONTENT])
    network.pair(variant="hold", **NEWEST)  # in progress, but not for this spectator
    watcher = network.spawn("watch", network.address, "--json", **released)
    assert watcher.stderr.readline().startswith("Waiting for a public match")
    bot = network.spawn(
        "join", network.address, "--bot", "easy", "--team", "Brynja", "--json", **released
    )
    newer = network.client(team=("Wren",), map="Pit", variant="leader", **NEWEST)
    finish(newer)
    for process in (bot, watcher):
        assert process.communicate(timeout=WAIT)[0].encode() == write_record(newer.record)
        assert process.returncode == 0
    assert newer.record.rules.version == 1
    assert newer.record.setup.teams[1 - newer.seat].members == (STANDARD.roster["Brynja"],)
    assert newer.notice == "Computer (easy) has an older game, so this match is the standard one."


def test_this_client_plays_and_watches_on_a_released_server(network, released):
    network.spawn_server(**released)
    assert LobbyClient.probe(network.address).standard_only
    refused = network.spawn("join", network.address, "--bot", "easy", "--variant", "hold")
    assert "is older, and plays only the standard game" in refused.communicate(timeout=WAIT)[1]

    watcher = network.client(Watch(options=False, **NEWEST))
    until(lambda: watcher.phase is Phase.WAITING, watcher)
    duel = ("join", network.address, "--bot", "easy", "--team", "Brynja", "--games", 2, "--json")
    bot, records = network.spawn(*duel), []
    for _ in range(2):
        finish(opponent := network.client(**NEWEST))
        records.append(json.loads(write_record(opponent.record)))
    summary = json.loads(bot.communicate(timeout=WAIT)[0])
    assert [match["record"] for match in summary["matches"]] == records
    finish(watcher)
    assert json.loads(write_record(watcher.record)) == records[0]


def test_a_match_outlives_an_update_of_its_server_and_of_a_client(network, released, home):
    server = network.spawn_server(**released)
    command = ("join", network.address, "--bot", "easy", "--json")
    bot, opponent = network.spawn(*command, **released), network.client(team=None, **NEWEST)
    until(lambda: steps_of(opponent) > 8 and opponent.decision, playing=[opponent])
    for process in (bot, server):
        process.kill()
        process.wait()
    assert [path.suffix for path in (home / "seats").glob("*3")] == [".sqlite3"]
    network.serve(network.address.port)
    bot = network.spawn(*command)
    finish(opponent)
    assert opponent.record.outcome.reason == "last team standing"
    assert bot.communicate(timeout=WAIT)[0].encode() == write_record(opponent.record)
