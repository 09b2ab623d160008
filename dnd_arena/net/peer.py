"""One connection, as the server sees it."""

import asyncio
import time

from websockets.asyncio.server import ServerConnection, broadcast

from dnd_arena.net.limits import Limits
from dnd_arena.net.protocol import MISSTEPS, Error, RefusedError, write


class Peer:
    def __init__(self, connection: ServerConnection, limits: Limits) -> None:
        self._connection = connection
        self._limits = limits
        self._allowance = float(limits.messages_a_second)
        self._counted_at = time.monotonic()
        self._closing: asyncio.Task[None] | None = None

    @property
    def dismissed(self) -> bool:
        return self._closing is not None

    def send(self, *messages: str) -> None:
        """Never waits, so a slow reader holds nobody up. One too far behind is dropped."""
        transport = self._connection.transport
        for message in messages:
            if transport.is_closing():
                return
            broadcast([self._connection], message)
            if transport.get_write_buffer_size() > self._limits.unread_bytes:
                transport.abort()

    def refuse(self, refusal: RefusedError) -> None:
        self.send(write(Error(refusal.code, str(refusal))))
        if refusal.code not in MISSTEPS:
            self.dismiss()

    def dismiss(self) -> None:
        if self._closing is None:
            self._closing = asyncio.create_task(self._connection.close())

    def count_message(self) -> float:
        """The seconds by which this message is ahead of the allowed rate, or 0."""
        rate, now = self._limits.messages_a_second, time.monotonic()
        self._allowance = min(rate, self._allowance + (now - self._counted_at) * rate) - 1
        self._counted_at = now
        return max(0.0, -self._allowance / rate)
