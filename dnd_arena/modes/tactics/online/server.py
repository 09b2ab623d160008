"""The game server: it listens, holds each connection to the limits, and passes messages on."""

import asyncio
import logging
import socket
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from typing import Self

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import plural
from dnd_arena.modes.tactics.online import protocol
from dnd_arena.modes.tactics.online.address import DEFAULT_PORT, LOOPBACK, Address
from dnd_arena.modes.tactics.online.archive import Archive, default_path
from dnd_arena.modes.tactics.online.event_loop import WAKE_SECONDS, Clock, new_runner
from dnd_arena.modes.tactics.online.games import ServerGames
from dnd_arena.modes.tactics.online.limits import MESSAGE_BYTES, Limits
from dnd_arena.modes.tactics.online.listener import Listener, origin_is_allowed, socket_capacity
from dnd_arena.modes.tactics.online.matchmaker import Matchmaker
from dnd_arena.modes.tactics.online.peer import Peer
from dnd_arena.modes.tactics.online.protocol import Code, RefusedError, write
from dnd_arena.storage.content import ContentFile

log = logging.getLogger(__name__)

# A proxy on this machine brings all of its players from one of these.
_LOCAL_ADDRESSES = (LOOPBACK, "::1")
_SOCKETS_TO_REFUSE_ON = 8
_REFUSAL_DELAY_SECONDS = 0.2
_REPEAT_WARNING_SECONDS = 600
_PRUNE_SECONDS = 3600
_DAY_SECONDS = 86_400

# Unless `serve` asks for them, no messages may land on a screen that the game is drawing.
logging.getLogger("dnd_arena.modes.tactics.online").addHandler(logging.NullHandler())
_socket_log = logging.getLogger("dnd_arena.modes.tactics.online.sockets")
_socket_log.setLevel(logging.ERROR)
# A stranger's failed handshake is not worth a line.
_socket_log.addFilter(lambda record: "handshake" not in str(record.msg))


