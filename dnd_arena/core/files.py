"""Reading and writing the files that users handle, within the stated limits."""

import json
import os
import re
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import printable

OutputKind = Literal["record", "plot"]

SIZE_LIMIT = 32_000_000
TOML_SIZE_LIMIT = 1_000_000  # parsed, a file can take a hundred times its size in memory
TOO_LARGE = "over the size limit of 32 MB"
_RECORD_FIELDS = {"format", "mode", "rules", "seed", "setup", "actions"}
_PLOT_START = re.compile(rb"(\x89PNG|<\?xml).{,1000}Matplotlib", re.DOTALL)
_DATABASE_NAME = re.compile(r".*\.sqlite3(-wal|-shm|-journal)?", re.IGNORECASE)


def with_home_expanded(text: str) -> Path:
    """The path, with a leading ~ read as a shell reads it: that of an unknown user stays."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path raises on an unknown user)


def shown_path(path: Path) -> str:
    return printable(str(path))


def read_text(path: Path, limit: int = SIZE_LIMIT) -> str:
    """A file's text, whether it was saved as UTF-8 or UTF-16, with a BOM or without."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {shown_path(path)}: {_reason(error)}") from None
    if len(data) > limit:
        raise InputError(f"{shown_path(path)} is over the size limit of {limit // 10**6} MB")
    try:
        text = data.decode(json.detect_encoding(data))  # a guess at a code page could misread
    except UnicodeDecodeError as error:
        number = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{shown_path(path)} is not UTF-8 text (line {number}); save it as UTF-8"
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_output(path: Path, kind: OutputKind | None) -> None:
    """Raises InputError if writing there would replace anything but output of the same kind."""
    try:
        name, held = path.resolve().name, b""
        if path.is_file():
            with path.open("rb") as file:
                held = file.read(SIZE_LIMIT)
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(f"cannot write {shown_path(path)}: {_reason(error)}") from None
    if _DATABASE_NAME.fullmatch(name):  # which may be empty or missing now, and needed next
        raise InputError(f"{shown_path(path)} is named like a save file; choose another name")
    if held and (kind is None or _kind_of(held) != kind):
        raise InputError(
            f"{shown_path(path)} holds something other than a {kind or 'result'}; "
            "choose another name, or delete it first"
        )


def _kind_of(data: bytes) -> OutputKind | None:
    if _PLOT_START.match(data):
        return "plot"
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(data), dict) and value.keys() >= _RECORD_FIELDS:
            return "record"
    return None


def write_file(path: Path, data: bytes) -> None:
    """Write a record or a plot whole, or leave the file as it was."""
    check_output(path, _kind_of(data))
    try:
        mode = None
        with suppress(FileNotFoundError):
            mode = path.stat().st_mode
        if mode and not stat.S_ISREG(mode):  # a pipe or device must not be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        scratch = target.with_name(f".dnd-arena-{os.getpid()}.part")
        try:
            scratch.write_bytes(data)
            if mode:
                scratch.chmod(stat.S_IMODE(mode))
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {shown_path(path)}: {_reason(error)}") from None


def read_toml(path: Path) -> dict[str, Any]:
    import rtoml  # unlike tomllib, it limits nesting and numbers, and takes linear time

    text = read_text(path, TOML_SIZE_LIMIT)
    try:
        table = rtoml.loads(text)
        repr(table)  # dotted keys in inline tables can nest deeper than Python can follow
    except (ValueError, RecursionError) as error:
        reason = _reason(error) + _lookalike(text, str(error))
        raise InputError(f"{shown_path(path)} is not valid TOML: {reason}") from None
    return table


def _lookalike(text: str, error: str) -> str:
    """Names a character that a word processor put where the error is, such as a curly quote."""
    if place := re.search(r"line (\d+) column (\d+)$", error):
        character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not character.isascii():
            return f"; that is a {unicodedata.name(character, 'special character').lower()}"
    return ""


def _reason(error: Exception) -> str:
    return printable(getattr(error, "strerror", None) or str(error))
