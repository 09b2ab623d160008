"""The client against servers that lie, are something else, or are not there."""

import json

import msgspec
import pytest

from dnd_arena.core.errors import IllegalActionError
from dnd_arena.modes.tactics.online.client import Phase
from dnd_arena.modes.tactics.online.protocol import Watch, fingerprint
from dnd_arena.modes.tactics.rules.actions import Stance
from tests.modes.tactics.online.harness import (
    LocalNetwork,
    dead_address,
    finish,
    self_signed,
    until,
)


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """All that a spectator hears of one whole match."""
    with LocalNetwork() as network:
        network.serve(path=tmp_path_factory.mktemp("honest") / "server.sqlite3")
        watcher = network.wire().greet("watch")
        watcher.next("waiting")
        finish(network.client(), network.client())
        watcher.next("end")
    return json.dumps([m for m in watcher.heard if m["type"] in ("start", "step", "end")])


def hear(network, messages):
    def recite(connection):
        connection.recv()
        for message in messages:
            connection.send(message if isinstance(message, str) else json.dumps(message))

    client = network.client(Watch(), network.mock(recite))
    until(lambda: client.done, client)
    return client


def first_with_rolls(messages):
    return next(message for message in messages[2:] if message.get("rolls"))


def another_seed(messages):
    messages[0]["seed_hash"], messages[-1]["seed"] = fingerprint("7"), "7"


def another_winner(messages):
    messages[-1]["outcome"]["winner"] ^= 1


LIES = {
    "not the one promised": lambda m: m[-1].update(seed="7"),
    "not those of its seed": another_seed,
    "the result is not": another_winner,
    "the dice cannot show": lambda m: first_with_rolls(m).update(rolls=[1001]),
    "not what the rules give": lambda m: m[2].update(events=[{"type": "decline", "unit": 5}]),
    "against the rules": lambda m: m[2].update(action={"type": "move", "to": [25, 25]}),
    "has changed step 0": lambda m: m.insert(2, {**m[1], "events": []}),
    "has changed the match": lambda m: m.insert(2, {**m[0], "seed_hash": "other"}),
    "before the start": lambda m: m.pop(0),
    "had not begun": lambda m: m.insert(0, m[-1]),
}


def test_the_truth_is_verified_whatever_a_later_server_adds(network, honest):
    messages = [{**message, "more": 1} for message in json.loads(honest)]
    client = hear(network, [{"type": "gossip"}, *messages])
    assert client.phase is Phase.FINISHED
    assert client.record.seed.text == messages[-1]["seed"]


@pytest.mark.parametrize("words", LIES)
def test_a_lie_is_caught(network, honest, words):
    LIES[words](messages := json.loads(honest))
    client = hear(network, messages)
    assert (client.phase, client.cheated, client.record) == (Phase.FAILED, True, None)
    assert words in client.trouble


def test_a_servers_text_cannot_reach_the_terminal_as_an_escape(network, honest):
    escape = "\x1b]0;owned\x07\x9b2J\u202e"
    start = json.loads(honest)[0]
    start["setup"]["teams"][0]["player"] = escape
    error = {"type": "error", "code": escape, "message": escape + "x" * 9000}
    for message in (start, error, escape, '{"x":' + "[" * 100_000):
        client = hear(network, [message])
        assert (client.phase, client.start) == (Phase.FAILED, None)
        assert client.trouble.isprintable() and len(client.trouble) < 400


def test_each_thing_that_is_not_the_server_is_named(network):
    def trouble(address):
        client = network.client(address=address)
        until(lambda: client.done, client)
        return client.trouble

    def answering(status, **headers):
        def respond(connection, request):
            response = connection.respond(status, "")
            response.headers.update(headers)
            return response

        return network.mock(None, process_request=respond)

    network.serve()
    with dead_address() as nowhere:
        assert f"no server is running at {nowhere}" in trouble(nowhere)
    assert "HTTP 404" in trouble(answering(404))
    assert "not a dnd-arena server" in trouble(answering(302, Location=network.address.url))
    assert "use ws://" in trouble(msgspec.structs.replace(network.address, secure=True))


def test_a_client_acts_once_a_step(network):
    network.serve()
    seats = [network.client(), network.client()]
    until(lambda: any(client.decision for client in seats), *seats)
    next(client for client in seats if client.decision).act(Stance())
    for client in seats:
        with pytest.raises(IllegalActionError):
            client.act(Stance())


def test_a_match_through_a_tls_proxy_whose_certificate_must_be_trusted(
    network, tmp_path, monkeypatch
):
    context, certificate = self_signed(tmp_path)
    network.serve()
    proxy = network.relay(lambda text, forward: forward(text), ssl=context)
    secure = msgspec.structs.replace(proxy, secure=True, path="/arena")

    wary = network.client(address=secure)
    until(lambda: wary.done, wary)
    assert "is not trusted" in wary.trouble
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    seats = [network.client(address=secure), network.client()]
    finish(*seats)
    assert [client.phase for client in seats] == [Phase.FINISHED] * 2
