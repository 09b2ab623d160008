"""Ways to make a save really fail, for root as for anyone."""

import os
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

NOBODY = 65534


def edit(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@contextmanager
def full_disk(at):
    """No file may grow beyond `at` bytes."""
    resource = pytest.importorskip("resource", reason="needs a limit on the size of files")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (at, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Nothing in the folder can be written. Its parents must be open to every user."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX permissions")
    paths = {folder: 0o555, **dict.fromkeys(folder.iterdir(), 0o444)}
    for path, permissions in paths.items():
        path.chmod(permissions)
    user = os.geteuid()
    os.seteuid(user or NOBODY)  # permissions do not bind root
    try:
        yield
    finally:
        os.seteuid(user)
        for path, permissions in paths.items():
            path.chmod(permissions | 0o200)
