"""The public Python API. `dnd_arena` exports it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import TypeAlias

from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.mode import Odds
from dnd_arena.core.narration import transcript
from dnd_arena.core.record import write_record
from dnd_arena.rulesets import get_mode
from dnd_arena.storage.lookup import find_match, find_matchup

__all__ = ["Fight", "InputError", "Odds", "fight", "odds", "replay"]

FilePath: TypeAlias = str | PathLike[str]
ContentPaths: TypeAlias = FilePath | Iterable[FilePath] | None


@dataclass(frozen=True)
class Fight:
    """A match that has been played. Two are equal if their records are."""

    mode: str
    seed: str
    code: str | None
    winner: int | None
    log: tuple[str, ...] = field(repr=False)
    json: str = field(repr=False)


def fight(
    a: str | None = None,
    b: str | None = None,
    *,
    seed: str | int | None = None,
    mode: str = "arena",
    variant: str | None = None,
    units: FilePath | None = None,
    content: ContentPaths = None,
) -> Fight:
    """Play one match. Sides left out are drawn from the seed, and a seed left out is drawn."""
    matchup = find_matchup(a, b, mode, variant, *_paths(units, content))
    return _result(matchup.play(Seed.given_or_drawn(seed)))


def replay(source: str | int | PathLike[str]) -> Fight:
    """Play a fight code, a record file or an arena seed again. A file is verified."""
    text = str(source) if isinstance(source, str | int) else fspath(Path(source).absolute())
    return _result(find_match(text, find_matchup()))


def odds(
    a: str,
    b: str,
    *,
    mode: str = "arena",
    variant: str | None = None,
    units: FilePath | None = None,
    content: ContentPaths = None,
) -> Odds:
    """The exact chances that `a` wins, loses and draws."""
    return find_matchup(a, b, mode, variant, *_paths(units, content)).odds()


def _paths(units: FilePath | None, content: ContentPaths) -> tuple[Path | None, list[Path]]:
    several = [content] if isinstance(content, str | PathLike) else content or ()
    return None if units is None else Path(units), [Path(path) for path in several]


def _result(match: AnyMatch) -> Fight:
    return Fight(
        mode=match.rules.name,
        seed=match.seed.text,
        code=fight_code(match),
        winner=match.outcome.winner if match.outcome else None,
        log=tuple(transcript(get_mode(match.rules.name), match)),
        json=write_record(match).decode(),
    )
