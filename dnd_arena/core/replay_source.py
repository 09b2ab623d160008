"""Whether the text given to `replay` is a record file, a fight code or a seed."""

import os
import re
from pathlib import Path

from dnd_arena.core.code_text import holds_whole_code, looks_like_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.files import with_home_expanded
from dnd_arena.core.text import INVISIBLE

_QUOTES = "`'\"\u2018\u2019\u201c\u201d"
_INVISIBLE_END = re.compile(rf"\A[{INVISIBLE}]{{1,9}}|[{INVISIBLE}]{{1,9}}\Z")
_COMMAND = re.compile(r"dnd[-_]arena\s++(replay|fight)\s++(.+)", re.DOTALL)
_RULES_OPTION = re.compile(r"(?<=\S) --rules [0-9]++\Z")
_SEED_LABEL = re.compile(r"\A\W*+seed:\s++", re.IGNORECASE)
_QUOTED_NUMBER = re.compile(rf"[{_QUOTES}]++([0-9]++)[{_QUOTES}]++")


def _exists(source: str) -> bool:
    return os.path.exists(source)  # noqa: PTH110 (Path raises on long text)


def names_a_file(source: str) -> bool:
    if _exists(source):
        return True
    path_like = "/" in source or "\\" in source or source.strip().lower().endswith(".json")
    return path_like and not holds_whole_code(source)


def read_source(source: str) -> Path | str | Seed:
    """A file's path, text with a code in it, or a seed.

    Any text can be a seed, so what was copied along with one must not pass for part of it.
    """
    if _exists(source):
        return Path(source)
    if looks_like_code(source) and not names_a_file(source):
        return source
    text = _INVISIBLE_END.sub("", source.strip())
    if command := _COMMAND.search(text):
        text = _RULES_OPTION.sub("", command[2].strip().strip(_QUOTES)).strip(_QUOTES)
        if command[1] == "fight" or (len(text.split()) > 1 and not _exists(text)):
            raise InputError("that is a whole command; run it in a shell, as it is")
    if names_a_file(path := text.strip(_QUOTES)):  # a terminal quotes a file that is dropped on it
        return with_home_expanded(path)
    if looks_like_code(text):
        return text
    if "career seed:" in text.lower():
        raise InputError("a career's seed replays no fight; dnd-arena --seed starts that career")
    text = _SEED_LABEL.sub("", text)
    number = _QUOTED_NUMBER.fullmatch(text)
    return Seed.of(number[1] if number else text)
