"""A client's connection. It runs on a thread of its own, and reconnects by itself."""

import asyncio
import logging
import socket
import ssl
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import (
    ConnectionClosed,
    InvalidProxy,
    InvalidStatus,
    ProxyError,
    WebSocketException,
)
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from dnd_arena.core.text import single_line
from dnd_arena.modes.tactics.online import protocol
from dnd_arena.modes.tactics.online.address import Address
from dnd_arena.modes.tactics.online.event_loop import new_runner
from dnd_arena.modes.tactics.online.limits import PING_SECONDS
from dnd_arena.modes.tactics.online.protocol import Greeting, RefusedError, write

FIRST_PAUSE = 0.05
LONGEST_PAUSE = 2.0
_INBOX_LIMIT = 1000
_DROPS_FORGIVEN = 6  # before the server has ever answered
ANSWER_SECONDS = 10
# websockets raises ImportError for a SOCKS proxy, if python-socks is not installed.
FAULTS = (OSError, EOFError, ValueError, ImportError, WebSocketException)

_log = logging.getLogger(__name__)
_log.disabled = True  # the player gets `explain` instead


class Disconnected(NamedTuple):
    """News that the connection was lost. Unless it is `final`, a new one is being tried."""

    cause: str
    final: bool
    code: str | None = None  # the server's, if it refused
    stopped: bool = False  # the host stopped the server on purpose


