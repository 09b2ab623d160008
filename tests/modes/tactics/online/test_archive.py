import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dnd_arena.core.errors import InputError
from dnd_arena.modes.tactics.online.protocol import Resume
from tests.modes.tactics.online.harness import NEWEST, finish, steps_of, until

# Written by release 1.0, and never to be written again: a finished match, and one at step 12.
SAMPLE = Path(__file__).parents[3] / "golden" / "server" / "format-1.sqlite3"
FINISHED, UNFINISHED = (
    [f"{match}-token-for-seat-{seat}" for seat in "ab"] for match in ("finished", "unfinished")
)


@pytest.fixture
def sample(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path))


def edit(path, statement):
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(statement)


def test_a_file_of_format_1_still_serves_its_matches(network, sample):
    network.serve(path=sample)
    past = network.client(Resume(FINISHED[1]))
    seats = [network.client(Resume(token)) for token in UNFINISHED]
    until(lambda: past.done and all(client.was_live for client in seats), past, *seats)
    assert (past.seat, past.record.outcome.reason) == (1, "last team standing")
    assert [(client.seat, steps_of(client)) for client in seats] == [(0, 12), (1, 12)]
    finish(*seats)
    assert seats[0].record.outcome.reason == "last team standing"
    assert FINISHED[0].encode() not in SAMPLE.read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET message = 'x' WHERE step = 3",
        "DELETE FROM steps WHERE step = 3",
        "DELETE FROM steps",
        "UPDATE matches SET setup = '{}'",
        "UPDATE matches SET rules = 99",
    ],
)
def test_a_damaged_match_stops_no_other(network, sample, damage):
    edit(sample, damage)
    network.serve(path=sample)
    assert network.wire().greet("resume", token=UNFINISHED[0]).refusal()[0] == "unknown_match"
    network.pair()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: edit(path, "PRAGMA user_version = 99"), "it has format 99"),
        (lambda path: edit(path, "PRAGMA application_id = 1"), "not a dnd-arena server's file"),
        (lambda path: path.write_bytes(b"notes" * 100), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "malformed"),
    ],
)
def test_a_newer_or_damaged_file_is_left_as_it_is(network, sample, spoil, words):
    spoil(sample)
    before = sample.read_bytes()
    with pytest.raises(InputError, match=words):
        network.serve(path=sample)
    assert sample.read_bytes() == before


def test_two_servers_cannot_share_a_file(network, sample):
    network.serve(path=sample)
    with pytest.raises(InputError, match="another server has it"):
        network.serve(path=sample)


def test_a_file_of_format_2_still_serves_its_rematch_with_an_objective(network, tmp_path):
    """Its second match follows the first, which seat a won, and is at step 12."""
    path = shutil.copy(SAMPLE.with_name("format-2.sqlite3"), tmp_path)
    network.serve(path=Path(path))
    past = network.client(Resume(FINISHED[0], **NEWEST))
    seats = [network.client(Resume(token, **NEWEST)) for token in UNFINISHED]
    until(lambda: past.done and all(client.was_live for client in seats), past, *seats)
    assert (past.seat, past.wins) == (0, (1, 0))
    assert [(c.seat, c.wins, steps_of(c)) for c in seats] == [(1, (0, 1), 12), (0, (0, 1), 12)]
    finish(*seats)
    assert seats[0].record.rules.version == 2
