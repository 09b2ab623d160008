import sys

import pytest

from dnd_arena.net.address import LOOPBACK, Address
from dnd_arena.net.tickets import HeldTicket, Ticket

ADDRESS = Address(LOOPBACK, 1)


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


@pytest.mark.skipif(sys.platform == "win32", reason="has no permission bits")
def test_only_its_owner_can_read_a_ticket(home):
    HeldTicket.issue(home, Ticket(ADDRESS, None)).release()
    assert [path.stat().st_mode & 0o777 for path in (home / "seats").iterdir()] == [0o600]


def test_a_damaged_ticket_hides_no_other(home):
    held = HeldTicket.issue(home, Ticket(ADDRESS, None))
    held.release()
    (home / "seats" / "9.sqlite3").write_bytes(b"rubbish" * 100)
    (home / "seats" / "99.sqlite3").touch()
    assert claim_any(home).ticket == held.ticket


def test_play_goes_on_where_no_ticket_can_be_kept(home):
    home.write_text("a file where the folder should be")
    assert not HeldTicket.issue(home, Ticket(ADDRESS, None)).saved
    assert claim_any(home) is None
