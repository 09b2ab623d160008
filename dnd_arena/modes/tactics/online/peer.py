"""One connection, as the server sees it."""

import asyncio
from collections.abc import Callable

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from dnd_arena.modes.tactics.online.event_loop import Clock
from dnd_arena.modes.tactics.online.limits import PING_SECONDS, Limits
from dnd_arena.modes.tactics.online.protocol import HARMLESS_CODES, Error, RefusedError, write


class Peer:
    def __init__(self, connection: ServerConnection, limits: Limits, clock: Clock) -> None:
        self._connection = connection
        self._limits = limits
        self._clock = clock
        self.wants_options = True  # in each `turn`
        self._allowance = float(limits.messages_a_second)
        self._counted_at = clock.now()
        self._closing: asyncio.Task[None] | None = None

    @property
    def closing(self) -> bool:
        return self._closing is not None

    def send(self, *messages: str) -> None:
        """Send without waiting, so that a slow reader holds nobody up. Drop one far behind."""
        transport = self._connection.transport
        for message in messages:
            if transport.is_closing():
                return
            broadcast([self._connection], message)
            if transport.get_write_buffer_size() > self._limits.unread_bytes:
                transport.abort()

    def refuse(self, refusal: RefusedError) -> None:
        self.send(write(Error(refusal.code, str(refusal))))
        if refusal.code not in HARMLESS_CODES:
            self.close()

    def drop(self, refusal: RefusedError) -> None:
        """Refuse, and free the socket without waiting for an answer."""
        self.send(write(Error(refusal.code, str(refusal))))
        self._connection.transport.abort()

    def close(self) -> None:
        if self._closing is None:
            self._closing = asyncio.create_task(self._connection.close())

    async def keep_alive(self, is_thinking: Callable[[], bool]) -> None:
        """Ping the peer, and drop it if it does not answer, unless it is thinking about its move.

        Some libraries, such as websocket-client, answer pings only while they wait for a message.
        The keepalive in `websockets` can make no exception for them.
        """
        while True:
            await asyncio.sleep(PING_SECONDS)
            was_thinking = is_thinking()
            try:
                async with asyncio.timeout(PING_SECONDS):
                    await (await self._connection.ping())
            except ConnectionClosed:
                return
            except TimeoutError:
                if not (was_thinking or is_thinking()):
                    self._connection.transport.abort()

    def count_message(self) -> float:
        """Count a message, and return how many seconds it is ahead of the allowed rate, or 0."""
        rate, now = self._limits.messages_a_second, self._clock.now()
        self._allowance = min(rate, self._allowance + (now - self._counted_at) * rate) - 1
        self._counted_at = now
        return max(0.0, -self._allowance / rate)
