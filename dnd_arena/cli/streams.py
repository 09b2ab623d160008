"""Makes the standard streams behave alike on every platform, whatever they are connected to."""

import errno
import io
import os
import stat
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

# Windows reports a pipe that its reader has closed as an invalid argument.
_READER_GONE = (errno.EPIPE, errno.EINVAL, errno.ECONNRESET)


class _Redirected(io.FileIO):
    """A pipe or the null device. When the reader of the output leaves, the command ends quietly."""

    def __init__(self, original: TextIO, mode: str) -> None:
        super().__init__(original.fileno(), mode, closefd=False)
        self._original = original  # which owns the descriptor

    def isatty(self) -> bool:
        return False  # Windows takes NUL for a terminal

    def write(self, data: Any) -> int:
        """Writes the data. If the reader of standard output is gone, the program ends quietly."""
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _READER_GONE:
                raise
        discard_output(self)
        on_main_thread = threading.current_thread() is threading.main_thread()
        if self.fileno() == 1 and on_main_thread and not sys.is_finalizing():
            # Not an OSError, which click and rich would each turn into status 1.
            raise SystemExit(0)
        return len(data)


def prepare_streams() -> None:
    """Makes the standard streams safe when closed, piped or unable to encode a character."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if closed := stream is None:
            stream = Path(os.devnull).open(mode, encoding="utf-8")  # noqa: SIM115
        if (closed or stream is getattr(sys, f"__{name}__")) and _is_pipe_or_null(stream):
            stream = _with_safe_pipe(stream, mode)
        if mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
        setattr(sys, name, stream)


def discard_output(stream: TextIO | io.FileIO) -> None:
    """Points a broken stream at the null device, since Python flushes it again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _is_pipe_or_null(stream: TextIO) -> bool:
    if sys.platform == "win32" and stream.isatty():
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        return not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
    kind = os.fstat(stream.fileno()).st_mode
    return stat.S_ISFIFO(kind) or stat.S_ISSOCK(kind)


def _with_safe_pipe(stream: io.TextIOWrapper, mode: str) -> TextIO:
    """Wraps the stream anew over _Redirected, with the same encoding and line buffering."""
    raw = _Redirected(stream, mode)
    buffer = io.BufferedReader(raw) if mode == "r" else io.BufferedWriter(raw)
    unbuffered = stream.write_through or stream.line_buffering
    return io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=unbuffered)
