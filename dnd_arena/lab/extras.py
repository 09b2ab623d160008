"""The optional packages that parts of the lab need."""

import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from dnd_arena.core.errors import InputError
from dnd_arena.core.shell import shell_command


def installed(package: str) -> bool:
    return find_spec(package) is not None


def usable(package: str) -> bool:
    return installed(package) and _import_failure(package) is None


def require(package: str, feature: str) -> None:
    """Raises an InputError that says how to install the package, unless it can be imported."""
    # Under scripts/play and pipx, the `pip` on the PATH belongs to another Python.
    pip = [sys.executable, "-m", "pip", "install"]
    if not installed(package):
        command = shell_command([*pip, package])
        raise InputError(f"{feature} needs {package}; install it with: {command}")
    if failure := _import_failure(package):
        raise InputError(
            f"{feature} needs {package}, which cannot be imported ({failure}); "
            f"try: {shell_command([*pip, '--upgrade', package])}"
        )


@cache
def _import_failure(package: str) -> str | None:
    try:
        import_module(package)
    except Exception as error:  # a package built for another numpy fails in many ways
        return f"{type(error).__name__}: {error}"
    return None
