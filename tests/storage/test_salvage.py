import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from dnd_arena.storage import salvage
from dnd_arena.storage.database import FILE_NAME
from tests.storage.samples import fill


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\my games\s.db"), "file:////server/share/my%20games/s.db"),
        (PureWindowsPath(r"C:\100%\s.db"), "file:///C:/100%25/s.db"),
        (PurePosixPath("/home/why?/s.db"), "file:///home/why%3F/s.db"),
    ],
)
def test_a_uri_names_no_host(path, uri):
    assert salvage.sqlite_uri(path) == uri


@pytest.mark.posix("a file system that takes //tmp for /tmp")
def test_sqlite_opens_the_uri_of_a_share(home):
    fill(home, fights=1)
    share = PureWindowsPath(f"/{home / FILE_NAME}")
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(share.as_uri(), uri=True)
    with closing(sqlite3.connect(f"{salvage.sqlite_uri(share)}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM matches").fetchone()[0] > 0


def test_a_file_that_cannot_be_opened_is_not_replaced_by_an_empty_one(home, monkeypatch):
    fill(home, fights=1)
    before = (home / FILE_NAME).read_bytes()
    monkeypatch.setattr(salvage, "sqlite_uri", lambda path: "file://server/share/saves")
    with pytest.raises(sqlite3.OperationalError):
        salvage.rebuild(home / FILE_NAME)
    assert (home / FILE_NAME).read_bytes() == before
