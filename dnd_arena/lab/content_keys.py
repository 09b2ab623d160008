"""Changing one value of a mode's content, which a key such as MODE.KIND.ENTRY.hp names."""

import re
import tomllib
from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name
from dnd_arena.modes import get_mode
from dnd_arena.storage.content import ContentFile


@cache
def _built_in(mode: str) -> dict[str, Any]:
    if (text := get_mode(mode).content_text) is None:
        raise InputError(f"the {mode} mode has no content to vary")
    return tomllib.loads(text())


def _by_name(value: object) -> dict[str, Any]:
    """What a key can go on to. A list's items go by their place from 1, and by their names."""
    if isinstance(value, list):
        places = {str(place + 1): place for place in range(len(value))}
        named = (each for each in enumerate(value) if isinstance(each[1], dict))
        return {str(item["name"]): place for place, item in named if "name" in item} | places
    return {name: name for name in value} if isinstance(value, dict) else {}


def _match(what: str, words: Sequence[str], names: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The name that the first words spell, and the words after it. A name may have dots in it."""
    folded = {fold_name(name): name for name in names}
    for end in range(len(words), 1, -1):
        if name := folded.get(fold_name(".".join(words[:end]))):
            return name, words[end:]
    return choose_name(what, words[0], names), words[1:]


def _tables_in(tables: Sequence[Any], name: str) -> list[dict[str, Any]]:
    found = (v for table in tables for k, v in table.items() if fold_name(k) == fold_name(name))
    return [value for value in found if isinstance(value, dict)]


def with_value(mode: str, files: Sequence[ContentFile], key: str, text: str) -> ContentFile:
    """A file that repeats the entry in force for this key, but with the value changed."""
    words = [word.strip("\"' ") for word in re.sub(r"\[(\d+)\]", r".\1", key).split(".")][1:]
    if len(words) < 2:
        raise InputError(f"give the whole key of a number; `dnd-arena content {mode}` shows them")
    roots = _tables_in([_built_in(mode), *(file.table for file in files)], mode)
    kind, words_left = _match("kind of content", words, [*{name: 0 for r in roots for name in r}])
    # A later file's entry replaces an earlier one, however each spells its name.
    entries = {fold_name(k): (k, v) for table in _tables_in(roots, kind) for k, v in table.items()}
    name, words_left = _match(f"entry in {kind}", words_left, [k for k, _ in entries.values()])
    changed = {name: deepcopy(entries[fold_name(name)][1])}
    holder: Any = changed
    place: Any = name
    while words_left:
        holder = holder[place]
        if not (places := _by_name(holder)) and not isinstance(holder, dict):
            raise InputError(f"{name} is a single value, and has no {words_left[0]}")
        if "hit_points" in places:  # the loader takes either spelling
            places["hp"] = "hit_points"
        # The last key may be one that the entry leaves at its default. The loader checks it.
        if isinstance(holder, dict) and len(words_left) == 1:
            known = {fold_name(each) for each in places}
            places |= {} if fold_name(words_left[0]) in known else {words_left[0]: words_left[0]}
        name, words_left = _match(f"key in {name}", words_left, list(places))
        place = places[name]
    old = holder.get(place) if isinstance(holder, dict) else holder[place]
    if isinstance(old, dict | list) and (inside := _by_name(old)):
        raise InputError(f"{name} is not a single value; add one of {', '.join(inside)}")
    holder[place] = int(text) if re.fullmatch(r"[+-]?[0-9]{1,18}", text) else text
    table = {mode: {kind: changed}}
    return ContentFile("--vary", "", table, hash(repr(table)))