class Connection:
    def __init__(self, address: Address, greeting: Greeting, give_up_after: float | None) -> None:
        """Give up after `give_up_after` seconds without the server, or never if that is None."""
        # Each message comes with the time of its arrival.
        self.inbox: SimpleQueue[tuple[protocol.ServerMessage | Disconnected, float]] = SimpleQueue()
        self._stopped: Disconnected | None = None  # it stays the cause until the server is back
        self._address = address
        self._greeting = greeting
        self._give_up_after = give_up_after
        # A new player or spectator tries only once to reach a server that has never answered.
        self._keep_trying = isinstance(greeting, protocol.Resume | protocol.EnterLobby)
        self._drops = 0
        self._heard_at = time.monotonic()
        self._outbox: asyncio.Queue[protocol.Request] = asyncio.Queue()
        self._runner = new_runner()
        self._loop = self._runner.get_loop()
        self._task = self._loop.create_task(self._stay_connected())
        threading.Thread(target=self._run, name="connection", daemon=True).start()

    def send(self, request: protocol.Request) -> None:
        """Send a request. It is lost if the connection is down."""
        with suppress(RuntimeError):  # the connection has ended
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, request)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)

    def _run(self) -> None:
        with self._runner, suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    async def _stay_connected(self) -> None:
        while lost := await self._connect_once():
            silence = time.monotonic() - self._heard_at
            if self._give_up_after is not None and silence > self._give_up_after:
                lost = lost._replace(final=True)
            self.inbox.put((lost, time.monotonic()))
            if lost.final:
                return
            pause = LONGEST_PAUSE if lost.code else min(silence, LONGEST_PAUSE)
            await asyncio.sleep(max(pause, FIRST_PAUSE))

    async def _connect_once(self) -> Disconnected | None:
        """Connect and receive. Return why the connection was lost, or None if the match ended."""
        address = self._address
        try:
            async with connect_to(address) as connection:
                self._outbox = asyncio.Queue()
                sending = asyncio.create_task(self._send_requests(connection))
                try:
                    return await self._receive(connection)
                finally:
                    sending.cancel()
        except RefusedError as error:
            return Disconnected(f"the server at {address} sent {error}", final=True)
        except FAULTS as error:
            # Something that took our handshake and then dropped us gets a few more tries.
            dropped = isinstance(error, ConnectionClosed)
            self._drops += dropped
            worth_retrying = dropped and self._drops <= _DROPS_FORGIVEN
            final = not (self._keep_trying or worth_retrying)
            return self._stopped or Disconnected(explain(error, address), final)

    async def _send_requests(self, connection: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            await connection.send(write(self._greeting))
            while True:
                await connection.send(write(await self._outbox.get()))

    async def _receive(self, connection: ClientConnection) -> Disconnected | None:
        """Puts messages in the inbox until the match ends (None) or the server refuses or stops."""
        # Python 3.11's wait_for can swallow a cancellation, and so outlive `close`.
        async with asyncio.timeout(ANSWER_SECONDS):
            data = await connection.recv()
        while True:
            message = protocol.read_server_message(data)
            if isinstance(message, protocol.Error) and message.code not in protocol.HARMLESS_CODES:
                cause = f"the server at {self._address} says: {single_line(message.message[:300])}"
                return Disconnected(
                    cause,
                    final=not (self._keep_trying and message.code in protocol.TEMPORARY_CODES),
                    code=message.code,
                )
            if isinstance(message, protocol.Stopping):
                cause = f"the host has stopped the server at {self._address}"
                self._stopped = Disconnected(cause, final=not self._keep_trying, stopped=True)
                return self._stopped
            self._keep_trying, self._stopped = True, None
            if isinstance(message, protocol.Start):
                self._greeting = _greeting_back(self._greeting, message)
            if message is not None:
                self.inbox.put((message, time.monotonic()))
            if isinstance(message, protocol.End):
                return None
            while self.inbox.qsize() > _INBOX_LIMIT:
                await asyncio.sleep(FIRST_PAUSE)
            try:
                data = await connection.recv()
            finally:
                self._heard_at = time.monotonic()


def _greeting_back(greeting: Greeting, start: protocol.Start) -> Greeting:
    """Return the greeting that leads back to this match after a lost connection."""
    shared = {name: getattr(greeting, name) for name in protocol.Hello.__struct_fields__}
    if isinstance(greeting, protocol.Join | protocol.Resume):
        return protocol.Resume(greeting.token, **shared)
    return protocol.Watch(match=start.match, **shared)


class _ConnectWithoutRedirects(connect):
    """Follows no redirect, so that a seat's token goes only to the server that was named."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


def proxy_for(address: Address) -> str | None:
    """Return the URL of the proxy to use for this server, if any."""
    # `websockets` would send even a game hosted on this machine through the proxy.
    return None if address.is_private else get_proxy(parse_uri(address.url))


def connect_to(address: Address) -> connect:
    """Returns a WebSocket connection to await. It uses any proxy, and follows no redirect."""
    return _ConnectWithoutRedirects(
        address.url,
        proxy=proxy_for(address),
        compression=None,
        open_timeout=ANSWER_SECONDS,
        ping_interval=PING_SECONDS,
        ping_timeout=PING_SECONDS,
        close_timeout=1,
        logger=_log,
    )


def explain(error: Exception, address: Address) -> str:
    """Put one of FAULTS into a sentence for the player."""
    reached_the_server = isinstance(error, ConnectionClosed | InvalidStatus)
    if (proxy := proxy_for(address)) and not reached_the_server:
        # Only the library knows whether the proxy or the server failed, so it is quoted.
        place = proxy.rpartition("@")[2].rpartition("://")[2].rstrip("/")  # without any password
        return single_line(
            f"cannot reach {address} through the proxy {place}: {_error_text(error)}"
        )
    match error:
        case ConnectionRefusedError():
            return f"no server is running at {address}; check the address, or run dnd-arena serve"
        case socket.gaierror():
            return f"cannot find a machine called {address.host}; check the address"
        case TimeoutError():
            return f"nothing answers at {address}; check the address, and any firewall on the way"
        case ssl.SSLCertVerificationError():
            return (
                f"the certificate of {address} is not trusted: {single_line(error.verify_message)}"
            )
        case ssl.SSLError() | ConnectionResetError() if address.secure:
            return f"no secure connection to {address}; if it has no TLS proxy, use ws://"
        case ConnectionClosed() | ConnectionResetError():
            return f"the connection to {address} was lost"
        case InvalidStatus() if error.response.status_code not in range(300, 400):  # not a redirect
            return f"no game server answers at {address} (HTTP {error.response.status_code})"
        case OSError():
            cause = single_line(error.strerror or "no server answers there")
            return f"cannot reach {address}: {cause}"
    return f"what answers at {address} is not a dnd-arena server"


def _error_text(error: Exception) -> str:
    match error:
        case InvalidProxy():  # its full text has the proxy's password
            return f"{error.msg}; a proxy's address is like http://HOST:PORT"
        case ssl.SSLCertVerificationError():
            return f"a certificate is not trusted: {error.verify_message}"
        case OSError(strerror=str(text)):
            return text
        case ProxyError(__cause__=Exception() as cause):  # the SOCKS library's own error
            return str(cause)[:200]
    return str(error)[:200] or "no answer came"
