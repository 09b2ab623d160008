"""Progress reports from long work. A command can have them printed; else they are dropped."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

QUIET_SECONDS = 2.0  # before the first line, and between two

_listener: ContextVar[Callable[[int, int, str], None] | None] = ContextVar("progress", default=None)


def report_progress(done: int, total: int, what: str) -> None:
    if listener := _listener.get():
        listener(done, total, what)


@contextmanager
def progress_lines(say: Callable[[str], None]) -> Iterator[None]:
    """Calls `say` with the progress every two seconds, while work inside the block reports it."""
    said_at: float | None = None

    def listen(done: int, total: int, what: str) -> None:
        nonlocal said_at
        now = time.monotonic()
        if said_at is None:
            said_at = now
        elif now - said_at >= QUIET_SECONDS:
            said_at = now
            say(f"{done:,} of {total:,} {what}")

    token = _listener.set(listen)
    try:
        yield
    finally:
        _listener.reset(token)
