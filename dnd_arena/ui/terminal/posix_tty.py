"""The terminal device of Linux, macOS and other POSIX systems."""

import codecs
import os
import select
import signal
import sys
import termios
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

_INPUT_FLAGS, _LOCAL_FLAGS, _CHARACTERS = 0, 3, 6


class PosixTty:
    def __init__(self) -> None:
        self._fd = sys.stdin.fileno()
        # A byte that is no text stays one character, as a mouse report in the old encoding needs.
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("surrogateescape")

    def taking_keys(self, escapes: bool) -> AbstractContextManager[None]:
        # Under IEXTEN, macOS discards output after Ctrl-O and suspends on Ctrl-Y.
        return self._changing_modes(termios.ICANON | termios.ECHO | termios.IEXTEN)

    def without_flow_control(self) -> AbstractContextManager[None]:
        return self._changing_modes(0)

    def set_mouse(self, on: bool) -> None:
        pass

    def read(self, timeout: float) -> str:
        if not select.select([self._fd], [], [], timeout)[0]:
            return ""
        if not (data := os.read(self._fd, 65536)):
            raise EOFError
        return self._decoder.decode(data)

    def size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(sys.stdout.fileno())
        except OSError:
            return 0, 0
        return columns, rows

    def suspend(self) -> None:
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)

    @contextmanager
    def _changing_modes(self, local_flags_off: int) -> Iterator[None]:
        """Turns off flow control and these terminal flags, and restores them afterwards."""
        before, modes = termios.tcgetattr(self._fd), termios.tcgetattr(self._fd)
        modes[_INPUT_FLAGS] &= ~termios.IXON
        modes[_LOCAL_FLAGS] &= ~local_flags_off
        if local_flags_off & termios.ICANON:
            modes[_CHARACTERS][termios.VMIN], modes[_CHARACTERS][termios.VTIME] = 1, 0
        try:
            termios.tcsetattr(self._fd, termios.TCSANOW, modes)
            yield
        finally:
            with suppress(termios.error):  # the terminal may have hung up
                # Unread keys and mouse reports are dropped, or the shell would get them.
                termios.tcsetattr(self._fd, termios.TCSAFLUSH, before)
