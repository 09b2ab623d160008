"""The event loop that the server and clients use, and how many sockets it can hold."""

import asyncio
import sys

# Windows does not interrupt select() for Ctrl-C, so a loop on the main thread must wake to see it.
WAKE_SECONDS = 0.25

_WINDOWS_SELECT_LIMIT = 512
_SPARE_FILES = 32  # for the server's file, the game's save and whatever is being imported


def new_runner() -> asyncio.Runner:
    """Return a runner whose loop may be made on one thread and run on another.

    Windows's default loop, the proactor, will not do. It closes a listener when a connection is
    reset before it is accepted, and one made on the main thread takes over the signal wakeup
    descriptor, which it cannot give back from another thread.
    """
    return asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)


def socket_capacity(wanted: int) -> int:
    """Raise the limit on open files if possible, and return how many of `wanted` sockets fit."""
    files = wanted + _SPARE_FILES
    if sys.platform == "win32":
        files = min(files, _WINDOWS_SELECT_LIMIT)
    else:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < files:
            files = files if hard == resource.RLIM_INFINITY else min(files, hard)
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
            except (OSError, ValueError):
                files = soft
    return max(files - _SPARE_FILES, files // 4)
