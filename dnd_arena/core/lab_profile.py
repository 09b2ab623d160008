"""What a mode tells the lab about itself."""

from collections.abc import Mapping

from msgspec import Struct, field


class FieldGuide(Struct, frozen=True, kw_only=True):
    """How the Lab's screens present one field of a side."""

    label: str = ""  # if it is not the field's own name
    cosmetic: bool = False  # it changes no odds, so the Lab does not offer it
    example: str = ""  # of what it takes besides its listed values
    combines: bool = False  # a value names several of the listed ones, so it is typed
    notes: Mapping[str, str] = field(default_factory=dict)  # shown beside listed values
    sweep_range: str = ""  # what a heat map tries, if the field lists no values
    lowest: int = 1  # where the left arrow stops, in a field that lists no values


class LabProfile(Struct, frozen=True, kw_only=True):
    # The words of a simulation's report.
    match_noun: tuple[str, str] = ("match", "matches")
    outcome_labels: tuple[str, str] = ("A wins", "B wins")
    chance_label: str = "Chance that A wins"
    means: Mapping[str, str] = field(default_factory=dict)  # a label for each key of the result
    endings: tuple[str, str] | None = None  # the key and heading of the losses by cause
    # How many matches `simulate` plays, and each cell of a sweep, unless they are told.
    default_matches: int = 1000
    default_matches_per_cell: int = 100
    smallest_batch: int = 1  # the fewest matches that are worth giving to `Mode.play_batch`

    # The Lab's screens offer each mode that has exact odds. They start from these.
    example_sides: tuple[str, str] = ("", "")
    example_axes: tuple[str, str] = ("", "")  # the heat map's rows and columns, such as b.level
    guides: Mapping[str, FieldGuide] = field(default_factory=dict)
    pasted: str = ""  # what `Mode.read_side` takes from the clipboard, such as "stat blocks"
    # Whether any field may be left open, for the odds to average over all that it could be.
    averages_open_fields: bool = False

    def guide(self, field_name: str) -> FieldGuide:
        return self.guides.get(field_name, FieldGuide())


COSMETIC = FieldGuide(cosmetic=True)
