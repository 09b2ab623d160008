"""Reading and writing the files that users handle, within the stated limits."""

import codecs
import json
import os
import re
import stat
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import printable

OutputKind = Literal["record", "plot"]

SIZE_LIMIT = 32_000_000
TOML_SIZE_LIMIT = 1_000_000  # tomllib needs a hundred times a file's size in memory, or more
DEPTH_LIMIT = 64
TOO_LARGE = "over the size limit of 32 MB"
_RECORD_FIELDS = {"format", "mode", "rules", "seed", "setup", "actions"}
_PLOT_START = re.compile(rb"(\x89PNG|<\?xml).{,1000}Matplotlib", re.DOTALL)
_DATABASE_NAME = re.compile(r".*\.sqlite3(-wal|-shm|-journal)?", re.IGNORECASE)
_TOO_DEEP = f"nested over the limit of {DEPTH_LIMIT} levels"
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}
_TOML_PART_LIMIT = 100_000
# An unclosed string runs to the end of its line or of the file, which keeps the scan linear.
_TOML_STRING_OR_COMMENT = (
    r'''"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.?)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+"""
)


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
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        number = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{shown_path(path)} is not UTF-8 text (line {number}); save it as UTF-8"
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_output(path: Path, kind: OutputKind | None) -> None:
    """Refuse a place where output would destroy anything but earlier output of its kind."""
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


def check_json_depth(text: str) -> None:
    # An unclosed string runs to the end, which keeps the scan linear.
    syntax = re.sub(r'"(?:[^"\\]++|\\.?)*+"?', "", text, flags=re.DOTALL)
    if max(accumulate(filter(None, map(_DEPTH_CHANGE.get, syntax))), default=0) > DEPTH_LIMIT:
        raise InputError(f"it is {_TOO_DEEP}")


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    text = read_text(path, TOML_SIZE_LIMIT)
    too_deep = InputError(f"{shown_path(path)} is {_TOO_DEEP}")
    # tomllib's work grows with the square of a dotted key's length, so that is refused unparsed.
    syntax = re.sub(_TOML_STRING_OR_COMMENT, "s", text, flags=re.DOTALL)
    if any(key.count(".") >= DEPTH_LIMIT for key in re.findall(r"[\w. \t-]++", syntax)):
        raise too_deep
    if sum(map(syntax.count, "[{.")) > _TOML_PART_LIMIT:
        raise InputError(
            f"{shown_path(path)} is over the limit of {_TOML_PART_LIMIT:,} tables and lists"
        )
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        reason = _reason(error) + _lookalike(text, str(error))
        raise InputError(f"{shown_path(path)} is not valid TOML: {reason}") from None
    values: list[Any] = [table]
    for _ in range(DEPTH_LIMIT):
        values = [child for parent in values for child in _children(parent)]
        if any(isinstance(value, int) and value.bit_length() > 256 for value in values):
            raise InputError(f"{shown_path(path)} holds a number that is far too large")
    if any(isinstance(value, dict | list) for value in values):
        raise too_deep
    return table


def _children(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _lookalike(text: str, error: str) -> str:
    """Names a character that a word processor put where the error is, such as a curly quote."""
    if place := re.search(r"line (\d+), column (\d+)\)$", error):
        character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not character.isascii():
            return f"; that is a {unicodedata.name(character, 'special character').lower()}"
    return ""


def _reason(error: Exception) -> str:
    return printable(getattr(error, "strerror", None) or str(error))
