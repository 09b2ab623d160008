import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dnd_arena.modes.tactics.online import tickets
from dnd_arena.modes.tactics.online.address import LOOPBACK, Address
from dnd_arena.modes.tactics.online.protocol import Resume
from dnd_arena.modes.tactics.online.tickets import HeldTicket, Ticket
from tests.modes.tactics.online.harness import steps_of, until

ADDRESS = Address(LOOPBACK, 1)
GOLDEN = Path(__file__).parents[3] / "golden" / "server"


def claim_any(home):
    return HeldTicket.claim(home, lambda _: True)


def test_a_ticket_has_one_holder_at_a_time(home):
    held = HeldTicket.issue(home, Ticket(ADDRESS, "keep"))
    assert claim_any(home) is None
    held.release()
    assert HeldTicket.claim(home, lambda ticket: ticket.room == "cellar") is None
    again = claim_any(home)
    assert again.ticket == held.ticket
    assert claim_any(home) is None
    again.discard()
    assert not list((home / "seats").iterdir())


def test_a_ticket_that_is_discarded_while_another_game_looks_leaves_no_file(home, monkeypatch):
    held, try_lock = HeldTicket.issue(home, Ticket(ADDRESS, None)), tickets._try_lock

    def lock_too_late(path):
        held.discard()
        return try_lock(path)

    monkeypatch.setattr(tickets, "_try_lock", lock_too_late)
    assert claim_any(home) is None
    assert not list((home / "seats").iterdir())


@pytest.mark.posix("POSIX permissions")
def test_only_its_owner_can_read_a_ticket(home):
    HeldTicket.issue(home, Ticket(ADDRESS, None)).release()
    assert {path.stat().st_mode & 0o777 for path in (home / "seats").iterdir()} == {0o600}


def test_a_damaged_ticket_hides_no_other(home):
    held = HeldTicket.issue(home, Ticket(ADDRESS, None))
    held.release()
    (home / "seats" / "9.sqlite3").write_bytes(b"rubbish" * 100)
    (home / "seats" / "99.sqlite3").touch()
    (home / "seats" / "98.json").write_bytes(b'{"address": "\xff')
    (home / "seats" / "97.json").mkdir()
    assert claim_any(home).ticket == held.ticket


def test_play_goes_on_where_no_ticket_can_be_saved(home):
    home.write_text("a file where the folder should be")
    assert not HeldTicket.issue(home, Ticket(ADDRESS, None)).saved
    assert claim_any(home) is None


@pytest.mark.parametrize("sample", ["ticket-1.sqlite3", "ticket-2.json"])
def test_a_ticket_of_each_format_resumes_its_match(network, home, tmp_path, sample):
    (home / "seats").mkdir(parents=True)
    shutil.copy(GOLDEN / sample, home / "seats")
    network.serve(path=Path(shutil.copy(GOLDEN / "format-1.sqlite3", tmp_path)))
    held = claim_any(home)
    assert held.ticket == Ticket(
        Address(LOOPBACK, 7420), "keep", hosting=True, token="unfinished-token-for-seat-b"
    )
    assert claim_any(home) is None
    client = network.client(Resume(held.ticket.token))
    until(lambda: client.was_live, client)
    assert (client.seat, steps_of(client)) == (1, 12)
    held.discard()
    assert not list((home / "seats").iterdir())


def test_a_ticket_that_a_released_game_holds_is_left_to_it(home):
    (home / "seats").mkdir(parents=True)
    with closing(sqlite3.connect(shutil.copy(GOLDEN / "ticket-1.sqlite3", home / "seats"))) as sql:
        sql.execute("BEGIN EXCLUSIVE")
        assert claim_any(home) is None
    assert claim_any(home) is not None
