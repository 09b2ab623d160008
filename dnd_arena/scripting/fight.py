"""A played match as the Python API returns it."""

from dataclasses import dataclass, field

from dnd_arena.core.codes import fight_code
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.narration import transcript
from dnd_arena.core.record import write_record
from dnd_arena.modes import get_mode


@dataclass(frozen=True)
class Fight:
    """A match that has been played. Two are equal if their records are."""

    mode: str
    seed: str
    code: str | None
    winner: int | None
    log: tuple[str, ...] = field(repr=False)
    json: str = field(repr=False)


def fight_of(match: AnyMatch) -> Fight:
    return Fight(
        mode=match.rules.name,
        seed=match.seed.text,
        code=fight_code(match),
        winner=match.outcome.winner if match.outcome else None,
        log=tuple(transcript(get_mode(match.rules.name), match)),
        json=write_record(match).decode(),
    )
