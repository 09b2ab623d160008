"""The harness's own ways of starting and killing a server."""

import socket
import threading
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.modes.tactics.online import safe_kill
from tests.modes.tactics.online.harness import WAIT


def test_a_server_that_does_not_come_up_fails_the_test_with_its_own_words(network):
    port = network.serve().address.port
    with pytest.raises(AssertionError, match=f"status 2: .*port {port} is in use"):
        network.spawn_server(port=port)


def test_a_busy_server_that_is_killed_safely_says_no_goodbye_and_frees_its_port(
    network, monkeypatch
):
    def keep_busy(connection):
        with suppress(ConnectionClosed):
            while True:
                connection.ping()

    monkeypatch.setattr(network, "process_class", safe_kill.SafelyKilled)
    monkeypatch.setattr(safe_kill, "PATIENCE_SECONDS", None)  # it must die by its own hand
    server = network.spawn_server()
    wire = network.wire().join()
    wire.next("waiting")
    threading.Thread(target=keep_busy, args=[wire.connection], daemon=True).start()
    assert wire.connection.ping().wait(WAIT)
    server.kill()
    assert server.returncode != 0 and "Traceback" not in server.stderr.read()
    with pytest.raises(ConnectionClosed):
        wire.next("stopping")
    socket.create_server((network.address.host, network.address.port)).close()
