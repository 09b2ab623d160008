"""A client's connection. It runs on a thread of its own, and comes back by itself when cut."""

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
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from dnd_arena.core.text import single_line
from dnd_arena.net.address import Address
from dnd_arena.net.limits import PING_SECONDS
from dnd_arena.net.protocol import (
    MISSTEPS,
    PASSING,
    End,
    Error,
    Greeting,
    News,
    RefusedError,
    Request,
    Resume,
    Start,
    Watch,
    read_news,
    write,
)

FIRST_PAUSE = 0.05
LONGEST_PAUSE = 2.0
ANSWER_SECONDS = 10
_INBOX_LIMIT = 1000
_FAULTS = (OSError, EOFError, ValueError, WebSocketException)

_log = logging.getLogger(__name__)
_log.disabled = True  # the player hears of trouble through `Cut`


class Disconnected(NamedTuple):
    """The connection is gone. Unless that is `final`, the link is trying again."""

    cause: str
    final: bool
    code: str | None = None  # the server's, if it refused


class Connection:
    def __init__(
        self, address: Address, greeting: Greeting, patience: float | None, insist: bool
    ) -> None:
        """Give up after `patience` seconds without the server, or never if that is None.

        A server that has never answered is tried only once, unless `insist` is set.
        """
        self.inbox: SimpleQueue[tuple[News | Disconnected, float]] = (
            SimpleQueue()
        )  # with when it came
        self._address = address
        self._greeting = greeting
        self._patience = patience
        self._insist = insist
        self._heard_at = time.monotonic()
        self._outbox: asyncio.Queue[Request] = asyncio.Queue()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._task = self._loop.create_task(self._stay_connected())
        threading.Thread(target=self._run, name="link", daemon=True).start()

    def send(self, request: Request) -> None:
        """What is sent while the link is down is lost."""
        with suppress(RuntimeError):  # the link has ended
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, request)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)

    def _run(self) -> None:
        with self._runner, suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    async def _stay_connected(self) -> None:
        while cut := await self._connect_once():
            silence = time.monotonic() - self._heard_at
            if self._patience is not None and silence > self._patience:
                cut = cut._replace(final=True)
            self.inbox.put((cut, time.monotonic()))
            if cut.final:
                return
            pause = LONGEST_PAUSE if cut.code else min(silence, LONGEST_PAUSE)
            await asyncio.sleep(max(pause, FIRST_PAUSE))

    async def _connect_once(self) -> Disconnected | None:
        """None when the match is over."""
        address = self._address
        try:
            async with _connect(address) as connection:
                self._outbox = asyncio.Queue()
                speaking = asyncio.create_task(self._speak(connection))
                try:
                    return await self._listen(connection)
                finally:
                    speaking.cancel()
        except RefusedError as error:
            return Disconnected(f"the server at {address} sent {error}", final=True)
        except _FAULTS as error:
            # Something that took our handshake and then dropped us gets a few more tries.
            dropped = isinstance(error, ConnectionClosed)
            hopeful = dropped and time.monotonic() - self._heard_at < LONGEST_PAUSE
            return Disconnected(_explain(error, address), final=not (self._insist or hopeful))

    async def _speak(self, connection: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            await connection.send(write(self._greeting))
            while True:
                await connection.send(write(await self._outbox.get()))

    async def _listen(self, connection: ClientConnection) -> Disconnected | None:
        data = await asyncio.wait_for(connection.recv(), ANSWER_SECONDS)
        while True:
            news = read_news(data)
            if isinstance(news, Error) and news.code not in MISSTEPS:
                cause = f"the server at {self._address} says: {single_line(news.message[:300])}"
                return Disconnected(
                    cause, final=not (self._insist and news.code in PASSING), code=news.code
                )
            self._insist = True
            if isinstance(news, Start):
                self._greeting = _greeting_back(self._greeting, news)
            if news is not None:
                self.inbox.put((news, time.monotonic()))
            if isinstance(news, End):
                return None
            while self.inbox.qsize() > _INBOX_LIMIT:
                await asyncio.sleep(FIRST_PAUSE)
            try:
                data = await connection.recv()
            finally:
                self._heard_at = time.monotonic()


def probe(address: Address) -> str:
    """Why nothing takes a connection there, or no text if something does. This call waits."""

    async def try_once() -> None:
        async with _connect(address):
            pass

    try:
        asyncio.run(try_once())
    except _FAULTS as error:
        return _explain(error, address)
    return ""


def _connect(address: Address) -> connect:
    # Naming the host and port stops a server from redirecting us to another.
    return connect(
        address.url,
        host=address.host,
        port=address.port,
        proxy=None,
        compression=None,
        open_timeout=ANSWER_SECONDS,
        ping_interval=PING_SECONDS,
        ping_timeout=PING_SECONDS,
        close_timeout=1,
        logger=_log,
    )


def _greeting_back(greeting: Greeting, start: Start) -> Greeting:
    return Watch(match=start.match) if isinstance(greeting, Watch) else Resume(greeting.token)


def _explain(error: Exception, address: Address) -> str:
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
        case InvalidStatus():
            return f"no game server answers at {address} (HTTP {error.response.status_code})"
        case OSError():
            cause = single_line(error.strerror or "no server answers there")
            return f"cannot reach {address}: {cause}"
    return f"what answers at {address} is not a dnd-arena server"
