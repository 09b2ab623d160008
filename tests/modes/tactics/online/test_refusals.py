"""Each refusal, and that it touches no other connection."""

import json
import socket
import sqlite3
import sys

import pytest

from dnd_arena.modes.tactics.online.address import LOOPBACK
from tests.modes.tactics.online.harness import STANCE, VERSIONS, finish, token


@pytest.fixture
def bystanders(network):
    """Call it once the server is up: this match must still be playable after the test."""
    games = []
    yield lambda: games.append(network.pair(room="bystanders"))
    ((mover, other, turn),) = games
    mover.send("act", step=turn["step"], action=STANCE)
    assert other.next("step")["action"] == STANCE


def greeting(**changes):
    return json.dumps({"type": "join", **VERSIONS, "token": token(), "name": "Cy", **changes})


BAD_GREETINGS = [
    ("hello", "malformed", "malformed"),
    ("", "malformed", "malformed"),
    (b"\xff\xfe", "malformed", "malformed"),
    ("[]", "malformed", "object"),
    ('{"x":' + "[" * 30_000, "malformed", "malformed"),
    ('{"type": "act", "step": 1, "action": {"type": "stance"}}', "malformed", "protocol"),
    (greeting(type="dance\x1b[2J"), "malformed", "dance"),
    (greeting(token="short"), "malformed", "token"),
    (greeting(name="\ud800"), "malformed", "malformed"),
    (greeting(team=[{"name": "Aldric", "heals": 99}]), "malformed", "team"),
    ('{"protocol": 2}', "version", "protocol version 1 and you have 2; update the server"),
    (greeting(rules=0), "version", "and you have 0; update your game"),
    (greeting(team=["Aldrick"]), "bad_join", "nearest: Aldric"),
    (greeting(team=[]), "bad_join", "1 to 3"),
    (greeting(team=["Dara", "Edda", "Fenn", "Goro"]), "bad_join", "1 to 3"),
    (greeting(team=["Dara", "dara"]), "bad_join", "twice"),
    (greeting(map="Fjord"), "bad_join", "nearest: Ford"),
    (greeting(name="x" * 41), "bad_join", "the limit is 40"),
    (greeting(name="\x07"), "bad_join", "empty"),
    (greeting(room="x" * 41), "bad_join", "the limit is 40"),
    (greeting(type="resume"), "unknown_token", "no seat"),
    (greeting(type="watch", match="0" * 32), "unknown_match", "does not have"),
]


def test_a_bad_first_message_is_explained_and_closes_only_its_connection(network, bystanders):
    network.serve()
    bystanders()
    for data, code, words in BAD_GREETINGS:
        wire = network.wire()
        wire.connection.send(data)
        given, message = wire.refusal()
        assert (given, words in message, message.isprintable()) == (code, True, True), message
        assert wire.close_code() == 1000


def test_only_a_legal_action_from_the_seat_to_move_for_this_step_is_played(network):
    network.serve()
    mover, other, _ = network.pair()
    watcher = network.wire().greet("watch")
    waiter = network.wire().join()
    mistakes = [
        (other, 1, STANCE, "not_your_turn"),
        (watcher, 1, STANCE, "not_playing"),
        (waiter, 1, STANCE, "not_playing"),
        (mover, 0, STANCE, "wrong_step"),
        (mover, 2, STANCE, "wrong_step"),
        (mover, 1, {"type": "move", "to": [25, 25]}, "illegal"),
        (mover, 1, {"type": "attack", "name": "Punch", "target": 5}, "illegal"),
        (mover, 1, {"type": "decline"}, "illegal"),
    ]
    for wire, step, action, code in mistakes:
        assert wire.send("act", step=step, action=action).refusal()[0] == code
    assert watcher.send("resign").refusal()[0] == "not_playing"
    played = mover.send("act", step=1, action=STANCE).next("step")
    assert (played["step"], played["action"]) == (1, STANCE)


@pytest.mark.parametrize(
    "action", [{"type": "concede", "seat": 1, "reason": "x"}, {"type": "reseed", "seed": "1"}]
)
def test_a_player_cannot_concede_for_the_other_or_choose_the_dice(network, action):
    network.serve()
    mover, other, turn = network.pair()
    assert mover.send("act", step=1, action=action).refusal()[0] == "malformed"
    assert other.next("presence", "step")["away"][turn["seat"]] > 0
    assert network.wire().greet("resume", token=mover.token).next("turn")["step"] == 1


def test_a_repeated_message_acts_once(network):
    network.serve()
    mover, _, _ = network.pair()
    for _ in range(2):
        mover.send("act", step=1, action={"type": "swap"})
    assert mover.refusal()[0] == "wrong_step"
    mover.send("resign").next("end")
    assert [step["action"]["type"] for step in mover.steps()[1:]] == ["swap", "concede"]


