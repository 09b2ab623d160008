"""The optional packages that parts of the lab need."""

from importlib.util import find_spec

from dnd_arena.core.errors import InputError

_EXTRAS = {"numba": "lab", "matplotlib": "lab", "distributed": "cluster"}


def installed(package: str) -> bool:
    return find_spec(package) is not None


def require(package: str, feature: str) -> None:
    if not installed(package):
        raise InputError(
            f"{feature} needs {package}; in the game's source folder, install it with: "
            f'pip install ".[{_EXTRAS[package]}]"'
        )
