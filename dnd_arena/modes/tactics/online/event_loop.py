"""The event loop and clock that the server and clients run on."""

import asyncio
import time
from collections.abc import Callable

# Windows does not interrupt select() for Ctrl-C, so a loop on the main thread must wake to see it.
WAKE_SECONDS = 0.25


def new_runner() -> asyncio.Runner:
    """Return a runner whose loop may be made on one thread and run on another.

    Windows's default loop, the proactor, will not do. It closes a listener when a connection is
    reset before it is accepted, and one made on the main thread takes over the signal wakeup
    descriptor, which it cannot give back from another thread.
    """
    return asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)


class Clock:
    def now(self) -> float:
        """Return the seconds on a clock that never goes back."""
        return time.monotonic()

    def unix_time(self) -> int:
        return int(time.time())

    def call_later(self, seconds: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
