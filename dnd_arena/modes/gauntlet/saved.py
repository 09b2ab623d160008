"""What the Gauntlet saves besides its runs."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from dnd_arena.core.text import Name
from dnd_arena.modes.gauntlet.rules.deeds import Deeds
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.saved import Players

# Whether a run is ranked, or else why not. `again` is a second try at a daily run or a race.
Standing = Literal["ranked", "seeded", "custom", "unsaved", "again", "practice", "race"]
Day = Annotated[str, Meta(pattern=r"\A[0-9]{4}-[0-9]{2}-[0-9]{2}\Z")]
_Code = Annotated[str, Meta(pattern=r"\A[0-9A-Z-]{0,120}\Z")]
_Count = Annotated[int, Meta(ge=0, le=2**62)]


class RunContext(Players, frozen=True):
    """Stored beside a run. One that the viewer started has the defaults."""

    standing: Standing = "practice"
    day: Day | None = None  # of a daily run
    rival: _Code | None = None  # the challenge code of a race


class FinishedRun(Struct, frozen=True):
    """An entry of the Hall of Fame."""

    match: _Count
    name: Name
    school: Name
    weapon: Name
    tier: Annotated[int, Meta(ge=1, le=5)]
    fate: Literal["champion", "dead", "retired"]
    bout: Annotated[int, Meta(ge=1, le=15)]  # the last that was reached
    foe: Name | None  # of the last that was fought
    score: _Count
    standing: Standing
    day: Day | None = None
    # It is worked out after the end, so that the last blow is not held up.
    accuracy: Annotated[float, Meta(ge=0, le=1)] | None = None
    deeds: Deeds = Deeds()
    # Its place among the runs as they ended. `match` is the order in which they began.
    ended: _Count = 0
    code: _Code = ""  # its challenge code; a run of the first rules has none


class FinishedRace(Struct, frozen=True):
    """The player's first try at a run that a rival has played too, as both challenge codes."""

    match: _Count
    code: _Code
    rival: _Code


class RunChoices(Struct, frozen=True):
    """What the next run starts with."""

    name: Name | None = None  # None draws one for each run
    tier: int = 1


FINISHED_RUNS = StorageKey("gauntlet runs", FinishedRun)  # named by the match's id
RACES = StorageKey("gauntlet races", FinishedRace)  # named by the rival's code
RUN_CHOICES = StorageKey("gauntlet", RunChoices)
DAYS_TRIED = StorageKey("gauntlet days", list[Day])
HINTS_SEEN = StorageKey("gauntlet hints", list[str])
