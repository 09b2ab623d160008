"""A server that runs for months, among idle connections, deserters and web pages."""

import asyncio
import errno
import logging
import shutil
import socket
import struct
import sys
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from dnd_arena.core.errors import InputError
from dnd_arena.modes.tactics.online.address import LOOPBACK
from dnd_arena.modes.tactics.online.listener import Listener, clean_origin
from tests.modes.tactics.online.harness import STANCE, WAIT
from tests.modes.tactics.online.test_archive import FINISHED, SAMPLE, UNFINISHED

DAY = 86_400


def raw_connection(network):
    return network.enter_context(socket.create_connection((LOOPBACK, network.address.port)))


def desert(network, room, steps=0):
    """A new match, from which both players drop. Returns one's token."""
    *wires, _ = network.pair(room=room)
    watcher = network.wire().greet("watch", room=room)
    watcher.next("turn")
    for step in range(1, steps + 1):
        wires[(step - 1) % 2].send("act", step=step, action=STANCE)
        watcher.next("turn")
    for wire in wires:
        wire.connection.close()
        watcher.next("presence")
    return wires[0].token


def first_answer(network, token):
    answer = network.wire().greet("resume", token=token).next("turn", "end", "error")
    return answer.get("code", answer["type"])


@pytest.mark.posix("a limit on open files to lower")
def test_with_few_open_files_it_says_full_and_logs_one_line(network):
    import resource

    process = network.spawn_server(
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
    )
    mover, other, _ = network.pair()
    for _ in range(100):
        raw_connection(network)
    watchers = [network.wire().greet("watch") for _ in range(30)]
    answers = [wire.next("turn", "error").get("code") for wire in watchers]
    assert set(answers) == {None, "full"}
    network.wire().greet("resume", token=mover.token).send("act", step=1, action=STANCE)
    assert other.next("step")["step"] == 1
    process.terminate()
    log = process.communicate(timeout=WAIT)[1]
    assert "leaves room for 12 connections" in log and "Traceback" not in log
    assert log.count("Refusing newcomers") == 1


def test_connections_that_never_speak_give_way_to_players(network):
    network.serve(connections=2)
    oldest, *_ = (raw_connection(network) for _ in range(30))
    network.pair()
    oldest.settimeout(5)
    assert oldest.recv(1) == b""


@pytest.mark.parametrize(
    ("number", "calls"), [(errno.EMFILE, 1), (errno.ECONNRESET, 0), (errno.EPROTO, 0)]
)
def test_no_failure_to_accept_reaches_the_event_loop(monkeypatch, number, calls):
    def fail(_):
        raise OSError(number, "failed")

    asked = []
    monkeypatch.setattr(socket.socket, "accept", fail)
    listener = Listener(LOOPBACK, 0, 9, lambda: asked.append(True))
    with listener, pytest.raises(BlockingIOError):
        listener.accept()
    assert len(asked) == calls


def test_connections_that_are_reset_leave_it_listening(network, caplog):
    network.serve()
    linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(20):
        with raw_connection(network) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    network.pair()
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_neither_end_uses_the_platforms_default_loop(network, monkeypatch):
    """On Windows that is the proactor, whose faults `new_runner` describes."""
    for module in (asyncio, asyncio.events):
        monkeypatch.setattr(module, "new_event_loop", lambda: pytest.fail("the default loop"))
    network.serve()
    assert network.client().poll(WAIT)


def test_abandoned_matches_give_way_to_players_the_shortest_first(network):
    server = network.serve(matches=3)
    long, short, unplayed = (desert(network, str(n), steps=n) for n in (2, 1, 0))
    network.pair()
    assert first_answer(network, unplayed) == "end"
    network.pair()
    assert (first_answer(network, short), first_answer(network, long)) == ("end", "turn")
    assert server.matches == 3
    assert "3 matches" in network.wire().join().refusal()[1]


def test_after_a_restart_players_have_a_moment_to_come_back(network):
    server = network.serve(matches=1)
    desert(network, "keep", steps=1)
    server.stop()
    network.serve(network.address.port, matches=1)
    assert network.wire().join().refusal()[0] == "full"
    network.pass_time(10)
    network.pair()


@pytest.mark.parametrize(
    "origin", ["https://example.org", "null", "http://127.0.0.1:1", "https://arena.example.evil"]
)
def test_a_web_page_is_refused_unless_its_origin_is_allowed(network, origin, caplog):
    network.serve(origins={clean_origin(" HTTPS://Arena.example:443/")})
    for _ in range(2):
        with pytest.raises(InvalidStatus, match="403"):
            network.wire(origin=origin)
    assert len(caplog.records) == 1
    network.wire(origin="https://arena.example").join().next("waiting")


def test_a_library_that_gives_the_server_as_its_origin_is_no_web_page(network):
    network.serve()
    network.wire(origin=f"http://{network.address}").join().next("waiting")
    named = f"example.org:{network.address.port}"  # as after its owner points the name here
    with pytest.raises(InvalidStatus, match="403"):
        network.wire(f"ws://{named}", origin=f"http://{named}", sock=raw_connection(network))


def test_a_bad_origin_says_what_would_do():
    with pytest.raises(InputError, match="give one such as https://"):
        clean_origin("example.org/page")


@pytest.mark.parametrize(("asked", "later"), [({"keep_days": 30}, "unknown_token"), ({}, "end")])
def test_finished_matches_are_deleted_only_if_the_operator_asks(network, tmp_path, asked, later):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    server = network.serve(path=path, turn_seconds=99 * DAY, away_seconds=99 * DAY, **asked)
    mover, _, _ = network.pair()
    match = mover.heard[1 if mover.heard[0]["type"] == "waiting" else 0]["match"]
    mover.send("resign").next("end")
    network.pass_time(29 * DAY)
    assert [first_answer(network, token) for token in (FINISHED[0], mover.token)] == ["end"] * 2
    network.pass_time(2 * DAY)
    assert [first_answer(network, token) for token in (FINISHED[0], mover.token)] == [later] * 2
    assert first_answer(network, UNFINISHED[0]) == "turn"
    assert bool(server.archive.steps(match)) == (later == "end")
