"""The game server: it listens, holds each connection to the limits, and passes messages on."""

import asyncio
import errno
import logging
import socket
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Self

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.net.address import DEFAULT_PORT, LOOPBACK, Address
from dnd_arena.net.archive import Archive, default_path
from dnd_arena.net.limits import MESSAGE_BYTES, PING_SECONDS, Limits
from dnd_arena.net.matchmaker import Matchmaker, full
from dnd_arena.net.peer import Peer
from dnd_arena.net.protocol import MISSTEPS, Code, RefusedError, read_greeting, read_request

# A proxy on this machine brings all of its players from one of these.
_LOCAL_ADDRESSES = (LOOPBACK, "::1")

# Unless `serve` asks for them, no messages may land on a screen that the game is drawing.
logging.getLogger("dnd_arena.net").addHandler(logging.NullHandler())
_socket_log = logging.getLogger("dnd_arena.net.sockets")
_socket_log.setLevel(logging.ERROR)
# A stranger's failed handshake is no news.
_socket_log.addFilter(lambda record: "handshake" not in str(record.msg))


class Server:
    """Making one takes the port and the file, or raises InputError. Then `run` or `start` it."""

    def __init__(
        self,
        host: str = LOOPBACK,
        port: int = DEFAULT_PORT,
        path: Path | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.limits = limits or Limits()
        self.listener = _listen(host, port)
        self.address = Address(*self.listener.getsockname()[:2])
        try:
            self.archive = Archive(path or default_path(self.address.port))
        except InputError:
            self.listener.close()
            raise
        self._connections: Counter[str] = Counter()  # by address
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._stopping = asyncio.Event()
        self._thread: threading.Thread | None = None
        self._matchmaker = Matchmaker(self.archive, self.limits)

    @property
    def matches(self) -> int:
        """How many are in progress."""
        return len(self._matchmaker.tables)

    def run(self, on_ready: Callable[[], None] = lambda: None) -> None:
        """Serve until stopped."""
        with closing(self.archive), self.listener, self._runner:
            self._runner.run(self._serve(on_ready))

    def start(self) -> Self:
        """Serve on a background thread."""
        self._thread = threading.Thread(target=self.run, name="server", daemon=True)
        self._thread.start()
        return self

    def stop(self) -> None:
        """From any thread. Matches in progress go on when the server is next started."""
        with suppress(RuntimeError):  # it has stopped already
            self._loop.call_soon_threadsafe(self._stopping.set)
        if self._thread is not None:
            self._thread.join()

    async def _serve(self, on_ready: Callable[[], None]) -> None:
        self._matchmaker.reopen()
        server = await serve(
            self._attend,
            sock=self.listener,
            backlog=socket.SOMAXCONN,
            compression=None,
            max_size=MESSAGE_BYTES,
            max_queue=4,
            open_timeout=self.limits.hello_seconds,
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            close_timeout=2,
            server_header=None,
            logger=_socket_log,
        )
        try:
            on_ready()
            await self._stopping.wait()
        finally:
            # Clients treat any drop alike, and a polite close would wait for the slowest.
            for connection in server.connections:
                connection.transport.abort()
            server.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), 0.3)

    async def _attend(self, connection: ServerConnection) -> None:
        peer = Peer(connection, self.limits)
        origin = (connection.remote_address or ("",))[0]
        self._connections[origin] += 1
        try:
            await self._greet(connection, peer, origin)
            async for data in connection:
                if not peer.dismissed:
                    await self._take(peer, data)
        except RefusedError as refusal:
            peer.refuse(refusal)
        except ConnectionClosed:
            pass
        finally:
            self._matchmaker.leave(peer)
            self._connections -= Counter([origin])

    async def _greet(self, connection: ServerConnection, peer: Peer, origin: str) -> None:
        # There is room beyond the limits for those who may be coming back to a seat.
        self._check_room(origin, times=2)
        seconds = self.limits.hello_seconds
        try:
            greeting = read_greeting(await asyncio.wait_for(connection.recv(), seconds))
        except TimeoutError:
            raise RefusedError(Code.TIMEOUT, f"no message came in {seconds:g} seconds") from None
        if not self._matchmaker.has_seat_for(greeting):
            self._check_room(origin)
        self._matchmaker.enter(peer, greeting)

    def _check_room(self, origin: str, times: int = 1) -> None:
        limits = self.limits
        if self._connections.total() > limits.connections * times:
            raise full(limits.connections, "connections")
        crowded = self._connections[origin] > limits.connections_an_address * times
        if crowded and origin not in _LOCAL_ADDRESSES:
            raise full(limits.connections_an_address, "connections from one address")

    async def _take(self, peer: Peer, data: str | bytes) -> None:
        """Over the rate, a fast bot's good actions are slowed down, and a flood is cut off."""
        ahead = peer.count_message()
        try:
            self._matchmaker.receive(peer, read_request(data))
        except RefusedError as refusal:
            if refusal.code not in MISSTEPS:
                raise
            if ahead:
                limit = f"over the limit of {self.limits.messages_a_second} messages a second"
                raise RefusedError(Code.TOO_FAST, limit) from None
            peer.refuse(refusal)
        await asyncio.sleep(ahead)


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip().strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, _, _, place = min(found, key=lambda info: info[0] != socket.AF_INET)
        bound = socket.create_server(place, family=family, backlog=socket.SOMAXCONN)
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = f"port {port} is in use; stop what uses it, or choose another port"
        elif number == errno.EACCES:
            message = f"port {port} is not open to this user; choose one from 1024 up"
        else:
            message = f"cannot listen on {quoted(host)}; give an address of this machine"
        raise InputError(message) from None
    # asyncio sends small messages without delay only on a socket that is marked as TCP.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())
