"""Reading and writing the files that users handle, within the stated limits."""

import codecs
import os
import re
import stat
import unicodedata
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import printable

SIZE_LIMIT = 32_000_000
DEPTH_LIMIT = 64
TOO_LARGE = "over the size limit of 32 MB"
_TOO_DEEP = f"nested over the limit of {DEPTH_LIMIT} levels"


def shown_path(path: Path) -> str:
    return printable(str(path))


def read_text(path: Path) -> str:
    """A file's text, whether it was saved as UTF-8 or UTF-16, with a BOM or without."""
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {shown_path(path)}: {_reason(error)}") from None
    if len(data) > SIZE_LIMIT:
        raise InputError(f"{shown_path(path)} is {TOO_LARGE}")
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        number = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{shown_path(path)} is not UTF-8 text (line {number}); save it as UTF-8"
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_file(path: Path, data: bytes) -> None:
    """Replace the file whole, or leave it as it was."""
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
    brackets = re.sub(r'"(?:[^"\\]++|\\.?)*+"?|[^\[\]{}"]++', "", text, flags=re.DOTALL)
    if max(accumulate(1 if mark in "[{" else -1 for mark in brackets), default=0) > DEPTH_LIMIT:
        raise InputError(f"it is {_TOO_DEEP}")


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    text = read_text(path)
    too_deep = InputError(f"{shown_path(path)} is {_TOO_DEEP}")
    # tomllib takes quadratic time over a long dotted key, so that is refused unparsed.
    key_part = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
    if re.search(rf"(?m)^[ \t\[]*+(?:{key_part}){{{DEPTH_LIMIT}}}", text):
        raise too_deep
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        reason = _reason(error) + _lookalike(text, str(error))
        raise InputError(f"{shown_path(path)} is not valid TOML: {reason}") from None
    level: list[Any] = [table]
    for _ in range(DEPTH_LIMIT):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if level:
        raise too_deep
    return table


def _lookalike(text: str, error: str) -> str:
    """Names a character that a word processor put where the error is, such as a curly quote."""
    if place := re.search(r"line (\d+), column (\d+)\)$", error):
        character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not character.isascii():
            return f"; that is a {unicodedata.name(character, 'special character').lower()}"
    return ""


def _reason(error: Exception) -> str:
    return printable(getattr(error, "strerror", None) or str(error))