class Server:
    """A game server. Making one opens its port and its file, or raises InputError.

    Then call `run` to serve on this thread, or `start` to serve on another.
    """

    def __init__(
        self,
        host: str = LOOPBACK,
        port: int = DEFAULT_PORT,
        path: Path | None = None,
        limits: Limits | None = None,
        clock: Clock | None = None,
        content: Sequence[ContentFile] = (),
    ) -> None:
        self.games = ServerGames(content)
        limits, self._clock = limits or Limits(), clock or Clock()
        capacity = socket_capacity(2 * limits.connections + _SOCKETS_TO_REFUSE_ON)
        self.limits = replace(limits, connections=max((capacity - _SOCKETS_TO_REFUSE_ON) // 2, 1))
        self.listener = Listener(host, port, capacity, self._drop_idle_connection)
        self.address = Address(*self.listener.getsockname()[:2])
        try:
            self.archive = Archive(path or default_path(self.address.port), self._clock.unix_time)
        except InputError:
            self.listener.close()
            raise
        self._connections: Counter[str] = Counter()  # by address
        # Those that have not greeted yet, or are closing. The oldest comes first.
        self._idle: dict[ServerConnection, None] = {}
        self._warned_at: dict[str, float] = {}
        self._runner = new_runner()
        self.loop = self._runner.get_loop()
        self._stopping = asyncio.Event()
        self._thread: threading.Thread | None = None
        self._matchmaker = Matchmaker(self.archive, self.limits, self._clock, self.games)

    @property
    def matches(self) -> int:
        """The number of matches in progress."""
        return len(self._matchmaker.matches)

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
        """Stop the server, from any thread. Its matches go on when it is next started."""
        with suppress(RuntimeError):  # it has stopped already
            self.loop.call_soon_threadsafe(self._stopping.set)
        if self._thread is not None:
            self._thread.join()

    async def _serve(self, on_ready: Callable[[], None]) -> None:
        self._delete_old_matches()
        self._matchmaker.reopen()
        server = await serve(
            self._handle,
            sock=self.listener,
            backlog=socket.SOMAXCONN,
            create_connection=_connection_class(self._idle),
            process_request=self._check_origin,
            compression=None,
            max_size=MESSAGE_BYTES,
            max_queue=4,
            open_timeout=self.limits.hello_seconds,
            ping_interval=None,  # see Peer.keep_alive
            close_timeout=2,
            server_header=None,
            logger=_socket_log,
        )
        try:
            on_ready()
            while not self._stopping.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout(WAKE_SECONDS):
                        await self._stopping.wait()
        finally:
            self.archive.commit_steps()
            # A closing handshake would wait for the slowest client.
            for connection in server.connections:
                Peer(connection, self.limits, self._clock).send(write(protocol.Stopping()))
            for connection in (*server.connections, *self._idle):
                connection.transport.abort()
            server.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), 0.3)

    async def _handle(self, connection: ServerConnection) -> None:
        peer = Peer(connection, self.limits, self._clock)
        source = (connection.remote_address or ("",))[0]
        self._connections[source] += 1
        pings = asyncio.create_task(peer.keep_alive(lambda: self._matchmaker.is_waiting_for(peer)))
        try:
            await self._greet(connection, peer, source)
            self._idle.pop(connection, None)
            async for data in connection:
                if not peer.closing:
                    await self._receive(peer, data)
        except RefusedError as refusal:
            peer.refuse(refusal)
            if refusal.code is Code.FULL:
                self._warn(f"Refusing newcomers: {refusal}")
        except ConnectionClosed:
            pass
        finally:
            pings.cancel()
            self._matchmaker.leave(peer)
            self._connections -= Counter([source])
            if not connection.transport.is_closing():
                self._idle[connection] = None

    async def _greet(self, connection: ServerConnection, peer: Peer, source: str) -> None:
        """Reads a connection's first message, and gives it to the matchmaker if there is room."""
        # There is room beyond the limits for those who may be coming back to a seat.
        try:
            self._check_capacity(source, times=2)
        except RefusedError:
            # Most clients send before they read, and would miss the reason if that failed.
            with suppress(TimeoutError):
                await asyncio.wait_for(connection.recv(), _REFUSAL_DELAY_SECONDS)
            raise
        seconds = self.limits.hello_seconds
        too_late = RefusedError(Code.TIMEOUT, f"no message came in {seconds:g} seconds")
        timer = self._clock.call_later(seconds, lambda: peer.refuse(too_late))
        try:
            greeting = protocol.read_greeting(await connection.recv())
        finally:
            timer.cancel()
        if not self._matchmaker.has_seat_for(greeting):
            self._check_capacity(source)
        if not peer.closing:
            self._matchmaker.enter(peer, greeting)

    def _check_capacity(self, source: str, times: int = 1) -> None:
        limits = self.limits
        if self._connections.total() > limits.connections * times:
            raise protocol.full_error(limits.connections, "connections")
        crowded = self._connections[source] > limits.connections_an_address * times
        if crowded and source not in _LOCAL_ADDRESSES:
            raise protocol.full_error(limits.connections_an_address, "connections from one address")

    def _check_origin(self, connection: ServerConnection, request: Request) -> Response | None:
        if origin_is_allowed(request.headers, self.limits.origins):
            return None
        self._warn("Refused a web page; serve --allow-origin lets one in")
        return connection.respond(HTTPStatus.FORBIDDEN, "This origin is not allowed.\n")

    def _drop_idle_connection(self) -> None:
        refusal = protocol.full_error(self.limits.connections, "connections")
        self._warn(f"Refusing newcomers: {refusal}")
        if oldest := next(iter(self._idle), None):
            del self._idle[oldest]
            Peer(oldest, self.limits, self._clock).drop(refusal)

    async def _receive(self, peer: Peer, data: str | bytes) -> None:
        """Handle a request. Over the rate limit, a legal one is slowed and any other is cut off."""
        ahead = peer.count_message()
        try:
            self._matchmaker.receive(peer, protocol.read_request(data))
        except RefusedError as refusal:
            if refusal.code not in protocol.HARMLESS_CODES:
                raise
            if ahead:
                limit = f"over the limit of {self.limits.messages_a_second} messages a second"
                raise RefusedError(Code.TOO_FAST, limit) from None
            peer.refuse(refusal)
        await self._clock.sleep(ahead)

    def _delete_old_matches(self) -> None:
        if not (days := self.limits.keep_days):
            return
        try:
            if deleted := self.archive.delete_older_than(days * _DAY_SECONDS):
                matches = plural(deleted, "match", "matches")
                log.info("Deleted %s that ended over %s ago", matches, plural(days, "day"))
        except RefusedError as error:
            log.error("Old matches stay: %s", error)
        self._clock.call_later(_PRUNE_SECONDS, self._delete_old_matches)

    def _warn(self, message: str) -> None:
        """Log a warning at most once in ten minutes, since strangers can cause it at will."""
        now, last = self._clock.now(), self._warned_at.get(message)
        if last is None or now - last >= _REPEAT_WARNING_SECONDS:
            self._warned_at[message] = now
            log.warning("%s", message)


def _connection_class(idle: dict[ServerConnection, None]) -> type[ServerConnection]:
    """Return a class of connections that enter `idle` as they open, and leave it as they close."""

    class TrackedConnection(ServerConnection):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            idle[self] = None

        def connection_lost(self, exc: Exception | None) -> None:
            idle.pop(self, None)
            super().connection_lost(exc)

    return TrackedConnection
