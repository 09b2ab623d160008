"""A Python process that is killed between two socket calls, and never inside one.

Wine 8 keeps for good the sockets of a process that is killed inside a call on them. Its port
then stays in use, and its peers never hear that it has gone. So here the thread that uses the
sockets does the killing, as soon as a certain file exists. It still cleans nothing up.
"""

import os
import runpy
import selectors
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

LOOK_SECONDS = 0.05
PATIENCE_SECONDS = 30  # then the process has no event loop, and so no socket in use


class SafelyKilled(subprocess.Popen):
    """Takes a command of the form `python -m MODULE ARGUMENTS`."""

    def __init__(self, command, **options):
        python, _, *arguments = command
        self._folder = tempfile.TemporaryDirectory()
        self._order = Path(self._folder.name, "die")
        super().__init__([python, "-P", __file__, self._order, *arguments], **options)

    def kill(self):
        self._order.touch()
        with suppress(subprocess.TimeoutExpired):
            self.wait(PATIENCE_SECONDS)
        super().kill()

    def __exit__(self, *error):
        with self._folder:
            super().__exit__(*error)


def die_after_a_select_once_there_is(order, selector_class):
    select = selector_class.select

    def select_or_die(selector, timeout=None):
        ready = select(selector, LOOK_SECONDS if timeout is None else min(timeout, LOOK_SECONDS))
        if order.exists():
            # On Windows any signal but Ctrl-C's and Ctrl-Break's is TerminateProcess.
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return ready

    selector_class.select = select_or_die


if __name__ == "__main__":
    order = Path(sys.argv.pop(1))
    die_after_a_select_once_there_is(order, selectors.DefaultSelector)
    sys.path.insert(0, str(Path.cwd()))  # as -m does
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
