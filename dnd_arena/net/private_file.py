"""SQLite files that hold secrets, and that one program uses at a time."""

import sqlite3
from pathlib import Path


def open_locked(path: Path, patience: float = 0) -> sqlite3.Connection:
    """Open or create the file, and lock it until it is closed or the process ends."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # Whoever opens the file may hand it to another thread, but never shares it.
    sql = sqlite3.connect(path, timeout=patience, check_same_thread=False)
    try:
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")
        sql.execute("BEGIN EXCLUSIVE")
        sql.rollback()
    except BaseException:
        sql.close()
        raise
    return sql
