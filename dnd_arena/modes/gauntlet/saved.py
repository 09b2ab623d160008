"""The records that the Gauntlet saves besides its runs."""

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
    """The facts stored beside a saved run. A run that the viewer started has the defaults."""

    standing: Standing = "practice"
    day: Day | None = None  # the day, if it is a daily run
    rival: _Code | None = None  # the rival's challenge code, if it is a race


class FinishedRun(Struct, frozen=True):
    """An entry of the Hall of Fame."""

    match: _Count
    name: Name
    school: Name
    weapon: Name
    tier: Annotated[int, Meta(ge=1, le=5)]
    fate: Literal["champion", "dead", "retired"]
    bout: Annotated[int, Meta(ge=1, le=15)]  # the last bout that was reached
    foe: Name | None  # the foe of the last bout that was fought
    score: _Count
    standing: Standing
    day: Day | None = None
    # The accuracy is worked out after the end, so that the last blow is not held up.
    accuracy: Annotated[float, Meta(ge=0, le=1)] | None = None
    deeds: Deeds = Deeds()
    # The run's place in the order in which runs ended. `match` is the order in which they began.
    ended: _Count = 0
    code: _Code = ""  # its challenge code; a run of the first rules has none


class FinishedRace(Struct, frozen=True):
    """A finished race, saved as the player's and the rival's challenge codes."""

    match: _Count
    code: _Code
    rival: _Code


class RunChoices(Struct, frozen=True):
    """The name and tier that the player has chosen for the next run."""

    name: Name | None = None  # with None, each run draws a name
    tier: int = 1


FINISHED_RUNS = StorageKey("gauntlet runs", FinishedRun)  # each is stored under its match's id
RACES = StorageKey("gauntlet races", FinishedRace)  # each is stored under the rival's code
RUN_CHOICES = StorageKey("gauntlet", RunChoices)
DAYS_TRIED = StorageKey("gauntlet days", list[Day])
HINTS_SEEN = StorageKey("gauntlet hints", list[str])
