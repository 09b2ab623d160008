"""Proxy variables. The only proxy here is a mock, which leads every name to the test's server."""

import os
import socket
import socketserver
import threading
from contextlib import suppress

import pytest

from dnd_arena.net.address import LOOPBACK, Address
from dnd_arena.net.client import Phase
from dnd_arena.net.proxy import proxy_for
from tests.net.harness import dead_address, finish, until

FAR = Address("arena.invalid", 7420)


@pytest.fixture(autouse=True)
def no_proxy_variables(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


def mock_proxy(network, status=200):
    """Returns its address, and a list that gains each request's first line."""
    asked = []

    def pump(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    class Tunnel(socketserver.StreamRequestHandler):
        def handle(self):
            asked.append(self.rfile.readline().decode().strip())
            while self.rfile.readline().strip():
                pass
            self.wfile.write(f"HTTP/1.1 {status} Mock\r\n\r\n".encode())
            if status == 200:
                with socket.create_connection((LOOPBACK, network.address.port)) as far:
                    threading.Thread(target=pump, args=(far, self.request), daemon=True).start()
                    pump(self.request, far)

    proxy = network.enter_context(socketserver.ThreadingTCPServer((LOOPBACK, 0), Tunnel))
    proxy.daemon_threads = True
    threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
    network.callback(proxy.shutdown)
    return Address(*proxy.server_address), asked


def test_a_far_server_is_reached_through_the_proxy_and_a_local_one_is_not(network, monkeypatch):
    network.serve()
    proxy, asked = mock_proxy(network)
    monkeypatch.setenv("https_proxy", f"http://{proxy}")
    seats = [network.client(address=FAR), network.client()]
    finish(*seats)
    assert [client.phase for client in seats] == [Phase.FINISHED] * 2
    assert asked == ["CONNECT arena.invalid:7420 HTTP/1.1"]


def test_a_proxys_failure_is_named_without_its_password(network, monkeypatch):
    def trouble(url):
        monkeypatch.setenv("http_proxy", url)
        client = network.client(address=FAR)
        until(lambda: client.done, client)
        assert "add arena.invalid to no_proxy" in client.trouble and "secret" not in client.trouble
        return client.trouble

    refusing, _ = mock_proxy(network, status=407)
    assert f"proxy {refusing}: it answers HTTP 407" in trouble(f"http://ada:secret@{refusing}")
    with dead_address() as nowhere:
        assert f"proxy {nowhere}: it does not answer" in trouble(str(nowhere))
        assert "not a proxy's address" in trouble(f"gopher://ada:secret@{nowhere}")
    assert "not a proxy's address" in trouble(f"http://{LOOPBACK}:port")


@pytest.mark.parametrize(
    ("variables", "server", "port"),
    [
        ("HTTP_PROXY=1", "arena.invalid", 1),
        ("http_proxy=1 https_proxy=2 all_proxy=3", "arena.invalid", 2),
        ("http_proxy=1 all_proxy=3", "wss://arena.invalid", 3),
        ("https_proxy=2 wss_proxy=4 ws_proxy=5", "wss://arena.invalid", 4),
        ("https_proxy=2", "listed.invalid", None),
        *(
            ("all_proxy=3", local, None)
            for local in ("localhost", "[::1]", "192.168.1.9", "100.64.0.9", "den", "den.local")
        ),
    ],
)
def test_which_proxy_applies(monkeypatch, variables, server, port):
    monkeypatch.setenv("no_proxy", "listed.invalid")
    for name, number in (variable.split("=") for variable in variables.split()):
        monkeypatch.setenv(name, f"{LOOPBACK}:{number}")
    assert proxy_for(Address.of(server)) == (port and f"http://{LOOPBACK}:{port}")
