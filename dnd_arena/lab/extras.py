"""The optional packages that parts of the lab need."""

import sys
from importlib.util import find_spec

from dnd_arena.core.errors import InputError
from dnd_arena.core.shell import shell_command


def installed(package: str) -> bool:
    return find_spec(package) is not None


def require(package: str, feature: str) -> None:
    if not installed(package):
        # Under scripts/play and pipx, the `pip` on the PATH belongs to another Python.
        command = shell_command([sys.executable, "-m", "pip", "install", package])
        raise InputError(f"{feature} needs {package}; install it with: {command}")
