"""Proxy variables. Every proxy here is a mock on loopback, and no name is ever looked up."""

import os
import socket
import socketserver
import threading
from contextlib import suppress

import pytest

from dnd_arena.modes.tactics.online.address import LOOPBACK, Address
from dnd_arena.modes.tactics.online.client import Phase
from dnd_arena.modes.tactics.online.connection import proxy_for
from tests.modes.tactics.online.harness import dead_address, finish, self_signed, until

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

    return listen(network, Tunnel), asked


def listen(network, handler):
    proxy = network.enter_context(socketserver.ThreadingTCPServer((LOOPBACK, 0), handler))
    proxy.daemon_threads = True
    threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
    network.callback(proxy.shutdown)
    return Address(*proxy.server_address)


@pytest.fixture
def trouble(network, monkeypatch):
    """What the player is told after trying a far server through this proxy."""

    def through(url):
        monkeypatch.setenv("https_proxy", url)
        client = network.client(address=FAR)
        until(lambda: client.done, client)
        assert client.trouble.startswith(f"cannot reach {FAR} through the proxy 127.0.0.1:")
        assert "secret" not in client.trouble
        return client.trouble

    return through


def test_a_far_server_is_reached_through_the_proxy_and_a_local_one_is_not(network, monkeypatch):
    network.serve()
    proxy, asked = mock_proxy(network)
    monkeypatch.setenv("https_proxy", f"http://{proxy}")
    seats = [network.client(address=FAR), network.client()]
    finish(*seats)
    assert [client.phase for client in seats] == [Phase.FINISHED] * 2
    assert asked == ["CONNECT arena.invalid:7420 HTTP/1.1"]


def test_a_proxys_failure_is_named_without_its_password(network, trouble):
    refusing, _ = mock_proxy(network, status=407)
    words = trouble(f"http://ada:secret@{refusing}")
    assert words.endswith(f"proxy {refusing}: proxy rejected connection: HTTP 407")
    with dead_address() as nowhere:
        assert "no server is running" not in trouble(f"http://{nowhere}")
        assert "connect to proxy" in trouble(f"socks5h://ada:secret@{nowhere}")
        assert "is like http://HOST:PORT" in trouble(f"gopher://ada:secret@{nowhere}")
        assert "is like http://HOST:PORT" in trouble(str(nowhere))
    assert "Port could not be cast" in trouble(f"http://{LOOPBACK}:port")


def test_a_socks_proxy_that_reports_a_refusal_is_quoted(network, trouble):
    class Refusing(socketserver.BaseRequestHandler):
        def handle(self):
            # RFC 1928: no authentication is needed, and then reply 5, "connection refused".
            for answer in (b"\5\0", b"\5\5\0\1" + bytes(6)):
                self.request.recv(1000)
                self.request.sendall(answer)

    words = trouble(f"socks5h://{listen(network, Refusing)}")
    assert words.endswith(": Connection refused by destination host")


def test_an_https_proxys_certificate_is_not_blamed_on_the_server(network, trouble, tmp_path):
    proxy = network.mock(None, ssl=self_signed(tmp_path)[0])
    assert f"proxy {proxy}: a certificate is not trusted: self" in trouble(f"https://{proxy}")


@pytest.mark.parametrize(
    ("variables", "server", "port"),
    [
        ("HTTP_PROXY=1", "arena.invalid", 1),
        ("http_proxy=1 https_proxy=2", "arena.invalid", 2),
        ("http_proxy=1", "wss://arena.invalid", None),
        ("https_proxy=2 wss_proxy=4 ws_proxy=5", "wss://arena.invalid", 4),
        ("https_proxy=2", "listed.invalid", None),
        *(
            ("https_proxy=2", local, None)
            for local in ("localhost", "[::1]", "192.168.1.9", "100.64.0.9", "den", "den.local")
        ),
    ],
)
def test_which_proxy_applies(monkeypatch, variables, server, port):
    monkeypatch.setenv("no_proxy", "listed.invalid")
    for name, number in (variable.split("=") for variable in variables.split()):
        monkeypatch.setenv(name, f"http://{LOOPBACK}:{number}")
    assert proxy_for(Address.of(server)) == (port and f"http://{LOOPBACK}:{port}")
