"""What a client was told is on disk, and the server's file can be copied."""

import re
import shutil
import sqlite3
import threading
from contextlib import closing, contextmanager

from tests.modes.tactics.online.harness import STANCE, WAIT
from tests.modes.tactics.online.test_manual import MANUAL


def stored_steps(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("SELECT count(*) FROM steps").fetchone()[0]


@contextmanager
def paused(server):
    """Hold the server's loop, so that what is sent meanwhile arrives all at once."""
    held, released = threading.Event(), threading.Event()
    server.loop.call_soon_threadsafe(lambda: (held.set(), released.wait(WAIT)))
    assert held.wait(WAIT)
    yield
    released.set()


def test_commits_wait_for_the_disk(network):
    full = 2
    assert network.serve().archive._sql.execute("PRAGMA synchronous").fetchone() == (full,)


def test_the_steps_of_all_matches_share_a_commit_and_are_sent_only_after_it(network, monkeypatch):
    server = network.serve()
    movers = [network.pair(room=str(number))[0] for number in range(5)]
    happened = []
    server.archive._sql.set_trace_callback(lambda statement: happened.append(statement.split()[0]))
    monkeypatch.setattr(
        "dnd_arena.modes.tactics.online.peer.Peer.send", lambda *_: happened.append("send")
    )
    with paused(server):
        for mover in movers:
            mover.send("act", step=1, action=STANCE)
    movers[-1].connection.ping().wait(WAIT)
    server.stop()
    assert happened[:8] == ["BEGIN", *["INSERT"] * 5, "COMMIT", "send"]


def test_a_commit_that_fails_plays_none_of_its_steps(network):
    server = network.serve()
    movers = [network.pair(room=str(number))[0] for number in range(3)]
    with closing(sqlite3.connect(server.archive.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with paused(server):
            for mover in movers:
                mover.send("act", step=1, action=STANCE)
        assert [mover.refusal()[0] for mover in movers] == ["storage"] * 3
    assert [len(mover.steps()) for mover in movers] == [1] * 3
    for mover in movers:
        again = network.wire().greet("resume", token=mover.token)
        assert again.next("turn")["step"] == 1
        assert again.send("act", step=1, action=STANCE).next("step")["step"] == 1


def test_what_arrives_while_a_step_is_being_saved_comes_after_it(network):
    server = network.serve()
    mover, other, _ = network.pair()
    watcher = network.wire()
    with paused(server):
        mover.send("act", step=1, action=STANCE).send("resign")
        other.send("resign")
        watcher.greet("watch", match=other.heard[-4]["match"])
    assert mover.next("end") == other.next("end") == watcher.next("end")
    assert mover.steps() == other.steps() == watcher.steps()
    assert [step["step"] for step in mover.steps()] == [*range(stored_steps(server.archive.path))]


def test_the_manuals_backup_of_a_running_server_can_be_served(network, tmp_path, monkeypatch):
    server = network.serve()
    mover, other, _ = network.pair()
    mover.send("act", step=1, action=STANCE).next("turn")
    statement, copy = re.search(r"""sqlite3 \S+ "(VACUUM INTO '(.+)')\"""", MANUAL).groups()
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(server.archive.path, timeout=0)) as sql:
        sql.execute(statement)
    assert other.send("resign").next("end")
    network.serve(path=tmp_path / copy)
    assert network.wire().greet("resume", token=mover.token).next("turn")["step"] == 2


def test_the_file_alone_is_whole_after_a_stop_though_another_program_has_it_open(network, tmp_path):
    server = network.serve()
    with closing(sqlite3.connect(server.archive.path)) as viewer:
        viewer.execute("SELECT * FROM steps").fetchall()
        network.pair()[0].send("resign").next("end")
        server.stop()
        assert stored_steps(shutil.copy(server.archive.path, tmp_path / "copy")) == 2
