"""Servers, raw connections and relays for the online tests. All of them are on loopback."""

import asyncio
import json
import math
import os
import secrets
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

from dnd_arena.core.dice import Seed
from dnd_arena.modes.tactics.bots import choose
from dnd_arena.modes.tactics.online.address import LOOPBACK, Address
from dnd_arena.modes.tactics.online.client import Client
from dnd_arena.modes.tactics.online.event_loop import Clock
from dnd_arena.modes.tactics.online.limits import Limits
from dnd_arena.modes.tactics.online.protocol import NEWEST_RULES, PROTOCOL, Join
from dnd_arena.modes.tactics.online.server import Server
from dnd_arena.modes.tactics.rules.ruleset import RULES
from dnd_arena.storage.content import read_content
from tests.modes.tactics.online.safe_kill import SafelyKilled
from tests.wine import UNDER_WINE

WAIT = 90  # reached only by a test that fails, or on a very busy machine
VERSIONS = {"protocol": PROTOCOL, "rules": RULES.version}
NEWEST = {"newest_rules": NEWEST_RULES}  # a client that does not give it gets no objectives
CONTENT = Path(__file__).with_name("content.toml")
STANCE = {"type": "stance"}
# One against one on the small map makes a short match.
DUEL = {"team": ("Brynja",), "map": "Courtyard"}


def token():
    return secrets.token_urlsafe(24)


class ManualClock(Clock):
    """A server's clock that moves only when a test moves it, or the server sleeps."""

    def __init__(self):
        self.seconds = 0
        self.timers = []

    def now(self):
        return self.seconds

    def unix_time(self):
        return super().unix_time() + int(self.seconds)

    def call_later(self, seconds, callback):
        timer = SimpleNamespace(due=self.seconds + seconds, callback=callback)
        timer.cancel = lambda: setattr(timer, "due", math.inf)
        self.timers.append(timer)
        return timer

    async def sleep(self, seconds):
        end = self.seconds + seconds
        while due := [timer for timer in self.timers if timer.due <= end]:
            first = min(due, key=lambda timer: timer.due)
            self.seconds = first.due
            first.cancel()
            first.callback()
        self.timers = [timer for timer in self.timers if timer.due < math.inf]
        self.seconds = end
        await asyncio.sleep(0)


class Wire:
    """A connection that speaks JSON as the manual gives it, without the game's own client."""

    def __init__(self, connection):
        self.connection = connection
        self.heard = []

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))
        return self

    def greet(self, kind, **fields):
        return self.send(kind, **{**VERSIONS, **fields})

    def join(self, **fields):
        self.token = fields.setdefault("token", token())
        return self.greet("join", **{"name": "Ada", **DUEL, **fields})

    def next(self, *kinds):
        """The next message of one of these types. An error that was not asked for fails."""
        while True:
            self.heard.append(message := json.loads(self.connection.recv(WAIT)))
            if message["type"] in kinds:
                return message
            assert message["type"] != "error", message

    def refusal(self):
        error = self.next("error")
        return error["code"], error["message"]

    def close_code(self):
        try:
            while True:
                self.connection.recv(WAIT)
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def steps(self):
        return [message for message in self.heard if message["type"] == "step"]


class LocalNetwork(ExitStack):
    """Starts things for a test, and stops them after it."""

    process_class = SafelyKilled if UNDER_WINE else subprocess.Popen

    def serve(self, port=0, path=None, content=(), **limits):
        self.clock = ManualClock()
        self.server = Server(
            LOOPBACK, port, path, Limits(**limits), self.clock, read_content(content)
        ).start()
        self.callback(self.server.stop)
        self.address = self.server.address
        return self.server

    def pass_time(self, seconds):
        """Move the server's clock on, and return once its timers have run."""
        asyncio.run_coroutine_threadsafe(self.clock.sleep(seconds), self.server.loop).result(WAIT)

    def spawn(self, *arguments, **options):
        """Run `dnd-arena` as a process of its own."""
        command = [sys.executable, "-m", "dnd_arena", *map(str, arguments)]
        options["env"] = {**os.environ, "PYTHONUTF8": "1", **options.get("env", {})}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        process = self.enter_context(
            self.process_class(command, encoding="utf-8", **pipes, **options)
        )
        self.callback(process.kill)
        return process

    def spawn_server(self, *arguments, port=0, **options):
        process = self.spawn("serve", "--port", port, *arguments, **options)
        line = process.stdout.readline()
        assert line, f"serve ended with status {process.wait()}: {process.stderr.read()}"
        self.address = Address.of(line.removeprefix("Listening on "))
        return process

    def wire(self, url=None, **options):
        options = {"proxy": None, "close_timeout": 0.2, "max_queue": None, **options}
        return Wire(self.enter_context(connect(url or self.address.url, **options)))

    def pair(self, **fields):
        """Two wires in a new match: the one to move, the other, and the first `turn`."""
        first = self.wire().join(**fields)
        first.next("waiting")
        wires = [first, self.wire().join(name="Bea", **fields)]
        turn, _ = (wire.next("turn") for wire in wires)
        return wires[turn["seat"]], wires[1 - turn["seat"]], turn

    def client(self, greeting=None, address=None, give_up_after=None, **fields):
        greeting = greeting or Join(token(), **{"name": "Ada", **DUEL, **fields})
        client = Client(address or self.address, greeting, give_up_after)
        self.callback(client.close)
        return client

    def mock(self, handler, **options):
        """A websocket server that runs `handler` on each connection. Returns its address."""
        server = self.enter_context(serve(handler, LOOPBACK, 0, close_timeout=0.2, **options))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return Address(LOOPBACK, server.socket.getsockname()[1])

    def relay(self, on_message, **options):
        """A relay to the server. `on_message(text, forward)` may raise `CutError` to cut it."""
        url = self.address.url

        def pump(source, target):
            with suppress(ConnectionClosed, CutError):
                for text in source:
                    on_message(text, target.send)
            with suppress(OSError):
                target.socket.shutdown(socket.SHUT_RDWR)

        def handler(near):
            with connect(url, proxy=None, close_timeout=0.2, max_queue=None) as far:
                upward = threading.Thread(target=pump, args=(near, far), daemon=True)
                upward.start()
                pump(far, near)
                upward.join()

        return self.mock(handler, **options)


class CutError(Exception):
    pass


def until(condition, *clients, playing=()):
    """Poll the clients until the condition holds, with the computer moving for `playing`."""
    deadline = time.monotonic() + WAIT
    while not condition():
        assert time.monotonic() < deadline, [(c.phase, c.trouble) for c in (*clients, *playing)]
        if not any([client.poll() for client in (*clients, *playing)]):  # noqa: C419 (poll all)
            time.sleep(0.001)
        for client in playing:
            if (decision := client.decision) and not condition():
                dice = Seed.of(len(client.match.steps)).keyed("bot")
                client.act(choose("easy", client.match.state, decision, dice))


def finish(*clients):
    until(lambda: all(client.done for client in clients), playing=clients)


def steps_of(client):
    return len(client.match.steps) if client.match else 0


def self_signed(folder):
    """A server's TLS context for 127.0.0.1, and the file of its certificate."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl for a certificate")
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-keyout", key, "-out", certificate, "-addext", "subjectAltName=IP:127.0.0.1"]
    config = folder / "openssl.cnf"  # not every installation has one of its own
    config.write_text("[req]\ndistinguished_name = name\n[name]\n")
    command = ["openssl", *request.split(), *files, "-config", config]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, certificate


@contextmanager
def dead_address():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        yield Address(*held.getsockname())