def test_a_message_may_have_64_kb_and_no_more(network, bystanders):
    network.serve()
    bystanders()
    largest, too_large = network.wire(), network.wire()
    largest.connection.send(greeting().ljust(64_000))
    largest.next("waiting")
    too_large.connection.send(greeting().ljust(64_001))
    assert too_large.close_code() == 1009


def test_a_flood_is_cut_off(network, bystanders):
    network.serve(messages_a_second=3)
    bystanders()
    _, other, _ = network.pair()
    for _ in range(4):
        other.send("act", step=1, action=STANCE)
    refusals = [other.refusal() for _ in range(4)]
    assert [code for code, _ in refusals] == ["not_your_turn"] * 3 + ["too_fast"]
    assert "3 messages a second" in refusals[-1][1]
    assert other.close_code() == 1000


def test_good_actions_over_the_rate_are_slowed_but_not_refused(network):
    network.serve(messages_a_second=5)
    *wires, turn = network.pair()
    for step in range(1, 17):
        wires[(step - 1) % 2].send("act", step=step, action=STANCE)
        turn, _ = (wire.next("turn") for wire in wires)
    assert turn["step"] == 17
    assert network.clock.now() >= (8 - 5 - 1) / 5


def test_a_full_server_refuses_newcomers_but_lets_a_player_back(network):
    network.serve(connections=2)
    mover, _, _ = network.pair()
    newcomer = network.wire().join()
    assert newcomer.refusal() == ("full", "the server is at its limit of 2 connections; try later")
    newcomer.close_code()
    assert network.wire().greet("resume", token=mover.token).next("turn")["step"] == 1


def test_silent_connections_are_bounded_and_closed(network):
    network.serve(connections=1)
    wires = [network.wire() for _ in range(3)]
    assert wires.pop().refusal()[0] == "full"
    network.pass_time(10)
    assert [wire.refusal()[0] for wire in wires] == ["timeout", "timeout"]


@pytest.mark.skipif(sys.platform == "darwin", reason="needs a second loopback address")
def test_one_address_cannot_take_every_connection(network):
    network.serve(connections_an_address=1)
    elsewhere = {"source_address": ("127.0.0.2", 0)}
    network.wire(**elsewhere).greet("watch").next("waiting")
    assert "from one address" in network.wire(**elsewhere).greet("watch").refusal()[1]
    network.pair()


def test_waiting_rooms_are_limited_but_not_for_friends_or_the_public_queue(network):
    network.serve(waiting_rooms=1)
    network.wire().join(room="one").next("waiting")
    assert "1 waiting rooms" in network.wire().join(room="two").refusal()[1]
    network.wire().join().next("waiting")
    network.wire().join(room="one").next("start")
    network.wire().join(room="two").next("waiting")


def test_matches_are_limited_and_a_finished_one_makes_room(network):
    network.serve(matches=1)
    mover, _, _ = network.pair()
    assert "1 matches" in network.wire().join().refusal()[1]
    mover.send("resign").next("end")
    network.pair()


def test_a_spectator_that_never_reads_is_dropped_and_holds_nobody_up(network):
    server = network.serve(unread_bytes=12_000, messages_a_second=10_000)
    # Small buffers in the kernel, or it would soak up the whole match.
    server.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect((LOOPBACK, network.address.port))
    slow = network.wire(sock=narrow, max_queue=1).greet("watch")
    slow.next("waiting")
    *wires, _ = network.pair()
    for step in range(1, 150):
        wires[(step - 1) % 2].send("act", step=step, action=STANCE)
        for wire in wires:
            wire.next("turn")
    wires[0].send("resign").next("end")
    assert slow.close_code() is None


def test_what_is_not_a_websocket_disturbs_nobody(network, bystanders, caplog):
    network.serve()
    bystanders()
    with socket.create_connection((LOOPBACK, network.address.port)) as plain:
        plain.sendall(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
        assert plain.recv(100).startswith(b"HTTP/1.1 426")
    with socket.create_connection((LOOPBACK, network.address.port)) as plain:
        plain.sendall(b"\x00\x01 nonsense\r\n")
        plain.recv(100)
    assert not caplog.records


def test_an_action_that_cannot_be_stored_is_not_played_until_it_can(network, monkeypatch):
    monkeypatch.setattr("dnd_arena.modes.tactics.online.connection.LONGEST_PAUSE", 0.05)
    sql = network.serve().archive._sql
    seats = [network.client(), network.client()]
    watcher = network.wire().greet("watch")
    watcher.next("turn")
    refused = []

    def fail_once(operation, table, *_):
        if operation == sqlite3.SQLITE_INSERT and not refused:
            refused.append(table)
            return sqlite3.SQLITE_DENY
        return sqlite3.SQLITE_OK

    sql.set_authorizer(fail_once)
    finish(*seats)
    watcher.next("end")
    assert refused == ["steps"]
    assert [step["step"] for step in watcher.steps()] == list(range(len(seats[0].record.steps)))
