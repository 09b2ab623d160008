"""Sides and files as Python callers give them, turned into what the commands pass on."""

from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias

from dnd_arena.core.errors import InputError
from dnd_arena.core.matchup import GivenSide

FilePath: TypeAlias = str | PathLike[str]
ContentPaths: TypeAlias = FilePath | Iterable[FilePath] | None
Side: TypeAlias = FilePath | Mapping[str, Any] | None


def given_side(side: Side) -> GivenSide:
    if side is None or isinstance(side, str | Mapping):
        return side
    if isinstance(side, PathLike):
        return fspath(Path(side).absolute())
    raise InputError(f"a side is text, a dict or a path, not {type(side).__name__}")


def content_paths(content: ContentPaths) -> list[Path]:
    several = [content] if isinstance(content, str | PathLike) else content or ()
    return [Path(path) for path in several]
