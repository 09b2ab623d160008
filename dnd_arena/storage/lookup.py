"""From what a user types to a matchup or a match: sides, `me`, seeds, codes and files."""

import os
from contextlib import closing
from pathlib import Path

from dnd_arena.core.codes import looks_like_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose_name, fold_name
from dnd_arena.core.files import read_toml, shown_path
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.matchup import Matchup, read_fields
from dnd_arena.core.mode import AnyMode
from dnd_arena.rulesets import get_mode, match_from_code, match_from_file
from dnd_arena.rulesets.arena.sides import fields_of
from dnd_arena.storage.store import Store


def find_matchup(
    a: str | None = None,
    b: str | None = None,
    mode: str = "arena",
    variant: str | None = None,
    units: Path | None = None,
) -> Matchup:
    found = get_mode(mode)
    if units is not None:
        found = _extended(found, units)
    if variant is None:
        variant = found.variants[0]
    variant = choose_name(f"{found.name} variant", variant, found.variants)
    return Matchup.of(found, variant, side_fields(found, "A", a), side_fields(found, "B", b))


def names_a_file(source: str) -> bool:
    return (
        os.path.exists(source)  # noqa: PTH110 (Path raises on long text)
        or "/" in source
        or "\\" in source
        or source.strip().lower().endswith(".json")
    )


def find_match(source: str, matchup: Matchup) -> AnyMatch:
    """The match of a code or a record file; or, for a seed, the matchup played from it."""
    is_file = names_a_file(source)
    if not is_file and not looks_like_code(source):
        return matchup.play(Seed.of(source))
    if matchup.fields != (None, None):
        raise InputError("a code or a file holds its own sides; give sides only with a seed")
    return match_from_file(Path(source)) if is_file else match_from_code(source)


def _extended(mode: AnyMode, path: Path) -> AnyMode:
    if mode.extend is None:
        raise InputError(f"the {mode.name} mode takes no units file; try --mode army")
    table = read_toml(path)
    try:
        return mode.extend(table)
    except InputError as error:
        raise InputError(f"{shown_path(path)}: {error}") from None


def side_fields(mode: AnyMode, label: str, side: str | None) -> Fields | None:
    """The fields that a side's text, its file or `me` gives, before the mode has checked them."""
    if side is None:
        return None
    try:
        first, _, rest = side.partition(",")
        if mode.name == "arena" and fold_name(first) == "me":
            return _saved_character() | read_fields(mode, rest)
        return read_fields(mode, side)
    except InputError as error:
        raise InputError(f"side {label}: {error}") from None


def _saved_character() -> dict[str, str]:
    with closing(Store()) as store:
        saved = store.careers.living()
        if saved is None:
            missing = "there is no living character to be 'me'; run dnd-arena to create one"
            raise InputError(" ".join([*store.take_notices(), missing]))
        return fields_of(saved.career.fighter)
